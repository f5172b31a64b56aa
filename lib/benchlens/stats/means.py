"""A mean with its interval."""

from dataclasses import replace

import pandas as pd
from scipy import stats

from benchlens.stats.estimate import ALPHA, Estimate


def mean(values: pd.Series) -> Estimate:
    """The mean of the known values, with Student's interval."""
    known = values.dropna().astype(float)
    result = Estimate("mean, Student's interval", len(known), len(values) - len(known))
    if len(known) < 2:
        return replace(result, reason=f"needs two values, has {len(known)}")
    half = stats.t.isf(ALPHA / 2, len(known) - 1) * known.sem()
    return replace(result, estimate=known.mean(), ci_low=known.mean() - half, ci_high=known.mean() + half)
