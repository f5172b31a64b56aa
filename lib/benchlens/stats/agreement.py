"""How far two coders agree beyond chance."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import stats

from benchlens.stats.estimate import ALPHA, Estimate, Z, complete_pairs


def _kappa_chance(shares: np.ndarray) -> float:
    return float(shares.sum(0) @ shares.sum(1))


def _ac1_chance(shares: np.ndarray) -> float:
    usage = (shares.sum(0) + shares.sum(1)) / 2
    return float(usage @ (1 - usage) / max(len(usage) - 1, 1))


def kappa(first: pd.Series, second: pd.Series) -> Estimate:
    """Cohen's kappa. It is low whenever one label dominates, however well the coders agree."""
    return _agreement("Cohen's kappa", first, second, _kappa_chance)


def ac1(first: pd.Series, second: pd.Series) -> Estimate:
    """Gwet's AC1, which a dominant label does not lower."""
    return _agreement("Gwet's AC1", first, second, _ac1_chance)


def _agreement(method: str, first: pd.Series, second: pd.Series, chance: Callable[[np.ndarray], float]) -> Estimate:
    """With a jackknife interval; papers in one cell of the table are alike, so each cell is left out once."""
    first, second, dropped = complete_pairs(first, second)
    labels, n = sorted({*first, *second}), len(first)
    result = Estimate(method, n, dropped)
    if n < 3 or len(labels) < 2:
        return replace(result, reason="needs three papers and two different labels")
    counts = pd.crosstab(first, second).reindex(index=labels, columns=labels, fill_value=0).to_numpy(float)

    def coefficient(table: np.ndarray) -> float:
        expected = chance(table / table.sum())
        return 1.0 if expected == 1 else float((np.trace(table) / table.sum() - expected) / (1 - expected))

    estimate, used = coefficient(counts), np.flatnonzero(counts)
    if np.trace(counts) == n:  # no disagreement was seen; Wilson's bound says how much might have been missed
        low = 1 - Z**2 / (n + Z**2) / (1 - chance(counts / n))
        return replace(result, estimate=1.0, ci_low=max(low, -1.0), ci_high=1.0)
    without = [coefficient(counts - np.eye(counts.size)[cell].reshape(counts.shape)) for cell in used]
    spread = np.cov(without, fweights=counts.flat[used].astype(int), ddof=0) * (n - 1)
    half = stats.t.isf(ALPHA / 2, n - 1) * float(np.sqrt(spread))
    return replace(result, estimate=estimate, ci_low=max(estimate - half, -1.0), ci_high=min(estimate + half, 1.0))
