"""Rank tests, each with an effect size and its interval."""

from dataclasses import replace
from math import atanh, sqrt, tanh

import numpy as np
import pandas as pd
import pingouin
from scipy import optimize, special, stats

from benchlens.stats.estimate import ALPHA, RESAMPLES, Z_POWER, Estimate, Z, complete_pairs

SMALL_GROUP = 10  # below these sizes, p comes from permutations
SMALL_SAMPLE = 20


def mann_whitney(values: pd.Series, in_first: pd.Series, seed: int = 0) -> Estimate:
    """Cliff's delta, P(first > second) - P(first < second): positive when rows with `in_first` true are higher."""
    values, in_first, dropped = complete_pairs(values, in_first)
    numbers, chosen = values.to_numpy(float), in_first.to_numpy(bool)
    first, second = numbers[chosen], numbers[~chosen]
    m, n = len(first), len(second)
    result = Estimate("Mann-Whitney U, Cliff's delta", m + n, dropped, n_yes=m)
    if min(m, n) < 2:
        return replace(result, reason=f"needs two in each group, has {m} and {n}")
    delta, low, high = _cliffs_delta(first, second)
    if np.ptp(numbers) == 0:  # SciPy's answer here depends on its version
        return replace(result, estimate=0.0, ci_low=low, ci_high=high, p=1.0, reason="all values are equal")
    if min(m, n) < SMALL_GROUP:
        ranks = stats.rankdata(numbers)
        p = _permutation_p((ranks[chosen], ranks[~chosen]), lambda x, _, axis: x.sum(axis), seed)
    else:
        p = float(stats.mannwhitneyu(first, second, method="asymptotic").pvalue)
    detectable = min(1.0, Z_POWER * sqrt(stats.tiecorrect(stats.rankdata(numbers)) * (m + n + 1) / (3 * m * n)))
    return replace(result, estimate=delta, ci_low=low, ci_high=high, p=p, detectable=detectable)


