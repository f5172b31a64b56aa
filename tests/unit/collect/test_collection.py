"""From the sources to rows of the raw tables."""

import pytest

from benchlens.collect.influence import collect_influence
from benchlens.collect.papers import collect_papers
from benchlens.collect.repositories import cites
from benchlens.collect.services import hugging_face
from benchlens.corpus.sample import Sample
from benchlens.study import load_study
from benchlens_tools.support.errors import InputError
from fake_services import DOWN, LIMITED, ONLY_IN_ARCHIVE, STUDY, Answer, arxiv, paper, repository, s2_id, title
from helpers import commit, rows_of, write

NO_SEARCH = STUDY.replace('"agent safety", "nothing & nobody"', '"nothing"')


def study_in(folder, text, files):
    write(folder, {"study.toml": text, "raw/.keep": ""} | files)
    return load_study(folder / "study.toml")


def listed(n):
    return f"- [{title(n)}](https://arxiv.org/abs/{arxiv(n)})\n"


def test_collecting_again_adds_no_row_and_makes_no_request(services, tmp_path):
    study = study_in(tmp_path, STUDY, {})
    assert list(collect_papers(Sample(study)).records) == [24, 0]
    services.requests.clear()
    collect_papers(Sample(study))
    assert services.requests == []
    assert len(rows_of(tmp_path / "raw/papers.csv")) == 24
    assert len(rows_of(tmp_path / "raw/searches.csv")) == 24


def test_a_bad_file_costs_no_request(services, tmp_path):
    study = study_in(tmp_path, STUDY + 'imports = ["mine.csv"]', {"mine.csv": "title,arxiv_id\nGuards,soon\n"})
    with pytest.raises(InputError, match="'soon' is no arXiv id"):
        collect_papers(Sample(study))
    assert services.requests == []


def test_an_import_keeps_what_only_it_knows_and_its_counts_provider(services, tmp_path):
    table = (
        "title,arxiv_id,repo_url,Cited by,Source,counted_on\n"
        f"{title(1)},{arxiv(1)},github.com/lab/guards,7,Scopus,2026-01-02\n"
    )
    study = study_in(tmp_path, NO_SEARCH + 'imports = ["mine.csv"]', {"mine.csv": table})
    collect_papers(Sample(study))
    (count,) = rows_of(tmp_path / "raw/influence.csv")
    assert (count["value"], count["provider"], count["observed_on"]) == ("7", "scopus", "2026-01-02")
    assert [row["repo_url"] for row in rows_of(tmp_path / "raw/code_links.csv")] == ["https://github.com/lab/guards"]


def test_a_list_with_a_heading_for_the_topic_gives_only_what_is_on_it(services, tmp_path):
    entries = f"## Agent safety\n{listed(1)}## Birds\n- [How owls hunt](https://arxiv.org/abs/2603.09999)\n"
    study = study_in(tmp_path, NO_SEARCH + 'reading_lists = ["list.md"]', {"list.md": entries})
    collect_papers(Sample(study))
    (row,) = rows_of(tmp_path / "raw/papers.csv")
    assert row["paper_id"] == f"arxiv:{arxiv(1)}"
    assert row["listed_in"] == "list.md"
    assert row["venue"] == "Some Conference"  # from Semantic Scholar


def test_influence_is_counted_for_the_papers_that_each_service_knows(services, tmp_path):
    entries = listed(1) + listed(3) + "- [Agent safety that no index knows](https://arxiv.org/abs/2603.09999)\n"
    study = study_in(tmp_path, STUDY + 'reading_lists = ["list.md"]', {"list.md": entries})
    services.semantic_scholar.papers = range(0)  # the search finds nothing
    collect_papers(Sample(study))
    summary = collect_influence(Sample(study))
    assert summary.to_numpy().tolist() == [
        ["influence.csv", 2, 3],
        ["authorship.csv", 2, 3],
        ["publication.csv", 2, 3],
        ["affiliations.csv", 1, 3],
    ]
    assert [row["published"] for row in rows_of(tmp_path / "raw/publication.csv")] == ["yes", "no"]
    assert [row["top_h_index"] for row in rows_of(tmp_path / "raw/authorship.csv")] == ["", "3"]
    assert [row["country"] for row in rows_of(tmp_path / "raw/affiliations.csv")] == ["NA", "United States"]


