"""The plain answers, the counts and the bounds beside them, and the rows behind their numbers."""

import re
import zipfile
from dataclasses import replace
from itertools import product

import numpy as np
import pandas as pd
import pytest

from benchlens.analysis import primary
from benchlens.analysis.bounds import bounds
from benchlens.analysis.funnel import funnel
from benchlens.analysis.like_with_like import like_with_like
from benchlens.analysis.missing import missing_among, share_bounds
from benchlens.analysis.stored_results import indexed_by_id
from benchlens.corpus.provider_faults import provider_faults
from benchlens.corpus.sample import Sample
from benchlens.report import answers, sentences
from benchlens.study import load_study
from benchlens.tables.dictionary import RESULTS
from benchlens.tables.reader import read_table
from helpers import PROJECT, RELEASES

BY_RANK = "rq1.citations.benchmark_vs_control.like_with_like"
BY_MEAN = "rq1.citations.benchmark_vs_control.given_age_topic"


@pytest.fixture(scope="module")
def sample():
    return Sample(load_study())


@pytest.fixture
def results():
    stored = read_table(PROJECT / "data/processed/results.csv", RESULTS)
    return indexed_by_id(stored.fillna({"reason": "", "factor": "", "subset": ""}))


def test_each_question_has_two_primary_estimates_that_stand_alone_and_are_repeated(results):
    primaries = results[results.role == "primary"]
    assert results.role.notna().all()
    assert primaries.result_id.str[:3].value_counts().to_dict() == {"rq1": 2, "rq2": 2, "rq3": 2}
    assert (results.family.value_counts()[primaries.family] == 1).all()
    assert list(primaries.p_adjusted) == list(primaries.p)
    assert results.estimate[primaries.result_id + ".next_year"].notna().all()


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_every_released_result_id_remains(results, release):
    with zipfile.ZipFile(release / "working_copy.zip") as copy:
        released = pd.read_csv(copy.open("data/processed/results.csv"))
    assert set(released.result_id) <= set(results.result_id)


def test_the_second_sample_is_the_next_years_and_shares_no_paper(sample):
    later = sample.next_year.papers
    assert set(later.day.dt.year) == {2025}
    assert set(later.paper_id).isdisjoint(sample.papers.paper_id)


def first_answer(sample, results, by_rank, by_mean, repeat=None):
    """The answer on influence, had the results been these. Each is a verdict, an estimate and its interval."""
    given = {BY_RANK: by_rank, BY_MEAN: by_mean, f"{BY_RANK}.next_year": repeat or by_rank}
    for result_id, cells in given.items():
        results.loc[result_id, ["verdict", "estimate", "ci_low", "ci_high"]] = cells
    return answers.plain_answers(sample, results)[0]


MUCH_MORE = ("effect", 0.4, 0.3, 0.5)
A_LITTLE_MORE = ("effect", 0.12, 0.02, 0.22)
LESS = ("effect", -0.4, -0.5, -0.3)
LEVEL = ("equivalent", 0.0, -0.1, 0.1)
UNCLEAR = ("inconclusive", 0.2, -0.2, 0.6)
TWICE = ("effect", 2.0, 1.5, 2.7)
HALF = ("effect", 0.5, 0.3, 0.7)
AS_MANY = ("equivalent", 1.0, 0.9, 1.1)
ANY_RATIO = ("inconclusive", 1.4, 0.8, 2.4)


@pytest.mark.parametrize(
    ("by_rank", "by_mean", "lead", "words"),
    [
        (MUCH_MORE, TWICE, "Yes.", "be cited more (it is ahead in 70% of pairings"),
        (A_LITTLE_MORE, ANY_RATIO, "Probably a little.", "not clearly different (1.40 times"),
        (MUCH_MORE, HALF, "In part.", "average is lower"),
        (LESS, HALF, "No.", "be cited less (it is ahead in 30%"),
        (LEVEL, AS_MANY, "Not noticeably.", "about as much"),
        (UNCLEAR, AS_MANY, "We cannot tell.", "not clearly cited more or less"),
    ],
)
def test_the_answer_follows_the_results(sample, results, by_rank, by_mean, lead, words):
    answer = first_answer(sample, results, by_rank, by_mean)
    assert answer.lead == lead
    assert words in answer.finding


