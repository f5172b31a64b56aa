"""The one reader: a table as somebody saved it, parsed and validated, or a message naming file, row and cause."""

from collections.abc import Collection, Sequence
from pathlib import Path

import pandas as pd

from benchlens.tables.cell_faults import refuse_grid_faults, refuse_table_faults
from benchlens.tables.dictionary import RAW
from benchlens.tables.headings import column_name
from benchlens.tables.table_layout import best_fit, grid_layout, table_layout
from benchlens.tables.table_rows import body
from benchlens.tables.table_text import file_as_text
from benchlens.tables.typed_frames import typed_frame
from benchlens.tables.worksheets import TableText
from benchlens_tools.support.columns import Table

__all__ = [
    "LARGEST_TABLE",
    "best_fitting",
    "column_name",
    "read_grid",
    "read_raw",
    "read_table",
    "read_text",
    "read_with_row_numbers",
]

LARGEST_TABLE = 256 * 2**20  # bytes, once unpacked
_MOST_TYPED_ROWS = 2_000_000  # they take several times the memory of a grid's
_ID_NAMES = ("item_id", "question_id", "doc_id", "id", "item")

_last_read: dict[str, tuple[TableText, pd.DataFrame]] = {}  # of each raw table


def read_raw(folder: Path, name: str) -> pd.DataFrame:
    """A raw table by its name. An optional one that is absent has no rows: nothing was observed.

    The file is always read, but is not parsed again while its text stays the same.
    """
    table = RAW[name]
    path = folder / table.file
    if table.optional and not path.exists():
        return typed_frame(path, table, pd.DataFrame())
    content = file_as_text(path, LARGEST_TABLE)
    known_content, frame = _last_read.get(name, (None, None))
    if frame is None or content != known_content:
        frame = _parsed(path, content, table).reset_index(drop=True)
        _last_read[name] = content, frame
    return frame.copy()


def read_table(path: Path, table: Table) -> pd.DataFrame:
    """The file's rows, typed and validated: the table's columns, in its order, then any others as text."""
    return read_with_row_numbers(path, table).reset_index(drop=True)


def read_with_row_numbers(path: Path, table: Table) -> pd.DataFrame:
    """What `read_table` gives, indexed by the row numbers that a spreadsheet shows."""
    return _parsed(path, file_as_text(path, LARGEST_TABLE), table)


def _parsed(path: Path, content: TableText, table: Table) -> pd.DataFrame:
    from benchlens.tables.schemas import refuse_broken_rules  # Pandera is slow to load, and only this needs it

    text, faults, decimals = content
    layout = table_layout(path, text, table)
    refuse_table_faults(path, faults, layout, table)
    frame = typed_frame(path, table, body(path, text, layout, _MOST_TYPED_ROWS), decimals)
    refuse_broken_rules(path, table, frame)
    return frame


def read_grid(path: Path, id_names: Collection[str] = _ID_NAMES) -> pd.DataFrame:
    """A table whose columns are not known beforehand, as text.

    An unnamed first column, such as the index of pandas or R, is called `item_id`. It is left out if another column
    has one of `id_names`, spelt as by `column_name`. Any column without a name is dropped if it is empty.
    """
    text, faults, _ = file_as_text(path, LARGEST_TABLE)
    layout = grid_layout(path, text, id_names)
    refuse_grid_faults(path, faults, layout)
    grid = body(path, text, layout).reset_index(drop=True)
    is_kept = [bool(name or cells.any()) for name, cells in grid.items()]
    if not all(is_kept):
        grid = grid.loc[:, is_kept]
    if list(grid.columns[:1]) == [""]:
        grid.columns = ["item_id", *grid.columns[1:]]
    return grid


def read_text(path: Path) -> str:
    """The text of a user's file, unpacked if it is gzipped. A workbook's first sheet comes as CSV."""
    return file_as_text(path, LARGEST_TABLE).text


def best_fitting(path: Path, tables: Sequence[Table]) -> Table:
    """The table whose column names the file's first rows have most of; in a tie, the first."""
    return best_fit(path, read_text(path), tables)
