"""What `benchlens run --online` says first, and whose tables it adds to."""

import pytest

from benchlens.notebook_parameters import study_of
from benchlens.study import STAGING, load_study
from fake_services import STUDY, Answer, arxiv, title
from helpers import invoke, write

LIST = f"""
- [{title(1)}](https://arxiv.org/abs/{arxiv(1)})
- [Agent safety long before the window](https://arxiv.org/abs/2001.00001)
- [Agent safety with no id and no date](https://example.org/papers/a.pdf)
"""
OWN_STUDY = STUDY.replace('raw_data = "raw"\n', "")
MOVED = {"start": "2026-03-01", "end": "2026-03-31"}


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A compendium with no papers and blank notebooks, as the working directory."""
    notebooks = {f"notebooks/{name}.ipynb": "" for name in ("00_overview", "01_a", "03_b", "04_c", "06_d")}
    study = OWN_STUDY + 'reading_lists = ["list.md"]\n'
    files = {"study.toml": study, "list.md": LIST, "data/raw/papers.csv": "paper_id,title,topic\n"}
    folder = write(tmp_path / "project", notebooks | files)
    monkeypatch.chdir(folder)
    return folder


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def plan(*options):
    done = invoke("run", "--online", "--dry-run", *options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_dry_run_shows_the_counts_and_the_time_and_writes_nothing(services, project, monkeypatch):
    monkeypatch.delenv("GITHUB_TOKEN")
    before = contents(project)
    printed = plan("--start", "2026-02-01")
    assert "Search for 'agent safety': 24 paper(s)" in printed
    assert "Reading list list.md: 3 of 3 entries for agent_safety" in printed
    assert "26 candidate(s) are new" in printed
    # Without its key GitHub takes a minute for each of 48 requests, and the others take 39 seconds in all.
    assert "about 49 minute(s) of requests (1 minute(s) with every key) to observe 24 paper(s)" in printed
    assert "Up to 1 more" in printed
    assert contents(project) == before
    assert {request.path for request in services.requests} == {"/graph/v1/paper/search/bulk"}


def test_every_count_is_shown_before_a_large_search_is_refused(services, project):
    services.script["semantic_scholar"] = [Answer({"total": 9000, "token": "10", "data": []})]
    before = contents(project)
    done = invoke("run", "--online", "--out", "elsewhere")
    assert done.returncode == 2
    assert "'nothing & nobody': 0 paper(s)" in done.stdout
    assert "largest_search" in done.stderr
    assert contents(project) == before


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], "in data/raw. These are the project's own, so its results will change."),
        (["--out", "b"], "in b/data/raw_online, which starts as a copy of data/raw. The project's own stay"),
        (["--start", "2026-02-01"], "in runs/2026-02-01_2026-12-01/data/raw_online, which starts as a copy"),
        (["--study", "mine.toml"], "in mine/data/raw, which starts as a copy of data/raw."),
    ],
)
def test_the_plan_names_the_folder(services, project, options, expected):
    write(project, {"mine.toml": OWN_STUDY})
    assert expected in plan(*options).replace("\\", "/")


@pytest.mark.parametrize(
    ("number", "expected"), [("03", "to observe 0 paper(s)"), ("06", "Nothing is collected, since only")]
)
def test_the_plan_is_for_the_chosen_notebooks(services, project, number, expected):
    assert expected in plan("--only", number)
    assert services.requests == []


def test_a_dry_run_needs_online(project):
    done = invoke("run", "--dry-run")
    assert done.returncode == 2
    assert "Give both" in done.stderr


@pytest.mark.parametrize(
    ("first_line", "options", "expected"),
    [
        ("", {}, "data/raw"),
        ("", {"out": "."}, "data/raw"),
        ("", {"out": f"{STAGING}1"}, "data/raw"),
        ("", {"start": "2026-01-01"}, "data/raw"),  # the file's own
        ("", MOVED, "runs/2026-03-01_2026-03-31/data/raw_online"),
        ("", {"out": "b"}, "b/data/raw_online"),
        ("", {"out": f"b/{STAGING}1"}, "b/data/raw_online"),
        ('name = "mine"', {}, "data/raw"),
        ('name = "mine"', {"out": f"runs/mine/{STAGING}1"}, "data/raw"),
        ('name = "mine"', MOVED, "runs/mine_2026-03-01_2026-03-31/data/raw_online"),
        ('raw_data = "data/raw"', MOVED, "data/raw"),
    ],
)
def test_where_the_projects_own_study_collects(project, first_line, options, expected):
    write(project, {"study.toml": f"{first_line}\n{OWN_STUDY}"})
    assert load_study(**options).for_collecting().raw == project / expected


def test_a_notebook_with_another_window_collects_apart_too(project):
    study = study_of("", **MOVED, out="", online=True)
    assert study.raw == project / "runs/2026-03-01_2026-03-31/data/raw_online"


def test_a_side_run_reads_what_it_collected_and_no_other_run_does(project):
    assert load_study(**MOVED).with_own_data().raw == project / "data/raw"  # labels go there until it collects
    collected = load_study(**MOVED).for_collecting().raw
    assert (collected / "papers.csv").is_file()
    assert load_study(**MOVED).raw == load_study(**MOVED).with_own_data().raw == collected
    assert load_study().raw == load_study(start="2026-02-01").raw == project / "data/raw"


@pytest.mark.parametrize("options", [[], ["--run", "runs/2026-03-01_2026-03-31"]])
def test_a_side_runs_sheet_goes_back_to_its_tables(project, options):
    collected = load_study(**MOVED).for_collecting().raw
    write(collected, {"papers.csv": "paper_id,title,topic\narxiv:2603.00001,Agent safety,agent_safety\n"})
    write(project, {"sheet.csv": "paper_id,on_topic,kind,coder\narxiv:2603.00001,yes,control,ann\n"})

    done = invoke("sheets", "import", "sheet.csv", *options)

    assert done.returncode == 0, done.stderr
    assert [path.parent for path in project.rglob("screening.csv")] == [collected]