def _dominance(values: np.ndarray, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How many of `others` each value beats, and loses to. Sorting avoids the table of all pairs."""
    ordered = np.sort(others)
    return np.searchsorted(ordered, values, "left"), len(others) - np.searchsorted(ordered, values, "right")


def _cliffs_delta(first: np.ndarray, second: np.ndarray) -> tuple[float, float, float]:
    """Delta with Cliff's consistent variance and asymmetric interval."""
    m, n = len(first), len(second)
    wins, losses = _dominance(first, second)
    delta = float((wins - losses).sum() / (m * n))
    rows, columns = (wins - losses) / n, np.subtract(*_dominance(second, first)) / m
    cells = ((wins + losses).sum() - m * n * delta**2) / ((m - 1) * (n - 1))
    variance = ((n - 1) * rows.var(ddof=1) + (m - 1) * columns.var(ddof=1) + cells) / (m * n)
    if variance < 1e-15:  # every pair fell the same way; Wilson's bound says how many more might not have
        unseen = Z**2 / (min(m, n) + Z**2)
        return delta, delta - unseen * (1 + delta), delta + unseen * (1 - delta)
    t = stats.t.isf(ALPHA / 2, min(m, n) - 1)  # the smaller group's few values set how well the variance is known
    half = t * sqrt(variance) * sqrt((1 - delta**2) ** 2 + t**2 * variance)
    low, high = ((delta - delta**3 + side * half) / (1 - delta**2 + t**2 * variance) for side in (-1, 1))
    return delta, max(low, -1.0), min(high, 1.0)


def spearman(values: pd.Series, factor: pd.Series, seed: int = 0) -> Estimate:
    """Spearman's rho, with Bonett and Wright's interval."""
    values, factor, dropped = complete_pairs(values, factor)
    n = len(values)
    result = Estimate("Spearman's rho", n, dropped)
    if n < 4:
        return replace(result, reason=f"needs four pairs, has {n}")
    if values.nunique() == 1 or factor.nunique() == 1:
        return replace(result, reason="needs both variables to vary")
    x, y = (stats.rankdata(series.to_numpy(float)) for series in (values, factor))
    rho, p = map(float, stats.pearsonr(x, y))
    if n < SMALL_SAMPLE:
        p = _permutation_p((x,), lambda shuffled, axis: (shuffled * y).sum(axis), seed, "pairings")
    # Fisher's z is infinite at a perfect ordering, so measure from one swap of neighbours short of it.
    centre = atanh(np.clip(rho, -(nearly := 1 - 12 / (n**3 - n)), nearly))
    half = Z * sqrt((1 + rho**2 / 2) / (n - 3))
    low, high = min(tanh(centre - half), rho), max(tanh(centre + half), rho)
    return replace(result, estimate=rho, ci_low=low, ci_high=high, p=p, detectable=tanh(Z_POWER * sqrt(1.06 / (n - 3))))


def kruskal_wallis(values: pd.Series, groups: pd.Series, seed: int = 0) -> Estimate:
    """Eta squared, the share of the ranks' variance that lies between groups, with a noncentral-F interval.

    A group of one has no spread, so it is dropped and counted.
    """
    sizes = values.groupby(groups).count()
    values, groups, dropped = complete_pairs(values, groups.where(groups.isin(sizes.index[sizes > 1])))
    n, k = len(values), groups.nunique()
    result = Estimate("Kruskal-Wallis, eta squared", n, dropped)
    if k < 2:
        return replace(result, reason=f"needs two groups of two or more, has {k}")
    if values.nunique() == 1:
        return replace(result, p=1.0, reason="all values are equal")
    ranks = pd.DataFrame({"rank": values.astype(float).rank(), "group": groups.astype(str)})
    test = pingouin.kruskal(ranks, dv="rank", between="group").iloc[0]
    h, p = float(test["H"]), float(test["p_unc"])
    samples = [sample.to_numpy() for _, sample in ranks.groupby("group")["rank"]]
    if min(map(len, samples)) < SMALL_GROUP:
        p = _permutation_p(samples, _between_groups, seed, alternative="greater")
    f = (h / (k - 1)) / (max(n - 1 - h, 1e-3) / (n - k))
    low, high = (_share_of_variance(f, k, n, chance) for chance in (1 - ALPHA / 2, ALPHA / 2))
    eta = max(0.0, (h - k + 1) / (n - k))
    detectable = _share_of_variance(stats.f.isf(ALPHA, k - 1, n - k), k, n, 0.2)
    # Groups more alike than chance makes them would give an empty interval; they show no more than equal groups do.
    high = max(high, eta, _share_of_variance(stats.f.median(k - 1, n - k), k, n, ALPHA / 2))
    return replace(result, estimate=eta, ci_low=min(low, eta), ci_high=high, p=p, detectable=detectable)


def _between_groups(*samples: np.ndarray, axis: int) -> np.ndarray:
    return np.sum([sample.sum(axis) ** 2 / sample.shape[axis] for sample in samples], axis=0)


def _share_of_variance(f: float, k: int, n: int, chance: float) -> float:
    """The true share under which an F this small or smaller has the given chance."""

    def excess(share: float) -> float:
        return float(np.nan_to_num(special.ncfdtr(k - 1, n - k, n * share / (1 - share), f))) - chance

    top = 0.9999
    return 0.0 if excess(0) <= 0 else 1.0 if excess(top) >= 0 else float(optimize.brentq(excess, 0, top))


def _permutation_p(
    samples: object, statistic: object, seed: int, kind: str = "independent", alternative: str = "two-sided"
) -> float:
    """Exact when there are at most RESAMPLES arrangements."""
    test = stats.permutation_test(
        samples, statistic, permutation_type=kind, alternative=alternative, n_resamples=RESAMPLES, batch=500, rng=seed
    )
    return float(test.pvalue)
