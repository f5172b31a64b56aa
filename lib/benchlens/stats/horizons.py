"""Success against the length of a task, and the length at which it falls to a given share."""

from dataclasses import dataclass
from math import nan

import numpy as np
import pandas as pd
from scipy import optimize, special

PENALTY = 0.05  # times the squared slope, with weights that sum to 1; it keeps a perfect split finite


@dataclass(frozen=True)
class Curve:
    intercept: float
    slope: float  # for each doubling of length

    def at(self, lengths: np.ndarray) -> np.ndarray:
        return special.expit(self.intercept + self.slope * np.log2(lengths))

    @property
    def horizon(self) -> float:
        """The length at which success is one half; unknown unless success falls with length."""
        return float(2 ** np.clip(-self.intercept / self.slope, -60, 60)) if self.slope < -1e-6 else nan


def fit_curve(lengths: pd.Series, solved: pd.Series, weights: pd.Series | None = None) -> Curve:
    """Weighted logistic regression on the logarithm of length."""
    x, y = np.log2(lengths.to_numpy(float)), solved.to_numpy(float)
    share = np.ones(len(x)) if weights is None else weights.to_numpy(float)
    share = share / share.sum()

    def loss(terms: np.ndarray) -> tuple[float, np.ndarray]:
        logits = terms[0] + terms[1] * x
        residuals = share * (special.expit(logits) - y)
        value = share @ (np.logaddexp(0, logits) - y * logits) + PENALTY * terms[1] ** 2
        return value, np.array([residuals.sum(), residuals @ x + 2 * PENALTY * terms[1]])

    return Curve(*map(float, optimize.minimize(loss, [0.0, 0.0], jac=True, options={"gtol": 1e-10}).x))
