"""The verdicts, and the rule that turns an estimate and its interval into one."""

from enum import StrEnum
from math import inf, nan
from typing import NamedTuple

import pandas as pd

from benchlens.analysis.result_ids import treated_as
from benchlens.stats.estimate import ALPHA, Statistic


class Verdict(StrEnum):
    """What a result shows. These values are stored in results.csv."""

    EFFECT = "effect"
    EQUIVALENT = "equivalent"  # any effect is too small to matter
    INCONCLUSIVE = "inconclusive"
    DESCRIPTIVE = "descriptive"  # an estimate that tests nothing, such as a share
    NOT_OBSERVED = "not observed"


class Role(StrEnum):
    """How much weight a result can bear. These values are stored in results.csv."""

    PRIMARY = "primary"  # it answers a research question
    SECONDARY = "secondary"  # it checks, describes or follows up a primary estimate
    EXPLORATORY = "exploratory"  # one of many, good for a question to ask of new data


class ClaimVerdict(StrEnum):
    """How our result stands to a published claim. These values are stored in replication.csv."""

    CONSISTENT = "consistent"
    DIFFERS = "differs"
    INCONCLUSIVE = "inconclusive"
    MEASURED_DIFFERENTLY = "measured differently"  # we have only a substitute for their measure
    NOT_OBSERVED = "not observed"


class _Trifles(NamedTuple):
    """The range of estimates that are too small to matter, around the one that means no effect at all."""

    low: float
    no_effect: float
    high: float


def verdict(row: pd.Series, smallest_effect: float, smallest_ratio: float = 1.5) -> Verdict:
    """The verdict on one row of results.

    An effect needs a small adjusted p and an interval clear of no effect. Equivalence needs the whole interval to lie
    within `smallest_effect` of 0 or, for a ratio, within a factor of `smallest_ratio` of 1. Two shares must meet both.
    """
    if row.n == 0:
        return Verdict.NOT_OBSERVED
    if pd.isna(row.estimate):
        return Verdict.INCONCLUSIVE
    if pd.isna(row.p):
        return Verdict.DESCRIPTIVE
    margin = min(smallest_effect, _margin_for_shares(getattr(row, "overall_share", nan), smallest_ratio))
    trifles = _trifles(treated_as(row), margin, smallest_ratio)
    if row.p_adjusted < ALPHA and not row.ci_low <= trifles.no_effect <= row.ci_high:
        return Verdict.EFFECT
    if trifles.low < row.ci_low and row.ci_high < trifles.high:
        return Verdict.EQUIVALENT
    return Verdict.INCONCLUSIVE


def _margin_for_shares(overall_share: float, smallest_ratio: float) -> float:
    """The gap between two shares that lie around the overall one, if their rarer outcomes stand in that ratio.

    Around 50%, a ratio of 1.5 is 40% against 60%. Around 7% it is a gap of under three points.
    """
    if pd.isna(overall_share):
        return inf
    rarer = min(overall_share, 1 - overall_share)
    return 2 * rarer * (smallest_ratio - 1) / (smallest_ratio + 1)


def _trifles(statistic: str, smallest_effect: float, smallest_ratio: float) -> _Trifles:
    if statistic == Statistic.RATE_RATIO:
        return _Trifles(1 / smallest_ratio, 1, smallest_ratio)
    if statistic == Statistic.ETA_SQUARED:  # a share of variance, on the scale of a squared correlation
        return _Trifles(-(smallest_effect**2), 0, smallest_effect**2)
    return _Trifles(-smallest_effect, 0, smallest_effect)


def has_sign(row: pd.Series) -> bool:
    """Whether the row's statistic has a direction. Eta squared says only how much groups differ."""
    return treated_as(row) != Statistic.ETA_SQUARED


def stands_alone(row: pd.Series) -> bool:
    """Whether the row is a family of its own, as a primary estimate or its repeat is. Its p is then not adjusted."""
    return getattr(row, "family", "") == getattr(row, "result_id", None)


def signed(results: pd.DataFrame) -> pd.DataFrame:
    """The rows that have an estimate with a sign: all but those with no estimate, and those of eta squared."""
    estimated = results[results.estimate.notna()]
    return estimated.loc[[has_sign(row) for row in estimated.itertuples()]]
