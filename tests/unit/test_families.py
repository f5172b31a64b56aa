"""Running a family of tests, and storing its results."""

from dataclasses import replace
from math import nan
from types import SimpleNamespace

import numpy as np
import pytest
from pandas import DataFrame, Series
from pandas.testing import assert_frame_equal

from benchlens import fingerprints
from benchlens.analysis import variables
from benchlens.analysis.families import Results, Test, adjusted, adjusted_models
from benchlens.analysis.result_ids import ResultIds, with_ids
from benchlens.analysis.stored_results import combine, stale_parts
from benchlens.report import sentences
from benchlens.stats.estimate import Estimate
from benchlens.stats.ranks import kruskal_wallis, mann_whitney, spearman
from benchlens.stats.shares import fisher_exact, share
from benchlens.study import load_study
from helpers import rows_of

IDS = list(ResultIds._fields)
ROWS = np.arange(60)
PAPERS = DataFrame(
    {
        "is_benchmark": ROWS < 20,
        "citations": ROWS % 7 + np.where(ROWS < 20, 9, 0),
        "top_h_index": ROWS % 11,
        "log_age": ROWS % 5,
        "has_venue": ROWS % 2 == 0,
        "region": np.tile(list("abc"), 20),
        "topic": "jailbreak",
        "stars": nan,
    }
)
TESTS = [
    Test(mann_whitney, PAPERS, "citations", "is_benchmark", "prompt_injection"),
    Test(spearman, PAPERS, "citations", "top_h_index"),
    Test(kruskal_wallis, PAPERS, "top_h_index", "region"),
    Test(fisher_exact, PAPERS, "has_venue", "is_benchmark"),
    Test(share, PAPERS, "has_venue", subset="benchmark"),
    adjusted_models(PAPERS, "is_benchmark")[0],
]


@pytest.fixture
def results(tmp_path):
    """Of a study with no raw tables, whose sample has its citations from a panel."""
    study = replace(load_study(out=tmp_path / "out"), raw=tmp_path)
    sample = SimpleNamespace(study=study, provider=SimpleNamespace(name="panel"), is_provisional=False)
    sample.fingerprint = fingerprints.of_data(study)
    return Results(sample, "rq1")


def test_each_row_has_ids_beside_its_labels(results):
    family = results.family("all kinds", TESTS)

    assert family[IDS].to_numpy().tolist() == [
        ["cliffs_delta", "panel_citations", "is_benchmark", "prompt_injection"],
        ["spearman", "panel_citations", "top_h_index", ""],
        ["eta_squared", "top_h_index", "region", ""],
        ["share_difference", "has_venue", "is_benchmark", ""],
        ["share", "has_venue", "", "benchmark"],
        ["rate_ratio", "panel_citations", "is_benchmark", "given_age_topic"],
    ]
    model = family.loc["rq1.citations.benchmark_vs_control.given_age_topic"]
    assert model.outcome == "panel citations"
    assert model.factor == "benchmark or control"
    assert model.subset == "given age, topic"
    assert model.e_value > model.e_value_limit > 1


def test_rows_without_ids_get_the_same_ones_from_their_words(results):
    family = results.family("all kinds", TESTS)
    assert_frame_equal(with_ids(family.drop(columns=IDS)), family, check_like=True)


def test_other_labels_change_only_the_labels(results, monkeypatch):
    before = results.family("all kinds", TESTS)
    for variable in (*variables._LABELS, "region"):
        monkeypatch.setitem(variables._LABELS, variable, "the same words")

    after = results.family("all kinds", TESTS)

    assert set(after.outcome) == {"the same words"}
    assert_frame_equal(after.drop(columns=["outcome", "factor"]), before.drop(columns=["outcome", "factor"]))


def test_a_method_is_given_the_seed_or_the_covariates():
    def arguments(*given):
        return given

    (outcomes,) = Test(arguments, PAPERS, "citations").run(seed=7)
    _, factors, seed = Test(arguments, PAPERS, "citations", "region").run(seed=7)
    *_, covariates = Test(arguments, PAPERS, "citations", "region", adjust_for=("log_age",)).run(seed=7)

    assert outcomes.name == "citations"
    assert factors.name == "region"
    assert seed == 7
    assert list(covariates.columns) == ["age"]


def test_a_programs_own_method_is_judged_and_named_by_its_words(results):
    def odds_ratio(_outcomes, _factors, _seed):
        return Estimate("logistic regression, odds ratio", 60, 0, estimate=1.0, ci_low=0.8, ci_high=1.25, p=0.9)

    results.family("own", [Test(odds_ratio, PAPERS, "has_venue", "region")])
    results.save()

    stored = combine(results.sample.study).iloc[0]
    assert stored.verdict == "equivalent"
    assert sentences.evidence(stored) == "odds ratio 1.00, 95% CI 0.80 to 1.25, n = 60, adjusted p = 0.900"


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (PAPERS, "no observation of stars"),
        (PAPERS.head(0), "nothing in the sample to observe"),
        (DataFrame({"stars": [1, nan], "top_h_index": [nan, 1]}), "never observed together"),
    ],
)
def test_a_test_without_rows_says_what_it_lacks(results, table, reason):
    row = results.family("lacking", [Test(spearman, table, "stars", "top_h_index")]).iloc[0]
    assert row.verdict == "not observed"
    assert row.reason == reason


def test_correction_skips_tests_that_were_not_made():
    corrected = adjusted(Series([0.01, None, 0.04, 0.03]))
    assert list(corrected) == pytest.approx([0.03, nan, 0.04, 0.04], nan_ok=True)


def test_saved_results_are_fresh_until_the_study_changes(results):
    study = results.sample.study
    family = results.family("all kinds", TESTS)
    assert stale_parts(study) == ["rq1", "rq2", "rq3"]

    results.save()

    assert stale_parts(study) == ["rq2", "rq3"]
    assert_frame_equal(combine(study)[IDS], family[IDS])
    assert [row["result_id"] for row in rows_of(study.processed / "results.csv")] == list(family.index)
    reseeded = replace(study, seed=study.seed + 1)
    assert stale_parts(reseeded) == ["rq1", "rq2", "rq3"]
    assert combine(reseeded).empty
