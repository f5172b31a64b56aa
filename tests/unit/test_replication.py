"""The verdict on each published claim."""

from math import nan

import pandas as pd
import pytest
from scipy import stats

from benchlens.analysis.replication import COUNTERPARTS, delta_standard_error, replicate
from benchlens.report import figures, sentences, tables
from benchlens.tables.reader import read_raw
from helpers import PROJECT

PUBLISHED = read_raw(PROJECT / "data/raw", "published")


def result(result_id, estimate, verdict, **cells):
    """A table of one result, with words but no ids."""
    interval = {"ci_low": estimate - 0.16, "ci_high": estimate + 0.16}
    usual = {"n": 99, "outcome": "", "reason": "", "provisional": False}
    return pd.DataFrame([{"result_id": result_id, "estimate": estimate, "verdict": verdict} | interval | usual | cells])


def judged(claim_id, results):
    return replicate(PUBLISHED[PUBLISHED.claim_id == claim_id], results).iloc[0]


def test_the_papers_p_values_follow_from_its_deltas_and_group_sizes():
    tested = PUBLISHED.dropna(subset=["p", "value"])
    assert len(tested) == 9
    for claim in tested.itertuples():
        error = delta_standard_error(*COUNTERPARTS[claim.claim_id].sizes)
        assert 2 * stats.norm.sf(claim.value / error) == pytest.approx(claim.p, abs=0.015), claim.claim_id


@pytest.mark.parametrize(
    ("claim_id", "result_id", "estimate", "verdict", "expected"),
    [
        ("rq2.commits", "rq2.commits.benchmark_vs_control", 0.3, "effect", "consistent"),
        ("rq2.commits", "rq2.commits.benchmark_vs_control", 0.0, "equivalent", "differs"),
        ("rq2.commits", "rq2.commits.benchmark_vs_control", 0.9, "effect", "differs"),
        ("rq2.commits", "rq2.commits.benchmark_vs_control", nan, "inconclusive", "inconclusive"),
        ("rq2.commits", "rq2.other.benchmark_vs_control", 0.3, "effect", "not observed"),
        ("rq2.reply_time", "rq2.reply_hours.benchmark_vs_control", -0.3, "effect", "consistent"),
        ("rq1.citation_density", "rq1.citations.benchmark_vs_control", 0.1, "equivalent", "measured differently"),
        # With 27 repositories, a rho of up to 0.38 is not significant.
        ("rq2.prominence_quality", "rq2.pylint_score.top_h_index", 0.0, "equivalent", "consistent"),
        ("rq2.prominence_quality", "rq2.pylint_score.top_h_index", 0.53, "effect", "consistent"),
        ("rq2.prominence_quality", "rq2.pylint_score.top_h_index", 0.55, "effect", "differs"),
        ("rq2.prominence_quality", "rq2.pylint_score.top_h_index", -0.55, "effect", "differs"),
        ("rq3.runnable_citations", "rq3.citations_per_day.runs_as_is.against_no_code", 0.5, "effect", "consistent"),
        ("rq3.runnable_citations", "rq3.citations_per_day.runnable", 0.5, "effect", "consistent"),
        ("rq3.runnable_citations", "rq3.citations_per_day.runnable", -0.5, "effect", "differs"),
    ],
)
def test_the_rule_for_a_claim(claim_id, result_id, estimate, verdict, expected):
    assert judged(claim_id, result(result_id, estimate, verdict)).verdict == expected


@pytest.mark.parametrize(
    ("claim_id", "outcome_id", "reason"),
    [
        ("rq1.citations", "citations", "the gap is within chance"),
        ("rq1.citations", "panel_citations", "panel citations stand in for citations; "),
        ("rq1.citation_density", "citations", "total citations stand in for citations per day; "),
        ("rq1.citation_density", "panel_citations", "panel citations stand in for citations per day; "),
    ],
)
def test_a_substitute_is_named(claim_id, outcome_id, reason):
    ours = result("rq1.citations.benchmark_vs_control", 0.1, "equivalent", outcome_id=outcome_id)
    claim = judged(claim_id, ours)
    assert claim.reason.startswith(reason)
    assert claim.agreement == "consistent"


def test_every_claim_gets_a_row_and_a_reason():
    claims = replicate(PUBLISHED, result("rq2.commits.benchmark_vs_control", 0.3, "effect"))
    assert list(claims.claim_id) == list(PUBLISHED.claim_id)
    assert "" not in set(claims.reason)


