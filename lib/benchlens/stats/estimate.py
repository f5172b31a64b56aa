"""What every method returns."""

from dataclasses import dataclass
from math import nan

import pandas as pd
from scipy import stats

ALPHA = 0.05
Z = float(stats.norm.isf(ALPHA / 2))
Z_POWER = Z + float(stats.norm.ppf(0.8))
RESAMPLES = 9_999


@dataclass(frozen=True)
class Estimate:
    """An estimate with its 95% interval. Where there is none, `reason` says why."""

    method: str
    n: int
    n_dropped: int
    estimate: float = nan
    ci_low: float = nan
    ci_high: float = nan
    p: float = nan
    n_yes: float = nan  # of n: the size of the first group, or a share's numerator
    detectable: float = nan  # the smallest true effect that one unadjusted test finds 80% of the time
    reason: str = ""


def complete_pairs(first: pd.Series, second: pd.Series) -> tuple[pd.Series, pd.Series, int]:
    """The rows where both are known, paired by index, and the number of the others."""
    both = pd.concat([first, second], axis=1, keys=["first", "second"])
    known = both.dropna()
    return known["first"], known["second"], len(both) - len(known)
