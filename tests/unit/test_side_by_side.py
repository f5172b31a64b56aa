"""Two runs side by side: the differences, the answer and the warnings."""

import json
import zipfile
from math import log

import pandas as pd
import pytest

from benchlens.analysis.primary import PRIMARY
from benchlens.analysis.two_runs.estimates import PRIMARY_NAMES
from benchlens.run.side_by_side import compare_side_by_side
from benchlens.run.stored_runs import read_run
from helpers import PROJECT, RELEASES, invoke
from small_runs import IDS, between, first_of, papers_of, result, store_run

ON_CITATIONS = {"citations_by_rank", "citations_by_mean", "citations_and_tidiness", "citations_and_install_guide"}


@pytest.fixture
def early(tmp_path):
    return store_run(tmp_path / "early", 2023)


@pytest.fixture
def against(early, tmp_path):
    """Compares the usual run of 2023 with one of 2024 that is stored with the given changes."""
    return lambda *results, **changes: compare_side_by_side(
        early, store_run(tmp_path / "late", 2024, results, **changes)
    )


def rows(comparison):
    return comparison.estimates.set_index("name")


def warnings(comparison):
    return {warning.kind: warning.text for warning in comparison.warnings}


def unknown(comparison):
    return dict(rows(comparison).query("conclusion == 'unknown' and difference.isna()").reason)


def test_the_six_estimates_are_the_studys_primary_ones():
    bundled = read_run(PROJECT)
    assert list(PRIMARY_NAMES) == list(bundled.results.query("role == 'primary'").index)
    assert list(PRIMARY_NAMES.values()) == [declare.__name__ for part in PRIMARY.values() for declare in part]
    assert (bundled.provider, bundled.code_search) == ("panel", "hf_papers_or_abstract")


def test_like_runs_get_no_warning_and_are_not_called_the_same(against):
    comparison = against()
    assert comparison.warnings == []
    assert comparison.answer[0].startswith("No estimate clearly differs")
    assert 'does not mean "the same"' in comparison.answer[1]


def test_a_difference_and_a_ratio_of_ratios(against):
    comparison = against(
        result("tidiness", **between(-0.7, -1, -0.3)), result("citations_by_mean", **between(8, 4, 16))
    )
    found = rows(comparison)[["difference", "ci_low", "ci_high"]]

    assert list(found.loc["tidiness"]) == pytest.approx([-0.8, -0.8 - 0.3 * 2**0.5, -0.8 + 0.5])
    assert list(found.loc["citations_by_mean"]) == pytest.approx([8, 8 / 2**2**0.5, 8 * 2**2**0.5])
    assert comparison.answer[0].startswith(
        "2 estimates clearly differ: in the second run, benchmarks' ratio of mean citations is higher "
        "and benchmarks' lead in tidy code is lower."
    )


def test_a_changed_verdict_is_no_difference(tmp_path):
    first = store_run(tmp_path / "a", 2023, [result("sharing", verdict="effect", **between(0.13, 0.04, 0.22))])
    second = store_run(tmp_path / "b", 2024, [result("sharing", **between(0.11, -0.01, 0.22))])
    assert rows(compare_side_by_side(first, second)).conclusion.sharing == "no clear difference"


def test_one_interval_in_six_that_just_excludes_zero_is_no_clear_difference(against):
    comparison = against(result("tidiness", **between(0.55, 0.25, 0.85)))
    tidiness = rows(comparison).loc["tidiness"]
    assert tidiness.ci_low > 0 and tidiness.conclusion == "no clear difference"
    assert tidiness.p_adjusted == pytest.approx(6 * tidiness.p)
    assert "Taken alone, benchmarks' lead in tidy code would seem to differ" in comparison.answer[1]


def test_different_providers_are_not_compared(against):
    comparison = against(result("citations_by_mean", **between(8, 4, 16)), citation_provider="panel_2026")
    reason = "the citations come from different providers, panel and panel_2026"
    assert unknown(comparison) == dict.fromkeys(ON_CITATIONS, reason)
    assert rows(comparison).second_estimate.citations_by_mean == 8
    assert set(rows(comparison).query("warnings.str.contains('different providers')").index) == ON_CITATIONS


