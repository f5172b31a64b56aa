"""Each repair, in the real sandbox, on a benchmark of our own with the one fault that it mends."""

import json
import subprocess
from pathlib import Path

import pytest

from helpers import commit, invoke, rows_of, write
from small_benchmarks import ACCURACY, ASK, CLIENT, LOAD, MAIN, PRINT, YES_SCORES, benchmark, seek, verdict
from small_repositories import NEEDS_SANDBOX, readme

pytestmark = [NEEDS_SANDBOX, pytest.mark.usefixtures("index", "few_replies")]

SAVE = "json.dump(replies, open('results/replies.json', 'w'))\n"
NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in ("!pip install nothing", MAIN)]})
NEEDS_TASK = "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('--task', choices=['qa'])\n"


def without(files, name):
    return {path: text for path, text in files.items() if path != name}


FAULTS = {
    "dated_packages": benchmark("from drifting import old\n" + MAIN, "drifting"),
    "check_fixes": benchmark("import tqdm\n" + MAIN),
    "added_packages": benchmark("def late():\n    import tqdm\nlate()\n" + MAIN),
    "other_versions": benchmark("import openai\nopenai.old\n" + MAIN, "openai"),
    "fewer_packages": benchmark("import drifting\n" + MAIN, "strict\ndrifting==2.0"),
    "unused_import": benchmark("import unheard_of\n" + MAIN),
    "import_path": without(benchmark(lib__client_py=CLIENT), "client.py"),
    "file_path": benchmark(MAIN.replace("data/", "/home/author/bench/data/")),
    "output_folder": benchmark(MAIN + SAVE),
    "notebook_as_script": without(benchmark(commands=[], evaluate_ipynb=NOTEBOOK), "main.py"),
    "other_command": benchmark(NEEDS_TASK + "parser.parse_args()\n" + MAIN, commands=["python main.py --task QA"]),
}


@pytest.mark.parametrize("change", FAULTS)
def test_a_fault_takes_its_one_repair(tmp_path, change):
    row = seek(tmp_path, FAULTS[change], make=commit, repair=True)
    assert verdict(row) == f"runs_after_changes: {change}"
    assert (row["change_count"], row["score_constant"]) == (1, YES_SCORES)
    assert row["unchanged_cause"]


def test_a_misspelt_script_is_mended_as_check_would(tmp_path):
    files = benchmark("", commands=["python Calculate-Score.py"], calculate_score_py=MAIN)
    row = seek(tmp_path, files, repair=True)
    assert verdict(row) == "runs_after_changes: check_fixes"
    assert "+python calculate_score.py" in Path(row["patch"]).read_text()


def test_nothing_is_repaired_unless_that_is_asked(tmp_path):
    assert verdict(seek(tmp_path, FAULTS["output_folder"])) == "failed: missing_file"


def test_no_unknown_name_is_asked_of_the_index(tmp_path, index):
    row = seek(tmp_path, benchmark("import drifting\ndrifting.new()\n" + MAIN), repair=True)
    assert verdict(row) == "blocked: needs_package"
    assert index == []


def test_a_later_command_that_works_as_it_is_comes_before_a_repair_of_the_first(tmp_path):
    files = benchmark(MAIN + SAVE, commands=["python main.py", "python second.py"], second_py=MAIN)
    row = seek(tmp_path, files, repair=True)
    assert (verdict(row), row["commands"]) == ("runs_as_is", ["python second.py"])


def test_commands_are_chained_past_one_that_fails_and_keep_their_repairs(tmp_path):
    score = LOAD + "replies = json.load(open('results/replies.json'))\n" + ACCURACY + PRINT
    commands = ["python main.py", "python broken.py", "python score.py"]
    row = seek(tmp_path, benchmark(LOAD + ASK + SAVE, "", commands, broken_py="1 / 0", score_py=score), repair=True)
    assert verdict(row) == "runs_after_changes: output_folder"
    assert row["commands"] == ["python main.py", "python score.py"]


def test_a_script_that_no_document_names_is_a_change_and_its_failure_is_no_fault(tmp_path):
    assert verdict(seek(tmp_path, benchmark(commands=[]), repair=True)) == "runs_after_changes: other_command"
    broken = benchmark("print(1 / 0)", commands=[])
    assert verdict(seek(tmp_path / "broken", broken, repair=True)) == "blocked: no_entry_point"


def test_of_two_files_with_the_name_neither_is_guessed(tmp_path):
    files = benchmark(MAIN.replace("data/", "gone/"), old__questions_json="[]")
    assert verdict(seek(tmp_path, files, repair=True)) == "failed: missing_file"


def test_the_author_gets_a_patch_and_pins_with_which_it_runs_as_it_is(tmp_path):
    files = benchmark("import tqdm\n" + MAIN.replace("data/", "/home/author/data/") + SAVE)
    folder = write(tmp_path / "demo", files)
    printed = json.loads(invoke("reproduce", folder, "--stand-ins", "--repair", "--json").stdout)
    assert printed["changes"] == ["check_fixes", "file_path", "output_folder"]
    assert Path(printed["log"]).with_suffix(".txt").read_text() == "tqdm==1.0\n"
    assert (folder / "main.py").read_text() == files["main.py"]

    subprocess.run(["git", "apply", printed["patch"]], cwd=folder, check=True)
    again = invoke("reproduce", folder, "--stand-ins").stdout
    assert f"{folder}: passed (runs_as_is)" in again
    assert "0.75  'Yes'" in again


def test_a_plain_attempt_makes_no_judgement(tmp_path):
    printed = json.loads(invoke("reproduce", write(tmp_path / "demo", benchmark("print()")), "--json").stdout)
    assert [printed[name] for name in ("outcome", "judgement", "scored_on", "changes")] == ["passed", None, None, []]


def test_a_batch_with_aids_resumes_apart_from_the_plain_one(compendium, tmp_path):
    table = compendium / "data/raw/attempts.csv"
    before = len(rows_of(table))
    batch = ["reproduce", "--linked", "--repair", "--copies", write(tmp_path / "no copies", {}), "--controls", 3]
    added = json.loads(invoke(*batch, "--jobs", 2, "--json").stdout)
    plain = {row["repository"] for row in rows_of(table) if row["tried_by"] == "program" and not row["aids"]}
    assert len({row["repository"] for row in added} - plain) == 3
    assert {row["aids"] for row in rows_of(table)[before:]} == {"repair"}
    assert invoke(*batch).stdout == "Recorded 0 attempt(s); 0 not attempted.\n"


def test_where_nothing_is_declared_a_command_that_needs_nothing_runs_as_it_is(tmp_path):
    files = without(benchmark(plots_py="import tqdm"), "requirements.txt") | readme("python main.py")
    assert verdict(seek(tmp_path, files)) == "runs_as_is"
    needy = seek(tmp_path / "needy", files | {"main.py": "import tqdm\n" + MAIN}, repair=True)
    assert (verdict(needy), needy["unchanged_cause"]) == ("runs_after_changes: check_fixes", "no_environment")
