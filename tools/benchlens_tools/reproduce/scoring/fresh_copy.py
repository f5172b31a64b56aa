"""One work folder that is made fresh for each run. A large repository takes longer to copy than to run."""

import os
import shutil
from collections.abc import Iterator, Sequence

from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.plan import Edit
from benchlens_tools.reproduce.sandbox import Supervisor
from benchlens_tools.reproduce.work_folder import in_work, new_work_folder, write_edits

_Stamp = tuple[int, int, int]  # inode, size, and the time of the last change, which no program can set back
_FOLDER = (0, 0, 0)
_OPEN = 0o755


class FreshCopy:
    """A work folder, and what it held before the sandbox saw it."""

    def __init__(self, subject: Subject, supervisor: Supervisor) -> None:
        self.subject = subject
        self.supervisor = supervisor
        self.work = new_work_folder(subject, supervisor)
        supervisor.hand_over(self.work)
        self._fresh = dict(self._stamps())
        self._prepared: dict[str, _Stamp] = {}

    def renew(self, edits: Sequence[Edit]) -> None:
        """Make it as it first was, but for the edits. Every link goes before anything is written."""
        kept = set()
        for path, stamp in reversed(list(self._stamps())):
            if self._fresh.get(path) == stamp:
                kept.add(path)
            elif stamp == _FOLDER:
                (self.work / path).rmdir()
            else:
                (self.work / path).unlink()
        for path in self._fresh.keys() - kept:
            self._restore(path)
        write_edits(edits, self.work / in_work(self.subject))
        for path in (*(self._fresh.keys() - kept), *(in_work(self.subject, edit.path) for edit in edits)):
            if path.endswith(".sh"):
                (self.work / path).chmod(_OPEN)

    def hand_over(self) -> None:
        """Give the sandbox's user what is new, and note how everything stands as the run begins."""
        stamps = self._stamps()
        self.supervisor.give(
            self.work / path for path, stamp in stamps if stamp == _FOLDER or stamp != self._fresh.get(path)
        )
        self._prepared = dict(self._stamps())

    def written(self) -> list[str]:
        """The files that the run made or changed, by their paths in the work folder."""
        return [path for path, stamp in self._stamps() if stamp not in (_FOLDER, self._prepared.get(path))]

    def was_there(self, path: str) -> bool:
        """Whether the run began with that file."""
        return path in self._prepared

    def _restore(self, path: str) -> None:
        target = self.work / path
        if self._fresh[path] == _FOLDER:
            target.mkdir(parents=True, exist_ok=True)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(self.subject.root / path.removeprefix(in_work(self.subject)), target)

    def _stamps(self) -> Iterator[tuple[str, _Stamp]]:
        """Everything in the folder, parents first. No link is followed, and a folder that was locked is opened."""
        waiting = [""]
        while waiting:
            folder = waiting.pop()
            os.chmod(self.work / folder, _OPEN)
            for entry in list(os.scandir(self.work / folder)):
                path = os.path.join(folder, entry.name)
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(path)
                    yield path, _FOLDER
                else:
                    status = entry.stat(follow_symlinks=False)
                    yield path, (status.st_ino, status.st_size, status.st_ctime_ns)
