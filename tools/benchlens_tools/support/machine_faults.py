"""Telling a fault of this machine, such as a full disk, from one of a repository's. Only the latter is set aside."""

import errno
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchlens_tools.support.errors import RunError

# A name that is too long or not allowed here, or that clashes with another where case does not count.
_OF_A_NAME = {
    errno.ENAMETOOLONG, errno.EILSEQ, errno.EINVAL, errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.ENOENT,
    errno.ELOOP,
}  # fmt: skip
_OF_A_FILE = {*_OF_A_NAME, errno.EACCES, errno.EPERM}
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# How git, uv and Python word a fault of the machine.
_COMPLAINTS = {
    errno.ENOSPC: r"No space left on device|Out of diskspace|not enough space on the disk",
    errno.EDQUOT: r"Dis[ck] quota exceeded",
    errno.EFBIG: r"File too large|died of signal 25",
    errno.EROFS: r"Read-only file system",
    errno.EIO: r"Input/output error",
    errno.EMFILE: r"Too many open files",
}
_KILLED_FOR_FILE_SIZE = -25  # by SIGXFSZ
_ROOM_TO_WORK = 2**16  # bytes


@contextmanager
def setting_aside_bad_names() -> Iterator[None]:
    """Ends the block quietly if this system cannot have a path that a repository has."""
    with _suppressing(_OF_A_NAME):
        yield


@contextmanager
def setting_aside_unreadable() -> Iterator[None]:
    """Ends the block quietly if a repository's file is not there, or is closed to us."""
    with _suppressing(_OF_A_FILE):
        yield


@contextmanager
def _suppressing(codes: set[int]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in codes:
            raise


def is_machine_fault(error: OSError) -> bool:
    """Whether no file or name in a repository can account for the error."""
    return error.errno not in _OF_A_FILE


def reported_fault(output: str, status: int = 1) -> OSError | None:
    """The fault of this machine that a tool's output or exit status tells of, if any."""
    complained_of = (code for code, complaint in _COMPLAINTS.items() if re.search(complaint, output))
    code = errno.EFBIG if status == _KILLED_FOR_FILE_SIZE else next(complained_of, None)
    return OSError(code, os.strerror(code)) if code else None


def require_room(folder: Path, size: int = 0) -> None:
    """Raise an OSError unless `size` bytes, and a little more, can be written to the folder."""
    with tempfile.TemporaryFile(dir=folder) as trial:
        trial.write(bytes(size + _ROOM_TO_WORK))


def require_temporary_room(size: int = 0) -> None:
    """Raise a RunError unless the temporary folder has room. It is for libraries that fail obscurely without."""
    with scratch_folder() as folder:
        require_room(folder, size)


@contextmanager
def scratch_folder(*also_written: Path) -> Iterator[Path]:
    """A temporary folder for the block. Running out of room there, or in those other folders, is a RunError."""
    parent = Path(tempfile.gettempdir())
    with (
        _stopping_when_full(parent),
        tempfile.TemporaryDirectory(prefix="benchlens-", ignore_cleanup_errors=True) as folder,
        _stopping_when_full(parent, *also_written),  # before the folder is emptied, to see which is the full one
    ):
        yield Path(folder).resolve()


@contextmanager
def _stopping_when_full(temporary: Path, *others: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fault = error if error.errno else reported_fault(str(error))  # copying a tree gathers its errors as text
        if fault is None or fault.errno not in NO_ROOM:
            raise
        fullest = min((temporary, *others), key=lambda folder: shutil.disk_usage(folder).free)
        mend = "Free some space, or set TMPDIR to another folder." if fullest == temporary else "Free some space."
        raise RunError(f"Cannot write in {fullest}: {fault.strerror}. {mend}") from None
