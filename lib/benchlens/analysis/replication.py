"""Each published claim beside our result: whether the two agree, and apart from that, how each was measured."""

from enum import StrEnum
from math import nan
from typing import Any

import pandas as pd

from benchlens.analysis import claim_rules
from benchlens.analysis.claim_rules import Agreement, delta_standard_error, published_interval
from benchlens.analysis.counterparts import COUNTERPARTS, PAPERS, REPOSITORIES, Counterpart
from benchlens.analysis.result_ids import NEXT_YEAR, ids_of
from benchlens.analysis.variables import PANEL_CITATIONS
from benchlens.analysis.verdicts import ClaimVerdict
from benchlens.stats.estimate import Interval, Statistic

__all__ = [
    "COLUMNS",
    "COUNTERPARTS",
    "PAPERS",
    "REPOSITORIES",
    "Counterpart",
    "Precision",
    "delta_standard_error",
    "published_interval",
    "replicate",
    "with_all_columns",
]

COLUMNS = [
    "claim_id", "published", "estimate", "verdict", "reason", "claim", "statistic", "published_low", "published_high",
    "ci_low", "ci_high", "n", "result_id", "agreement", "provisional", "difference", "precision", "at_least", "at_most",
    "our_verdict", "repeats",
]  # fmt: skip
_NARROW = 0.2  # to each side of an estimate; for one above 1, that share of it

# Two kinds of support in published.csv that are no statistic of ours.
_DELTA_SIZE = "cliffs_delta_size"  # of reply time, where "faster" is the only sign that the paper's summaries give
_DIRECTION = "direction"  # a rise or the lack of one, with no number


class Precision(StrEnum):
    """How much an agreement is worth. These values are stored in replication.csv."""

    NARROW = "narrow"
    WIDE = "wide"
    BOUNDS = "bounds"


def replicate(published: pd.DataFrame, results: pd.DataFrame) -> pd.DataFrame:
    """A row for each published claim, with our result and their `agreement`: `consistent` or `differs`.

    `difference` says how our measure differs from theirs; where it does, the `verdict` is `measured differently`.
    A claim that rests on the same test as an earlier one names that claim in `repeats`, and is not to be counted again.
    """
    claims = pd.DataFrame([_claim_row(claim, results) for _, claim in published.iterrows()], columns=COLUMNS)
    first_claim = claims.groupby("result_id").claim_id.transform("first")
    repeats = first_claim.where(first_claim != claims.claim_id)
    of_the_first_sample = results[~results.result_id.str.endswith(NEXT_YEAR)]
    return claims.assign(provisional=bool(of_the_first_sample.provisional.any()), repeats=repeats)


def with_all_columns(replication: pd.DataFrame) -> pd.DataFrame:
    """The table with every one of `COLUMNS`. Those that an earlier release did not store are blank."""
    return replication.reindex(columns=COLUMNS)


def _claim_row(claim: pd.Series, results: pd.DataFrame) -> dict[str, Any]:
    counterpart = _counterpart(claim.claim_id, results)
    value = -claim.value if claim.statistic == _DELTA_SIZE else claim.value
    interval = _their_interval(claim.statistic, value, counterpart)
    theirs = claim.to_dict() | {"published": value, "published_low": interval.low, "published_high": interval.high}

    same = _matching(results, counterpart.same)
    substitutes = _matching(results, counterpart.stand_in)
    is_substitute = not same.estimate.notna().any()
    ours = (substitutes if is_substitute else same).dropna(subset="estimate")
    if ours.empty:
        verdict, reason = _without_estimate(pd.concat([same, substitutes]))
        return theirs | {"verdict": verdict.value, "reason": reason}

    least, most = (_only(ours, pattern) for pattern in (counterpart.at_least, counterpart.at_most))
    if least is None and most is None:
        chosen = ours.loc[(ours.ci_low if counterpart.denies_a_rise else ours.estimate.abs()).idxmax()]
        cells = _estimate_cells(chosen)
        agreement = _agreement(chosen, claim.statistic, value, interval, counterpart)
    else:
        chosen = most if least is None else least
        cells = _bound_cells(least, most)
        agreement = claim_rules.against_bounds(least, most, value, interval)
    difference = _difference(counterpart, chosen, is_substitute)
    judgement = {
        "agreement": agreement.verdict.value,
        "verdict": (ClaimVerdict.MEASURED_DIFFERENTLY if difference else agreement.verdict).value,
        "reason": "; ".join(filter(None, (difference, agreement.reason))),
        "difference": difference or None,
    }
    return theirs | chosen[["n", "result_id"]].to_dict() | cells | judgement


