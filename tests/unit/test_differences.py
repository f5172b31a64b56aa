"""The difference between two estimates, against a published example, statsmodels and a simulation."""

import runpy

import numpy as np
import pytest
from statsmodels.genmod.families import Poisson
from statsmodels.genmod.generalized_linear_model import GLM
from statsmodels.stats.proportion import confint_proportions_2indep

from benchlens.stats.differences import difference, ratio_of_ratios
from benchlens.stats.estimate import Estimate
from benchlens.stats.shares import wilson_interval
from helpers import PROJECT


def estimate(value, low, high):
    return Estimate("given", 100, 0, value, low, high)


def numbers(result):
    return result.estimate, result.ci_low, result.ci_high


def random_estimate(random):
    value = random.normal()
    return estimate(value, value - random.exponential(), value + random.exponential())


def test_the_published_difference_between_two_correlations():
    """The inputs and the result of R's cocor, in the vignette "Comparing Correlations" of the package rmcorr."""
    marusich = estimate(-0.5890471, -0.7365623, -0.3880381)
    gilden = estimate(-0.406097, -0.6543958, -0.07874527)
    assert numbers(difference(gilden, marusich)) == pytest.approx((-0.1830, -0.5420, 0.1365), abs=1e-4)


@pytest.mark.parametrize(("a", "m", "b", "n"), [(56, 70, 48, 80), (9, 10, 3, 10), (0, 10, 0, 20), (10, 10, 0, 20)])
def test_two_wilson_intervals_give_newcombes(a, m, b, n):
    found = difference(estimate(b / n, *wilson_interval(b / n, n)), estimate(a / m, *wilson_interval(a / m, m)))
    assert (found.ci_low, found.ci_high) == pytest.approx(confint_proportions_2indep(a, m, b, n, method="newcomb"))


def test_a_ratio_of_ratios_is_the_interaction_of_one_model():
    counts = [40, 44, 70, 61, 55, 50, 180, 171]  # two controls and two benchmarks of each run
    design = np.repeat([[1, 0, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0], [1, 1, 1, 1]], 2, axis=0)

    def last_term(rows, columns):
        fit = GLM(np.array(counts)[rows], design[rows, columns], Poisson()).fit()
        return estimate(*np.exp([fit.params[-1], *fit.conf_int()[-1]])), fit.pvalues[-1]

    (first, _), (second, _) = last_term(slice(4), slice(2)), last_term(slice(4, 8), slice(2))
    interaction, p = last_term(slice(8), slice(4))
    found = ratio_of_ratios(first, second)
    assert numbers(found) == pytest.approx(numbers(interaction), rel=1e-4)
    assert found.p == pytest.approx(p, rel=1e-3)


def test_p_agrees_with_the_interval_and_swapping_the_runs_only_turns_the_sign():
    random = np.random.default_rng(0)
    for _ in range(500):
        first, second = random_estimate(random), random_estimate(random)
        found, swapped = difference(first, second), difference(second, first)
        assert (found.p < 0.05) == (not found.ci_low <= 0 <= found.ci_high)
        assert (-swapped.ci_high, -swapped.ci_low, swapped.p) == pytest.approx((found.ci_low, found.ci_high, found.p))


@pytest.mark.parametrize("name", ["Cliff's delta", "Rate ratio", "Difference in shares", "Spearman's rho"])
def test_the_interval_covers_about_95_percent_in_small_runs(name):
    simulation = runpy.run_path(str(PROJECT / "scripts/simulate_differences.py"))
    truth = 1 if name == "Rate ratio" else 0
    covered = simulation["coverage"](simulation["METHODS"][name], simulation["SMALL"], 0, truth, runs=60)
    assert 0.91 < covered < 0.99
