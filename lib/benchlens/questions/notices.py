"""Telling the user what was chosen for them, or left out."""

import sys
from collections.abc import Callable, Collection

from benchlens_tools.support import first_few

Say = Callable[[str], None]

_MOST_LISTED = 12
_LONGEST_QUOTE = 40


def warn(notice: str) -> None:
    """Print the notice on standard error."""
    print(notice, file=sys.stderr)


def listed(names: Collection[object], most: int = _MOST_LISTED) -> str:
    """The first few names, and how many more there are."""
    return first_few.listed(list(names), most)


def quoted(text: str) -> str:
    """The start of a cell, in quotation marks."""
    return f"'{text[:_LONGEST_QUOTE]}'"
