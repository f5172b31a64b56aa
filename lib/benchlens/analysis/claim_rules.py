"""Whether one of our results agrees with one published claim. Significance plays no part, in either study."""

from math import atanh, hypot, sqrt, tanh
from typing import NamedTuple

import pandas as pd

from benchlens.analysis.verdicts import ClaimVerdict
from benchlens.stats.estimate import Interval, Statistic, Z
from benchlens.stats.shares import wilson_interval


class Agreement(NamedTuple):
    """`consistent` or `differs`, and why."""

    verdict: ClaimVerdict
    reason: str


def delta_standard_error(benchmarks: int, controls: int) -> float:
    """The standard error of Cliff's delta with no ties and no true difference: sqrt((m + n + 1) / (3 m n))."""
    return sqrt((benchmarks + controls + 1) / (3 * benchmarks * controls))


def published_interval(statistic: str, value: float, sizes: tuple[int, ...]) -> Interval:
    """The 95% interval that follows from a published value and its group sizes. The paper itself gives none."""
    if statistic.startswith(Statistic.CLIFFS_DELTA):  # or its size
        half = Z * delta_standard_error(*sizes)
        return Interval(value - half, value + half)
    if statistic == Statistic.SPEARMAN:
        half = Z * sqrt((1 + value**2 / 2) / (sizes[0] - 3))
        return Interval(tanh(atanh(value) - half), tanh(atanh(value) + half))
    if statistic == Statistic.SHARE:
        return wilson_interval(value, sizes[0])
    return Interval(value, value)


def against_value(ours: pd.Series, value: float, interval: Interval) -> Agreement:
    """The two differ when their gap is wider than their facing half-intervals, added in quadrature."""
    if ours.estimate > value:
        side = "higher"
        by_chance = hypot(ours.estimate - ours.ci_low, interval.high - value)
    else:
        side = "lower"
        by_chance = hypot(ours.ci_high - ours.estimate, value - interval.low)
    if abs(ours.estimate - value) > by_chance:
        return Agreement(ClaimVerdict.DIFFERS, f"ours is {side} by more than chance explains")
    return Agreement(ClaimVerdict.CONSISTENT, "the gap is within chance")


def against_bounds(least: pd.Series | None, most: pd.Series | None, value: float, interval: Interval) -> Agreement:
    """Bounds can contradict only a value that lies outside them, and then by more than chance explains."""
    if least is not None and value < least.estimate:
        nearest = least
    elif most is not None and value > most.estimate:
        nearest = most
    else:
        return Agreement(ClaimVerdict.CONSISTENT, "theirs lies within our bounds")
    if against_value(nearest, value, interval).verdict == ClaimVerdict.DIFFERS:
        return Agreement(ClaimVerdict.DIFFERS, "theirs lies outside our bounds by more than chance explains")
    return Agreement(ClaimVerdict.CONSISTENT, "theirs lies outside our bounds, but within chance of them")


def against_no_correlation(ours: pd.Series, unnoticed: Interval) -> Agreement:
    """A claim of no significant correlation only says that theirs was too small to notice at their size."""
    if ours.ci_low > unnoticed.high or ours.ci_high < unnoticed.low:
        return Agreement(ClaimVerdict.DIFFERS, "ours is too strong for a sample of their size to have missed")
    return Agreement(ClaimVerdict.CONSISTENT, "a sample of their size could have missed ours")


def against_a_rise(ours: pd.Series) -> Agreement:
    """A claim that something rises, with no number, is contradicted by an interval that allows no rise."""
    if ours.ci_high <= 0:
        return Agreement(ClaimVerdict.DIFFERS, "ours points the other way")
    if ours.estimate > 0:
        return Agreement(ClaimVerdict.CONSISTENT, "ours points the same way")
    return Agreement(ClaimVerdict.CONSISTENT, "ours shows no rise, but cannot rule one out")


def against_no_rise(ours: pd.Series) -> Agreement:
    """A claim that nothing rises, with no number, is contradicted by an interval that allows only a rise."""
    if ours.ci_low > 0:
        return Agreement(ClaimVerdict.DIFFERS, "ours rises")
    return Agreement(ClaimVerdict.CONSISTENT, "ours shows no clear rise")
