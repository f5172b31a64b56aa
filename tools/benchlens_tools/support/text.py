"""Bytes as text."""

import re
from collections.abc import Sequence
from pathlib import Path

import chardet

CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # other people's text must not bring one to a terminal

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16")
# The checks read Chinese headings and no accents, and a few Chinese words among English would pass for Windows-1252.
_REPOSITORY_ENCODINGS = ("gb18030",)


def decode(content: bytes, encodings: Sequence[str], errors: str = "strict") -> str:
    """The text, without its byte-order mark, from UTF-8, marked UTF-16, or the likeliest of `encodings`.

    Bytes that fit none raise UnicodeError, unless `errors` names another of Python's ways to handle them.
    """
    found = chardet.detect(
        content,
        include_encodings=(*_UNICODE, *encodings),
        no_match_encoding=encodings[0],
        max_bytes=len(content) + 1,  # the only accent may be in the last row
        compat_names=False,
    )
    return content.decode(found["encoding"] or "utf-8", errors)  # it names none for text with control characters


def read_text(path: Path) -> str:
    """The text of a repository's file."""
    return repository_text(path.read_bytes())


def repository_text(content: bytes) -> str:
    """The text that a repository's bytes hold, with LF in place of CRLF. No content makes it raise."""
    return decode(content, _REPOSITORY_ENCODINGS, errors="replace").replace("\r\n", "\n")
