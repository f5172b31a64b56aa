"""The main job, end to end."""

import json
import re
import subprocess
import sys

import nbformat
import pandas as pd
import pytest

from helpers import PROJECT, invoke, one_worker, shown, tables

NOTEBOOKS = sorted((PROJECT / "notebooks").glob("[0-9]*.ipynb"))
MEND = "stale: run `benchlens run --save-notebooks` and commit the result"


@one_worker
def test_it_shows_progress_findings_and_the_report(bundled):
    _, printed = bundled
    assert f"[{len(NOTEBOOKS)}/{len(NOTEBOOKS)}]" in printed
    assert "153 benchmarks and 691 controls" in printed
    assert printed.strip().endswith("index.html")


@one_worker
def test_committed_tables_are_fresh(bundled):
    out, _ = bundled
    assert tables(out) == tables(PROJECT), MEND
    for name in tables(out):
        pd.testing.assert_frame_equal(
            pd.read_csv(out / name), pd.read_csv(PROJECT / name), rtol=1e-5, obj=f"{name}, {MEND}"
        )
    for stamp in (out / "data/processed/results").glob("*.fingerprint"):
        assert stamp.read_text() == (PROJECT / stamp.relative_to(out)).read_text(), MEND


@one_worker
@pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)
def test_committed_notebook_outputs_are_fresh_and_clean(bundled, notebook):
    out, _ = bundled
    assert shown(out / "report" / notebook.name) == shown(notebook), MEND
    text = (out / "report" / notebook.name).read_text(encoding="utf-8")
    assert not any(unwanted in text for unwanted in (str(out), f"{PROJECT}/", '"stderr"', "model_id"))


@one_worker
def test_the_main_estimate_can_be_recounted_from_papers_csv(bundled):
    out, _ = bundled
    papers = pd.read_csv(out / "data/processed/papers.csv").dropna(subset="citations")
    first, second = (list(papers.citations[papers.kind == kind]) for kind in ("benchmark", "control"))
    delta = sum((a > b) - (a < b) for a in first for b in second) / len(first) / len(second)
    results = pd.read_csv(out / "data/processed/results.csv", index_col="result_id")
    assert results.estimate["rq1.citations.benchmark_vs_control"] == pytest.approx(delta)
    assert results.verdict["rq1.stars.benchmark_vs_control"] == "not observed"
    assert results.reason[results.estimate.isna()].notna().all()
    assert results[["n", "ci_low", "ci_high"]][results.estimate.notna()].notna().all(axis=None)


@one_worker
def test_the_shuffled_null_has_the_spread_that_theory_gives(bundled):
    out, _ = bundled
    shuffled = pd.read_csv(out / "figures/06_shuffled.csv").delta
    cited = pd.read_csv(out / "data/processed/papers.csv").dropna(subset="citations")
    m, n = cited.kind.value_counts()
    assert shuffled.mean() == pytest.approx(0, abs=0.005)
    assert shuffled.std() == pytest.approx(((m + n + 1) / (3 * m * n)) ** 0.5, rel=0.06)


@one_worker
def test_the_manifest_names_inputs_outputs_and_code(bundled):
    out, _ = bundled
    manifest = json.loads((out / "manifest.json").read_text())
    assert {"papers.csv"} <= manifest["inputs"].keys() and {"data/processed/results.csv"} <= manifest["outputs"].keys()
    assert manifest["code"] in (out / "report/index.html").read_text(encoding="utf-8")


def test_another_window_picks_its_provider_and_touches_nothing_else(compendium, warm_kernels):
    before = set(compendium.rglob("*"))
    done = invoke("run", "--start", "2025-01-01", "--end", "2025-12-31", "--only", "03")
    assert re.search(r"from\s+panel_2026.*lacks\s+0\s+of", done.stdout, re.DOTALL), done.stderr
    assert {path.relative_to(compendium).parts[0] for path in set(compendium.rglob("*")) - before} == {"runs"}
    papers = pd.read_csv(compendium / "runs/2025-01-01_2025-12-31/data/processed/papers.csv")
    assert set(papers.first_public.str[:4]) == {"2025"}


def papermill(notebook, *parameters):
    command = [sys.executable, "-m", "papermill", f"notebooks/{notebook}.ipynb", "out.ipynb", *parameters]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_plain_papermill_runs_a_late_notebook_alone(compendium):
    done = papermill("00_overview", "-p", "start", "20260501", "-p", "end", "2026-05-02")
    assert done.returncode == 0, done.stderr
    assert "The window 2026-05-01 to 2026-05-02 holds" in (compendium / "out.ipynb").read_text(encoding="utf-8")
    assert not (compendium / "data/processed").exists()


def test_plain_papermill_refuses_a_misspelt_parameter(compendium):
    done = papermill("01_collect_papers", "-p", "strat", "2025-01-01")
    assert done.returncode
    assert "Did you mean `start`" in done.stderr


def test_plain_papermill_stops_at_a_bad_date_with_one_line(compendium):
    done = papermill("01_collect_papers", "-p", "end", "2025-02-30")
    assert done.returncode == 1
    cells = nbformat.read(compendium / "out.ipynb", 4).cells
    (error,) = [output for cell in cells for output in cell.get("outputs", [])]
    (line,) = error.traceback
    assert line.startswith("InputError: The parameter end is '2025-02-30'")
    assert error.ename == "InputError"  # by which `benchlens run` exits 2
    assert done.stderr.strip().splitlines()[-1] == line