@pytest.mark.parametrize("verdict", ["effect", "equivalent", "inconclusive"])
def test_agreement_does_not_hang_on_significance(verdict):
    claim = judged("rq1.citations", result("rq1.citations.benchmark_vs_control", 0.124, verdict))
    assert (claim.published, claim.agreement, claim.precision) == (0.13, "consistent", "narrow")
    assert claim.our_verdict == verdict


def test_an_imprecise_result_only_fails_to_contradict():
    ours = result("rq2.commits.benchmark_vs_control", 0.1, "inconclusive", ci_low=-0.4, ci_high=0.6)
    assert tables.claims(replicate(PUBLISHED, ours)).set_index("claim").verdict["Benchmarks have more commits"] == (
        "not contradicted"
    )


def share(result_id, estimate):
    return result(result_id, estimate, "descriptive", ci_low=estimate - 0.05, ci_high=estimate + 0.05)


@pytest.mark.parametrize(
    ("claim_id", "bounds", "expected"),
    [
        ("rq2.code_benchmarks", {"rq2.code_found.benchmark": 0.2}, "consistent"),  # theirs is 0.87
        ("rq2.code_controls", {"rq2.code_found.control": 0.7}, "differs"),  # 0.44
        ("rq2.install_guide", {"rq2.install_guide.benchmark": 0.9}, "consistent"),  # 0.16
        ("rq2.install_guide", {"rq2.install_guide.benchmark": 0.01}, "differs"),
        ("rq2.runnable", {"rq2.starts_at_least.benchmark": 0.1, "rq2.starts_at_most.benchmark": 0.9}, "consistent"),
        ("rq2.runnable", {"rq2.starts_at_least.benchmark": 0.1, "rq2.starts_at_most.benchmark": 0.3}, "differs"),
    ],
)
def test_a_bound_contradicts_only_a_value_on_its_far_side(claim_id, bounds, expected):
    claim = judged(claim_id, pd.concat([share(*bound) for bound in bounds.items()], ignore_index=True))
    assert (claim.agreement, claim.precision) == (expected, "bounds")
    assert claim[["estimate", "ci_low", "ci_high"]].isna().all()
    assert list(claim[["at_least", "at_most"]].dropna()) == list(bounds.values())


def test_both_shares_with_code_come_from_the_same_search():
    ids = [
        "rq2.has_code.benchmark",
        "rq2.code_found.benchmark",
        "rq2.has_listed_code.control",
        "rq2.code_found.control",
    ]
    claims = replicate(PUBLISHED, pd.concat([share(name, 0.3) for name in ids], ignore_index=True))
    assert list(claims.result_id.dropna()) == ["rq2.code_found.benchmark", "rq2.code_found.control"]


@pytest.mark.parametrize(("rho", "expected"), [(0.1, "consistent"), (-0.5, "consistent"), (0.2, "differs")])
def test_only_a_clear_rise_contradicts_that_nothing_improved(rho, expected):
    ours = result("rq2.guides.publication_year.benchmarks", rho, "inconclusive")
    assert judged("rq2.improvement_over_time", ours).agreement == expected


def test_one_test_that_answers_two_claims_counts_once():
    claims = replicate(PUBLISHED, result("rq1.citations.benchmark_vs_control", 0.1, "equivalent"))
    assert claims.set_index("claim_id").repeats.dropna().to_dict() == {"rq1.citation_density": "rq1.citations"}
    assert "evidence on 2 of the 27 claims, from 1 different result." in sentences.verdict_counts(claims)
    assert "Agreeing with the paper: 1. Differing: 0." in sentences.verdict_counts(claims)
    assert len(figures.beside_published(claims).table) == 1


@pytest.mark.parametrize(
    ("observed", "tester"),
    [
        (["runs_for_model", "runs_for_program", "starts"], "a model with stand-ins"),
        (["runs_for_program", "starts"], "a program with stand-ins"),
        (["starts"], "a program with no GPU"),
    ],
)
def test_a_share_that_runs_is_judged_by_the_most_capable_tester_that_tried(observed, tester):
    flags = {"runs_for_model": 0.6, "runs_for_program": 0.2, "starts": 0.1}
    rows = [
        result(f"rq2.{flag}_at_least.benchmark", share if flag in observed else nan, "descriptive")
        for flag, share in flags.items()
    ]
    claim = judged("rq2.runnable", pd.concat(rows, ignore_index=True))
    assert claim.difference.startswith(tester)
    assert claim.at_least == flags[observed[0]]
