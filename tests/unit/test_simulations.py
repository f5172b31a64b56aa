"""Seeded simulations on skewed counts with many ties: do tests err, and intervals cover, as often as they claim?"""

import numpy as np
import pytest
from pandas import DataFrame, Series
from scipy import special, stats

from benchlens.analysis.families import adjusted
from benchlens.stats.agreement import ac1, kappa
from benchlens.stats.models import negative_binomial
from benchlens.stats.ranks import kruskal_wallis, mann_whitney, spearman
from benchlens.stats.strata import mantel_haenszel, partial_spearman, stratified_delta

RUNS = 400
# Where 5% and 95% land in that many runs.
FALSE_ALARMS = pytest.approx(0.0525, abs=0.0325)  # 2% to 8.5%
COVERAGE = pytest.approx(0.9525, abs=0.0325)  # 92% to 98.5%


def counts(random, means):
    """Geometric: at a mean of 3, a quarter are zero and the tail is long."""
    return Series(random.geometric(1 / (1 + np.asarray(means))) - 1.0)


def true_delta(first_mean, second_mean):
    first = stats.geom(1 / (1 + first_mean))
    second = stats.geom(1 / (1 + second_mean))
    values = np.arange(1, 2000)
    return float(first.pmf(values) @ (second.cdf(values - 1) - second.sf(values)))


def found(estimates):
    """The share with p < 0.05."""
    return np.mean([estimate.p < 0.05 for estimate in estimates])


def covered(estimates, truth):
    """The share of intervals that hold the truth."""
    return np.mean([estimate.ci_low <= truth <= estimate.ci_high for estimate in estimates])


def deltas(sizes, first_mean):
    """Against a second group whose mean is 3."""
    random = np.random.default_rng(1)
    in_first = Series(np.repeat([True, False], sizes))
    means = np.where(in_first, first_mean, 3)
    return [mann_whitney(counts(random, means), in_first) for _ in range(RUNS)]


@pytest.mark.parametrize("sizes", [(31, 382), (12, 40)])
def test_cliffs_delta_between_equal_groups(sizes):
    estimates = deltas(sizes, first_mean=3)
    assert found(estimates) == FALSE_ALARMS
    assert covered(estimates, 0) == COVERAGE


def test_cliffs_delta_with_a_planted_difference():
    estimates = deltas((121, 634), first_mean=6)
    assert found(estimates) > 0.95
    assert covered(estimates, true_delta(6, 3)) == COVERAGE


def linked(random, n, link):
    factor = random.integers(0, 4, n)
    return counts(random, np.exp(link * factor)), Series(factor)


def test_spearman_without_a_link():
    random = np.random.default_rng(2)
    estimates = [spearman(*linked(random, 60, link=0)) for _ in range(RUNS)]
    assert found(estimates) == FALSE_ALARMS
    assert covered(estimates, 0) == COVERAGE


def test_spearman_with_a_planted_link():
    random = np.random.default_rng(2)
    truth = stats.spearmanr(*linked(random, 400_000, link=0.8)).statistic
    estimates = [spearman(*linked(random, 60, link=0.8)) for _ in range(RUNS)]
    assert found(estimates) > 0.95
    assert covered(estimates, truth) == COVERAGE


def test_kruskal_wallis_between_equal_groups():
    random = np.random.default_rng(3)
    groups = Series(np.repeat(list("abc"), (15, 25, 40)))
    estimates = [kruskal_wallis(counts(random, [3] * len(groups)), groups) for _ in range(RUNS)]
    assert found(estimates) == FALSE_ALARMS
    assert covered(estimates, 0) >= 0.95


def test_a_family_of_null_tests_rarely_finds_anything():
    """The p of a null test is uniform, as far as the simulations above show."""
    families = [Series(p) for p in np.random.default_rng(4).random((RUNS, 8))]
    assert np.mean([p.min() < 0.05 for p in families]) > 0.2
    assert np.mean([adjusted(p).min() < 0.05 for p in families]) == FALSE_ALARMS


def confounded(random, n, ratio):
    """Citations, whether each paper is a benchmark, and covariates. Age raises both the odds of that and citations."""
    age = random.normal(size=n)
    is_benchmark = Series(random.random(n) < special.expit(1.2 * age - 1))
    means = 3 * np.exp(0.6 * age) * np.where(is_benchmark, ratio, 1)
    return counts(random, means), is_benchmark, DataFrame({"age": age})


def rate_ratios(ratio):
    random = np.random.default_rng(5)
    return [negative_binomial(*confounded(random, 200, ratio)) for _ in range(RUNS)]


def test_the_model_takes_no_confounder_for_an_effect():
    estimates = rate_ratios(1)
    assert found(estimates) == FALSE_ALARMS
    assert covered(estimates, 1) == COVERAGE
    assert np.median([estimate.estimate for estimate in estimates]) == pytest.approx(1, rel=0.06)


