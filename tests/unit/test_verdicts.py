"""The rule that judges one result."""

from math import nan

import pytest
from pandas import DataFrame, Series

from benchlens.analysis.verdicts import signed, verdict


def result(low, high, p, **cells):
    row = {"n": 50, "estimate": (low + high) / 2, "ci_low": low, "ci_high": high, "p": p, "p_adjusted": p}
    return Series(row | cells)


@pytest.mark.parametrize(
    ("statistic", "low", "high", "p", "expected"),
    [
        ("cliffs_delta", 0.1, 0.5, 0.01, "effect"),
        ("cliffs_delta", -0.1, 0.15, 0.6, "equivalent"),
        ("cliffs_delta", -0.1, 0.4, 0.3, "inconclusive"),
        ("cliffs_delta", 0.01, 0.3, 0.08, "inconclusive"),
        ("cliffs_delta", -0.01, 0.5, 0.01, "inconclusive"),
        ("eta_squared", 0, 0.03, 0.6, "equivalent"),
        ("eta_squared", 0, 0.15, 0.6, "inconclusive"),
        ("rate_ratio", 1.1, 2, 0.01, "effect"),
        ("rate_ratio", 0.9, 2, 0.01, "inconclusive"),
        ("rate_ratio", 0.7, 1.4, 0.6, "equivalent"),
        ("rate_ratio", 0.6, 1.4, 0.6, "inconclusive"),
        ("share", 0.1, 0.5, nan, "descriptive"),
        ("spearman", nan, nan, nan, "inconclusive"),
    ],
)
def test_not_significant_is_not_no_effect(statistic, low, high, p, expected):
    assert verdict(result(low, high, p, statistic=statistic), smallest_effect=0.2) == expected


def test_no_rows_are_no_observation():
    assert verdict(result(nan, nan, nan, n=0), smallest_effect=0.2) == "not observed"


@pytest.mark.parametrize(
    ("method", "low", "high", "expected"),
    [
        ("", -0.1, 0.15, "equivalent"),
        ("logistic regression, odds ratio", 0.7, 1.4, "equivalent"),
        ("ANOVA, partial eta squared", 0, 0.15, "inconclusive"),
    ],
)
def test_a_row_with_only_a_method_is_judged_by_its_words(method, low, high, expected):
    assert verdict(result(low, high, 0.6, method=method), smallest_effect=0.2) == expected


def test_signed_rows_have_an_estimate_that_is_not_eta_squared():
    rows = {
        "rho": {"estimate": -0.3, "statistic": "spearman", "method": "not eta squared"},
        "unknown": {"estimate": nan, "statistic": "spearman"},
        "eta": {"estimate": 0.1, "statistic": "eta_squared"},
        "eta in words": {"estimate": 0.1, "method": "Kruskal-Wallis, eta squared"},
    }
    results = DataFrame.from_dict(rows, orient="index")
    assert list(signed(results).index) == ["rho"]
    assert list(signed(results.head(0)).columns) == list(results.columns)


@pytest.mark.parametrize(
    ("overall_share", "low", "high", "expected"),
    [
        (0.07, -0.13, 0.01, "inconclusive"),  # 4% against 10%
        (0.93, -0.01, 0.13, "inconclusive"),
        (0.07, -0.02, 0.02, "equivalent"),
        (0.5, -0.19, 0.1, "equivalent"),
        (0.5, -0.21, 0.1, "inconclusive"),
        (0, -0.05, 0.05, "inconclusive"),
    ],
)
def test_two_shares_are_equivalent_only_if_their_ratio_is_small_too(overall_share, low, high, expected):
    row = result(low, high, 0.6, statistic="share_difference", overall_share=overall_share)
    assert verdict(row, smallest_effect=0.2, smallest_ratio=1.5) == expected
