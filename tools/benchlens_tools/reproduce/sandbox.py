"""Running an attempt's commands, in the sandbox or outside it, under its limits and into its log."""

import errno
import math
import os
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, NamedTuple

import psutil

from benchlens_tools.reproduce.bubblewrap import MEGABYTE, Venv, sandbox_command, sandbox_user, sandbox_variables
from benchlens_tools.reproduce.bytecode import Bytecode
from benchlens_tools.reproduce.stop import Cause, Stop
from benchlens_tools.support import processes
from benchlens_tools.support.errors import RunError
from benchlens_tools.support.limits import Limits
from benchlens_tools.support.machine_faults import reported_fault, require_room

_KEPT_OUTPUT = 200_000  # bytes, from the end
_LOGGED_COMMAND = 300  # characters, from the start
_LONGEST_WORD = 2**17 - 1  # bytes; Linux takes no longer argument
_BLOCK = 512  # bytes
_WRITABLE_BY_ALL = 0o1777
# Adding up a large tree takes a while, so the pause between looks at a process grows with their cost.
_SHORTEST_PAUSE = 0.25
_LONGEST_PAUSE = 3
_PAUSE_PER_SECOND_OF_LOOKING = 5


class Ending(NamedTuple):
    """A command's exit status, and the last of what it printed."""

    status: int
    output: str


def folder_size(folder: Path) -> int:
    """The bytes of disk that the files under a folder take up. Links are not followed."""
    total = 0
    for parent, _, files in os.walk(folder):
        for name in files:
            with suppress(OSError):  # the code is still at work, and may move or close anything
                total += os.lstat(os.path.join(parent, name)).st_blocks * _BLOCK
    return total


