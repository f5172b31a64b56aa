"""Telling which of the repository's data files a run reads."""

from __future__ import annotations

import os
import sys
from typing import Any

from .mailbox import CODE, tell

_DATA_ENDINGS = (".json", ".jsonl", ".csv", ".tsv", ".txt")
_MOST_FILES = 1000
_seen: set[str] = set()


def watch_files() -> None:
    """Tell of each data file as it is first opened for reading."""
    sys.addaudithook(_on_event)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or isinstance(arguments[0], int) or arguments[2] & os.O_ACCMODE == os.O_WRONLY:
        return
    name = os.fsdecode(arguments[0])
    if name.endswith(_DATA_ENDINGS) and len(_seen) < _MOST_FILES:
        path = os.path.abspath(name)
        if path.startswith(CODE) and path not in _seen:
            _seen.add(path)
            tell("opened", path)
