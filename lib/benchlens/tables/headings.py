"""Which of a file's headings stands for which of a table's columns."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from benchlens_tools.support.columns import Column, Table
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.first_few import listed

_NOTE = re.compile(r"[(\[（\n?:].*", re.DOTALL)  # as in `on_topic (yes/no)` and `kind: choose one`
_MARKS = "*#!.`'\"_？："
_HARMLESS_NOTE = re.compile(r"\W*$|.*(yyyy|optional|required)", re.IGNORECASE | re.DOTALL)
_MOST_LISTED = 30
_LONGEST_QUOTE = 60


def column_name(heading: str) -> str:
    """A heading as the dictionary would spell it: `On-Topic` gives `on_topic`."""
    return re.sub(r"[\s-]+", "_", heading.strip().lower())


def fit(headings: Sequence[str], table: Table) -> tuple[int, int]:
    """How many of the table's columns the headings name, and how many of those without decoration."""
    plain = _spelt(headings, table, column_name)
    return len(plain | _spelt(headings, table, _undecorated)), len(plain)


def column_names(path: Path, headings: Sequence[str], table: Table) -> list[str]:
    """The headings, with the table's spelling for each that stands for one of its columns.

    A column goes to its own name, or else to its first alias that is there, or else to one of these with a decoration.
    """
    meanings: dict[str, Column] = {}
    for spell in (column_name, _undecorated):
        for spelling, column in _spellings(table):
            if column in meanings.values():
                continue
            found = [heading for heading in headings if heading not in meanings and spell(heading) == spelling]
            _refuse_rivals(path, found, column)
            if found and spell is _undecorated:
                _refuse_possible_unit(path, found[0], column)
            meanings.update(dict.fromkeys(found, column))

    for column in table.columns:
        if column.filled and column not in meanings.values():
            hint = " Only a workbook's first sheet is read." if path.suffix.lower() == ".xlsx" else ""
            raise InputError(f"{path.name} has no column `{column.name}`. {_own_columns(headings)}{hint}")
    return [meanings[heading].name if heading in meanings else heading for heading in headings]


def shortened(text: str) -> str:
    """The text on one line, cut to a length that a message can quote."""
    start = "".join(character if character.isprintable() else " " for character in text[:_LONGEST_QUOTE])
    return f"{start}…" if len(text) > _LONGEST_QUOTE else start


def _undecorated(heading: str) -> str:
    """The name without the marks and notes that people add: `*On topic? (yes/no)` gives `on_topic`."""
    return column_name(_NOTE.sub("", heading)).strip(_MARKS)


@lru_cache  # finding the header tries each early row under each delimiter
def _spellings(table: Table) -> list[tuple[str, Column]]:
    """Each name and alias with its column, the strongest first."""
    names = [(column.name, column) for column in table.columns]
    aliases = [(column_name(alias), column) for column in table.columns for alias in column.aliases]
    return names + aliases


def _spelt(headings: Sequence[str], table: Table, spell: Callable[[str], str]) -> set[str]:
    """The names of the columns that the headings give when they are spelt that way."""
    spellings = set(map(spell, set(headings)))
    return {column.name for spelling, column in _spellings(table) if spelling in spellings}


def _refuse_rivals(path: Path, found: Sequence[str], column: Column) -> None:
    if len(found) > 1:
        rivals = f"`{shortened(found[0])}` and `{shortened(found[1])}`"
        raise InputError(f"{path.name}: the column `{column.name}` appears twice, as {rivals}. Remove or rename one.")


def _refuse_possible_unit(path: Path, heading: str, column: Column) -> None:
    """A note can change what a number or a date means, as in `stars (thousands)` and `date (accessed)`."""
    note = _NOTE.search(heading)
    if note and column.kind not in ("text", "flag") and not _HARMLESS_NOTE.match(note[0]):
        doubt = f"the heading `{shortened(heading)}` may or may not mean `{column.name}`"
        raise InputError(f"{path.name}: {doubt}. Call it `{column.name}` if it does, or else something different.")


def _own_columns(headings: Sequence[str]) -> str:
    named = [shortened(heading) for heading in headings if heading]
    if not named:
        return "It is empty."
    return f"Its columns are {listed(named, _MOST_LISTED)}. Rename one, or add it."