@dataclass
class Supervisor:
    """Runs one attempt's commands, and writes them all to its log. One that passes a limit raises a `Stop`.

    A fault of this machine, such as a full disk, raises a RunError or an OSError: it says nothing of the repository.
    """

    scratch: Path
    log: BinaryIO
    limits: Limits
    began: float = field(default_factory=time.monotonic)
    user: int = field(default_factory=sandbox_user)
    _handed_over: list[Path] = field(default_factory=list)  # the folders that the sandbox could write to
    patience: float = math.inf  # the seconds that any one command may take in the sandbox

    @property
    def seconds(self) -> float:
        """The time since the attempt began."""
        return time.monotonic() - self.began

    @property
    def is_out_of_time(self) -> bool:
        """Whether the attempt has passed its time limit."""
        return self.seconds > self.limits.seconds

    def note(self, text: str) -> None:
        """Write a heading to the log."""
        self.log.write(f"\n## [{self.seconds:.0f} s] {text}\n".encode(errors="replace"))
        self.log.flush()

    def new_folder(self, purpose: str) -> Path:
        """An empty folder, which lasts as long as the attempt."""
        return Path(tempfile.mkdtemp(prefix=f"{purpose}-", dir=self.scratch))

    def trusted(self, command: Sequence[str | Path], environment: Mapping[str, str]) -> Ending:
        """How a tool of ours ends, run outside the sandbox. What it downloads counts as the growth of the disk."""
        words = [str(word) for word in command]
        self.note(shlex.join(words))
        before = shutil.disk_usage(self.scratch).used
        ending = self._run(words, environment, lambda: shutil.disk_usage(self.scratch).used - before)
        if ending.status and (fault := reported_fault(ending.output, ending.status)):
            tool = Path(words[0]).name
            raise RunError(f"{tool} cannot work in its own cache or in {self.scratch.parent}: {fault.strerror}.")
        return ending

    def sandboxed(
        self,
        command: Sequence[str],
        work: Path,
        venv: Venv,
        folder: str = "",
        path: Sequence[str] = (),
        logged_as: Sequence[str] = (),
    ) -> Ending:
        """How other people's code ends, run in `work`/`folder` with `path` as its PYTHONPATH.

        Only `work` and temporary folders are writable.
        """
        if any(len(word.encode(errors="replace")) > _LONGEST_WORD for word in command):
            raise Stop(Cause.NO_ENTRY_POINT, "the example is too long to be given to a program")
        self.note(f"in the sandbox: {shlex.join(logged_as or command)[:_LOGGED_COMMAND]}")
        if work not in self._handed_over:
            self.hand_over(work)
        words = sandbox_command(
            command,
            work=work,
            folder=folder,
            temporary=self._new_shared_folder("tmp"),
            bytecode=self._bytecode.folder_for(venv),
            venv=venv,
            user=self.user,
            limits=self.limits,
        )
        ending = self._run(words, sandbox_variables(path), self._written_by_sandbox, self.patience)
        fault = reported_fault(ending.output)
        if fault and fault.errno in (errno.ENOSPC, errno.EDQUOT) and self._may_have_filled_disk(fault):
            raise fault
        return ending

    def hand_over(self, work: Path) -> None:
        """Make a work folder the sandbox's, with a home in it. It counts toward the disk limit."""
        self._handed_over.append(work)
        (work / "tmp").mkdir()
        (work / "home").mkdir()
        for parent, _, files in os.walk(work):
            self.give(Path(parent, name) for name in ("", *files))

    def give(self, paths: Iterable[Path]) -> None:
        """Let the sandbox's user own these, where that is not we."""
        if self.user:
            for path in paths:
                os.lchown(path, self.user, self.user)

    def _new_shared_folder(self, purpose: str) -> Path:
        """The code can swap its folders for links, so none that it could move is a source or target of a mount."""
        folder = self.new_folder(purpose)
        folder.chmod(_WRITABLE_BY_ALL)
        self._handed_over.append(folder)
        return folder

    @cached_property
    def _bytecode(self) -> Bytecode:
        return Bytecode(lambda: self._new_shared_folder("bytecode"))

    def _may_have_filled_disk(self, fault: OSError) -> bool:
        """The code may print what it likes, so it is believed only if its limit leaves it the room to fill."""
        free = shutil.disk_usage(self.scratch).free
        return fault.errno == errno.EDQUOT or free < self.limits.disk_megabytes * MEGABYTE

    @property
    def _output(self) -> Path:
        return self.scratch / "output"

    def _written_by_sandbox(self) -> int:
        return sum(map(folder_size, self._handed_over)) + self._output.stat().st_size

    def _run(
        self, words: list[str], environment: Mapping[str, str], disk_used: Callable[[], int], patience: float = math.inf
    ) -> Ending:
        deadline = min(self.seconds + patience, self.limits.seconds)
        with self._output.open("w+b") as stream:
            process = subprocess.Popen(
                words, env=environment, cwd=self.scratch, stdin=subprocess.DEVNULL, stdout=stream, stderr=stream
            )
            try:
                self._watch(process, disk_used, deadline)
            finally:
                processes.end(process)
                stream.seek(max(0, self._output.stat().st_size - _KEPT_OUTPUT))
                output = stream.read(_KEPT_OUTPUT)
                self.log.write(output)
        require_room(self.scratch)  # a full disk would have taken the very complaint about it
        return Ending(process.returncode, output.decode(errors="replace"))

    def _watch(self, process: subprocess.Popen[bytes], disk_used: Callable[[], int], deadline: float) -> None:
        pause = _SHORTEST_PAUSE
        while process.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                process.wait(pause)
            began_looking = time.monotonic()
            self._enforce_limits(process, disk_used(), deadline)
            looking = time.monotonic() - began_looking
            pause = min(_SHORTEST_PAUSE + _PAUSE_PER_SECOND_OF_LOOKING * looking, _LONGEST_PAUSE)

    def _enforce_limits(self, process: subprocess.Popen[bytes], disk: int, deadline: float) -> None:
        if disk >= self.limits.disk_megabytes * MEGABYTE:
            raise Stop(Cause.DISK)
        if process.returncode is None and self.seconds > deadline:
            raise Stop(Cause.TIME)
        with suppress(psutil.Error):
            memory = sum(member.memory_info().rss for member in processes.family(process))
            if memory > self.limits.megabytes * MEGABYTE:
                raise Stop(Cause.MEMORY)
