"""`benchlens run --online`, against the fake services."""

import os
import socket
import subprocess
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import pandas as pd
import psutil
import pytest

import fake_services as fake
from benchlens.collect.services import github, hugging_face, openalex, semantic_scholar
from benchlens.corpus.sample import Sample
from benchlens.study import load_study
from fake_services import DOWN, LIMITED, STUDY, Answer, FakeServices, arxiv, title
from helpers import BENCHLENS, CLEAN, commit, invoke, rows_of, wait_until, write

pytestmark = pytest.mark.xdist_group("online")  # so that the new topic is collected once

NOTEBOOKS = ["--only", "01", "--only", "03", "--only", "04", "--only", "06"]  # those that collect, and one that tests
UNINDEXED = "2603.09999"
READING_LIST = f"""
- [{title(1)}](https://doi.org/10.9999/v1)
- [Wholly unrelated words entirely](https://arxiv.org/abs/{arxiv(2)})
- [Agent safety that no index knows](https://arxiv.org/abs/{UNINDEXED})
"""
OWN_PAPERS = f"Title;arXiv ID\n{title(9)};2603,001\n{title(11)};\n"


@dataclass
class ResumedRun:
    folder: Path
    requests: list
    printed_before_kill: str
    left_by_kill: list
    printed: str

    def processed(self, name, index):
        return pd.read_csv(self.folder / "out/data/processed" / name, index_col=index)


def is_within_a_list_of_issues(request):
    return request.path == "/repos/lab/r6/issues" and "after" in request.query


