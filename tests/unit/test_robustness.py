"""The specification curve, and the check of the panels, on the bundled study."""

import pytest

from benchlens.analysis import robustness
from benchlens.corpus.sample import Sample
from benchlens.stats.estimate import Estimate
from benchlens.study import load_study


@pytest.fixture(scope="module")
def choices():
    return robustness.Choices(Sample(load_study()))


def total(column):
    """An estimate that shows which values it was given."""
    return lambda papers: Estimate("total", papers[column].count(), 0, papers[column].sum())


def test_the_curve_varies_labels_topic_and_provider(choices):
    curve = choices.curve(total("citations"), ["provider"])

    assert robustness.choice_columns(curve) == ["labels", "topic", "provider"]
    assert len(curve) == 6 * 4 * 3  # as agreed, by titles only, and by each of four coders
    assert curve.estimate[curve.is_main].item() == choices.sample.papers.citations.sum()
    assert curve.query("labels == 'agreed'").estimate.is_unique


def test_the_curve_varies_the_score(choices):
    papers = choices.sample.papers
    curve = choices.curve(total("pylint_score"), ["import errors"])
    totals = curve.query("labels == 'agreed' and topic == 'all'").set_index("import errors").estimate
    assert totals["counted"] == papers.pylint_score.sum()
    assert totals["ignored"] == papers.pylint_score_without_imports.sum()


def test_the_titles_remain_as_a_check(choices):
    assert choices.labellings["titles only"].is_benchmark.sum() == 121


def test_the_main_score_comes_first(choices):
    score = "pylint_score_without_imports"
    curve = robustness.Choices(choices.sample, main_score=score).curve(total(score), ["import errors"])
    assert curve.estimate[curve.is_main].item() == choices.sample.papers[score].sum()
    assert curve["import errors"][curve.is_main].item() == "ignored"


def test_the_missing_repositories_are_not_hidden_among_papers_with_no_code(choices):
    # The compilers of the facts found a median of 51 citations for these 14, against 3 for the rest.
    row = robustness.who_is_missing(choices.sample, ["commits"]).iloc[0]
    assert row["lacks benchmarks"].startswith("14 of ")
    assert row["benchmarks left out"] == pytest.approx(51, abs=1)
    assert row["benchmarks in it"] == pytest.approx(3, abs=1)


def test_each_coder_settles_the_disputed_papers(choices):
    choices = robustness.Choices(choices.sample.by_titles)
    # Of the 53 disputed papers, coder_a calls 2 benchmarks and coder_b 45.
    assert choices.labellings["disputed by coder_a"].is_benchmark.sum() == 121 + 2
    assert choices.labellings["disputed by coder_b"].is_benchmark.sum() == 121 + 45


def test_the_panels_follow_google_scholar_as_their_compilers_found(choices):
    rho = robustness.panels_against_scholar(choices.sample).set_index("panel").estimate.round(2)
    assert rho["panel"] == 0.68
    assert rho["panel_untargeted"] == 0.69
