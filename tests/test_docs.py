"""The docs say what the code and the data say."""

import re
import tomllib

import pytest
from packaging.requirements import Requirement

from benchlens.corpus.sample import Sample
from benchlens.report import sentences
from benchlens.study import load_study
from benchlens.tables.dictionary import CAUSES, CHECKS, IMPORT, RAW, RESULTS
from benchlens.tables.reader import read_table
from helpers import PROJECT


def text(name):
    return (PROJECT / name).read_text(encoding="utf-8")


def dictionary_section(table):
    lines = [f"### {table.file}", "", f"A row is {table.row}.", "", "| Column | Type | Meaning |", "|---|---|---|"]
    for column in table.columns:
        kind = ", ".join(f"`{choice}`" for choice in column.choices) if 0 < len(column.choices) < 9 else column.kind
        kind = "outcome" if column.name in CHECKS and table.file == "measurements.csv" else kind
        lines.append(f"| `{column.name}` | {kind}{', required' if column.filled else ''} | {column.meaning} |")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("table", [*RAW.values(), IMPORT, RESULTS], ids=lambda table: table.file)
def test_the_data_dictionary_is_current(table):
    assert dictionary_section(table) in text("docs/dictionary.md"), f"It should read:\n{dictionary_section(table)}"


def test_every_check_cause_and_raw_file_is_documented():
    assert [name for name in CHECKS if f"`{name}`" not in text("docs/checking.md")] == []
    assert [name for name in CAUSES if f"`{name}`" not in text("docs/reproducing.md")] == []
    assert [
        p.name for p in (PROJECT / "data/raw").glob("*.csv*") if f"`{p.name}`" not in text("data/raw/README.md")
    ] == []


def test_the_readme_carries_the_headlines_and_the_command_that_ci_runs():
    results = read_table(PROJECT / "data/processed/results.csv", RESULTS).fillna(
        dict.fromkeys(("reason", "subset"), "")
    )
    for line in sentences.headlines(Sample(load_study()), results.set_index("result_id")):
        assert line in " ".join(text("README.md").split())
    (command,) = re.findall(r"^pip install .*pytest$", text("README.md"), re.MULTILINE)
    assert command in text(".ci/run").splitlines()


def test_the_three_lists_of_dependencies_agree():
    wanted = [Requirement(line) for line in tomllib.loads(text("pyproject.toml"))["project"]["dependencies"]]
    pinned = dict(re.findall(r"^([\w-]+)==(\S+)", text("requirements.txt"), re.MULTILINE))
    assert all(pinned[r.name.lower()] in r.specifier for r in wanted)
    assert [r.name for r in wanted if r.name.lower() not in text("environment.yml")] == []
