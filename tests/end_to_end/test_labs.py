"""The solutions run and pass their self-checks; the student copies follow from them, and fail theirs."""

import shutil

import nbformat
import pytest

from benchlens.teaching import mending
from benchlens.teaching.self_checks import NotYet
from benchlens.teaching.student_copies import holds_work
from helpers import PROJECT, benchlens, invoke, shown, write

COMMITTED = PROJECT / "notebooks/labs"
LABS = sorted(path.name for path in (COMMITTED / "solutions").glob("*.ipynb"))
MEND = "stale: run `benchlens labs` and commit the result"


@pytest.fixture
def labs(compendium, monkeypatch):
    """The labs' folder in a copy of the study, as the working directory."""
    shutil.copytree(PROJECT / "data/processed", compendium / "data/processed")
    monkeypatch.chdir(compendium / "notebooks/labs")
    return compendium / "notebooks/labs"


def test_the_solutions_run_and_the_committed_labs_are_fresh(labs):
    assert len(LABS) == 3
    for name in LABS:
        (labs / name).unlink()
    done = benchlens("labs")
    assert done.returncode == 0, done.stderr
    for name in LABS:
        assert shown(labs / name) == shown(COMMITTED / name), MEND
        assert shown(labs / "solutions" / name) == shown(COMMITTED / "solutions" / name), MEND
    assert not list(labs.rglob("work"))


@pytest.mark.parametrize("name", LABS)
def test_a_student_copy_opens_with_its_aims_and_shows_no_output(name):
    cells = nbformat.read(COMMITTED / name, 4).cells
    assert "**Aims.**" in cells[0].source
    assert "**Time:" in cells[0].source
    assert not any(cell.get("outputs") for cell in cells)


@pytest.mark.parametrize("name", LABS)
def test_every_self_check_fails_on_blanks(labs, name):
    code = [cell for cell in nbformat.read(labs / name, 4).cells if cell.cell_type == "code"]
    checks = [cell for cell in code if "self-check" in cell.metadata.get("tags", [])]
    assert len(checks) >= 3
    variables = {}
    for cell in code[: code.index(checks[-1]) + 1]:
        if cell in checks:
            with pytest.raises(NotYet):
                exec(cell.source, variables)
        elif not cell.source.startswith("fractions"):  # that one draws the answers
            exec(cell.source, variables)


def test_a_students_work_is_not_replaced(labs):
    lab = labs / LABS[0]
    assert not holds_work(lab)
    typed = lab.read_text(encoding="utf-8").replace("scored = ...", "scored = 6")
    write(labs, {lab.name: typed})
    done = invoke("labs")
    assert done.returncode == 2
    assert lab.name in done.stderr
    assert lab.read_text(encoding="utf-8") == typed


def test_deleting_a_broken_file_is_no_mend(tmp_path):
    folder = mending.unpack(tmp_path / "overcaution")
    (folder / "requirements.txt").unlink()
    with pytest.raises(NotYet, match="requirements_parse"):
        mending.verify_checks(folder, ["requirements_parse"])