@pytest.mark.parametrize(
    ("by_rank", "repeat", "opening", "why"),
    [
        (MUCH_MORE, MUCH_MORE, "Quite sure", "shows the same"),
        (MUCH_MORE, UNCLEAR, "Somewhat sure", "could not confirm"),
        (A_LITTLE_MORE, LEVEL, "Somewhat sure", "could not confirm"),
        (MUCH_MORE, LEVEL, "Not sure", "gives another answer"),
        (MUCH_MORE, ("not observed", np.nan, np.nan, np.nan), "Somewhat sure", "could not check"),
        (UNCLEAR, MUCH_MORE, "Not sure", "anything from 40 to 80%"),
    ],
)
def test_how_sure_follows_the_second_sample(sample, results, by_rank, repeat, opening, why):
    about_ranks, _, _ = first_answer(sample, results, by_rank, ANY_RATIO, repeat).how_sure.partition(". ")
    assert about_ranks.startswith(opening) and why in about_ranks


@pytest.mark.parametrize(("low", "fades"), [(-0.06, True), (0.01, False)])
def test_the_caveat_says_whether_the_gap_fades_with_another_provider(sample, results, low, fades):
    results.loc[results.result_id.str.contains("counted_by"), ["ci_low", "ci_high"]] = (low, 0.2)
    assert first_answer(sample, results, MUCH_MORE, TWICE).caveat.endswith("the gap fades.") == fades


@pytest.mark.parametrize(("smallest_effect", "at_risk"), [(0.05, True), (0.9, False)])
def test_the_caveat_says_whether_the_missing_could_change_the_answer(sample, results, smallest_effect, at_risk):
    results.loc[results.result_id.str.endswith("like_with_like"), "verdict"] = "equivalent"
    stricter = Sample(replace(sample.study, smallest_effect=smallest_effect))
    _, on_code, on_the_link = answers.plain_answers(stricter, results)
    assert ("change the answer on tidiness." in on_code.caveat) == at_risk
    assert ("change the answer on tidy code" in on_the_link.caveat) == at_risk


def test_secondary_signs_that_go_with_citations_are_named_beside_the_primary_two(sample, results):
    results.loc[results.role == "secondary", "verdict"] = "inconclusive"
    assert "further tests" not in answers.plain_answers(sample, results)[2].finding
    results.loc["rq3.citations.licence.like_with_like", ["verdict", "estimate"]] = ("effect", 0.3)
    assert answers.plain_answers(sample, results)[2].finding.endswith("did go with a licence.")


def test_the_second_sample_keeps_the_first_ones_search():
    of_2025 = Sample(load_study(start="2025-01-01", end="2025-12-31"))
    of_2026 = Sample(of_2025.next_year.study)
    assert of_2025.next_year.code_search == of_2025.code_search != of_2026.code_search


def test_the_answers_use_no_term_of_statistics(sample, results):
    text = answers.in_plain_words(sample, results)
    assert text.count("*How sure:*") == text.count("*Largest caveat:*") == 3
    assert not re.search(r"delta|rho|\bCI\b|\bp\b|significan|interval|control|Pylint|panel", text)


def test_results_with_no_primary_estimates_have_no_plain_answers(sample, results):
    assert answers.in_plain_words(sample, results[results.role != "primary"]) == ""


def test_every_link_leads_to_rows_that_give_its_number(sample, results):
    rows = {name: rows.table for name, rows in answers.rows_behind(sample).items()}
    text = answers.in_plain_words(sample, results, "at") + answers.benchmark_counts(sample, "at")
    links = re.findall(r"\[([^]]*)\]\(at/(\w+)\.csv\)", text)
    assert {name for _, name in links} == set(rows)

    shown = {name: [number for number, target in links if target == name] for name in rows}
    assert shown["sample"] == ["153 benchmarks", "691 other papers"]
    assert rows["sample"].kind.value_counts().to_dict() == {"control": 691, "benchmark": 153}
    steps = rows["benchmarks_step_by_step"].drop(columns="paper_id")
    tried, _, ran, scored, unchanged = steps.sum()[-5:]
    in_the_answer = [f"{scored} of {tried}", str(unchanged), str(ran - scored)]
    assert shown["benchmarks_step_by_step"] == [*in_the_answer, *map(str, steps.sum())]
    recounted = like_with_like(rows["citations_by_rank"].eval("is_benchmark = kind == 'benchmark'"), "citations").run(0)
    assert shown["citations_by_rank"] == [f"{50 + 50 * recounted.estimate:.0f}%"]


