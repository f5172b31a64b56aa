"""From a column of a user's own, on any sheet or table of papers, to rows of `own_variables.csv`."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from benchlens.corpus.own_variables import is_of_kind, kind_of
from benchlens.corpus.sample import Sample
from benchlens.corpus.sheets.filled_sheets import CoderType, FilledSheet, accepted_rows, by_number, only_coder
from benchlens.corpus.sheets.row_papers import paper_named_by
from benchlens.corpus.sheets.sheet_parts import CODER_COLUMN, sheet_table
from benchlens.corpus.sheets.variable_sheet import UNKNOWN, sheet_for
from benchlens.tables.cells import parse_cell
from benchlens.tables.headings import shortened
from benchlens.tables.import_columns import IMPORT
from benchlens.tables.reader import read_with_row_numbers
from benchlens_tools.support.columns import Column, Kind
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.first_few import listed

_NAMING = [replace(column, filled=False) for column in IMPORT.columns if column.name in ("title", "arxiv_id", "doi")]
_NAMING += [Column("paper_id", ""), Column("url", "", aliases=("link",))]
_KINDS: tuple[Kind, ...] = ("number", "flag")


def read_variable(file: Path, name: str, sample: Sample, coder: str, coder_type: CoderType) -> FilledSheet:
    """The file's values of that variable. A row names its paper by any id or by its title."""
    table = read_with_row_numbers(file, sheet_table(*_NAMING, Column(name, ""), CODER_COLUMN))
    filled = by_number(table.dropna(subset=name))
    if not filled:
        others = ", ".join(shortened(heading) for heading in table.dropna(axis="columns", how="all"))
        raise InputError(f"{file.name} has no value under `{name}`. Its filled columns are {others or 'none'}.")

    about = {"variable": name, "kind": _likely_kind(table[name], sample, name)}
    rows = {
        number: row | about | {"value": row[name], "paper_id": paper_named_by(row, sample)}
        for number, row in filled.items()
    }
    strangers = [number for number, row in rows.items() if not row["paper_id"]]
    if len(strangers) == len(rows):
        mend = "It needs a column paper_id, doi, arxiv_id or title, and `benchlens add` takes new papers"
        raise InputError(f"{file.name}: no filled row names a paper of {sample.study.file.name}. {mend}.")
    known = {number: row for number, row in rows.items() if row["paper_id"]}
    sheet = sheet_for([name])
    answers = accepted_rows(file, sheet, known, sample, only_coder(file, table, coder), coder_type)
    return FilledSheet(file, sheet, answers, _remarks_on(strangers, file))


def _likely_kind(cells: pd.Series, sample: Sample, name: str) -> Kind:
    """The kind that all the variable's values have, old and new, or else most of them: the others are then slips."""
    stored = sample.raw("own_variables").query("variable == @name").value
    texts = [text for text in pd.concat([stored, cells]).dropna() if text.lower() != UNKNOWN]
    if (kind := kind_of(texts)) != "text":
        return kind
    fitting = {kind: sum(_says(kind, text) for text in texts) for kind in _KINDS}
    commonest = max(fitting, key=fitting.__getitem__)
    return commonest if fitting[commonest] > len(texts) / 2 else "text"


def _says(kind: Kind, text: str) -> bool:
    """Whether the text is a value of that kind. `none` passes for a blank in any, but may well be a category."""
    return is_of_kind(text, kind) and parse_cell(text, kind) is not None


def _remarks_on(strangers: list[int], file: Path) -> list[str]:
    if not strangers:
        return []
    rows = listed(strangers, most=1)
    mend = "`benchlens add` takes new papers"
    return [f"{file.name}, row {rows}: the study has no such paper, so it is not stored. {mend}."]
