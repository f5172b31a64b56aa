"""Labels from abstracts, ways of looking for code, and general repositories, on a study of two papers."""

import pandas as pd
import pytest

from benchlens.corpus.sample import Sample
from benchlens.study import load_study
from helpers import write

STUDY = 'start = 2024-01-01\nend = 2024-12-31\ncitation_providers = ["totals"]\nseed = 1\nraw_data = "raw"\n'
PAPERS = "paper_id,title,first_public,topic\np:1,A,2024-03,jailbreak\np:2,B,2024-09,hallucination\n"
TITLES = "paper_id,coder,coder_type,on_topic,kind,adjudicates,basis\np:1,a,model,yes,control,,title\n"
ABSTRACTS = "paper_id,coder,coder_type,adjudicates,on_topic,kind,topics_found,multimodal\n"
OF_THE_OTHER_PAPER = "p:2,c,model,no,yes,control,hallucination;jailbreak,no\n"
A_BENCHMARK = "p:1,c,model,no,yes,benchmark,hallucination,yes\n"


@pytest.fixture
def sample(tmp_path):
    def with_tables(abstracts="", titles="", topics=("jailbreak", "hallucination"), **tables):
        study = STUDY + "".join(f'[topics.{topic}]\nkeywords = ["{topic}"]\n' for topic in topics)
        raw = {"papers": PAPERS, "screening": TITLES + titles} | tables
        if abstracts:
            raw["abstract_labels"] = ABSTRACTS + OF_THE_OTHER_PAPER + abstracts
        searches = raw.pop("code_link_searches", None)
        write(tmp_path, {"s.toml": study} | {f"raw/{name}.csv": text for name, text in raw.items()})
        if searches is not None:
            searches.to_csv(tmp_path / "raw/code_link_searches.csv.gz", index=False)
        return Sample(load_study(tmp_path / "s.toml"))

    return with_tables


def first(sample):
    return sample.candidates.set_index("paper_id").loc["p:1"]


@pytest.mark.parametrize(
    ("abstracts", "titles", "expected"),
    [
        ("", "", "control"),
        (A_BENCHMARK, "", "benchmark"),
        (A_BENCHMARK, "p:1,b,model,no,,,title\n", "benchmark"),
        (A_BENCHMARK + "p:1,d,model,no,yes,control,hallucination,yes\n", "", "disputed"),
        (A_BENCHMARK + "p:1,d,model,no,no,,,no\n", "", "off topic"),
        (A_BENCHMARK + "p:1,d,model,no,no,,,no\np:1,e,model,yes,yes,survey,jailbreak,no\n", "", "survey"),
        ("p:1,e,model,yes,yes,benchmark,jailbreak,no\n", "p:1,ann,person,yes,survey,,sheet\n", "survey"),
        ("p:1,e,model,yes,yes,benchmark,jailbreak,no\n", "p:1,judge,model,yes,survey,yes,sheet\n", "survey"),
        # What a user's own table says of its basis never gave a label more weight.
        ("", "p:1,b,model,yes,benchmark,,abstract read\n", "disputed"),
    ],
)
def test_whose_label_decides(sample, abstracts, titles, expected):
    assert first(sample(abstracts, titles)).decision == expected


def test_the_abstract_gives_the_topics_and_the_modality(sample):
    read = sample(A_BENCHMARK)
    assert (first(read).topic, first(read).multimodal) == ("hallucination", True)
    assert (first(read.by_titles).topic, first(read.by_titles).decision) == ("jailbreak", "control")
    assert list(read.papers.half_year) == ["2024 H1", "2024 H2"]


def test_coders_who_differ_give_all_their_topics_and_no_modality(sample):
    paper = first(sample(A_BENCHMARK + "p:1,d,model,no,yes,benchmark,jailbreak,no\n"))
    assert paper.topic == "hallucination;jailbreak"
    assert pd.isna(paper.multimodal)


def test_a_study_of_one_topic_takes_the_papers_whose_abstracts_have_it(sample):
    decisions = sample(A_BENCHMARK, topics=["jailbreak"]).candidates.decision
    assert list(decisions) == ["other topic", "control"]


def test_off_topic_says_nothing_of_a_topic_that_nobody_looked_for(sample):
    papers = PAPERS.replace("2024-03,jailbreak", "2024-03,bias")
    paper = first(sample("p:1,c,model,no,no,,,no\n", topics=["bias", "jailbreak"], papers=papers))
    assert (paper.topic, paper.decision) == ("bias", "control")


LINKS = "paper_id,repo_url,found_by\np:1,https://github.com/o/kit,reading_list\np:2,https://github.com/o/kit,abstract\n"


def test_a_general_repository_is_not_credited_and_passes_to_the_paper_that_made_it(sample):
    general = "paper_id,repository,kind,judged_by\np:1,https://github.com/O/Kit,toolkit,model\n"
    assert list(sample(code_links=LINKS).papers.owns_repository) == [True, False]
    papers = sample(code_links=LINKS, general_repositories=general).papers
    assert list(papers.owns_repository) == [False, True]
    assert list(papers.has_code) == [True, True]


def looks(*rows):
    return pd.DataFrame(rows, columns=["paper_id", "method", "repo_url"])


def test_the_share_with_code_comes_from_one_search_that_looked_at_most_papers(sample):
    url = "https://github.com/o/kit"
    searches = looks(
        ("p:1", "narrow", url),
        ("p:1", "blind", None),
        ("p:2", "blind", None),
        ("p:1", "wide", None),
        ("p:2", "wide", None),
        ("p:2", "wide", url),
    )
    searched = sample(code_links=LINKS, code_link_searches=searches)
    assert searched.code_search == "wide"
    assert list(searched.papers.code_found) == [False, True]


def test_with_no_such_search_the_listed_links_serve(sample):
    searched = sample(code_links=LINKS, code_link_searches=looks(("p:1", "narrow", None)))
    assert searched.code_search is None
    assert list(searched.papers.code_found) == [True, True]


def test_a_late_mend_does_not_lower_the_rate_of_commits(sample):
    links = "paper_id,repo_url\np:1,https://github.com/o/left\np:2,https://github.com/o/kept\n"
    measurements = """repository,commit,status,commits,first_commit,last_commit,measured_on
        https://github.com/o/left,a,ok,48,2020-01-01,2020-02-01,2024-01-01
        https://github.com/o/kept,b,ok,49,2020-01-01,2023-12-01,2024-01-01"""
    papers = sample(code_links=links, measurements=measurements).papers
    assert list(papers.commits_per_month_of_age) == pytest.approx([48 / 48, 49 / 48])
