"""Success against the length of a task, and the length at which it falls to one half."""

from dataclasses import dataclass
from math import nan, sqrt

import numpy as np
import pandas as pd
from scipy import optimize, special

from benchlens.stats.estimate import Z
from benchlens.stats.shares import share

PENALTY = 0.05  # times the squared slope, with weights that sum to 1; it keeps a perfect split finite
_FLAT = 1e-6  # a slope this near to 0 is rounding error
_MOST_DOUBLINGS = 60  # keeps the horizon of a nearly flat curve finite


@dataclass(frozen=True)
class Curve:
    """The log odds of success as intercept + slope * log2(length). The slope is negative when long tasks are harder.

    >>> Curve(intercept=3, slope=-1).horizon
    8.0
    """

    intercept: float
    slope: float  # for each doubling of length

    def at(self, lengths: np.ndarray) -> np.ndarray:
        """The chance of success at each length."""
        return special.expit(self.intercept + self.slope * np.log2(lengths))

    @property
    def horizon(self) -> float:
        """The length at which success is one half; unknown unless success falls with length."""
        if self.slope >= -_FLAT:
            return nan
        doublings = np.clip(-self.intercept / self.slope, -_MOST_DOUBLINGS, _MOST_DOUBLINGS)
        return float(2**doublings)


def fit_curve(lengths: pd.Series, solved: pd.Series, weights: pd.Series | None = None) -> Curve:
    """The curve that has the least weighted mean log loss, plus `PENALTY` times its squared slope.

    >>> round(fit_curve(pd.Series([1, 2, 8, 16]), pd.Series([True, True, False, False])).horizon, 2)
    4.0
    """
    x = np.log2(lengths.to_numpy(float))
    y = solved.to_numpy(float)
    given_weights = np.ones(len(x)) if weights is None else weights.to_numpy(float)
    shares = given_weights / given_weights.sum()

    def loss_and_gradient(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        intercept, slope = coefficients
        log_odds = intercept + slope * x
        loss = shares @ (np.logaddexp(0, log_odds) - y * log_odds) + PENALTY * slope**2
        residuals = shares * (special.expit(log_odds) - y)
        return loss, np.array([residuals.sum(), residuals @ x + 2 * PENALTY * slope])

    def curvature(coefficients: np.ndarray) -> np.ndarray:
        design = np.column_stack([np.ones(len(x)), x])
        chances = special.expit(design @ coefficients)
        return (design.T * shares * chances * (1 - chances)) @ design + np.diag([0, 2 * PENALTY])

    near = optimize.minimize(loss_and_gradient, [0.0, 0.0], jac=True, options={"gtol": 1e-10})
    # The search stops where the loss looks flat, which varies by processor. One of Newton's steps ends that.
    intercept, slope = near.x - np.linalg.pinv(curvature(near.x)) @ near.jac
    return Curve(float(intercept), float(slope))


def supports_a_curve(lengths: pd.Series, solved: pd.Series, chance: float) -> bool:
    """Whether success starts above `chance` and falls with length, both beyond doubt. Any other curve fits noise.

    The share solved at the shortest length must have its whole interval above chance. The fall is Cochran and
    Armitage's test for a trend, on log2(length): the correlation r of n tasks must have r sqrt(n) < -Z.
    """
    if lengths.nunique() < 2 or solved.nunique() < 2:
        return False
    starts_above_chance = share(solved[lengths == lengths.min()]).ci_low > chance
    correlation = np.corrcoef(np.log2(lengths.to_numpy(float)), solved.to_numpy(float))[0, 1]
    return bool(starts_above_chance and correlation * sqrt(len(solved)) < -Z)
