"""Writing a file whole or not at all, and one writer at a time."""

import errno
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from benchlens_tools.support.errors import InputError
from benchlens_tools.support.machine_faults import NO_ROOM

_SILENT_SECONDS = 5


@contextmanager
def replacing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A stream whose text replaces `path` only if the block finishes."""
    with drafting(path) as draft, draft.open("w", encoding=encoding, errors="backslashreplace", newline="") as stream:
        yield stream


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """An empty file that replaces `path` only if the block finishes. A link stays, and its target is replaced."""
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(4)}.{target.name}")  # beside it: a rename is atomic only on one disk
    with _blaming_the_place(path):
        if target.is_dir():
            raise IsADirectoryError(errno.EISDIR, "it is a folder")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
    try:
        yield draft
        with suppress(OSError):  # there may be no earlier file, or a disk without permissions
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def refuse_file_as_folder(folder: Path, option: str) -> None:
    """Raise if a file stands where the folder would be. `option` begins the message."""
    if any(place.is_file() for place in (folder, *folder.parents)):
        raise InputError(f"{option}: {folder} is a file, or lies under one. Name a folder.")


def refuse_unwritable(folder: Path) -> None:
    """Raise unless a file could be written in the folder, once that is made. Nothing is left behind."""
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    with _blaming_the_place(folder), tempfile.TemporaryFile(dir=nearest, buffering=0) as probe:
        probe.write(b"?")


@contextmanager
def locked(folder: Path, what: str = "tables") -> Iterator[None]:
    """Wait until no other process or thread holds `what` in this folder, and hold it for the block. Blocks may nest."""
    from filelock import FileLock, Timeout  # slow to load, and most programs only read

    file = folder.resolve() / f".{what}.lock"
    lock = FileLock(file, is_singleton=True)
    with _blaming_the_place(folder):
        try:
            lock.acquire(timeout=_SILENT_SECONDS)
        except Timeout:
            print(f"Waiting for another benchlens to finish with {folder}", file=sys.stderr)
            lock.acquire()
    try:
        yield
    finally:
        if lock.lock_counter == 1:
            with suppress(OSError):  # safe while it is held: filelock starts again when it has locked a removed file
                file.unlink()
        lock.release()


def shortest_name(path: Path) -> Path:
    """The path from the working directory, if it lies within that."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


@contextmanager
def _blaming_the_place(path: Path) -> Iterator[None]:
    """Turn a failure to write into bad input, unless the disk is full."""
    try:
        yield
    except OSError as error:
        if error.errno in NO_ROOM:
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