def test_the_archive_gives_only_official_links_even_after_a_garbled_download(services, waits):
    services.script["hugging_face"] = [Answer(b"half a file")]
    assert hugging_face.archived_links().repo_urls == {arxiv(ONLY_IN_ARCHIVE): repository(ONLY_IN_ARCHIVE)}


def test_collection_goes_on_without_the_archive(services, capsys):
    services.script["hugging_face"] = [Answer({}, 401)]
    assert hugging_face.archived_links().repo_urls == {}
    assert "going on without its links" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("readme", "expected"),
    [
        ("See arxiv.org/abs/2403.01230v2", True),
        ("# *Testing guards\nat scale*", True),
        ("GuardBench is a toolkit", False),
        ("Version 10.1/x", False),
    ],
)
def test_a_readme_cites_by_id_or_by_title_but_not_by_a_short_name(readme, expected):
    assert cites(readme, "GuardBench: Testing Guards at Scale", ["arxiv:2403.01230", "doi:10.1/x"]) is expected


def test_the_time_is_given_for_the_papers_that_were_found(services, tmp_path, capsys):
    collect_papers(Sample(study_in(tmp_path, STUDY, {})))
    assert "to observe 24 paper(s)" in capsys.readouterr().out


def test_a_list_that_gives_no_paper_is_named(services, tmp_path, capsys):
    commit(tmp_path / "hosted/lab/tables", {"README.md": "See the table.", "papers.csv": f"title\n{title(1)}\n"})
    collect_papers(Sample(study_in(tmp_path, NO_SEARCH + 'reading_lists = ["lab/tables"]', {})))
    assert "The reading list lab/tables gives no paper" in capsys.readouterr().out


@pytest.mark.parametrize(
    "link",
    [
        "https://link.springer.com/content/pdf/10.9999/v1.pdf",
        "https://www.frontiersin.org/articles/10.9999/v1/full",
        "https://aclanthology.org/2026.acl-long.1/",  # which the service lacks
        "https://doi.org/10.9999/unknown",
    ],
)
def test_a_listed_paper_is_dated_whatever_its_link(services, tmp_path, link):
    study = study_in(tmp_path, NO_SEARCH + 'reading_lists = ["list.md"]', {"list.md": f"- [{title(1)}]({link})"})
    collect_papers(Sample(study))
    (row,) = rows_of(tmp_path / "raw/papers.csv")
    assert (row["paper_id"], row["first_public"]) == (f"arxiv:{arxiv(1)}", "2026-03-02")


def test_a_short_title_is_not_tried_in_place_of_an_id(services, tmp_path):
    entry = "- [Agent safety](https://doi.org/10.9999/unknown)"
    collect_papers(Sample(study_in(tmp_path, NO_SEARCH + 'reading_lists = ["list.md"]', {"list.md": entry})))
    assert [request for request in services.requests if request.path.endswith("/match")] == []


def test_a_stored_paper_whose_id_is_unknown_is_observed_by_its_title(services, tmp_path):
    papers = f"paper_id,title,first_public,topic\nacl:2026.acl-long.1,{title(3)},2026-03,agent_safety\n"
    collect_influence(Sample(study_in(tmp_path, STUDY, {"raw/papers.csv": papers})))
    assert observed(tmp_path, "citations") == {"acl:2026.acl-long.1": "103"}
    assert [row["published"] for row in rows_of(tmp_path / "raw/publication.csv")] == ["yes"]  # by our id


