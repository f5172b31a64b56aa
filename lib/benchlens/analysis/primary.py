"""The primary estimates: two for each research question. They were chosen with the data at hand, not preregistered."""

import pandas as pd

from benchlens.analysis.families import Test, adjusted_models
from benchlens.analysis.like_with_like import KIND_TOPIC_AND_AGE, like_with_like
from benchlens.analysis.variables import IS_BENCHMARK

SCORE = "pylint_score_without_imports"  # most of Pylint's errors only say that a package is not installed
OTHER_PROVIDER = "counted_by_"  # begins the subset of a primary test that is made again on another provider's counts


def citations_by_rank(papers: pd.DataFrame) -> Test:
    """The test of whether a benchmark tends to be cited more than a control of its topic and age."""
    return like_with_like(papers, "citations")


def recounted_by(provider: str, counts: pd.Series, papers: pd.DataFrame) -> Test:
    """The test of `citations_by_rank` on that provider's counts, which are indexed by paper id."""
    recounted = papers.assign(citations=counts.reindex(papers.paper_id).to_numpy(float))
    return like_with_like(recounted, "citations", subset=OTHER_PROVIDER + provider)


def citations_by_mean(papers: pd.DataFrame) -> Test:
    """The model of benchmarks' mean citations over those of controls, given topic and age."""
    given_age_and_topic, *_with_more_covariates = adjusted_models(papers, IS_BENCHMARK)
    return given_age_and_topic


def sharing(papers: pd.DataFrame) -> Test:
    """The test of whether one search finds code more often for benchmarks than for controls of their topic and age."""
    return like_with_like(papers, "code_found")


def tidiness(papers: pd.DataFrame) -> Test:
    """The test of whether a benchmark's code tends to score higher than that of a control of its topic and age."""
    return like_with_like(papers[papers.owns_repository], SCORE)


def citations_and_tidiness(papers: pd.DataFrame) -> Test:
    """The correlation of citations with the score, among papers of one kind, topic and age."""
    return like_with_like(papers[papers.owns_repository], "citations", SCORE, alike=KIND_TOPIC_AND_AGE)


def citations_and_install_guide(papers: pd.DataFrame) -> Test:
    """The test of whether an install guide goes with more citations, among papers of one kind, topic and age."""
    return like_with_like(papers[papers.owns_repository], "citations", "install_guide", alike=KIND_TOPIC_AND_AGE)


PRIMARY = {
    "rq1": (citations_by_rank, citations_by_mean),
    "rq2": (sharing, tidiness),
    "rq3": (citations_and_tidiness, citations_and_install_guide),
}
ON_REPOSITORIES = (tidiness, citations_and_tidiness, citations_and_install_guide)  # so they lack the missing ones


def primary_tests(papers: pd.DataFrame, part: str) -> list[Test]:
    """The primary tests of that part of the study, on these papers."""
    return [declare(papers) for declare in PRIMARY[part]]
