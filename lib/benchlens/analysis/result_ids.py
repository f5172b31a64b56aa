"""What a row of results is about, as ids. Ids decide how it is judged and worded; its words decide nothing.

A row can lack them: release 0.1 stored words alone, and a program may build a row or an `Estimate` with only `method`.
This is the one place that reads such words, so those below stay as they are, however today's labels are reworded.
"""

from typing import NamedTuple

import pandas as pd

from benchlens.analysis.variables import IS_BENCHMARK, PANEL_CITATIONS
from benchlens.stats.estimate import Statistic

NEXT_YEAR = "next_year"  # ends the id of a result that was made on the second sample

_STATISTIC_OF_METHOD = {
    "Mann-Whitney U, Cliff's delta": Statistic.CLIFFS_DELTA,
    "Spearman's rho": Statistic.SPEARMAN,
    "Kruskal-Wallis, eta squared": Statistic.ETA_SQUARED,
    "share, Wilson interval": Statistic.SHARE,
    "Fisher's exact test, difference in shares": Statistic.SHARE_DIFFERENCE,
    "mean, Student's interval": Statistic.MEAN,
    "negative binomial, rate ratio": Statistic.RATE_RATIO,
    "Cohen's kappa": Statistic.KAPPA,
    "Gwet's AC1": Statistic.AC1,
}
# A program's own method is treated like one of ours if its name holds these words. The first that fits counts.
_STATISTIC_OF_WORDS = {
    "ratio": Statistic.RATE_RATIO,
    "eta squared": Statistic.ETA_SQUARED,
    "shares": Statistic.SHARE_DIFFERENCE,
}
# The other ids are spelt out in `result_id`.
_ID_OF_LABEL = {"panel citations": PANEL_CITATIONS, "benchmark or control": IS_BENCHMARK, "benchmark": "benchmark"}


class ResultIds(NamedTuple):
    """The id columns of results.csv. One that does not apply is blank, as is the statistic of a program's method."""

    statistic: str
    outcome_id: str
    factor_id: str
    subset_id: str


def ids_of(row: pd.Series) -> ResultIds:
    """The row's ids, read from its words where it has none."""
    statistic = _text(row, "statistic") or _STATISTIC_OF_METHOD.get(_text(row, "method"), "")
    if outcome_id := _text(row, "outcome_id"):
        return ResultIds(str(statistic), outcome_id, _text(row, "factor_id"), _text(row, "subset_id"))
    return ResultIds(str(statistic), *_ids_from_labels(row))


def with_ids(results: pd.DataFrame) -> pd.DataFrame:
    """The results, with the ids of every row filled in."""
    ids = [ids_of(row) for row in results.itertuples()]
    return results.assign(**pd.DataFrame(ids, results.index, ResultIds._fields, dtype="str"))


def treated_as(row: pd.Series) -> str:
    """The `Statistic` whose scale and sign the row's estimate has, or blank for any other signed effect."""
    likenesses = (statistic for words, statistic in _STATISTIC_OF_WORDS.items() if words in _text(row, "method"))
    return ids_of(row).statistic or next(likenesses, "")


def _ids_from_labels(row: pd.Series) -> list[str]:
    """The ids of outcome, factor and subset. After its part, `result_id` lists those of them that are not blank."""
    _part, *listed = _text(row, "result_id").split(".")
    spelt_out = iter(listed)
    labels = [_text(row, column) for column in ("outcome", "factor", "subset")]
    return [_ID_OF_LABEL.get(label, next(spelt_out, "")) if label else "" for label in labels]


def _text(row: pd.Series, column: str) -> str:
    """The cell, or blank where it is unknown or the row has no such column."""
    cell = getattr(row, column, "")
    return cell if isinstance(cell, str) else ""
