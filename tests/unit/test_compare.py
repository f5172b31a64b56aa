"""`benchlens compare`."""

import json
import shutil

import pandas as pd
import pytest

from helpers import PROJECT, invoke
from small_runs import store_run


@pytest.fixture
def processed(tmp_path):
    return shutil.copytree(PROJECT / "data/processed", tmp_path / "data/processed")


def test_numbers_within_the_tolerance_are_the_same(processed, tmp_path):
    results = pd.read_csv(processed / "results.csv")
    results.assign(estimate=results.estimate + 1e-6).to_csv(processed / "results.csv", index=False)

    done = invoke("compare", PROJECT, tmp_path, "--strict")

    assert done.returncode == 0, done.stdout
    assert "Estimates: none changed" in done.stdout


def test_it_names_each_input_estimate_and_verdict_that_changed(processed, tmp_path):
    results = pd.read_csv(processed / "results.csv")
    first = results.loc[0].copy()
    results.loc[0, ["estimate", "verdict"]] = 0.9, "other"
    results.to_csv(processed / "results.csv", index=False)
    inputs = processed / "inputs.json"
    inputs.write_text(inputs.read_text().replace("2024-11-01", "2024-10-01"))

    done = invoke("compare", PROJECT, tmp_path, "--strict", "--json")

    assert done.returncode == 1
    assert json.loads(done.stdout) == {
        "reproduced": False,
        "inputs": ["end: 2024-11-01 -> 2024-10-01"],
        "estimates": [f"{first.result_id}: estimate {first.estimate:.6g} -> 0.9"],
        "verdicts": [f"{first.result_id}: {first.verdict} -> other"],
    }


def test_a_folder_that_is_no_run_is_refused(tmp_path):
    done = invoke("compare", PROJECT, tmp_path)
    assert done.returncode == 2
    assert "is no run" in done.stderr


@pytest.mark.parametrize(
    ("year", "topic", "is_pointed"), [(2023, "bias", False), (2024, "bias", True), (2023, "privacy", True)]
)
def test_runs_of_other_windows_or_topics_are_pointed_to_side_by_side(tmp_path, year, topic, is_pointed):
    runs = store_run(tmp_path / "a", 2023, topics=["bias"]), store_run(tmp_path / "b", year, topics=[topic])

    done = invoke("compare", *runs, "--json")

    assert json.loads(done.stdout)["reproduced"]
    assert len(done.stderr.splitlines()) == is_pointed
    assert ("no evidence of a change" in done.stderr and "--side-by-side" in done.stderr) == is_pointed


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--out", "somewhere"], "--out is for the files of --side-by-side"),
        (["--side-by-side", "--strict"], "--strict and --tolerance check a reproduction"),
        (["--side-by-side", "--tolerance", "0.1"], "--strict and --tolerance check a reproduction"),
        (["--side-by-side", "--out", PROJECT / "README.md"], "is a file"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, complaint):
    done = invoke("compare", PROJECT, PROJECT, *options)
    assert done.returncode == 2
    assert complaint in done.stderr
