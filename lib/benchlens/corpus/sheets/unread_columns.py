"""Making sure that no answer is lost under a heading that was renamed, misspelt, doubled or deleted.

The reader leaves a column that it cannot find blank. On a sheet, that would pass for the coder's answer.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from benchlens.tables.cells import parse_cell
from benchlens.tables.reader import column_name, read_text
from benchlens.tables.table_layout import table_layout
from benchlens.tables.table_rows import body
from benchlens_tools.support.columns import Column, Table
from benchlens_tools.support.errors import InputError

_LEAST_LIKENESS = 0.75  # of a misspelt heading to ours, from 0 to 1
_KEEP_IT = "To store a variable of your own, import with --variable NAME."
_NOT_LETTERS = re.compile(r"[\W\d_]+")


class _Stranger(NamedTuple):
    """A column of the file that is none of the sheet's, and holds something."""

    heading: str
    place: int
    cells: set[str]

    def __str__(self) -> str:
        return f"`{self.heading}`" if self.heading else f"{self.place} (with no heading)"


def check_headings(file: Path, table: Table, asked: Sequence[str], dispensable: Sequence[str] = ()) -> list[str]:
    """Remarks on the columns that go unread. Raises an InputError if an answer may be in one of them.

    `asked` names the columns that a coder fills in, the main one first. A sheet may lack the `dispensable` ones.
    """
    headings, strangers = _columns_of(file, table)
    absent = [name for name in table.names if name not in (*headings, *dispensable)]
    main = asked[0]
    its_columns = f"Its columns are {', '.join(filter(None, headings))}."
    all_may_be_renamed = len(absent) <= len(strangers)

    for column in (column for column in table.columns if column.name in asked):
        if column.name not in absent:
            _refuse_copy(file, column, strangers)
            continue
        suspects = [stranger for stranger in strangers if _is_named_like(stranger, column) or _fits(stranger, column)]
        if not suspects and (all_may_be_renamed or column.name == main):
            suspects = strangers
        if suspects:
            raise InputError(
                f"{file.name} has no column `{column.name}`, and its answers may be in column {suspects[0]}. "
                f"Rename that, or add `{column.name}`. {its_columns} {_KEEP_IT}"
            )
    if absent == [main]:  # so it was exported, and is no short sheet of somebody's own making
        raise InputError(f"{file.name} has lost its column `{main}`. Put it back, even if it is blank. {its_columns}")

    remarks = [
        f"{file.name}: column {stranger} is not one of the sheet's, and is not read. {_KEEP_IT}"
        for stranger in strangers
    ]
    lost = [name for name in asked if name in absent]
    if main in lost or len(lost) == len(absent):  # a short sheet leaves out the lesser columns on purpose
        remarks += [f"{file.name} has no column `{name}`, so that is taken as blank in every row." for name in lost]
    return remarks


def headings_of(file: Path, table: Table) -> list[str]:
    """The file's headings, in the table's spelling where it has them."""
    return table_layout(file, read_text(file), table).names


def _columns_of(file: Path, table: Table) -> tuple[list[str], list[_Stranger]]:
    """The file's headings, in the table's spelling where it has them, and the strangers among its columns."""
    text = read_text(file)
    layout = table_layout(file, text, table)
    strangers = []
    for place, (heading, column) in enumerate(body(file, text, layout).items(), layout.index_columns + 1):
        if heading not in table.names and column.any():
            strangers.append(_Stranger(str(heading), place, set(column) - {""}))
    return layout.names, strangers


def _refuse_copy(file: Path, column: Column, strangers: list[_Stranger]) -> None:
    """Refuse such as `kind.1` or `kind (final)` beside `kind`. Free text under `kind notes` is no second answer."""
    for stranger in strangers:
        is_numbered = _letters(stranger.heading) == _letters(column.name)
        if is_numbered or (_is_named_like(stranger, column) and _fits(stranger, column)):
            both = f"both `{column.name}` and {stranger}"
            raise InputError(
                f"{file.name} has {both}. Put the answers that count under the first, and remove the other."
            )


def _is_named_like(stranger: _Stranger, column: Column) -> bool:
    theirs = _letters(stranger.heading)
    ours = _letters(column.name)
    return ours in theirs or SequenceMatcher(None, theirs, ours).ratio() >= _LEAST_LIKENESS


def _letters(heading: str) -> str:
    return _NOT_LETTERS.sub("", heading.casefold())


def _fits(stranger: _Stranger, column: Column) -> bool:
    """Whether it holds only what the column may. Since anything would fit free text, nothing counts as fitting that."""
    if column.choices:
        return all(column_name(cell) in column.choices for cell in stranger.cells)
    try:
        values = [parse_cell(cell, column.kind) for cell in stranger.cells]
    except ValueError:
        return False
    return column.kind != "text" and any(value is not None for value in values)
