"""A comparison's numbers and its table, as a manuscript takes them."""

from typing import Any

import pandas as pd

from benchlens.analysis.two_runs.estimates import NUMBERS
from benchlens.analysis.two_runs.stored_run import SIDES
from benchlens.report.manuscript import named
from benchlens.report.two_runs.comparison import Comparison

_PREFIX = "comparison"


def manuscript_numbers(comparison: Comparison) -> dict[str, Any]:
    """Each known number, each conclusion and the warnings, under names that begin `comparison.`."""
    estimates = comparison.estimates.astype({f"{side}_n": "Int64" for side in SIDES})
    numbers = named(estimates[["name", *NUMBERS]], "name", _PREFIX)
    for row in estimates.itertuples():
        numbers[f"{_PREFIX}.{row.name}.conclusion"] = row.conclusion
    for side, run in comparison.runs.items():
        numbers[f"{_PREFIX}.{side}.start"] = run.start
        numbers[f"{_PREFIX}.{side}.end"] = run.end
    return numbers | {f"{_PREFIX}.warnings": comparison.brief_warnings}


def manuscript_table(comparison: Comparison) -> pd.DataFrame:
    """The estimates with a remark on each. The notes and the warnings are its last rows, and so go with it."""
    readable = comparison.table
    statistics = readable.statistic.map(lambda statistic: f" ({statistic})" if statistic else "")
    reasons = comparison.estimates.reason.map(lambda reason: f": {reason}" if reason else "")
    columns = {
        "estimate": readable.estimate + statistics,
        **{f"{side} run": _with_n(readable[f"{side} run"], readable[f"{side} n"]) for side in SIDES},
        "difference": readable.difference,
        "remark": readable.conclusion + reasons,
    }
    notes = {"Notes": " ".join(comparison.notes), "Warnings": comparison.brief_warnings}
    under = pd.DataFrame([{"estimate": heading, "remark": text} for heading, text in notes.items() if text])
    return pd.concat([pd.DataFrame(columns), under], ignore_index=True).fillna("")


def _with_n(estimates: pd.Series, sizes: pd.Series) -> list[str]:
    """The n has no spaces, so that a narrow column does not break it."""
    return [f"{estimate}, n={n}" if n else estimate for estimate, n in zip(estimates, sizes, strict=True)]
