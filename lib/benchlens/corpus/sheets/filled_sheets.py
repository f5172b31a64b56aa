"""From a file that somebody has filled in to rows for a raw table, or a message that says what is unclear."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import pandas as pd

from benchlens.corpus.coder_names import coder_key, tidy_name
from benchlens.corpus.sample import Sample
from benchlens.corpus.sheets import SHEETS, Row, RowError, Sheet
from benchlens.corpus.sheets.sheet_parts import sheet_table
from benchlens.corpus.sheets.unread_columns import check_headings, headings_of
from benchlens.tables.reader import best_fitting, read_table, read_with_row_numbers
from benchlens.tables.sheet_files import without_inert_mark
from benchlens.tables.writer import as_rows
from benchlens_tools.support.columns import Column
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.first_few import listed

CoderType = Literal["person", "model"]
_ANSWERS_TO_SUGGEST = 2  # a message names only a sheet's first and main ones


class FilledSheet(NamedTuple):
    """A file's filled rows, as rows of its kind's raw table, and `remarks` on what it holds besides."""

    file: Path
    kind: Sheet
    rows: list[Row]
    remarks: list[str]


def read_filled_sheet(
    file: Path, sample: Sample, coder: str, coder_type: CoderType, variables: Sequence[str] = ()
) -> FilledSheet:
    """What the file says. Its kind is told from its columns, and `coder` signs the rows that name nobody.

    The columns named in `variables` are read elsewhere, and so are no strangers.
    """
    sheet = _kind_of(file)
    table = read_with_row_numbers(file, sheet.table)
    with_variables = sheet_table(*sheet.table.columns, *(Column(name, "") for name in variables))
    remarks = check_headings(file, with_variables, (*sheet.answers, *sheet.details), dispensable=sheet.links)
    default_coder = only_coder(file, table, coder)
    is_filled = table[list(sheet.answers)].notna().any(axis=1)
    loose_answers = _loose_answers(file, sheet, by_number(table[~is_filled]), sample)
    if not is_filled.any():
        main_answers = " or ".join(sheet.answers[:_ANSWERS_TO_SUGGEST])
        raise InputError(f"{file.name} has no filled row. Fill in {main_answers}, and save it.")

    accepted = accepted_rows(file, sheet, by_number(table[is_filled]), sample, default_coder, coder_type)
    return FilledSheet(file, sheet, accepted, remarks + loose_answers)


def has_usual_answers(file: Path) -> bool:
    """Whether the file is one of the usual sheets, with something filled in. A table of a user's own is not."""
    sheet = _kind_of(file)
    as_text = sheet_table(*(Column(name, "") for name in sheet.table.names))
    if sheet.answers[0] not in headings_of(file, as_text):
        return False
    return bool(read_table(file, as_text)[list(sheet.answers)].notna().any(axis=None))


def accepted_rows(
    file: Path, sheet: Sheet, filled: dict[int, Row], sample: Sample, default_coder: str, coder_type: CoderType
) -> list[Row]:
    """The filled rows as rows of the sheet's raw table. Raises an InputError for the first that is unclear."""
    accepted = {}
    for number, row in filled.items():
        try:
            accepted[number] = sheet.accept(_signed(row, default_coder, coder_type), sample)
        except RowError as error:
            raise InputError(f"{file.name}, row {number}: {error}.") from None
    _refuse_second_answers(file, sheet, accepted)
    return list(accepted.values())


def _kind_of(file: Path) -> Sheet:
    sheet_by_table = {sheet.table: sheet for sheet in SHEETS.values()}
    return sheet_by_table[best_fitting(file, list(sheet_by_table))]


def by_number(table: pd.DataFrame) -> dict[int, Row]:
    """The rows as they were meant, without the apostrophes that keep their text from being run."""
    return {
        number: {name: without_inert_mark(cell) if isinstance(cell, str) else cell for name, cell in row.items()}
        for number, row in zip(table.index, as_rows(table), strict=True)
    }


def _loose_answers(file: Path, sheet: Sheet, unfilled: dict[int, Row], sample: Sample) -> list[str]:
    """One remark on the rows that are skipped although something was written in them, if there are any."""
    found = {number: words for number, row in unfilled.items() if (words := sheet.loose_answer(row, sample))}
    if not found:
        return []
    numbers = sorted(found)
    return [f"{file.name}, row {listed(numbers, most=1)}: {found[numbers[0]]}."]


def only_coder(file: Path, table: pd.DataFrame, given: str) -> str:
    """The coder of rows that name none: the one given, or else the only one that the file names, or else empty."""
    named = {coder_key(name): tidy_name(name) for name in table.coder.dropna()}
    if not coder_key(given):
        return named.popitem()[1] if len(named) == 1 else ""
    if others := [name for key, name in named.items() if key != coder_key(given)]:
        raise InputError(f"{file.name} names the coder {min(others)}, but --coder says {given}. Drop one.")
    return given


def _signed(row: Row, default_coder: str, coder_type: CoderType) -> Row:
    coder = tidy_name(row["coder"] or default_coder)
    if not coder_key(coder):
        raise RowError("it names no coder. Fill in that column, or pass --coder")
    return row | {"coder": coder, "by": coder_type}


def _refuse_second_answers(file: Path, sheet: Sheet, accepted: dict[int, Row]) -> None:
    """Refuse two answers to one question, which the reader let pass as their id or coder was spelt in two ways."""
    if not sheet.table.key:
        return
    first_numbers: dict[tuple[str, ...], int] = {}
    for number, row in accepted.items():
        spelt_once = row | {sheet.signed_in: coder_key(row[sheet.signed_in])}
        first = first_numbers.setdefault(tuple(spelt_once[name] for name in sheet.table.key), number)
        if accepted[first] | {sheet.signed_in: row[sheet.signed_in]} != row:
            raise InputError(
                f"{file.name}, row {number}: it answers row {first} again, differently. Remove one of them."
            )