def test_different_searches_for_code_are_not_compared(against):
    twin = result("sharing", result_id="rq2.code_found.benchmark_vs_control.abstract", role="secondary")
    comparison = against(twin)
    assert unknown(comparison) == {"sharing": "code was looked for in different ways, the listed links and abstract"}
    assert list(warnings(comparison)) == ["code_searches"]


def test_a_search_that_both_runs_made_is_compared_in_their_place(tmp_path):
    def by(search, *numbers):
        result_id = f"rq2.code_found.benchmark_vs_control.{search}"
        return result("sharing", result_id=result_id, role="secondary", **between(*numbers))

    early = store_run(tmp_path / "early", 2023, [by("abstract", 0.1, -0.2, 0.4)])
    late = store_run(tmp_path / "late", 2024, [by("index", 0.1, -0.2, 0.4), by("abstract", 0.5, 0.3, 0.7)])

    comparison = compare_side_by_side(early, late)

    assert rows(comparison).difference["sharing"] == pytest.approx(0.4)
    assert "both are shown here by" in warnings(comparison)["code_searches"]


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (between(None, None, None) | {"reason": "needs 5"}, "the second run has no estimate (needs 5)"),
        (between(2, None, None), "the second run has no interval"),
        (between(2, 0, 3), "the second run has no interval"),
        ({"factor_id": "starts_at_least"}, "the second run has a bound, which is not an estimate"),
        ({"statistic": "mean"}, "the runs give different statistics"),
    ],
)
def test_what_is_no_like_estimate_gives_unknown_with_its_reason(against, cells, reason):
    comparison = against(result("citations_by_mean", **cells))
    assert unknown(comparison) == {"citations_by_mean": reason}
    assert comparison.answer[-1].endswith(f"{reason}.")


def test_a_primary_estimate_of_ones_own_is_compared_too(tmp_path):
    first = store_run(tmp_path / "a", 2023, [result("rq2.has_demo.benchmark_vs_control")])
    second = store_run(tmp_path / "b", 2024, [result("rq2.has_demo.benchmark_vs_control", **between(0.3, 0, 0.6))])
    assert compare_side_by_side(first, second).estimates.difference.iloc[6] == pytest.approx(0.2)


def test_a_fall_in_listed_code_is_traced_to_the_reading_lists(tmp_path):
    def run(year, listed):
        links = dict.fromkeys(("has_code", "has_listed_code", "owns_repository"), first_of(listed))
        return store_run(tmp_path / str(year), year, link_found_by=first_of(10, "abstract", "reading_list"), **links)

    told = warnings(compare_side_by_side(run(2023, 64), run(2024, 12)))

    assert list(told) == ["code_links", "link_routes"]
    assert "listed code link: 64% (64 of 100) in the first run, 12% (12 of 100) in the second" in told["code_links"]
    assert "Do not report this gap as a change in how often code is shared" in told["code_links"]
    assert "from a reading list: 54% (54 of 100) in the first run, 2% (2 of 100)" in told["link_routes"]
    assert "anywhere but a reading list: 10% (10 of 100) in the first run, 10% (10 of 100)" in told["link_routes"]


@pytest.mark.parametrize(
    ("changes", "kind", "evidence"),
    [
        (
            {"citations": first_of(70, 3, None)},
            "citations",
            "a citation count: 100% (100 of 100) in the first run, 70%",
        ),
        ({"citations": first_of(50, 3, 0)}, "citations", "a count of zero: 0% (0 of 100) in the first run, 50%"),
        ({"code_found": first_of(80, True, None)}, "code_search", "80% (80 of 100) in the second"),
        ({"status": first_of(45, "ok", "unavailable")}, "repositories", "45% (45 of 100) in the second"),
        ({"sources": first_of(40, "a/list;own.bib", "a/list")}, "sources", "from own.bib: 0% (0 of 100)"),
        ({"search_count": 2}, "sources", "from any keyword search: 0% (0 of 100) in the first run, 100%"),
        ({"labelled_by": "m1 (model)"}, "coders", "labelled by m1 (model): 0%"),
        ({"main_topic": first_of(60, "jailbreak", "bias")}, "topics", "Papers on bias: 0%"),
        ({"log_age": log(200)}, "age", "400 days old in the first run, and 200 days in the second"),
        ({"topics": ["bias"], "main_topic": "bias"}, "window_and_topics", "both window and topics"),
        ({"labelled_by": None, "sources": None}, "no_origins", "The second run does not record"),
    ],
)
def test_each_gap_in_coverage_gets_its_own_warning(against, changes, kind, evidence):
    told = warnings(against(**changes))
    assert list(told) == [kind]
    assert evidence in told[kind]


