"""A bad parameter stops a notebook with one line, which names the parameter and its mend."""

from datetime import date
from types import SimpleNamespace

import pytest

from benchlens import notebook_parameters
from benchlens.notebook import open_study
from benchlens.notebook_parameters import study_of
from benchlens.run.manifest import MANIFEST
from benchlens_tools.support.errors import InputError
from helpers import write

BLANK = {"study_file": "", "start": "", "end": "", "out": "", "online": False}


def refusal(**parameters):
    """The one line that IPython shows."""
    with pytest.raises(InputError) as failure:
        open_study(**BLANK | parameters)
    (line,) = failure.value._render_traceback_()
    assert "\n" not in line
    assert " --" not in line
    return line


@pytest.mark.parametrize(
    ("parameters", "complaint", "mend"),
    [
        ({"start": "2024-13-01"}, "parameter start is '2024-13-01'", "YYYY-MM-DD"),
        ({"end": "31/01/2024"}, "parameter end is '31/01/2024'", 'end = "2024-01-31"'),
        ({"start": 2023 - 11 - 15}, "parameter start is the number 1997", "quotation marks"),
        ({"end": 1 / 2 / 2024}, "parameter end is the number", "quotation marks"),
        ({"start": ("2024-01-01",)}, "parameter start is ('2024-01-01',)", "YYYY-MM-DD"),
        ({"start": "2024-06-01", "end": "2024-01-01"}, "start (2024-06-01) is after the parameter end", "Swap"),
        ({"start": "2025-01-01"}, "after the study file's end (2024-11-01)", "Set end too"),
        ({"end": "2021-01-01"}, "before the study file's start (2022-11-30)", "Set start too"),
        ({"study_file": "absent.toml"}, "parameter study_file is 'absent.toml'", "Name a .toml file"),
        ({"study_file": "notebooks"}, "parameter study_file is 'notebooks'", "Name a .toml file"),
        ({"out": "study.toml"}, "The parameter out: ", "Name a folder"),
        ({"out": True}, "parameter out is True", "quotation marks"),
        ({"online": "maybe", "out": "new"}, "parameter online is 'maybe'", "True or False"),
    ],
)
def test_a_bad_parameter_is_named_and_nothing_is_written(compendium, parameters, complaint, mend):
    before = sorted(compendium.iterdir())
    line = refusal(**parameters)
    assert complaint in line
    assert mend in line
    assert sorted(compendium.iterdir()) == before


@pytest.mark.parametrize("file", ["data/processed/papers.csv", MANIFEST])
def test_a_folder_in_the_way_names_the_parameter(compendium, tmp_path, file):
    thesis = write(tmp_path / "thesis", {file: "precious"})
    assert refusal(out=thesis).endswith("name another folder with the parameter out.")


def test_a_fault_within_the_study_file_is_one_line_too(compendium):
    write(compendium, {"mine.toml": "sead = 1"})
    assert refusal(study_file="mine.toml") == "InputError: mine.toml: unknown key `sead`. Did you mean `seed`?"


@pytest.mark.parametrize("start", ["2024-01-31", " 2024-01-31 ", 20240131, date(2024, 1, 31)])
def test_a_day_may_be_given_in_several_ways(compendium, start):
    study = study_of(**BLANK | {"start": start, "end": None, "out": 2024})
    assert (study.start, study.end, study.out) == (date(2024, 1, 31), date(2024, 11, 1), compendium / "2024")


@pytest.mark.parametrize("mistake", ['strat = "2024-01-01"', "start = 2024-01-01"])
def test_a_mistake_in_papermills_cell_is_forgotten_once_mended(compendium, monkeypatch, mistake):
    history = [f"# Parameters\n{mistake}", '# Parameters\nstart = "2024-01-01"']
    monkeypatch.setattr(notebook_parameters, "get_ipython", lambda: SimpleNamespace(user_ns={"In": history}))
    assert study_of(**BLANK | {"start": "2024-01-01"}).start == date(2024, 1, 1)
