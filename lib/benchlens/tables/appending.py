"""Adding rows to a raw table. Earlier rows are kept, and a failure changes nothing."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from benchlens.tables.dictionary import Table
from benchlens.tables.reader import read_table
from benchlens.tables.writer import as_rows, write_rows


def append_rows(path: Path, table: Table, rows: Iterable[Mapping[str, Any]]) -> None:
    earlier = read_table(path, table) if path.is_file() else None
    kept, columns = ([], table.names) if earlier is None else (as_rows(earlier), list(earlier.columns))
    write_rows(path, columns, [*kept, *rows])