def test_a_small_gap_gets_no_warning_unless_it_is_large_among_benchmarks(against):
    assert against(status=first_of(95, "ok", None)).warnings == []
    nine_benchmarks_missing = [None if number % 5 == 0 and number < 45 else "ok" for number in range(100)]
    told = warnings(against(status=nine_benchmarks_missing))["repositories"]
    assert "Benchmarks with a repository" in told and "55% (11 of 20)" in told


def test_a_provisional_run_is_named(against):
    assert warnings(against(result("sharing", provisional=True)))["provisional"].startswith("The second run is")


def test_papers_are_shared_by_id_or_by_title(against):
    early, late = papers_of(2023), papers_of(2024)
    ids = [*early.paper_id[:3], *late.paper_id[3:]]
    titles = [*late.title[:98], *early.title[98:].str.upper()]
    told = warnings(against(paper_id=ids, title=titles))["shared_papers"]
    assert "share 5 papers" in told and "too wide" in told


def test_without_its_papers_a_runs_provider_is_not_taken_on_trust(early, tmp_path):
    late = store_run(tmp_path / "late", 2024)
    (late / "data/processed/papers.csv").unlink()
    comparison = compare_side_by_side(early, late)
    assert set(unknown(comparison)) == ON_CITATIONS
    assert "--only 03" in warnings(comparison)["no_papers"]


def test_papers_of_another_window_than_the_results_are_refused(early, tmp_path):
    late = store_run(tmp_path / "late", 2024, [result("citations_by_mean", n=70)])
    done = invoke("compare", early, late, "--side-by-side")
    assert done.returncode == 2
    assert "has 100 papers, but the results beside it rest on 70" in done.stderr


def test_a_run_of_some_notebooks_says_which_it_lacks(early, tmp_path):
    file = store_run(tmp_path / "late", 2024) / "data/processed/results.csv"
    pd.read_csv(file).head(4).to_csv(file, index=False)
    reasons = unknown(compare_side_by_side(early, tmp_path / "late"))
    assert list(reasons.values()) == ["the second run lacks the results of notebook 08"] * 2


def test_the_first_releases_run_is_compared_on_the_one_estimate_that_it_has(tmp_path):
    with zipfile.ZipFile(RELEASES[0] / "working_copy.zip") as archive:
        archive.extractall(tmp_path, [name for name in archive.namelist() if name.startswith("data/processed")])
    old, new = (read_run(run).results.estimate[IDS["citations_by_mean"]] for run in (tmp_path, PROJECT))

    comparison = compare_side_by_side(tmp_path, PROJECT)

    assert rows(comparison).difference.dropna().to_dict() == {"citations_by_mean": pytest.approx(new / old)}
    assert all("an earlier release" in reason for reason in unknown(comparison).values())
    assert {"shared_papers", "no_origins"} <= set(warnings(comparison))


def test_the_command_prints_the_answer_then_the_table_then_the_warnings(early, tmp_path):
    late = store_run(tmp_path / "late", 2024, [result("tidiness", n=57, **between(-0.7, -1, -0.3))], log_age=5)
    done = invoke("compare", early, late, "--side-by-side")
    parts = ["1 estimate clearly differs", "-0.70 (-1.00 to -0.30)  -0.80 (-1.22 to -0.30)", "n = 57", "Warnings\n"]
    places = [done.stdout.index(part) for part in parts]
    assert (done.returncode, places[0], places) == (0, 0, sorted(places))


def test_json_has_null_for_what_is_unknown(early, tmp_path):
    late = store_run(tmp_path / "late", 2024, citation_provider="openalex")
    printed = json.loads(invoke("compare", early, late, "--side-by-side", "--json").stdout, parse_constant=pytest.fail)
    assert printed["second"]["provider"] == "openalex"
    assert [row["difference"] for row in printed["estimates"]] == [None, None, 0, 0, None, None]
    assert printed["estimates"][0]["warnings"] == ["providers"]


def test_in_a_notebook_a_users_text_stays_text(against):
    page = against(sources="<b>$x$.bib")._repr_html_()
    assert "&lt;b&gt;<span>$</span>x" in page and "<b>" not in page
    assert "<table" in page and "<img" in page