def test_the_counts_add_up_and_are_those_of_the_results(sample, results):
    steps = funnel(sample.papers.query("is_benchmark")).set_index("step")
    runs = results.loc["rq2.runs_for_model_at_least.benchmark"]
    assert list(steps.of) == [153, *steps.reached[:-1]]
    assert steps.reached["linked to code"] == results.n_yes["rq2.has_code.benchmark"]
    assert (steps.reached["were tried by a model"], steps.reached["did so on their own data"]) == (runs.n, runs.n_yes)
    assert steps.reached["needed no change"] == results.n_yes["rq2.as_is_for_model_at_least.benchmark"]


def test_the_missing_benchmarks_are_the_best_known(sample):
    gap = missing_among(sample.repositories.query("is_benchmark"))
    assert (gap.repositories, gap.among_most_cited, gap.most_cited) == (14, 6, 8)
    assert "benchlens measure --missing" in sentences.missing_repositories(sample)


def repositories(seed, lacking=3):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "is_benchmark": np.arange(30) % 2 == 0,
            "citations": random.permutation(30).astype(float),
            primary.SCORE: random.normal(size=30),
            "install_guide": pd.array(random.random(30) < 0.5, "boolean"),
            "main_topic": random.choice(["a", "b"], 30),
            "half_year": "2024 H1",
            "status": "ok",
        }
    )
    table.loc[: lacking - 1, [primary.SCORE, "install_guide", "status"]] = None
    return table


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("outcome", "factor", "unknown", "values"),
    [
        (primary.SCORE, "is_benchmark", primary.SCORE, (-9, 0, 9)),
        ("citations", primary.SCORE, primary.SCORE, (-9, 0, 9)),
        ("citations", "install_guide", "install_guide", (False, True)),
    ],
)
def test_the_bounds_hold_whatever_the_missing_repositories_are_like(seed, outcome, factor, unknown, values):
    table = repositories(seed)
    low, high = bounds(like_with_like(table, outcome, factor))
    estimates = []
    for filling in product(values, repeat=3):
        table.loc[:2, unknown] = list(filling)
        estimates.append(like_with_like(table, outcome, factor).run(0).estimate)
    assert (low, high) == pytest.approx((min(estimates), max(estimates)), abs=0.03)


def test_a_shares_bounds_count_the_missing_as_no_and_as_yes():
    table = pd.DataFrame({"status": ["ok", "ok", "ok", "unavailable", None], "flag": [True, False, None, None, None]})
    assert share_bounds(table.astype({"flag": "boolean"}), "flag") == (1 / 4, 3 / 4)


def faults(panel, scholar):
    rows = [(f"p:{n}", value, "panel") for n, value in enumerate(panel)]
    rows += [(f"p:{n}", value, "google_scholar") for n, value in enumerate(scholar)]
    influence = pd.DataFrame(rows, columns=["paper_id", "value", "provider"]).assign(metric="citations", observed_on=0)
    return provider_faults(pd.Series([f"p:{n}" for n in range(20)]), influence, "panel")


@pytest.mark.parametrize(
    ("panel", "scholar", "expected"),
    [
        (range(20), range(20), []),
        (range(18), range(20), ["it lacks 2 of the 20 papers"]),
        ([0] * 9 + list(range(1, 12)), range(20), ["it gives 9 of 20 papers no citation at all"]),
        (range(20), range(20, 0, -1), ["it ranks them unlike Google Scholar (a correlation of -1.00, on 20 papers)"]),
        (range(20), range(9), ["too few of these papers have a Google Scholar count to check it against"]),
    ],
)
def test_what_makes_a_provider_weak(panel, scholar, expected):
    assert faults(panel, scholar) == expected


def test_a_weak_provider_is_named_beside_its_counts(sample):
    assert "Weak counts" not in sentences.provider(sample)
    assert "Weak counts" in sentences.provider(sample.next_year)
