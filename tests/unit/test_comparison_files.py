"""What `benchlens compare --side-by-side --out` writes, and what it will not write over."""

import re
import shutil

import pandas as pd
import pytest

from helpers import invoke, rows_of, write
from small_runs import IDS, between, papers_of, result, store_run


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    differing = [result("tidiness", **between(-0.7, -1, -0.3))]
    return store_run(folder / "a", 2023), store_run(folder / "b", 2024, differing, citation_provider="my_index & co")


@pytest.fixture(scope="module")
def written(runs, tmp_path_factory):
    out = tmp_path_factory.mktemp("written") / "new" / "folder"
    assert invoke("compare", *runs, "--side-by-side", "--out", out).returncode == 0
    return out


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_the_warnings_go_with_the_table_the_figure_and_the_latex(written):
    assert "different providers, panel and my_index & co." in rows_of(written / "comparison.csv")[0]["warnings"]
    assert "Warnings: Citations come from different providers" in (written / "comparison.svg").read_text("utf-8")
    assert "Citations come from different" in (written / "comparison.tex").read_text("utf-8")
    assert (written / "comparison.png").read_bytes().startswith(b"\x89PNG")
    assert (written / "comparison.pdf").read_bytes().startswith(b"%PDF")


def test_each_known_number_is_a_macro_and_an_unknown_one_is_none(written):
    macros = dict(re.findall(r"\\newcommand\{\\(\w+)\}\{(.*)\}", (written / "numbers.tex").read_text("utf-8")))
    assert all(name.startswith("Comparison") for name in macros)
    assert macros["ComparisonTidinessDifference"] == "$-$0.80"
    assert macros["ComparisonTidinessSecondN"] == "100"
    assert macros["ComparisonCitationsByRankConclusion"] == "unknown"
    assert "ComparisonCitationsByRankDifference" not in macros
    assert r"my\_index \& co" in macros["ComparisonWarnings"]


def test_a_second_comparison_replaces_the_first_and_leaves_other_files(runs, written, tmp_path):
    out = write(shutil.copytree(written, tmp_path / "out"), {"notes.txt": "mine"})
    assert invoke("compare", *reversed(runs), "--side-by-side", "--out", out).returncode == 0
    assert rows_of(out / "comparison.csv")[3]["difference"] == "0.8"
    assert contents(out).keys() == {*contents(written), "notes.txt"}


@pytest.mark.parametrize("name", ["comparison.csv", "comparison.tex", "comparison.json"])
def test_an_edited_file_stops_it_before_any_is_replaced(runs, written, tmp_path, name):
    out = write(shutil.copytree(written, tmp_path / "out"), {name: "mine\n"})
    before = contents(out)
    done = invoke("compare", *reversed(runs), "--side-by-side", "--out", out)
    assert (done.returncode, done.stdout, contents(out)) == (2, "", before)
    assert str(out) in done.stderr


def test_a_runs_own_macros_are_not_written_over(runs, tmp_path):
    write(tmp_path, {"numbers.tex": r"\newcommand{\RqOneN}{3}"})
    done = invoke("compare", *runs, "--side-by-side", "--out", tmp_path)
    assert done.returncode == 2 and "numbers.tex is in the way" in done.stderr
    assert list(contents(tmp_path)) == ["numbers.tex"]


def test_an_empty_run_gives_files_that_say_so(runs, tmp_path):
    nothing = [result(name, n=0, reason="nothing to observe", **between(None, None, None)) for name in IDS]
    empty = store_run(tmp_path / "empty", 2019, nothing)
    papers_of(2019).head(0).to_csv(empty / "data/processed/papers.csv", index=False)

    done = invoke("compare", empty, runs[0], "--side-by-side", "--out", tmp_path / "out")

    assert done.stdout.startswith("We cannot tell whether the runs differ")
    assert set(pd.read_csv(tmp_path / "out/comparison.csv").reason) == {
        "the first run has no estimate (nothing to observe)"
    }
    assert (tmp_path / "out/comparison.svg").read_text("utf-8").count("no estimate in the first run") == 6
