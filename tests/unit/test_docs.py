"""The docs say what the code and the data say."""

import ast
import csv
import re
import runpy
import tomllib
from importlib import import_module

import nbformat
import pandas as pd
import pytest
import yaml
from packaging.requirements import Requirement
from typer.main import get_command

from benchlens.analysis.families import Results, Test
from benchlens.cli import app
from benchlens.corpus.sample import Sample
from benchlens.report import sentences, tables
from benchlens.stats.ranks import spearman
from benchlens.study import load_study
from benchlens.tables.dictionary import RESULTS
from benchlens.tables.reader import read_table
from benchlens_tools.support.vocabulary import CAUSES, CHECKS
from helpers import PROJECT


def text(name):
    return (PROJECT / name).read_text(encoding="utf-8")


def test_the_data_dictionary_is_current():
    page = runpy.run_path(str(PROJECT / "scripts/write_dictionary.py"))["dictionary_page"]()
    assert text("docs/dictionary.md") == page, "stale: run `python scripts/write_dictionary.py`"


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("docs/checking.md", list(CHECKS)),
        ("docs/reproducing.md", list(CAUSES)),
        ("data/raw/README.md", sorted(path.name for path in PROJECT.glob("data/raw/*.csv*"))),
    ],
)
def test_every_check_cause_and_raw_file_is_documented(page, names):
    assert [name for name in names if f"`{name}`" not in text(page)] == []


def test_the_summary_of_accuracy_names_every_check():
    summary = text("docs/accuracy.md").partition("## Summary")[2].partition("\n## ")[0]
    assert [name for name in CHECKS if f"`{name}`" not in summary] == []


def public_names():
    """The names that the API page lists, by module."""
    rows = re.findall(r"^\| `(benchlens[\w.]+)` \| ([^|]+) \|", text("docs/api.md"), re.MULTILINE)
    return {
        module: dir(import_module(module)) if names == "All" else re.findall(r"`(\w+)`", names)
        for module, names in rows
    }


def test_every_name_on_the_api_page_exists():
    listed = [(module, name) for module, names in public_names().items() for name in names]
    assert ("benchlens_tools.support.errors", "InputError") in listed
    assert [(module, name) for module, name in listed if not hasattr(import_module(module), name)] == []


