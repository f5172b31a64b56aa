"""Results stored without ids work as they did, and with ids, no wording decides anything."""

import shutil

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from benchlens.analysis.parts import PARTS
from benchlens.analysis.replication import replicate
from benchlens.analysis.result_ids import ResultIds, ids_of
from benchlens.analysis.stored_results import combine, part_fingerprint
from benchlens.analysis.verdicts import signed, verdict
from benchlens.corpus.sample import Sample
from benchlens.report import manuscript, sentences
from benchlens.study import load_study
from benchlens.tables.reader import read_raw
from helpers import PROJECT

IDS = list(ResultIds._fields)
# Words that would mislead whatever read them.
MISLEADING = {
    "method": "a ratio of shares, or eta squared",
    "outcome": "panel citations",
    "factor": "benchmark or control",
    "subset": "benchmark",
}
NEUTRAL = dict.fromkeys(MISLEADING, "something")


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """A working copy of the first release, whose results have no ids."""
    folder = tmp_path_factory.mktemp("released")
    shutil.unpack_archive(PROJECT / "tests/releases/1/working_copy.zip", folder)
    return load_study(folder / "study.toml", out=folder)


@pytest.fixture(scope="module")
def results(study):
    """The release's tables, marked as fresh: other code made them, so they would be made again."""
    for part in PARTS:
        (study.processed / "results" / f"{part}.fingerprint").write_text(part_fingerprint(Sample(study), part))
    return combine(study)


@pytest.fixture(scope="module", params=["without ids", "misleading", "neutral"])
def reworded(request, results):
    versions = {
        "without ids": results.drop(columns=IDS),
        "misleading": results.assign(**MISLEADING),
        "neutral": results.assign(**NEUTRAL),
    }
    return versions[request.param]


def test_results_of_the_first_release_open_whole_and_get_their_ids(results):
    assert len(results) == 577
    assert "" not in set(results.statistic)
    expected = {
        "rq1.citations.benchmark_vs_control.jailbreak": (
            "cliffs_delta",
            "panel_citations",
            "is_benchmark",
            "jailbreak",
        ),
        "rq1.contributors.region": ("eta_squared", "contributors", "region", ""),
        "rq2.starts_at_least.benchmark": ("share", "starts_at_least", "", "benchmark"),
        "rq2.hands_on_minutes.benchmark": ("mean", "hands_on_minutes", "", "benchmark"),
        "rq3.citations.pylint_score.given_age_topic": (
            "rate_ratio",
            "panel_citations",
            "pylint_score",
            "given_age_topic",
        ),
    }
    assert {name: tuple(results.loc[name, IDS]) for name in expected} == expected


def test_a_row_of_words_alone_gets_the_ids_that_decide_something():
    row = pd.Series({"method": "Spearman's rho", "outcome": "panel citations", "factor": "benchmark or control"})
    assert ids_of(row) == ResultIds("spearman", "panel_citations", "is_benchmark", "")


def test_no_wording_changes_a_verdict(study, results, reworded):
    verdicts = [verdict(row, study.smallest_effect, study.smallest_ratio) for row in reworded.itertuples()]
    assert verdicts == list(results.verdict)
    assert list(signed(reworded).index) == list(results.index[results.estimate.notna() & (results.factor != "region")])


def test_no_wording_changes_a_claims_verdict(study, results, reworded):
    published = read_raw(study.raw, "published")
    claims = replicate(published, reworded)
    assert claims.agreement.count() > 15
    assert_frame_equal(claims, replicate(published, results))


@pytest.mark.parametrize(
    ("result_id", "words"),
    [
        ("rq1.citations.benchmark_vs_control.prompt_injection", "- Benchmarks are higher than controls on"),
        ("rq2.has_listed_code.benchmark_vs_control", "the share is higher for benchmarks"),
        ("rq1.citations.top_h_index", "- There is a positive association between"),
        ("rq1.citations.best_arwu_rank", "- There is a negative association between"),
        ("rq1.citations.region", "- There is an association between"),
        ("rq1.citations.region", "(eta squared "),
        ("rq1.citations.top_h_index", "(Spearman's rho "),
    ],
)
def test_no_wording_changes_what_a_finding_says(reworded, result_id, words):
    assert words in sentences.findings(reworded.loc[[result_id]].assign(verdict="effect"))


def test_no_wording_changes_whom_a_model_is_about(reworded):
    assert "benchmarks have" in sentences.model(reworded.loc["rq1.citations.benchmark_vs_control.given_age_topic"])
    assert "goes with" in sentences.model(reworded.loc["rq3.citations.install_guide.given_age_topic"])


def test_no_wording_changes_a_summary(results, reworded):
    assert sentences.tally(reworded) == sentences.tally(results)
    is_check = results.family == "shares that pass each check"
    faults = sentences.commonest_faults(reworded[is_check].assign(outcome=results.outcome))
    assert faults == sentences.commonest_faults(results[is_check])
    assert faults.count("95% CI") == 3


def test_ids_are_no_numbers_of_a_manuscript(results):
    some = results.head(20)
    assert manuscript.named(some, "result_id") == manuscript.named(some.drop(columns=IDS), "result_id")