def kill_with_children(run):
    if run.poll() is None:
        for process in [run, *run.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def run_until_killed(command, environment, services):
    """What the command prints until it is killed, as it waits for the second page of one repository's issues."""
    is_waiting = threading.Event()
    was_killed = threading.Event()

    def hold_back(request):
        if is_within_a_list_of_issues(request):
            is_waiting.set()
            was_killed.wait()

    services.before_answering = hold_back
    with psutil.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as run:
        try:
            wait_until(lambda: is_waiting.is_set() or run.poll() is not None, seconds=600)
        finally:
            kill_with_children(run)
            was_killed.set()
        assert is_waiting.is_set(), "the run ended by itself"
        return run.stdout.read()


@pytest.fixture(scope="module")
def new_topic(tmp_path_factory):
    """A study of a new topic, collected from nothing through faults, a kill and a second run."""
    folder = tmp_path_factory.mktemp("online")
    study = STUDY + 'reading_lists = ["list.md"]\nimports = ["mine.csv"]\n'
    write(folder, {"agents.toml": study, "list.md": READING_LIST, "mine.csv": OWN_PAPERS, "raw/.keep": ""})
    commit(folder / "hosted/lab/r2", {"a.py": CLEAN})
    services = FakeServices()
    services.script["semantic_scholar"] = [LIMITED, DOWN]
    services.script["github"] = [Answer({"message": "secondary rate limit"}, 403, {"Retry-After": "0"}), DOWN]
    command = [*BENCHLENS, "run", "--online", "--study", folder / "agents.toml", "--out", folder / "out", *NOTEBOOKS]
    with services.running(clones=folder / "hosted") as settings:
        environment = os.environ | settings | {"BENCHLENS_CACHE": str(folder / "cache")}
        printed_before_kill = run_until_killed(command, environment, services)
        left_by_kill = [*folder.glob("out/report"), *folder.glob("out/data")]
        done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return ResumedRun(folder, services.requests, printed_before_kill, left_by_kill, done.stdout)


@pytest.fixture(scope="module")
def papers(new_topic):
    return new_topic.processed("papers.csv", "paper_id")


def test_the_estimate_and_the_waits_are_shown(new_topic):
    plan, _, _ = new_topic.printed_before_kill.partition("Running")
    assert "Expect about" in plan
    assert f"Rows will be added to the tables in {new_topic.folder / 'raw'}." in plan
    assert "limiting our requests; waiting 1 s" in new_topic.printed_before_kill


def test_a_killed_run_leaves_no_results(new_topic):
    assert new_topic.left_by_kill == []


def test_only_the_request_under_way_at_the_kill_is_repeated(new_topic):
    answered = [request for request in new_topic.requests if not request.was_scripted]
    (repeated,) = [request for place, request in enumerate(answered) if request in answered[:place]]
    assert is_within_a_list_of_issues(repeated)


def test_keys_are_sent_and_never_written(new_topic):
    keyless = [request.path for request in new_topic.requests if not request.key]
    assert keyless == [hugging_face.ARCHIVE]
    files = [path for path in new_topic.folder.rglob("*") if path.is_file()]
    assert [path for path in files if b"secret-" in path.read_bytes()] == []


def test_versions_merge_and_an_id_conflict_is_kept_out(new_topic, papers):
    assert len(papers) == 25
    assert (papers.kind == "benchmark").sum() == 8
    candidates = Sample(load_study(new_topic.folder / "agents.toml")).candidates
    assert list(candidates.title[candidates.decision == "id conflict"]) == ["Wholly unrelated words entirely"]


@pytest.mark.parametrize(
    ("n", "expected"),
    [
        (1, {"published": "yes", "list_count": 1, "industry": "yes", "region_count": 2}),
        (2, {"stars": 20, "reply_hours": 6, "pylint_score": 10}),
        (3, {"citations": 103, "field_count": 4, "top_h_index": 3}),
        (fake.RENAMED, {"stars": 40}),
        (fake.UNDATED, {"first_public": "2026-03"}),
    ],
)
def test_what_was_observed_reaches_the_table_of_papers(papers, n, expected):
    assert papers.loc[f"arxiv:{arxiv(n)}", list(expected)].to_dict() == expected


@pytest.mark.parametrize(
    ("arxiv_id", "column"),
    [
        (UNINDEXED, "citations"),
        (arxiv(fake.CITATIONS_WITHHELD), "field_count"),
        (arxiv(fake.DELETED), "stars"),
        (arxiv(1), "repository"),  # the archive's link is not official
        (arxiv(fake.SOMEBODY_ELSES), "repository"),
    ],
)
def test_what_was_not_observed_is_unknown(papers, arxiv_id, column):
    assert pd.isna(papers.loc[f"arxiv:{arxiv_id}", column])


def test_each_repository_has_its_status(new_topic):
    statuses = {row["repository"]: row["status"] for row in rows_of(new_topic.folder / "raw/repositories.csv")}
    expected = {2: "ok", fake.RENAMED: "renamed", fake.DELETED: "deleted", fake.BLOCKED: "blocked", fake.EMPTY: "empty"}
    assert {n: statuses[fake.repository(n)] for n in expected} == expected


def test_the_result_is_found_and_is_called_provisional_everywhere(new_topic):
    result = new_topic.processed("results.csv", "result_id").loc["rq1.citations.benchmark_vs_control"]
    assert result.estimate == 1
    assert result.verdict == "effect"
    assert result.provisional == "yes"
    assert "Provisional" in new_topic.printed
    pages = list((new_topic.folder / "out/report").glob("*.html"))
    assert pages
    assert [page.name for page in pages if "Provisional" not in page.read_text(encoding="utf-8")] == []


@pytest.fixture
def services(monkeypatch, tmp_path):
    with FakeServices().running(clones=tmp_path / "hosted") as environment:
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        yield


def test_the_projects_own_study_collects_into_its_own_tables(services, compendium, warm_kernels):
    table = compendium / "data/raw/papers.csv"
    before = len(rows_of(table))
    write(compendium, {"study.toml": STUDY.replace('raw_data = "raw"', "")})
    done = invoke("run", "--online", "--only", "01")
    assert done.returncode == 0, done.stderr
    assert len(rows_of(table)) == before + 24


def test_another_window_collects_beside_its_results_and_reads_that_offline(services, compendium, warm_kernels):
    write(compendium, {"study.toml": STUDY.replace('raw_data = "raw"', "")})
    before = load_study().input_hashes()
    window = ["--start", "2026-03-01", "--end", "2026-03-31"]
    online = invoke("run", "--online", "--only", "01", *window)
    assert online.returncode == 0, online.stderr
    assert load_study().input_hashes() == before

    offline = invoke("run", "--only", "02", *window)
    assert "collected tables of its own" in offline.stdout
    decisions = rows_of(compendium / "runs/2026-03-01_2026-03-31/data/processed/decisions.csv")
    assert f"arxiv:{arxiv(3)}" in {row["paper_id"] for row in decisions}


def test_with_no_network_it_says_so_and_changes_nothing(services, compendium, monkeypatch):
    before = set(compendium.rglob("*"))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))  # and does not listen
        monkeypatch.setenv("BENCHLENS_SEMANTIC_SCHOLAR_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        done = invoke("run", "--online", "--start", "2024-01-01")
    assert done.returncode == 1
    assert "No network" in done.stderr
    assert set(compendium.rglob("*")) == before


@pytest.mark.skipif(not os.environ.get("BENCHLENS_LIVE"), reason="calls the live services; set BENCHLENS_LIVE=1")
def test_live_services():
    (paper,) = semantic_scholar.papers(["ARXIV:2109.07958"]).values()
    assert "TruthfulQA" in paper["title"]
    assert semantic_scholar.citing_fields(paper).field_count > 1
    assert semantic_scholar.search("prompt injection", date(2023, 1, 1), date(2023, 6, 30)).records
    assert github.observe("https://github.com/microsoft/BIPIA").row["stars"] > 0
    assert list(openalex.affiliations({"paper": semantic_scholar.as_record(paper).ids}))
    assert hugging_face.archived_links().repo_urls["2109.07958"]
