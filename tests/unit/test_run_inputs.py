"""What `benchlens run` settles before any notebook starts."""

import shutil

import pytest

from benchlens.notebook import open_study
from benchlens.run.manifest import Made, write_manifest
from benchlens.run.outputs import is_our_folder
from benchlens.run.pipeline import choose, prerequisites
from benchlens.study import file_hash, load_study
from benchlens_tools.support.errors import InputError
from helpers import invoke, write


def assert_refused(done, message):
    assert done.returncode == 2, done.stderr
    assert done.stdout == ""
    assert message in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--start", "2025-01-01", "--end", "2024-01-01"], "reversed"),
        (["--start", "01/02/2024"], "--start: cannot read"),
        (["--only", "77"], "no notebook '77'"),
        (["--study", "absent.toml"], "absent.toml"),
        (["--out", "study.toml"], "is a file"),
        (["--out", "elsewhere", "--save-notebooks"], "for the bundled study alone"),
    ],
)
def test_a_bad_option_is_refused(compendium, arguments, message):
    assert_refused(invoke("run", *arguments), message)


def test_a_bad_raw_table_is_refused(compendium):
    write(compendium, {"data/raw/csrankings.csv": "institution,rank\nU,first\n"})
    assert_refused(invoke("run"), "csrankings.csv, row 2")


def test_a_misspelt_provider_is_refused(compendium):
    file = compendium / "study.toml"
    file.write_text(file.read_text().replace('"panel",', '"panle",'))
    assert_refused(invoke("run"), "Did you mean `panel`?")


def test_a_needed_notebook_that_was_deleted_is_named(compendium):
    (compendium / "notebooks/07_rq2_code_quality.ipynb").unlink()
    done = invoke("run", "--only", "09")
    assert done.returncode == 2
    assert "Notebook 07 is needed" in done.stderr


def test_two_notebooks_with_one_number_are_refused(compendium):
    shutil.copy(compendium / "notebooks/06_rq1_influence.ipynb", compendium / "notebooks/06_scratch.ipynb")
    assert_refused(invoke("run"), "06_rq1_influence.ipynb and 06_scratch.ipynb have one number")


@pytest.mark.parametrize(
    "name",
    [
        "report/index.html",
        "report/style.css",
        "report/06_rq1_influence.ipynb",
        "report/manuscript/numbers.tex",
        "report/manuscript/all_results.tex",
        "manifest.json",
        "data/processed/papers.csv",
        "data/processed/inputs.json",
        "figures/09_curve_link.png",
    ],
)
def test_a_users_file_in_the_way_is_refused(compendium, tmp_path, name):
    thesis = write(tmp_path / "thesis", {name: '{"mine": "precious"}'})

    assert_refused(invoke("run", "--out", thesis), "is in the way")
    assert [path.read_text() for path in thesis.rglob("*.*")] == ['{"mine": "precious"}']


def test_a_users_other_files_are_not_in_the_way(compendium, tmp_path):
    thesis = write(
        tmp_path / "thesis", {"report/draft.html": "", "figures/01_intro.png": "", "data/processed/a.csv": ""}
    )

    open_study("", "", "", thesis)

    assert is_our_folder(load_study(out=thesis))


def test_a_notebook_run_by_hand_refuses_a_folder_with_a_namesake(compendium, tmp_path):
    thesis = write(tmp_path / "thesis", {"data/processed/papers.csv": "precious"})
    with pytest.raises(InputError, match=r"papers\.csv is in the way"):
        open_study("", "", "", thesis)


def test_a_page_that_was_edited_is_refused(compendium):
    write(compendium, {"report/index.html": "ours"})
    write_manifest(
        compendium, load_study(), Made({}, {"report/index.html": file_hash(compendium / "report/index.html")})
    )
    write(compendium, {"report/index.html": "ours, and a note"})
    assert_refused(invoke("run"), "index.html is in the way")


def test_a_notebook_is_chosen_by_its_number_or_its_file():
    assert choose(load_study(), ["6", "06", "09_findings", "00_overview.ipynb"]) == ["00", "06", "09"]


@pytest.mark.parametrize(
    ("number", "online", "expected"),
    [
        ("06", False, ""),
        ("09", False, "06 07 08"),
        ("01", True, ""),
        ("03", True, "01 04"),
        ("00", True, "01 03 04 06 07 08"),
    ],
)
def test_what_a_notebook_waits_for(number, online, expected):
    assert prerequisites(number, online) == set(expected.split())
