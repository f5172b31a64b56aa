"""A sheet for a person to fill in, as xlsx or CSV, with its codebook."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchlens.tables.ownership import raw_table_at
from benchlens.tables.workbooks import sheet_as_workbook
from benchlens.tables.writer import inert, write_rows
from benchlens_tools.support.columns import Column, Table
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.files import refuse_unwritable, replacing


def refuse_unfit_sheet(file: Path, table: Table | None = None) -> None:
    """Raise an InputError unless `file` names a new .xlsx or .csv file, with room for the codebook of `table`."""
    if file.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(f"{file} must end in .xlsx or .csv.")
    if os.path.lexists(file):
        raise _taken(file)
    if table and not _is_workbook(file):
        _refuse_other_codebook(file, table)
    if raw_table_at(file):
        raise InputError(f"{file} is where a study keeps a raw table, and a sheet is none. Name another file.")
    refuse_unwritable(file.parent)


def write_sheet(file: Path, table: Table, rows: Sequence[Mapping[str, Any]], links: Sequence[str] = ()) -> str:
    """Write the rows to a new file, with their codebook or not at all. Returns a sentence that says where they are.

    In a workbook, the URLs in the columns that `links` names can be clicked.
    """
    refuse_unfit_sheet(file, table)
    with _claimed(file):
        if _is_workbook(file):
            with replacing(file) as stream:
                stream.buffer.write(sheet_as_workbook(table, rows, _codebook(table), links))
            return f"Wrote {len(rows)} row(s) to {file}; the codebook is its second sheet."

        inert_rows = [{name: inert(value) for name, value in row.items()} for row in rows]
        write_rows(file, table.names, inert_rows, encoding="utf-8-sig")  # a spreadsheet needs the mark to see UTF-8
        with replacing(_codebook_file(file)) as stream:
            stream.write(_codebook_text(table))
        return f"Wrote {len(rows)} row(s) to {file}, and the codebook to {_codebook_file(file)}."


def without_inert_mark(cell: str) -> str:
    """The cell's text, without the apostrophe that kept a spreadsheet from running it. Any other apostrophe stays."""
    unmarked = cell.removeprefix("'")
    return unmarked if inert(unmarked) == cell else cell


@contextmanager
def _claimed(file: Path) -> Iterator[None]:
    """Make the file, so that of two exports at once only one gets it. It is removed again if the block fails."""
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        file.touch(exist_ok=False)
    except FileExistsError:
        raise _taken(file) from None
    try:
        yield
    except BaseException:
        file.unlink(missing_ok=True)
        raise


def _taken(file: Path) -> InputError:
    return InputError(f"{file} exists, and may hold somebody's work. Name a new file.")


def _refuse_other_codebook(file: Path, table: Table) -> None:
    place = _codebook_file(file)
    is_the_same = place.is_file() and place.read_bytes().splitlines() == _codebook_text(table).encode().splitlines()
    if os.path.lexists(place) and not is_the_same:
        raise InputError(
            f"{place} exists, and may hold somebody's work. The codebook of {file.name} would replace it. "
            "Move it away, or give the sheet another name."
        )


def _is_workbook(file: Path) -> bool:
    return file.suffix.lower() == ".xlsx"


def _codebook_file(file: Path) -> Path:
    return file.with_suffix(".codebook.txt")


def _codebook(table: Table) -> list[tuple[str, str]]:
    return [(column.name, _instruction(column)) for column in table.columns]


def _codebook_text(table: Table) -> str:
    return "".join(f"{name}: {instruction}\n\n" for name, instruction in _codebook(table))


def _instruction(column: Column) -> str:
    if column.choices:
        return f"{column.meaning} One of: {', '.join(column.choices)}."
    return column.meaning
