"""After a change, a run of some notebooks leaves no old number in a page, a table or a macro."""

import shutil

import pytest

from helpers import edit_notebook, invoke, one_worker, rows_of, write

pytestmark = one_worker


@pytest.fixture
def finished(bundled, compendium, warm_kernels):
    """A compendium after a whole run."""
    shutil.copytree(bundled[0], compendium, dirs_exist_ok=True)
    return compendium


def figure_numbers(folder):
    return {path.name[:2] for path in (folder / "figures").iterdir()}


def test_an_edited_notebook_is_run_again_for_the_overview(finished):
    notebook = finished / "notebooks/06_rq1_influence.ipynb"
    edit_notebook(notebook, '"papers = sample.papers', '"papers = sample.papers = sample.papers.iloc[::2]')

    done = invoke("run", "--only", "00")

    assert "Running 2 notebooks" in done.stdout, done.stderr
    results = {row["result_id"]: row for row in rows_of(finished / "data/processed/results.csv")}
    assert int(results["rq1.citations.benchmark_vs_control"]["n"]) <= 422  # half of the 844
    assert "notebooks 09 were stale" in done.stdout
    assert list(finished.glob("report/manuscript/*.tex")) == list(finished.glob("*/09_*.html")) == []
    assert not (finished / "data/processed/replication.csv").exists()
    assert len(list(finished.glob("report/[0-9]*.html"))) == len(figure_numbers(finished)) == 13
    assert not (finished / "stale").exists()


@pytest.mark.parametrize("has_manifest", [True, False], ids=["after a run", "in a fresh clone"])
def test_after_new_data_only_what_was_run_again_is_left(finished, has_manifest):
    if not has_manifest:
        shutil.rmtree(finished / "report")
        (finished / "manifest.json").unlink()
    write(finished, {"data/raw/csrankings.csv": "institution,rank\nU,1\n", "figures/07_mine.png": "precious"})

    done = invoke("run", "--only", "01")

    assert done.returncode == 0, done.stderr
    assert [path.name for path in finished.glob("figures/*") if path.name[:2] != "01"] == ["07_mine.png"]
    assert list(finished.glob("data/processed/**/*.*")) == list(finished.glob("report/manuscript/[!0]*")) == []
    assert [path.stem for path in finished.glob("report/[0-9]*.html")] == ["01_collect_papers"]
    assert bool(list(finished.glob("stale/*/data/processed/results.csv"))) != has_manifest
