"""How two estimates from independent samples differ, worked out from their own intervals.

This is the method of variance estimates recovery (MOVER). Each side of an interval stands for the error on that side,
so lopsided intervals give a lopsided interval of the difference.
"""

from collections.abc import Callable
from dataclasses import replace
from math import exp, hypot, log
from statistics import NormalDist

from benchlens.stats.estimate import Estimate, Z


def difference(first: Estimate, second: Estimate) -> Estimate:
    """The second estimate less the first, with an interval and a p that is under 0.05 just when that excludes 0.

    >>> first = Estimate("", 50, 0, estimate=0.1, ci_low=-0.2, ci_high=0.4)
    >>> second = Estimate("", 30, 0, estimate=0.3, ci_low=-0.1, ci_high=0.7)
    >>> result = difference(first, second)
    >>> [round(value, 2) for value in (result.estimate, result.ci_low, result.ci_high)]
    [0.2, -0.3, 0.7]
    """
    gap = second.estimate - first.estimate
    reach_down = hypot(second.estimate - second.ci_low, first.ci_high - first.estimate)
    reach_up = hypot(second.ci_high - second.estimate, first.estimate - first.ci_low)
    return Estimate(
        "difference, MOVER interval",
        n=first.n + second.n,
        n_dropped=first.n_dropped + second.n_dropped,
        estimate=gap,
        ci_low=gap - reach_down,
        ci_high=gap + reach_up,
        p=_p_value(gap, reach_toward_zero=reach_down if gap > 0 else reach_up),
    )


def ratio_of_ratios(first: Estimate, second: Estimate) -> Estimate:
    """The second ratio over the first. Its interval and its p are those of the difference of their logarithms."""
    of_logarithms = difference(_converted(first, log), _converted(second, log))
    return replace(_converted(of_logarithms, exp), method="ratio of ratios, MOVER interval")


def _p_value(gap: float, reach_toward_zero: float) -> float:
    if not reach_toward_zero:
        return float(gap == 0)
    standard_error = reach_toward_zero / Z
    return 2 * NormalDist().cdf(-abs(gap) / standard_error)


def _converted(result: Estimate, convert: Callable[[float], float]) -> Estimate:
    low = convert(result.ci_low)
    high = convert(result.ci_high)
    return replace(result, estimate=convert(result.estimate), ci_low=low, ci_high=high)
