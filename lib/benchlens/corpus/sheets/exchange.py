"""Exporting a sheet for somebody to fill in, and importing filled ones into a study's raw tables."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from benchlens.corpus.coder_names import in_one_spelling, tidy_name
from benchlens.corpus.sample import Sample
from benchlens.corpus.sheets import SHEETS, Row, Sheet, variable_sheet
from benchlens.corpus.sheets.filled_sheets import CoderType, FilledSheet, has_usual_answers, read_filled_sheet
from benchlens.corpus.sheets.variable_answers import read_variable
from benchlens.study import Study
from benchlens.tables.appending import append_together, lacking_rows
from benchlens.tables.dictionary import RAW
from benchlens.tables.reader import read_raw
from benchlens.tables.sheet_files import refuse_unfit_sheet, write_sheet
from benchlens.tables.writer import as_rows
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.files import locked
from benchlens_tools.support.spelling import refuse_unknown

_FLAGS = {"sample_size": "--sample", "likely_first": "--likely-first", "between": "--between"}


class ImportedSheet(NamedTuple):
    """What one file added to the raw table `target`. A filled row that the table had already is not new."""

    file: Path
    target: str
    filled_rows: int
    new_rows: int
    remarks: tuple[str, ...] = ()  # on what the file holds that was not stored


def export_sheet(
    study: Study,
    kind: str,
    file: Path,
    coder: str = "",
    *,
    sample_size: int | None = None,
    likely_first: bool = False,
    between: Sequence[str] = (),
    variables: Sequence[str] = (),
) -> str:
    """Write a sheet of that kind to a new .xlsx or .csv file, and return sentences on what was written and is left.

    A screening sheet can hold only the coder's next `sample_size` papers, and put likely benchmarks first.
    An adjudication sheet can hold only the disputes `between` those coders.
    A sheet of the kind `variables` has a column for each of these.
    """
    sample = Sample(study)
    sheet = _sheet_of(kind, variables, sample)
    given = {"sample_size": sample_size, "likely_first": likely_first or None, "between": between or None}
    options = {name: value for name, value in given.items() if value is not None}
    _refuse_options_of_other_kinds(kind, sheet, options)
    refuse_unfit_sheet(file, sheet.table)

    offered = sheet.offer(sample, coder, **options)
    written = write_sheet(file, sheet.table, as_rows(offered.assign(coder=tidy_name(coder))), sheet.links)
    if variables:
        return f"{written}\nWhen it is filled in, import it with the same --variable."
    if not sheet.options:
        return written
    left = set(sheet.offer(sample, coder).paper_id) - set(offered.paper_id)
    sentences = [written, f"{len(offered)} paper(s) are in the sheet, and {len(left)} more are left for {kind}."]
    if sample_size and left:
        sentences.append("For the next portion, import this one, and export again with its coder's name as --coder.")
    return "\n".join(sentences)


def _sheet_of(kind: str, variables: Sequence[str], sample: Sample) -> Sheet:
    refuse_unknown([kind], [*SHEETS, variable_sheet.KIND], "Unknown kind of sheet")
    if (kind == variable_sheet.KIND) != bool(variables):
        raise InputError("--variable NAME and the kind `variables` go together. Give both, or neither.")
    return variable_sheet.sheet_for(variable_sheet.variable_names(variables, sample)) if variables else SHEETS[kind]


def _refuse_options_of_other_kinds(kind: str, chosen: Sheet, options: Iterable[str]) -> None:
    for option in options:
        if option not in chosen.options:
            its_kind = next(name for name, sheet in SHEETS.items() if option in sheet.options)
            raise InputError(f"{_FLAGS[option]} is only for {its_kind} sheets. Drop it, to export {kind}.")


def import_sheets(
    study: Study,
    files: Iterable[Path],
    coder: str = "",
    coder_type: CoderType = "person",
    variables: Sequence[str] = (),
) -> list[ImportedSheet]:
    """Add the files' filled rows to the study's raw tables, and return the counts for each file.

    A file's kind is told from its columns. If any row of any file is unclear, or cannot be written, nothing is added.
    The columns named in `variables` are stored too, and may come from any table whose rows name papers.
    """
    sample = Sample(study)
    names = variable_sheet.variable_names(variables, sample) if variables else []
    sheets = []
    for file in files:
        if not names or has_usual_answers(file):
            sheets.append(read_filled_sheet(file, sample, coder, coder_type, names))
        sheets += [read_variable(file, name, sample, coder, coder_type) for name in names]
    folder = study.with_own_data().raw
    imported = []
    additions: dict[str, list[Row]] = {sheet.kind.target: [] for sheet in sheets}
    with locked(folder):  # what is new depends on what is stored, and another import may be adding to that
        stored = {target: as_rows(read_raw(folder, target)) for target in additions}
        for sheet in sheets:
            target = sheet.kind.target
            new_rows = _new_rows(sheet, earlier=stored[target] + additions[target])
            additions[target] += new_rows
            imported.append(ImportedSheet(sheet.file, target, len(sheet.rows), len(new_rows), tuple(sheet.remarks)))
        append_together(folder, additions, repeats=True)
    return imported


def _new_rows(sheet: FilledSheet, earlier: list[Row]) -> list[Row]:
    """The sheet's rows that say something new, with their coder spelt as the earlier rows first do."""
    column = sheet.kind.signed_in
    rows = earlier + sheet.rows
    coders = in_one_spelling(pd.Series([row[column] for row in rows], dtype="str"))
    respelt = [row | {column: coder} if row[column] else row for row, coder in zip(rows, coders, strict=True)]
    lacking = lacking_rows(RAW[sheet.kind.target], stored=respelt[: len(earlier)], offered=respelt[len(earlier) :])
    return [dict(row) for row in lacking]
