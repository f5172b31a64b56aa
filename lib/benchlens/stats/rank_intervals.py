"""95% intervals for the effect sizes of rank tests. Pingouin gives one only for rho, and it is that of Pearson's r."""

from math import atanh, sqrt, tanh

import numpy as np
from scipy import optimize, special, stats

from benchlens.stats.estimate import ALPHA, POWER, Interval, Z, critical_t

_NO_VARIANCE = 1e-15  # rounding error
_LEAST_SPREAD_WITHIN = 1e-3  # keeps F finite when the groups explain all
_LARGEST_SHARE = 0.9999  # at 1, the noncentrality is infinite


def delta_interval(delta: float, first: np.ndarray, second: np.ndarray) -> Interval:
    """Cliff's interval for the delta of two groups."""
    return cliffs_interval(delta, _delta_variance(delta, first, second), smaller=min(len(first), len(second)))


def cliffs_interval(delta: float, variance: float, smaller: int) -> Interval:
    """Cliff's asymmetric interval for a delta with that variance, where the smaller group has that many rows.

    Its ends are (d - d^3 -+ t s sqrt((1 - d^2)^2 + t^2 s^2)) / (1 - d^2 + t^2 s^2), where s^2 is the variance.
    """
    if variance < _NO_VARIANCE:  # every pair fell the same way; Wilson's bound says how many more might not have
        unseen = Z**2 / (smaller + Z**2)
        return Interval(delta - unseen * (1 + delta), delta + unseen * (1 - delta))
    t = critical_t(smaller - 1)  # the smaller group's few values set how well the variance is known
    centre = delta - delta**3
    half = t * sqrt(variance) * sqrt((1 - delta**2) ** 2 + t**2 * variance)
    scale = 1 - delta**2 + t**2 * variance
    return Interval(max((centre - half) / scale, -1.0), min((centre + half) / scale, 1.0))


def _delta_variance(delta: float, first: np.ndarray, second: np.ndarray) -> float:
    """Cliff's consistent estimate, from the rows, columns and cells of the table of who wins each pair."""
    m = len(first)
    n = len(second)
    first_wins, first_losses = _wins_and_losses(first, second)
    second_wins, second_losses = _wins_and_losses(second, first)
    of_rows = np.var((first_wins - first_losses) / n, ddof=1)
    of_columns = np.var((second_wins - second_losses) / m, ddof=1)
    of_cells = ((first_wins + first_losses).sum() - m * n * delta**2) / ((m - 1) * (n - 1))
    return float(((n - 1) * of_rows + (m - 1) * of_columns + of_cells) / (m * n))


def _wins_and_losses(values: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How many of `others` each value beats, and loses to. Sorting avoids the table of all pairs."""
    ordered = np.sort(others)
    wins = np.searchsorted(ordered, values, "left")
    losses = len(others) - np.searchsorted(ordered, values, "right")
    return wins, losses


def rho_interval(rho: float, n: int) -> Interval:
    """Bonett and Wright's interval for Spearman's rho: tanh(atanh(rho) -+ Z sqrt((1 + rho^2 / 2) / (n - 3)))."""
    # Fisher's z is infinite at a perfect ordering, so measure from one swap of neighbours short of it.
    nearly_perfect = 1 - 12 / (n**3 - n)
    centre = atanh(np.clip(rho, -nearly_perfect, nearly_perfect))
    half = Z * sqrt((1 + rho**2 / 2) / (n - 3))
    return Interval(min(tanh(centre - half), rho), max(tanh(centre + half), rho))


def eta_squared_interval(eta_squared: float, h: float, k: int, n: int) -> Interval:
    """The interval for k groups of n rows in all, by inverting the noncentral F that goes with Kruskal-Wallis's H."""
    between = h / (k - 1)
    within = max(n - 1 - h, _LEAST_SPREAD_WITHIN) / (n - k)
    f = between / within
    low = _true_share(f, k, n, chance=1 - ALPHA / 2)
    high = _true_share(f, k, n, chance=ALPHA / 2)
    # Groups more alike than chance makes them would give an empty interval; they show no more than equal groups do.
    high_for_equal_groups = _true_share(stats.f.median(k - 1, n - k), k, n, chance=ALPHA / 2)
    return Interval(min(low, eta_squared), max(high, eta_squared, high_for_equal_groups))


def detectable_eta_squared(k: int, n: int) -> float:
    """The smallest true eta squared that a test of k groups, with n rows in all, finds 80% of the time."""
    critical_f = stats.f.isf(ALPHA, k - 1, n - k)
    return _true_share(critical_f, k, n, chance=1 - POWER)


def _true_share(f: float, k: int, n: int, chance: float) -> float:
    """The true share of variance under which an F this small or smaller has the given chance."""

    def excess(share: float) -> float:
        noncentrality = n * share / (1 - share)
        return float(np.nan_to_num(special.ncfdtr(k - 1, n - k, noncentrality, f))) - chance

    if excess(0) <= 0:
        return 0.0
    if excess(_LARGEST_SHARE) >= 0:
        return 1.0
    return float(optimize.brentq(excess, 0, _LARGEST_SHARE))