def test_the_notebooks_import_only_what_is_public():
    public = {f"{module}.{name}" for module, names in public_names().items() for name in names} | set(public_names())
    notebooks = [*PROJECT.glob("notebooks/*.ipynb"), *PROJECT.glob("notebooks/labs/solutions/*.ipynb")]
    cells = [cell for path in notebooks for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    lines = [node for cell in cells for node in ast.parse(cell.source).body if isinstance(node, ast.ImportFrom)]
    imported = {f"{line.module}.{name.name}" for line in lines for name in line.names}
    assert {name for name in imported if name.startswith("benchlens")} - public == set()


def python_example(page):
    return re.search(r"```python\n(.*?)```", text(page), re.DOTALL)[1]


def test_the_api_pages_example_runs():
    names = {}
    exec(python_example("docs/api.md"), names)
    assert names["result"].n == names["papers"].citations.count() > 0


def test_the_example_of_a_family_runs_in_notebook_06s_terms():
    sample = Sample(load_study())
    names = {"papers": sample.papers, "results": Results(sample, "rq1"), "Test": Test, "spearman": spearman}
    names |= {"tables": tables, "sentences": sentences, "show": print, "say": print}
    exec(python_example("docs/architecture.md"), names)
    stored = read_table(PROJECT / "data/processed/results.csv", RESULTS)
    assert names["family"].estimate.notna().all()
    assert not set(names["family"].index) & set(stored.result_id)


def test_every_file_that_the_architecture_page_names_exists():
    named = set(re.findall(r"`([\w*]+/[\w*/]*(?:\.py)?)`", text("docs/architecture.md")))
    roots = (PROJECT, PROJECT / "lib/benchlens", PROJECT / "tools/benchlens_tools")
    assert "checks/registry.py" in named
    assert [name for name in named if not any(list(root.glob(name.rstrip("/"))) for root in roots)] == []


def test_the_readmes_answers_are_current_and_their_rows_are_there():
    readme = runpy.run_path(str(PROJECT / "scripts/write_answers.py"))["readme_with_answers"]()
    assert text("README.md") == readme, "stale: run `python scripts/write_answers.py`"
    linked = re.findall(r"\]\((data/processed/[^)]+)\)", readme)
    assert len(linked) >= 8 and [name for name in linked if not (PROJECT / name).is_file()] == []


def test_ci_runs_the_readmes_command_for_the_tests():
    (command,) = re.findall(r"^pip install .*pytest$", text("README.md"), re.MULTILINE)
    assert command in text(".ci/run").splitlines()


def test_every_documented_command_and_option_exists():
    pages = [PROJECT / "README.md", *PROJECT.glob("docs/*.md")]
    typed = [
        line for page in pages for line in re.findall(r"(?:^|`|uv run )benchlens ([a-z][^`#\n]*)", text(page), re.M)
    ]
    assert len(typed) > 30
    for line in typed:
        command, words = get_command(app), line.split()
        while words and hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        options = {option for parameter in command.params for option in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= options, line


def test_the_workflow_runs_the_readmes_main_command_on_three_systems():
    (command,) = re.findall(r"^pip install .*benchlens run$", text("README.md"), re.MULTILINE)
    job = yaml.safe_load(text(".github/workflows/ci.yml"))["jobs"]["systems"]
    assert command in [step.get("run") for step in job["steps"]]
    assert {system.partition("-")[0] for system in job["strategy"]["matrix"]["os"]} == {"ubuntu", "macos", "windows"}


def test_a_schedule_that_github_turns_off_takes_no_other_trigger_with_it():
    # The usual loader reads the key `on` as True.
    ci, monthly = (yaml.load(text(f".github/workflows/{name}.yml"), yaml.BaseLoader) for name in ("ci", "monthly"))
    assert set(ci["on"]) == {"push", "pull_request", "workflow_call"}
    assert set(monthly["on"]) == {"schedule"}
    assert monthly["jobs"]["ci"]["uses"] == "./.github/workflows/ci.yml"


def test_the_readmes_limits_carry_current_figures():
    assert f"of {len(Sample(load_study()).raw('panel_papers')):,} later papers" in text("README.md")
    named, reported = re.search(r"names \*\*(\d+) of the (\d+)", text("docs/accuracy.md")).groups()
    assert f"{named} of {reported} faults" in text("README.md")
    findings = csv.DictReader(text("data/validation/stop_findings.csv").splitlines())
    labels = [finding["label"] for finding in findings if finding["harm"] == "stops"]
    assert f"{labels.count('true')} of their {len(labels)} claims" in " ".join(text("README.md").split())


def test_the_accuracy_of_the_rule_for_copied_files_is_that_of_its_labels():
    labels = pd.read_csv(PROJECT / "data/validation/copied_files.csv")
    for _, files in labels.groupby("rule"):
        assert sentences.share_of(files.label == "copied") in text("docs/accuracy.md")
    copied = pd.read_csv(PROJECT / "data/raw/measurements.csv").copied_files.dropna()
    assert f"{(copied > 0).sum()} of the {len(copied)} repositories" in text("docs/accuracy.md")


def test_the_accuracy_of_the_rules_for_drift_is_that_of_their_labels():
    for _, files in pd.read_csv(PROJECT / "data/validation/drift.csv").groupby("seen"):
        for label, verdict in (("role", "test_data"), ("change", "changed")):
            is_so, is_called_so = files[label] == verdict, files[f"{label}_by_rule"] == verdict
            assert sentences.share_of(is_so[is_called_so]) in text("docs/accuracy.md")
            assert sentences.share_of(is_called_so[is_so]) in text("docs/accuracy.md")


def test_the_three_lists_of_dependencies_agree():
    wanted = [Requirement(line) for line in tomllib.loads(text("pyproject.toml"))["project"]["dependencies"]]
    pinned = dict(re.findall(r"^([\w-]+)==(\S+)", text("requirements.txt"), re.MULTILINE))
    assert all(pinned[r.name.lower()] in r.specifier for r in wanted)
    for_conda = re.sub(r"[_.]", "-", text("environment.yml"))
    assert [r.name for r in wanted if r.name.lower() not in for_conda] == []
