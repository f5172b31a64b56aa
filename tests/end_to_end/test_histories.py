"""`benchlens histories`, from git copies to the study's variables and `benchmarks.csv`."""

import json

import pandas as pd
import pytest

from benchlens.corpus.benchmarks import benchmark_table
from benchlens.corpus.sample import Sample
from benchlens.study import load_study
from helpers import commit, git, invoke, json_lines, questions, rows_of

ROWS = questions(40)
TABLES = ("histories", "data_changes", "data_copies", "failures")
GUIDE = "# Test\n\n## Installation\n\n```bash\npip install -r requirements.txt\n```\n"


@pytest.fixture
def copies(compendium, tmp_path_factory):
    """Made-up histories in the places of a benchmark of May 2023, and of a control of November 2023."""
    for name in TABLES:
        (compendium / f"data/raw/{name}.csv").unlink()
    folder = tmp_path_factory.mktemp("copies")
    benchmark, control = folder / "RUCAIBox/POPE", folder / "DAMO-NLP-SG/VCD"
    files = {"README.md": "# Test", "score.py": "print(1)\nprint(nowhere)\n", "data/test.jsonl": json_lines(ROWS[5:])}
    commit(benchmark, files, day="2023-05-10")
    commit(benchmark, {"data/test.jsonl": json_lines(ROWS[1:])}, day="2023-05-30")
    commit(
        benchmark, {"data/test.jsonl": json_lines(ROWS), "README.md": GUIDE, "requirements.txt": ""}, day="2023-09-01"
    )
    commit(control, {"README.md": "Code is coming."}, day="2023-11-20")
    commit(control, {"run.py": "", "data/theirs.json": json.dumps(ROWS[1:])}, day="2024-06-01")
    return folder


def test_the_command_stores_drift_publication_and_reuse_and_no_content(compendium, copies):
    done = invoke("histories", "--copies", copies)
    assert done.returncode == 0 and "Read 2 of" in done.stdout, done.stderr
    raw = {name: rows_of(compendium / f"data/raw/{name}.csv") for name in TABLES}
    assert [(row["changed_on"], row["rows_added"]) for row in raw["data_changes"]] == [("2023-09-01", "1")]
    assert [(row["holder_path"], row["state"]) for row in raw["data_copies"]] == [("data/theirs.json", "outdated")]
    assert ("names_defined", "score.py", "2") in [(row["check"], row["path"], row["line"]) for row in raw["failures"]]
    assert "mountains" not in str(raw)

    sample = Sample(load_study())
    repositories = sample.repositories.set_index("repository")
    benchmark, control = (
        repositories.loc[f"https://github.com/{name}"] for name in ("RUCAIBox/POPE", "DAMO-NLP-SG/VCD")
    )
    assert (benchmark.code_at_publication, benchmark.install_guide_at_publication) == (True, False)
    assert not control.code_at_publication and pd.isna(control.install_guide_at_publication)
    table = benchmark_table(sample).dropna(subset="data_changed")
    assert table[["data_changed", "test_rows", "data_carriers"]].to_numpy().tolist() == [[True, 40, 1]]


def test_reading_again_doubles_nothing(compendium, copies):
    stored = []
    for _ in range(2):
        assert invoke("histories", "--copies", copies).returncode == 0
        stored.append([rows_of(compendium / f"data/raw/{name}.csv") for name in TABLES])
    assert stored[0] == stored[1]


def test_a_damaged_copy_costs_only_its_own_row(compendium, copies):
    blob = git(copies / "RUCAIBox/POPE", "rev-parse", "HEAD:data/test.jsonl")
    stored = copies / "RUCAIBox/POPE/.git/objects" / blob[:2] / blob[2:]
    stored.chmod(0o644)
    stored.write_bytes(stored.read_bytes()[:-40])
    done = invoke("histories", "--copies", copies)
    assert done.returncode == 0 and "Read 1 of" in done.stdout, done.stderr
    assert "the copy cannot be read" in {row["reason"] for row in rows_of(compendium / "data/raw/histories.csv")}


def test_check_reads_the_history_and_notices_a_new_tag(copies):
    def outcome():
        return json.loads(invoke("check", copies / "RUCAIBox/POPE", "--json").stdout)["measures"]["data_versioned"]

    assert outcome() == "fail"
    git(copies / "RUCAIBox/POPE", "tag", "v2")
    assert outcome() == "pass"


def test_the_command_fails_and_stores_nothing_if_no_history_can_be_read(compendium, copies, tmp_path_factory):
    done = invoke("histories", "--copies", tmp_path_factory.mktemp("none"))

    assert done.returncode == 1
    assert "No history could be read" in done.stderr
    assert not (compendium / "data/raw/histories.csv").exists()