def test_the_model_recovers_a_planted_effect_beside_a_confounder():
    estimates = rate_ratios(2.5)
    assert found(estimates) > 0.95
    assert covered(estimates, 2.5) == COVERAGE
    assert np.median([estimate.estimate for estimate in estimates]) == pytest.approx(2.5, rel=0.06)


def test_without_adjustment_the_confounder_passes_for_an_effect():
    cited, is_benchmark, covariates = confounded(np.random.default_rng(6), 3000, ratio=1)
    naive = negative_binomial(cited, is_benchmark, covariates.drop(columns="age"))
    fair = negative_binomial(cited, is_benchmark, covariates)
    assert naive.ci_low > 1.4
    assert fair.ci_low < 1 < fair.ci_high


def in_strata(random, n):
    """Twelve strata of unequal size, and whether each row is a benchmark, which is likelier in the later ones."""
    stratum = random.choice(12, n, p=np.arange(1, 13) / 78)
    return stratum, Series(random.random(n) < 0.05 + 0.04 * stratum), DataFrame({"stratum": stratum})


def stratified_deltas(n, first_mean):
    """Each stratum's counts are shifted by its number: all have one delta, but a plain comparison is unfair."""
    random = np.random.default_rng(9)
    samples = (in_strata(random, n) for _ in range(RUNS))
    return [
        stratified_delta(counts(random, np.where(in_first, first_mean, 3)) + stratum, in_first, alike)
        for stratum, in_first, alike in samples
    ]


@pytest.mark.parametrize("n", [100, 400])
def test_the_stratified_delta_takes_no_confounder_for_an_effect(n):
    estimates = stratified_deltas(n, first_mean=3)
    assert found(estimates) == FALSE_ALARMS
    assert covered(estimates, 0) == COVERAGE


def test_the_stratified_delta_recovers_a_planted_difference():
    estimates = stratified_deltas(800, first_mean=6)
    assert found(estimates) > 0.95
    assert covered(estimates, true_delta(6, 3)) == COVERAGE


def share_differences(base, gap):
    random = np.random.default_rng(10)
    samples = (in_strata(random, 350) for _ in range(RUNS))
    return [
        mantel_haenszel(Series(random.random(350) < base * (1 + stratum / 6) + gap * in_first), in_first, alike)
        for stratum, in_first, alike in samples
    ]


@pytest.mark.parametrize("base", [0.03, 0.2])
def test_the_stratified_difference_in_shares_takes_no_confounder_for_an_effect(base):
    estimates = share_differences(base, gap=0)
    assert found(estimates) == FALSE_ALARMS
    assert covered(estimates, 0) == COVERAGE


def test_the_stratified_difference_in_shares_recovers_a_planted_one():
    estimates = share_differences(0.2, gap=0.25)
    assert found(estimates) > 0.95
    assert covered(estimates, 0.25) == COVERAGE


def linked_in_strata(random, n, link):
    """Counts and a score that both rise with the stratum, and rise together within it by `link`."""
    stratum, _, alike = in_strata(random, n)
    own = random.normal(size=n)
    return counts(random, (1 + stratum) * np.exp(link * own)), Series(own + stratum / 4), alike


@pytest.mark.parametrize("n", [70, 300])
def test_rho_within_strata_takes_no_confounder_for_a_link(n):
    random = np.random.default_rng(11)
    estimates = [partial_spearman(*linked_in_strata(random, n, link=0)) for _ in range(RUNS)]
    assert found(estimates) == FALSE_ALARMS
    assert covered(estimates, 0) == COVERAGE


def test_rho_within_strata_recovers_a_planted_link():
    random = np.random.default_rng(11)
    cited, score, alike = linked_in_strata(random, 400_000, link=0.5)
    ranks = DataFrame({"cited": cited, "score": score}).rank()
    truth = (ranks - ranks.groupby(alike.stratum).transform("mean")).corr().cited.score
    estimates = [partial_spearman(*linked_in_strata(random, 300, link=0.5)) for _ in range(RUNS)]
    assert found(estimates) > 0.95
    assert covered(estimates, truth) == COVERAGE


@pytest.mark.parametrize(("method", "truth"), [(kappa, 0.6), (ac1, (0.832 - 0.42) / 0.58)])
def test_agreement_intervals(method, truth):
    """The second coder copies the first 60% of the time, and otherwise draws from the same 70:30."""
    random = np.random.default_rng(8)
    estimates = []
    for _ in range(RUNS):
        first, own = random.random((2, 150)) < 0.7
        second = np.where(random.random(150) < 0.6, first, own)
        estimates.append(method(Series(first), Series(second)))
    assert covered(estimates, truth) == COVERAGE
