"""Each primary estimate of two runs, and their difference or the reason why it is unknown."""

from enum import StrEnum
from typing import Any

import pandas as pd

from benchlens.analysis.families import adjusted
from benchlens.analysis.parts import PARTS
from benchlens.analysis.result_ids import ids_of, treated_as
from benchlens.analysis.two_runs.stored_run import SHARING, SIDES, StoredRun, common_search
from benchlens.analysis.variables import PANEL_CITATIONS, unbounded
from benchlens.analysis.verdicts import Role
from benchlens.stats.differences import difference, ratio_of_ratios
from benchlens.stats.estimate import ALPHA, Estimate, Statistic

# They are known by their ids, since an earlier release stored no roles. Each name is that of its test in `primary`.
PRIMARY_NAMES = {
    "rq1.citations.benchmark_vs_control.like_with_like": "citations_by_rank",
    "rq1.citations.benchmark_vs_control.given_age_topic": "citations_by_mean",
    SHARING: "sharing",
    "rq2.pylint_score_without_imports.benchmark_vs_control.like_with_like": "tidiness",
    "rq3.citations.pylint_score_without_imports.like_with_like": "citations_and_tidiness",
    "rq3.citations.install_guide.like_with_like": "citations_and_install_guide",
}
_FROM_A_PROVIDER = {"citations", PANEL_CITATIONS, "citations_per_day", "field_count"}
_OF_EACH_RUN = ("estimate", "ci_low", "ci_high", "n")
NUMBERS = [
    *(f"{side}_{column}" for side in SIDES for column in _OF_EACH_RUN),
    *("difference", "ci_low", "ci_high", "p", "p_adjusted"),
]
_COLUMNS = ["result_id", "name", "statistic", "contrast", *NUMBERS, "conclusion", "reason"]


class Conclusion(StrEnum):
    """What two runs show of one estimate. These values are stored in comparison.csv."""

    DIFFERS = "clearly differs"
    UNCLEAR = "no clear difference"
    UNKNOWN = "unknown"


class Contrast(StrEnum):
    """How the second run's estimate is set against the first's. These values are stored in comparison.csv."""

    DIFFERENCE = "second minus first"
    RATIO = "second over first"


NO_DIFFERENCE = {Contrast.DIFFERENCE: 0, Contrast.RATIO: 1}


def compared_estimates(first: StoredRun, second: StoredRun) -> pd.DataFrame:
    """A row for each of the six primary estimates, then for any other that a run calls primary.

    The differences that are known are one family: their p-values are corrected together, and their intervals are not.
    """
    if search := common_search(first, second):
        first, second = first.with_search(search), second.with_search(search)
    called_primary = [name for run in (first, second) for name in run.results.index[run.results.role == Role.PRIMARY]]
    rows = [_row(result_id, first, second) for result_id in dict.fromkeys([*PRIMARY_NAMES, *called_primary])]
    table = pd.DataFrame(rows, columns=_COLUMNS).astype(dict.fromkeys(NUMBERS, float))
    table["p_adjusted"] = adjusted(table.p)
    return table.assign(conclusion=[_conclusion(p).value for p in table.p_adjusted])


def counts_citations(result_id: str) -> bool:
    """Whether the result rests on a provider's counts."""
    return not _FROM_A_PROVIDER.isdisjoint(result_id.split("."))


def _conclusion(p_adjusted: float) -> Conclusion:
    if pd.isna(p_adjusted):
        return Conclusion.UNKNOWN
    return Conclusion.DIFFERS if p_adjusted < ALPHA else Conclusion.UNCLEAR


def _row(result_id: str, first: StoredRun, second: StoredRun) -> dict[str, Any]:
    runs = dict(zip(SIDES, (first, second), strict=True))
    stored = {side: run.results.loc[result_id] for side, run in runs.items() if result_id in run.results.index}
    statistic = next((treated_as(result) for result in stored.values()), "")
    is_ratio = statistic == Statistic.RATE_RATIO
    row = {
        "result_id": result_id,
        "name": PRIMARY_NAMES.get(result_id, result_id),
        "statistic": str(statistic),
        "contrast": (Contrast.RATIO if is_ratio else Contrast.DIFFERENCE).value,
        "reason": _why_lacking(result_id, runs) or _why_unlike(result_id, first, second),
        **{f"{side}_{column}": result[column] for side, result in stored.items() for column in _OF_EACH_RUN},
    }
    if row["reason"]:
        return row
    contrast = ratio_of_ratios if is_ratio else difference
    found = contrast(*map(_as_estimate, stored.values()))
    return row | {"difference": found.estimate, "ci_low": found.ci_low, "ci_high": found.ci_high, "p": found.p}


def _as_estimate(result: pd.Series) -> Estimate:
    return Estimate(result.method, int(result.n), int(result.n_dropped), result.estimate, result.ci_low, result.ci_high)


def _why_lacking(result_id: str, runs: dict[str, StoredRun]) -> str:
    """What keeps either run from giving an estimate with its interval, or blank if both give one."""
    lacks = {side: _lack(result_id, run.results) for side, run in runs.items()}
    if lacks["first"] and lacks["first"] == lacks["second"]:
        return f"each run {lacks['first']}"
    return "; ".join(f"the {side} run {lack}" for side, lack in lacks.items() if lack)


def _lack(result_id: str, results: pd.DataFrame) -> str:
    if result_id not in results.index:
        return _why_absent(result_id.partition(".")[0], results)
    result = results.loc[result_id]
    ids = ids_of(result)
    if any(unbounded(variable) != variable for variable in (ids.outcome_id, ids.factor_id)):
        return "has a bound, which is not an estimate"
    if pd.isna(result.estimate):
        return f"has no estimate ({result.reason})" if pd.notna(result.reason) else "has no estimate"
    return "" if _has_interval(result) else "has no interval"


def _why_absent(part: str, results: pd.DataFrame) -> str:
    if part in PARTS and not results.index.str.startswith(f"{part}.").any():
        return f"lacks the results of notebook {PARTS[part]}"
    if results.role.isna().all():
        return "was made by the notebooks of an earlier release, which lack this estimate"
    return "lacks this estimate"


def _has_interval(result: pd.Series) -> bool:
    if treated_as(result) == Statistic.RATE_RATIO and result.ci_low <= 0:
        return False
    return bool(result.ci_low <= result.estimate <= result.ci_high and result.ci_low < result.ci_high)


def _why_unlike(result_id: str, first: StoredRun, second: StoredRun) -> str:
    """What keeps the two estimates from being of one measure, or blank if nothing does."""
    if counts_citations(result_id):
        if not (first.provider and second.provider):
            return "it is not known whether one provider counted the citations of both runs"
        if first.provider != second.provider:
            return f"the citations come from different providers, {first.provider} and {second.provider}"
    if result_id == SHARING and first.code_search != second.code_search:
        ways = " and ".join(run.code_search or "the listed links" for run in (first, second))
        return f"code was looked for in different ways, {ways}"
    if treated_as(first.results.loc[result_id]) != treated_as(second.results.loc[result_id]):
        return "the runs give different statistics"
    return ""
