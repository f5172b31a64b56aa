"""From the links that sources offer to each paper's repository, on the fake services."""

import gzip
import json

import pytest

from benchlens.collect import repositories
from benchlens.collect.papers import collect_papers
from benchlens.collect.services import hugging_face
from benchlens.collect.services.replies import Reply
from benchlens.corpus.sample import Sample
from benchlens.study import load_study
from fake_services import AGAINST_POLICY, STUDY, Answer, arxiv, repository, title
from helpers import rows_of, write

OWN = repository(3)  # its README cites paper 3, which no source but the archive links
TOOLKIT = repository(30)


@pytest.fixture
def collect(services, tmp_path, monkeypatch):
    """The repositories that a collection of papers 0 to 3 goes on to measure."""
    services.semantic_scholar.papers = range(4)
    study = load_study(write(tmp_path, {"study.toml": STUDY, "raw/.keep": ""}) / "study.toml")
    collect_papers(Sample(study))

    def measured():
        urls = []
        monkeypatch.setattr(repositories, "_measure", lambda due, sample: urls.extend(due))
        repositories.collect_repositories(Sample(study))
        return urls

    return measured


def archive(*rows):
    return Answer(gzip.compress(json.dumps(rows).encode()))


def official(n, url, **more):
    return {"paper_arxiv_id": arxiv(n), "repo_url": url, "is_official": True} | more


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize("toolkit_cites_the_paper", [False, True])
def test_each_official_repository_is_offered_and_the_papers_own_is_chosen(
    services, collect, tmp_path, monkeypatch, order, toolkit_cites_the_paper
):
    rows = [official(3, OWN), official(3, TOOLKIT), official(99, TOOLKIT), official(3, "https://example.invalid/code")]
    services.script["hugging_face"] = [archive(*order(rows))]
    if toolkit_cites_the_paper:
        monkeypatch.setattr(repositories.github, "readme", lambda url: title(3))
    assert collect() == [repository(0), OWN]
    links = rows_of(tmp_path / "raw/code_links.csv")
    assert {link["repo_url"] for link in links if link["found_by"] == "papers_with_code"} == {OWN, TOOLKIT}


def test_of_two_repositories_the_one_that_the_paper_names_is_the_likelier(services):
    services.script["hugging_face"] = [archive(official(3, TOOLKIT), official(3, OWN, mentioned_in_paper=True))]
    assert hugging_face.official_links().repo_urls == {arxiv(3): [OWN, TOOLKIT]}
    assert hugging_face.archived_links().repo_urls == {arxiv(3): OWN}


def test_an_archive_that_was_kept_with_one_link_a_paper_is_fetched_again(services):
    hugging_face.SERVICE.call([hugging_face.ARCHIVE], lambda: Reply(200, {}, {arxiv(2): TOOLKIT}))
    assert hugging_face.official_links().repo_urls == {arxiv(2): [repository(2)]}


def test_hugging_faces_window_is_waited_out(services, waits):
    services.script["hugging_face"] = [Answer(b"<html>Slow down</html>", 429, {"RateLimit": '"api";r=0;t=289'})]
    assert hugging_face.paper_link(arxiv(4)).repo_url == repository(4)
    assert waits == [290]


def test_a_policy_on_tokens_costs_a_collection_no_row(services, collect, tmp_path):
    services.github.refusing_tokens = {0}
    assert collect() == [repository(0), repository(2)]
    assert [row["status"] for row in rows_of(tmp_path / "raw/repositories.csv")] == ["ok", "ok"]


def test_a_repository_that_github_withholds_is_still_measured_and_a_resume_fills_it_in(services, collect, tmp_path):
    services.by_name["github"] = lambda request: AGAINST_POLICY if "/r0" in request.path else services.github(request)
    assert collect() == [repository(0), repository(2)]
    assert [row["repository"] for row in rows_of(tmp_path / "raw/repositories.csv")] == [repository(2)]
    services.by_name["github"] = services.github
    collect()
    assert [row["stars"] for row in rows_of(tmp_path / "raw/repositories.csv")] == ["20", "0"]
