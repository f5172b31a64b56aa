"""The copies of a repository that the sandbox works on."""

import os
import posixpath
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.bubblewrap import WORK
from benchlens_tools.reproduce.plan import Edit
from benchlens_tools.reproduce.sandbox import Supervisor
from benchlens_tools.support.machine_faults import setting_aside_unreadable

_EXECUTABLE = 0o755


def in_work(subject: Subject, path: str = "") -> str:
    """Where a path of the repository lies within a work folder."""
    return f"code/{subject.name}/{path}"


def in_sandbox(subject: Subject, path: str) -> str:
    """Where the sandbox sees a path of the repository."""
    return f"{WORK}/{in_work(subject, path)}"


def new_work_folder(subject: Subject, supervisor: Supervisor) -> Path:
    """A folder to hand to the sandbox, with a fresh copy of the repository in it."""
    work = supervisor.new_folder("work")
    shutil.copytree(subject.root, work / in_work(subject))
    for script in work.rglob("*.sh"):
        script.chmod(_EXECUTABLE)
    return work


def edited(subject: Subject, edits: Sequence[Edit], supervisor: Supervisor) -> Subject:
    """The repository as the edits leave it, in a copy that the sandbox never sees, and that is thus safe to read."""
    if not edits:
        return subject
    root = supervisor.new_folder("edited") / subject.name
    shutil.copytree(subject.root, root)
    write_edits(edits, root)
    paths = {posixpath.normpath(edit.path) for edit in edits}
    unread = [path for path in subject.unread if path not in paths]
    return replace(subject, root=root, files=sorted({*subject.files, *paths}), unread=unread)


def left_in(work: Path, path: str | Path, most_bytes: int) -> str:
    """The text of a file that the sandbox left; blank if it is larger, or is a link, which could lead outside."""
    file = work / path
    with setting_aside_unreadable():
        is_plain = os.path.realpath(file) == os.path.join(os.path.realpath(work), path) and file.is_file()
        if is_plain and file.stat().st_size <= most_bytes:
            return file.read_text("utf-8", errors="replace")
    return ""


def write_edits(edits: Sequence[Edit], root: Path) -> None:
    """Write the edits to a copy that holds no links."""
    for edit in edits:
        file = root / edit.path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(edit.content)
