"""From a review sheet that has been filled in to a table of kinds. Texts and reasons stay in the sheet."""

from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

import pandas as pd

from benchlens.corpus.coder_names import coder_key, tidy_name
from benchlens.questions.review import KINDS, SHEET, UNREADABLE
from benchlens.tables.appending import append_to_file, has_content, lacking_rows
from benchlens.tables.ownership import raw_table_at
from benchlens.tables.reader import read_table
from benchlens.tables.review_columns import QUESTION_REVIEWS
from benchlens.tables.writer import as_rows, inert
from benchlens_tools.support.columns import Column
from benchlens_tools.support.errors import InputError

ReviewerType = Literal["person", "model"]

_COLUMN_OF: dict[ReviewerType, Column] = {
    "person": Column("kind", "", choices=KINDS),
    "model": Column("model_kind", "", choices=(*KINDS, UNREADABLE)),
}
_ITEM_ID = Column("item_id", "", filled=True)
_UNDATED = replace(QUESTION_REVIEWS, key=(*QUESTION_REVIEWS.subject, "kind"))  # so a repeat on another day is none


class Imported(NamedTuple):
    """The `kinds` that a sheet gives, by id; how many of them the table lacked; and how many rows give none."""

    kinds: pd.Series
    new: int
    unjudged: int


def import_review(
    sheet: Path, out: Path, benchmark: str, reviewer: str, reviewer_type: ReviewerType = "person"
) -> Imported:
    """What was read, after adding it to the table `out`. If any row is unclear, nothing is added.

    A person's kinds are taken from the column `kind`, and a model's from `model_kind`.
    """
    _refuse_unfit_table(out)
    for option, name in {"--benchmark": benchmark, "--reviewer": reviewer}.items():
        if not coder_key(name):
            raise InputError(f"{option} is blank. Give a name.")
    kinds = _read_kinds(sheet, reviewer_type)
    judged = kinds.dropna()
    signature = {
        "benchmark": inert(tidy_name(benchmark)),
        "reviewer": inert(tidy_name(reviewer)),
        "reviewer_type": reviewer_type,
        "observed_on": date.today(),
    }
    offered = [signature | {"item_id": inert(item_id), "kind": kind} for item_id, kind in judged.items()]
    stored = as_rows(read_table(out, QUESTION_REVIEWS)) if has_content(out) else []
    new_rows = lacking_rows(_UNDATED, stored, offered)
    if new_rows:
        append_to_file(out, QUESTION_REVIEWS, new_rows)
    return Imported(judged, new=len(new_rows), unjudged=len(kinds) - len(judged))


def latest_kinds(reviews: pd.DataFrame, benchmark: str, reviewer: str) -> pd.Series:
    """The last kind that the reviewer gave each question of the benchmark, by id."""
    theirs = reviews[(reviews.benchmark == benchmark) & (reviews.reviewer == reviewer)]
    return theirs.groupby("item_id").kind.last()


def _refuse_unfit_table(out: Path) -> None:
    if out.suffix.lower() != ".csv" or out.is_dir():
        raise InputError(f"--out: {out} must be a file that ends in .csv.")
    if raw_table_at(out) and out.name != QUESTION_REVIEWS.file:
        raise InputError(f"--out: {out} is where a study keeps another table. Name another file.")


def _read_kinds(sheet: Path, reviewer_type: ReviewerType) -> pd.Series:
    """Each row's kind, which is missing where the reviewer gave none."""
    column = _COLUMN_OF[reviewer_type]
    others = [Column(name, "") for name in SHEET.names if name not in (_ITEM_ID.name, column.name)]
    rows = read_table(sheet, replace(SHEET, columns=(_ITEM_ID, column, *others), key=(_ITEM_ID.name,)))
    kinds = rows.set_index(_ITEM_ID.name)[column.name].replace(UNREADABLE, None)
    if kinds.isna().all():
        mend = "Fill it in and save it. `kind` is read for a person, and `model_kind` with --by-model."
        raise InputError(f"{sheet.name} gives no kind in a column `{column.name}`. {mend}")
    return kinds
