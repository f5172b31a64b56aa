"""The sheet on which a coder records variables of her own for each paper."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import partial

import pandas as pd

from benchlens.corpus.coder_names import coder_key
from benchlens.corpus.own_variables import is_of_kind
from benchlens.corpus.sample import Sample
from benchlens.corpus.sheets import SHEETS
from benchlens.corpus.sheets.row_papers import paper_observed_today
from benchlens.corpus.sheets.sheet_parts import (
    CODER_COLUMN,
    READING_COLUMNS,
    Row,
    RowError,
    Sheet,
    sheet_table,
    shuffled,
    with_links,
)
from benchlens.tables.cells import parse_cell
from benchlens.tables.headings import shortened
from benchlens.tables.reader import column_name
from benchlens.tables.writer import as_text
from benchlens_tools.support.columns import Column, Kind
from benchlens_tools.support.errors import InputError

KIND = "variables"
UNKNOWN = "unknown"
_NAME = re.compile(r"[^\W\d_]\w*")
_INSTRUCTION = f"In every row alike: yes or no, a number, or a category. Write {UNKNOWN} if you cannot tell."


def variable_names(given: Iterable[str], sample: Sample) -> list[str]:
    """The names as columns are spelt. Raises an InputError for one that is no name, or is one of ours."""
    names = list(dict.fromkeys(map(column_name, given)))
    ours = {*sample.papers.columns, *SHEETS["adjudication"].table.names, "arxiv_id", "doi", "url"} - set(
        sample.raw("own_variables").variable
    )
    for name in names:
        if not _NAME.fullmatch(name):
            raise InputError(f"--variable is '{name}'. Name it with letters, digits and _, as in human_study.")
        if name in ours:
            raise InputError(f"--variable: benchlens has a column `{name}` already. Call yours something else.")
    return names


def sheet_for(names: Sequence[str]) -> Sheet:
    """The sheet with a column for each of these variables. A row is accepted once for each, named in `variable`."""
    return Sheet(
        table=sheet_table(
            *READING_COLUMNS, *(Column(name, _INSTRUCTION) for name in names), CODER_COLUMN, key=("paper_id", "coder")
        ),
        target="own_variables",
        answers=tuple(names),
        offer=partial(_papers_to_code, names=names),
        accept=_as_answer,
        links=("link",),
    )


def _papers_to_code(sample: Sample, coder: str, names: Sequence[str]) -> pd.DataFrame:
    """The contenders for which this coder has not yet given every variable, shuffled."""
    answers = sample.raw("own_variables")
    own = answers[answers.variable.isin(names) & (answers.coder.map(coder_key) == coder_key(coder))]
    is_done = sample.contenders.paper_id.map(own.groupby("paper_id").variable.nunique()) == len(names)
    return with_links(shuffled(sample.contenders[~is_done], sample))


def _as_answer(row: Row, sample: Sample) -> Row:
    answer = {"variable": row["variable"], "value": _in_one_spelling(row["value"], row["kind"], row["variable"])}
    return paper_observed_today(row, sample) | answer | {"coder": row["coder"], "coder_type": row["by"]}


def _in_one_spelling(cell: str, kind: Kind, name: str) -> str | None:
    text = " ".join(unicodedata.normalize("NFKC", cell).lower().split()).removesuffix(".")
    if text == UNKNOWN:
        return None
    is_digit = kind == "flag" and is_of_kind(text, "number")  # it stays one, since a 2 may follow the 0s and 1s
    try:
        return as_text(parse_cell(text, "number" if is_digit else kind)) or None
    except ValueError as mend:
        raise RowError(f"{name} is '{shortened(text)}', unlike most of its values: {mend}") from None
