"""The three statistics of a question equal their definitions."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from benchlens.questions import statistics
from benchlens.questions.sizes import sampled_places


def by_definition(table, question, partners):
    """The three statistics of one question, worked out one pair at a time."""
    own = table.loc[question].to_numpy()
    others = table.drop(question)
    tetrachorics = []
    covariance = greatest_covariance = 0
    for other in others[others.index.isin(partners)].to_numpy():
        asked_both = ~np.isnan(own + other)
        first = own[asked_both]
        second = other[asked_both]
        tetrachorics.append(statistics.tetrachoric(first @ second, first.sum(), second.sum(), asked_both.sum()))
        covariance += (first * second).mean() - first.mean() * second.mean()
        greatest_covariance += min(first.mean(), second.mean()) - first.mean() * second.mean()
    return {
        "tetrachoric": np.mean(tetrachorics),
        "scalability": covariance / greatest_covariance,
        "item_total": table.loc[question].corr(others.mean()),
    }


@pytest.mark.parametrize("share_missing", [0, 0.01, 0.1])
@pytest.mark.parametrize("seed", range(6))
def test_statistics_match_their_definitions_across_blocks(monkeypatch, seed, share_missing):
    monkeypatch.setattr(statistics, "_BLOCK", 3)
    random = np.random.default_rng(seed)
    table = pd.DataFrame(random.random((7, 30)) < random.random(30), dtype=float)
    table = table.mask(random.random(table.shape) < share_missing)
    found = statistics.paper_statistics(table)[statistics.NAMES]
    for question in table.index:
        assert found.loc[question].to_dict() == pytest.approx(by_definition(table, question, table.index), abs=1e-4)


@pytest.mark.parametrize("share_missing", [0, 0.1])
def test_past_a_size_the_pairs_are_with_one_sample_in_any_order(monkeypatch, share_missing):
    for name, value in {"_BLOCK": 3, "MOST_EXACT": 8, "PARTNERS": 5}.items():
        monkeypatch.setattr(statistics, name, value)
    random = np.random.default_rng(0)
    table = pd.DataFrame(random.random((9, 30)) < random.random(30), dtype=float)
    table = table.mask(random.random(table.shape) < share_missing)
    partners = sampled_places(table.index, statistics.PARTNERS)
    found = statistics.paper_statistics(table[::-1])[statistics.NAMES]
    assert len(set(partners)) == 5
    for question in table.index:
        assert found.loc[question].to_dict() == pytest.approx(by_definition(table, question, partners), abs=1e-4)


def test_the_ensemble_is_the_mean_of_the_gaussian_ranks():
    table = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (9, 30)), dtype=float)
    found = statistics.paper_statistics(table)
    gaussian_ranks = stats.norm.ppf(stats.rankdata(found[statistics.NAMES], axis=0) / 10)
    assert list(found.ensemble) == pytest.approx(gaussian_ranks.mean(axis=1))


@pytest.mark.parametrize(("rho", "cuts"), [(0.5, (0, 0)), (0.7, (0.5, -0.3)), (-0.4, (0.8, 0.2))])
def test_tetrachoric_recovers_a_latent_correlation(rho, cuts):
    models = 1e6
    both = models * stats.multivariate_normal(cov=[[1, rho], [rho, 1]]).cdf(cuts)
    first, second = models * stats.norm.cdf(cuts)
    assert statistics.tetrachoric(both, first, second, models) == pytest.approx(rho, abs=0.02)