def _counterpart(claim_id: str, results: pd.DataFrame) -> Counterpart:
    counterpart = COUNTERPARTS.get(claim_id, Counterpart(PAPERS))
    while counterpart.otherwise and _answering(results, counterpart).estimate.isna().all():
        counterpart = counterpart.otherwise
    if counterpart.formerly and _answering(results, counterpart).empty:
        return counterpart.formerly
    return counterpart


def _answering(results: pd.DataFrame, counterpart: Counterpart) -> pd.DataFrame:
    return _matching(results, f"{counterpart.same}|{counterpart.stand_in}")


def _their_interval(statistic: str, value: float, counterpart: Counterpart) -> Interval:
    """The interval of a published value. For a correlation that was only not significant, the range that allows."""
    if pd.notna(value):
        return published_interval(statistic, value, counterpart.sizes)
    if statistic == Statistic.SPEARMAN:
        return published_interval(statistic, 0, counterpart.sizes)
    return Interval(nan, nan)


def _matching(results: pd.DataFrame, pattern: str) -> pd.DataFrame:
    return results[results.result_id.str.fullmatch(pattern)]


def _only(results: pd.DataFrame, pattern: str) -> pd.Series | None:
    matching = _matching(results, pattern)
    return None if matching.empty else matching.iloc[0]


def _agreement(ours: pd.Series, statistic: str, value: float, theirs: Interval, counterpart: Counterpart) -> Agreement:
    if pd.notna(value):
        return claim_rules.against_value(ours, value, theirs)
    if statistic != _DIRECTION:
        return claim_rules.against_no_correlation(ours, theirs)
    return claim_rules.against_no_rise(ours) if counterpart.denies_a_rise else claim_rules.against_a_rise(ours)


def _estimate_cells(ours: pd.Series) -> dict[str, Any]:
    is_narrow = ours.ci_high - ours.ci_low <= 2 * _NARROW * max(1, abs(ours.estimate))
    precision = Precision.NARROW if is_narrow else Precision.WIDE
    cells = ours[["estimate", "ci_low", "ci_high"]].to_dict()
    return cells | {"precision": precision.value, "our_verdict": ours.verdict}


def _bound_cells(least: pd.Series | None, most: pd.Series | None) -> dict[str, Any]:
    return {
        "at_least": nan if least is None else least.estimate,
        "at_most": nan if most is None else most.estimate,
        "precision": Precision.BOUNDS.value,
    }


def _difference(counterpart: Counterpart, ours: pd.Series, is_substitute: bool) -> str:
    """How our measure differs from theirs, or blank if it does not."""
    if ids_of(ours).outcome_id != PANEL_CITATIONS:
        return counterpart.difference if is_substitute else counterpart.even_so
    if is_substitute and counterpart.difference:
        return counterpart.panel_difference or counterpart.difference
    return "panel citations stand in for citations"


def _without_estimate(tried: pd.DataFrame) -> Agreement:
    """The verdict when none of our results has an estimate, with the reason of the one that had most rows."""
    if tried.empty:
        return Agreement(ClaimVerdict.NOT_OBSERVED, "we have no such measure")
    fullest = tried.sort_values("n", ascending=False, kind="stable").iloc[0]
    return Agreement(ClaimVerdict.INCONCLUSIVE if fullest.n else ClaimVerdict.NOT_OBSERVED, fullest.reason)
