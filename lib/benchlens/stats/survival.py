"""Waiting times of which some were cut short."""

import numpy as np
import pandas as pd
from scipy import stats


def still_waiting(times: pd.Series, ended: pd.Series) -> pd.Series:
    """The Kaplan-Meier estimate of the share still waiting after each time."""
    waits = stats.CensoredData.right_censored(times.to_numpy(float), ~ended.to_numpy(bool))
    curve = stats.ecdf(waits).sf
    return pd.Series(curve.probabilities, curve.quantiles)


def median_wait(times: pd.Series, ended: pd.Series, long: float = 0) -> float:
    """The Kaplan-Meier median. Where most are still waiting, the longest wait seen if it is `long`, else unknown."""
    curve = still_waiting(times, ended)
    reached = curve.index[curve <= 0.5 + 1e-12]
    return float(reached[0] if len(reached) else np.max(times) if np.max(times) >= long else np.nan)
