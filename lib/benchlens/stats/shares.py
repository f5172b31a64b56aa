"""Shares, and differences between them."""

from dataclasses import replace
from math import sqrt

import pandas as pd
from scipy import stats
from statsmodels.stats.proportion import confint_proportions_2indep, proportion_confint

from benchlens.stats.estimate import ALPHA, Z_POWER, Estimate, complete_pairs


def share(flags: pd.Series) -> Estimate:
    """The share of true among the known values, with Wilson's interval."""
    known = flags.dropna().astype(bool)
    yes, n = int(known.sum()), len(known)
    result = Estimate("share, Wilson interval", n, len(flags) - n, n_yes=yes)
    if not n:
        return replace(result, reason="no values")
    low, high = proportion_confint(yes, n, ALPHA, "wilson")
    return replace(result, estimate=yes / n, ci_low=low if yes else 0.0, ci_high=high if yes < n else 1.0)


def fisher_exact(flags: pd.Series, in_first: pd.Series, seed: int = 0) -> Estimate:
    """The first group's share less the second's, with Newcombe's interval. For a flag, that is Cliff's delta."""
    flags, in_first, dropped = complete_pairs(flags, in_first)
    first, second = flags[in_first.astype(bool)], flags[~in_first.astype(bool)]
    a, m, b, n = int(first.sum()), len(first), int(second.sum()), len(second)
    result = Estimate("Fisher's exact test, difference in shares", m + n, dropped, n_yes=m)
    if min(m, n) < 2:
        return replace(result, reason=f"needs two in each group, has {m} and {n}")
    low, high = confint_proportions_2indep(a, m, b, n, method="newcomb", alpha=ALPHA)
    pooled = (a + b + 1) / (m + n + 2)
    return replace(
        result,
        estimate=a / m - b / n,
        ci_low=low,
        ci_high=high,
        p=float(stats.fisher_exact([[a, m - a], [b, n - b]]).pvalue),
        detectable=min(1.0, Z_POWER * sqrt(pooled * (1 - pooled) * (1 / m + 1 / n))),
    )