@pytest.mark.parametrize(
    ("external_ids", "venue", "published"),
    [
        ({"DOI": "10.21203/rs.3.rs-123/v1"}, "", "no"),
        ({"DOI": "10.21203/rs.3.rs-123/v1"}, "Research Square", "no"),
        ({"DOI": "10.2139/ssrn.123"}, "Social Science Research Network", "no"),
        ({"DOI": "10.2139/ssrn.123"}, "Some Conference", "yes"),
        ({"DOI": "10.1145/123"}, "", "yes"),
    ],
)
def test_a_preprint_servers_doi_is_no_publication(services, tmp_path, external_ids, venue, published):
    found = paper(3) | {"externalIds": external_ids, "venue": venue}
    services.script["semantic_scholar"] = [Answer({"total": 1, "data": [found]}), Answer([found])]
    study = study_in(tmp_path, NO_SEARCH, {})
    collect_papers(Sample(study))
    write(study.raw, {"screening.csv": label_as_control(rows_of(study.raw / "papers.csv")[0]["paper_id"])})
    collect_influence(Sample(study))
    assert [row["published"] for row in rows_of(tmp_path / "raw/publication.csv")] == [published]


def label_as_control(paper_id):
    return f"paper_id,coder,coder_type,on_topic,kind\n{paper_id},a,person,yes,control\n"


def observed(folder, metric):
    return {row["paper_id"]: row["value"] for row in rows_of(folder / "raw/influence.csv") if row["metric"] == metric}


def fail_for_good(services, part_of_path, answer=LIMITED):
    usual = services.semantic_scholar
    services.by_name["semantic_scholar"] = lambda request: answer if part_of_path in request.path else usual(request)


@pytest.fixture
def collected(services, tmp_path, waits):
    """A study whose 24 papers are stored, and not yet observed."""
    study = study_in(tmp_path, STUDY, {})
    collect_papers(Sample(study))
    return study


@pytest.mark.parametrize("answer", [LIMITED, DOWN, Answer({"error": "Too large"}, 400)])
def test_a_paper_that_fails_is_named_and_unknown_and_the_rest_are_stored(services, collected, tmp_path, capsys, answer):
    fail_for_good(services, f"{s2_id(3)}/citations", answer)
    collect_influence(Sample(collected))
    assert f"arxiv:{arxiv(3)} goes without its field count" in capsys.readouterr().out
    assert observed(tmp_path, "citations").keys() - observed(tmp_path, "field_count").keys() == {f"arxiv:{arxiv(3)}"}
    assert len(observed(tmp_path, "citations")) == len(rows_of(tmp_path / "raw/authorship.csv")) == 24


def test_a_second_run_asks_only_for_the_paper_that_failed(services, collected, tmp_path):
    fail_for_good(services, f"{s2_id(3)}/citations")
    collect_influence(Sample(collected))
    services.by_name["semantic_scholar"] = services.semantic_scholar
    services.requests.clear()
    collect_influence(Sample(collected))
    assert len(services.requests) == 1
    assert observed(tmp_path, "field_count")[f"arxiv:{arxiv(3)}"] == "4"


def test_a_service_that_fails_for_every_paper_is_not_asked_about_them_all(services, collected, tmp_path, capsys):
    fail_for_good(services, "/citations")
    collect_influence(Sample(collected))
    assert len({request.path for request in services.requests if "/citations" in request.path}) == 5
    assert "The field count of 24 paper(s) is unknown" in capsys.readouterr().out
    assert len(observed(tmp_path, "citations")) == 24


def test_citations_are_stored_though_the_authors_fail(services, collected, tmp_path, capsys):
    fail_for_good(services, "/author/batch")
    summary = collect_influence(Sample(collected)).set_index("table")["papers observed"]
    assert (summary["influence.csv"], summary["authorship.csv"]) == (24, 0)
    assert "without the authors" in capsys.readouterr().out


def test_a_title_that_fails_is_named_and_its_paper_is_kept(services, tmp_path, waits, capsys):
    fail_for_good(services, "/match")
    entries = f"- [{title(1)}](https://example.org/papers/a.pdf)\n{listed(2)}"
    collect_papers(Sample(study_in(tmp_path, NO_SEARCH + 'reading_lists = ["list.md"]', {"list.md": entries})))
    assert f"'{title(1)}' goes without its match by title" in capsys.readouterr().out
    assert [row["first_public"] for row in rows_of(tmp_path / "raw/papers.csv")] == ["", "2026-03-03"]
