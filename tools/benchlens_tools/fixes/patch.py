"""Edits as a unified diff, for `git apply` or `patch -p1`."""

import difflib
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping

from benchlens_tools.fixes.edits import Contents, Edit, by_file

_NEEDS_ESCAPE = re.compile(rb'[\x00-\x1f"\\\x7f]')
_NO_LAST_NEWLINE = b"\n\\ No newline at end of file\n"


def as_patch(edits: Iterable[Edit]) -> bytes:
    """The patch, in which each file's lines keep their own encoding and ends; empty if there is no edit."""
    return patch_of(by_file(edits))


def patch_of(files: Mapping[str, Contents]) -> bytes:
    """The patch that takes each file, by its path, from its old content to its new."""
    return b"".join(line for path, contents in files.items() for line in _file_patch(path, contents))


def _file_patch(path: str, contents: Contents) -> Iterator[bytes]:
    old_name = b"/dev/null" if contents.old is None else _header_name(f"a/{path}")
    old_lines, new_lines = (io.BytesIO(content or b"").readlines() for content in contents)  # only LF ends a line
    for line in difflib.diff_bytes(difflib.unified_diff, old_lines, new_lines, old_name, _header_name(f"b/{path}")):
        yield line if line.endswith(b"\n") else line + _NO_LAST_NEWLINE


def _header_name(path: str) -> bytes:
    """The path as git writes it: quoted if need be, or with a tab to show where a name with spaces ends."""
    name = os.fsencode(path)
    if _NEEDS_ESCAPE.search(name):
        return b'"%s"' % _NEEDS_ESCAPE.sub(lambda character: b"\\%03o" % ord(character[0]), name)
    return name + b"\t" if b" " in name else name
