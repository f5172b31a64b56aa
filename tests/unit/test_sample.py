"""The rules that decide a denominator, on a study small enough to check by eye."""

from dataclasses import replace

import pandas as pd
import pytest

from benchlens.corpus import code, influence, screening
from benchlens.corpus.sample import Sample
from benchlens.study import load_study
from helpers import write

STUDY = 'start = 2024-01-15\nend = 2024-06-14\ncitation_providers = ["totals"]\nseed = 1\nraw_data = "raw"\n'
STUDY += '[topics.t]\nkeywords = ["k1", "k2"]\nreading_lists = ["o/one", "o/two"]\n'
RAW = {
    "papers.csv": """paper_id,title,first_public,topic,source
        p:early,A,2024-01,t,o/one@1;o/one@2;o/two@1;o/else@1
        p:late,B,2024-06-14,u;t,
        p:after,C,2024-06,t,
        p:year,D,2024,t,
        p:other,E,2024-03,u,
        p:off,F,2024-03,t,
        p:split,G,2024-03,t,
        p:survey,H,2024-03,t,
        p:new,A survey of I,2024-03,t,""",
    "screening.csv": """paper_id,coder,coder_type,on_topic,kind
        p:early,a,program,,benchmark
        p:early,b,model,yes,benchmark
        p:late,a,program,yes,control
        p:off,a,program,yes,benchmark
        p:off,b,model,no,
        p:split,a,program,yes,benchmark
        p:split,b,model,yes,control
        p:survey,a,program,yes,survey""",
    "influence.csv": """paper_id,metric,value,provider,observed_on
        p:early,citations,30,totals,2024-01-25
        p:early,citations,5,totals,2024-01-16
        p:late,citations,99,others,2024-12-01""",
    "code_links.csv": """paper_id,repo_url,found_by
        p:late,https://github.com/O/N,reading_list
        p:early,https://github.com/o/n.git,targeted_search""",
    "repositories.csv": "repository,stars,created_on,observed_on\nhttps://github.com/o/n,50,2024-01-01,2024-01-11",
    "measurements.csv": """repository,commit,status,pylint_score,last_commit,copied_on,ethics_note,licence
        https://github.com/o/n,abc,ok,4,2024-01-01,2024-01-31,fail,unknown
        https://github.com/o/n,,unavailable,,,,,""",
    "issues.csv": """repository,number,opened_at,replied_at,observed_on
        https://github.com/o/n,1,2024-01-01T00:00,2024-01-01T02:00,2024-02-01
        https://github.com/o/n,2,2024-01-01T00:00,2024-01-01T10:00,2024-02-01
        https://github.com/o/n,3,2024-01-01T00:00,,2024-02-01""",
    "authorship.csv": "paper_id,author_count,authors_matched,top_h_index\np:early,4,2,30\np:late,5,2,40",
    "affiliations.csv": """paper_id,institution,country,type
        p:early,U,China,academic
        p:early,C,NA,industry
        p:late,X,,other_or_unknown""",
    "arwu_ranks.csv": "institution,arwu_2024_rank\nU,101-150",
    "searches.csv": "paper_id,keyword,provider,observed_on\np:early,k1,s,2024-01-01\np:early,k1,s,2024-02-01",
}


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("study"), {"s.toml": STUDY})
    write(folder / "raw", RAW)
    return Sample(load_study(folder / "s.toml"))


@pytest.fixture(scope="module")
def bundled():
    return Sample(load_study())


def values(sample, column):
    return [None if pd.isna(value) else value for value in sample.papers[column]]


def test_each_candidate_gets_the_first_decision_that_fits(sample):
    assert sample.candidates.set_index("paper_id").decision.to_dict() == {
        "p:early": "benchmark",
        "p:late": "control",
        "p:after": "outside the window",
        "p:year": "undated",
        "p:other": "other topic",
        "p:off": "off topic",
        "p:split": "disputed",
        "p:survey": "survey",
        "p:new": "survey",
    }


def test_only_an_unlabelled_paper_in_the_window_is_provisional(sample):
    assert list(sample.candidates.paper_id[sample.candidates.provisional]) == ["p:new"]


def test_the_flow_counts_each_source_of_a_paper_once(sample):
    assert screening.flow(sample.candidates).to_numpy().tolist() == [
        ["same paper in another source", "Records in the sources", 2, 9],
        ["other topic", "Candidate papers", 1, 8],
        ["undated", "Candidate papers", 1, 7],
        ["outside the window", "Candidate papers", 1, 6],
        ["id conflict", "Papers screened", 0, 6],
        ["off topic", "Papers screened", 1, 5],
        ["disputed", "Papers screened", 1, 4],
        ["survey", "Papers screened", 2, 2],
    ]


