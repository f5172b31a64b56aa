"""The estimates within strata, against other libraries and against counting every pair."""

import numpy as np
import pandas as pd
import pingouin
import pytest
from scipy import stats
from statsmodels.stats.contingency_tables import StratifiedTable

from benchlens.stats.rank_intervals import cliffs_interval
from benchlens.stats.strata import mantel_haenszel, partial_spearman, stratified_delta

SEEDS = range(5)


def table(seed, n=70):
    random = np.random.default_rng(seed)
    columns = {
        "value": random.integers(0, 6, n),
        "score": random.normal(size=n),
        "flag": random.random(n) < 0.4,
        "in_first": random.random(n) < 0.35,
        "topic": random.choice(list("abc"), n),
    }
    return pd.DataFrame(columns)


def by_counting_pairs(rows):
    deltas, weights = [], []
    for _, stratum in rows.groupby("topic"):
        first, second = stratum.value[stratum.in_first], stratum.value[~stratum.in_first]
        deltas.append(np.sign(np.subtract.outer(first.to_numpy(), second.to_numpy())).mean())
        weights.append(len(first) * len(second) / len(stratum))
    return np.average(deltas, weights=weights)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_delta_and_its_jackknife_are_those_of_counting_every_pair(seed):
    rows = table(seed)
    result = stratified_delta(rows.value, rows.in_first, rows[["topic"]])

    without_each = [by_counting_pairs(rows.drop(row)) for row in rows.index]
    variance = (len(rows) - 1) * np.var(without_each)
    smaller = rows.in_first.value_counts().min()
    assert result.estimate == pytest.approx(by_counting_pairs(rows))
    assert (result.ci_low, result.ci_high) == pytest.approx(cliffs_interval(result.estimate, variance, smaller))


@pytest.mark.parametrize("seed", SEEDS)
def test_in_one_stratum_the_tests_are_the_plain_ones(seed):
    rows = table(seed).assign(topic="a")
    delta = stratified_delta(rows.value, rows.in_first, rows[["topic"]])
    rho = partial_spearman(rows.value, rows.score, rows[["topic"]])

    groups = rows.value[rows.in_first], rows.value[~rows.in_first]
    assert delta.p == pytest.approx(stats.mannwhitneyu(*groups, use_continuity=False, method="asymptotic").pvalue)
    assert (rho.estimate, rho.p) == pytest.approx(tuple(stats.spearmanr(rows.value, rows.score)))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_test_of_shares_is_statsmodels(seed):
    rows = table(seed)
    crosstabs = [pd.crosstab(stratum.in_first, stratum.flag).to_numpy() for _, stratum in rows.groupby("topic")]
    result = mantel_haenszel(rows.flag, rows.in_first, rows[["topic"]])
    assert result.p == pytest.approx(StratifiedTable(crosstabs).test_null_odds().pvalue)
    assert result.estimate == pytest.approx(by_counting_pairs(rows.assign(value=rows.flag.astype(int))))


@pytest.mark.parametrize("seed", SEEDS)
def test_rho_within_strata_is_pingouins_partial_correlation(seed):
    rows = table(seed)
    with_flags = pd.get_dummies(rows, columns=["topic"], dtype=float)
    theirs = pingouin.partial_corr(with_flags, "value", "score", covar=["topic_b", "topic_c"], method="spearman")
    result = partial_spearman(rows.value, rows.score, rows[["topic"]])
    assert (result.estimate, result.p) == pytest.approx((theirs.r.item(), theirs.p_val.item()))


def test_rows_with_an_unknown_or_with_no_like_are_dropped_and_counted():
    rows = table(0)
    strays = pd.DataFrame({"value": [9, 9, None], "in_first": True, "topic": ["alone", None, "a"]})
    more = pd.concat([rows, strays], ignore_index=True)
    result = stratified_delta(more.value, more.in_first, more[["topic"]])
    assert (result.n, result.n_dropped) == (70, 3)
    assert result.estimate == pytest.approx(by_counting_pairs(rows))


@pytest.mark.parametrize("method", [stratified_delta, mantel_haenszel, partial_spearman])
@pytest.mark.parametrize("n", [0, 1, 6])
def test_too_few_rows_give_a_reason_and_no_number(method, n):
    rows = table(0).head(n)
    result = method(rows.flag, rows.in_first, rows[["topic"]])
    assert np.isnan(result.estimate) and result.reason.startswith("needs")


def test_a_flag_that_nobody_has_is_no_proof_of_equal_shares():
    rows = table(0).assign(flag=False)
    result = mantel_haenszel(rows.flag, rows.in_first, rows[["topic"]])
    assert (result.estimate, result.p) == (0, 1)
    assert result.ci_low < -0.05 and result.ci_high > 0.05