def test_agreement_is_over_the_papers_that_both_coders_labelled(sample):
    same_label = screening.agreement(sample.labels).set_index("measure").loc["a and b, same label"]
    assert same_label.n == 3
    assert same_label.estimate == pytest.approx(1 / 3)


@pytest.mark.parametrize(
    ("title", "abstract", "suggested"),
    [
        ("HarmBench", None, "benchmark"),
        ("A survey of benchmarks", None, "survey"),
        ("A defence", "It uses K1.", "control"),
        ("A benchmark", "On cows.", "off topic"),
    ],
)
def test_the_rule_suggests_a_label(sample, title, abstract, suggested):
    papers = pd.DataFrame({"title": [title], "abstract": [abstract]}, dtype="str")
    study = replace(sample.study, topics={"topic": sample.study.topics["t"]})
    assert list(screening.suggest(papers, study)) == [suggested]


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("citations", [30, None]),
        ("citations_per_day", [3, None]),
        ("has_code", [True, True]),
        ("has_listed_code", [False, True]),
        ("owns_repository", [True, False]),
        ("pylint_score", [4, None]),
        ("stars_per_day", [5, None]),
        ("days_since_last_commit", [30, None]),
        ("reply_hours", [10, None]),
        ("ethics_note", [False, None]),
        ("licence", [None, None]),
        ("top_h_index", [30, None]),
        ("region_count", [2, None]),
        ("region", ["several countries", None]),
        ("industry", [True, None]),
        ("best_arwu_rank", [125.5, None]),
        ("list_count", [2, 0]),
        ("search_count", [1, 0]),
        ("published", [None, None]),
    ],
)
def test_each_variable(sample, column, expected):
    assert values(sample, column) == expected


@pytest.mark.parametrize(
    ("covered", "chosen"),
    [({"a": 19, "b": 20}, "a"), ({"a": 18, "b": 19}, "b"), ({"a": 5, "b": 3}, "a"), ({"a": 0, "b": 0}, None)],
)
def test_the_first_provider_with_95_percent_else_the_widest(covered, chosen):
    rows = [(paper, "citations", 1.0, name, 0) for name, count in covered.items() for paper in range(count)]
    observed = pd.DataFrame(rows, columns=["paper_id", "metric", "value", "provider", "observed_on"])
    assert influence.choose_provider(pd.Series(range(20)), observed, ("a", "b")).name == chosen


@pytest.mark.parametrize(
    ("links", "chosen"),
    [
        ([("a", "person", False), ("b", "abstract", True)], ["a"]),
        ([("a", "reading_list", True), ("b", "abstract", None)], ["a"]),
        ([("a", "abstract", False), ("b", "reading_list", None)], ["a"]),
        ([("a", "reading_list", None), ("b", "reading_list", None)], ["b"]),
        ([("a", "reading_list", True), ("A", "hugging_face", False)], []),
    ],
    ids=["a person's", "confirmed", "the abstract's", "the later", "refuted by a later check"],
)
def test_which_link_is_chosen(links, chosen):
    code_links = pd.DataFrame(links, columns=["repo_url", "found_by", "confirmed"]).astype({"confirmed": "boolean"})
    assert list(code.chosen_links(code_links.assign(paper_id="p:1")).repo_url) == chosen


def test_the_bundled_sample_is_the_one_that_its_compilers_counted(bundled):
    counts = bundled.candidates.decision.value_counts().to_dict()
    assert counts.items() >= {"benchmark": 153, "control": 691}.items()
    assert "disputed" not in counts
    by_titles = bundled.by_titles.candidates.decision.value_counts().to_dict()
    assert by_titles.items() >= {"benchmark": 121, "control": 634, "disputed": 53}.items()


def test_the_bundled_citations_are_panel_counts_and_have_no_rate(bundled):
    assert bundled.provider.name == "panel"
    assert bundled.provider.lacks == 5
    assert bundled.papers.citations_per_day.isna().all()


def test_every_repository_of_the_window_and_every_later_benchmarks_was_looked_for(bundled):
    later = Sample(load_study(start="2024-11-02", end="2026-12-31")).repositories.query("is_benchmark")
    assert bundled.repositories.status.notna().all()
    assert len(later) > 50 and later.status.notna().all()


def test_panel_counts_are_the_sums_of_their_links(bundled):
    counts = influence.counts(bundled.raw("influence"), "citations", "panel").value
    link_counts = bundled.raw("panel_links").paper_id.value_counts().reindex(counts.index, fill_value=0)
    assert link_counts.to_dict() == counts.to_dict()
