"""Reading a notebook's parameters: the study that they name, or a message that names the parameter and its mend."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from os import PathLike
from pathlib import Path

from IPython.core.getipython import get_ipython

from benchlens.run.outputs import claim_folder
from benchlens.study import PARAMETERS, Study, find_project, load_study
from benchlens.study_file import read_date, read_study_file
from benchlens.tables.cells import parse_cell
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.spelling import refuse_unknown

_OUT_OPTION = re.compile(r"(?<!\S)--out(?=[:.]( |$))")


def study_of(study_file: object, start: object, end: object, out: object, online: object) -> Study:
    """The study, with its output folder claimed. Nothing is written unless every parameter is good."""
    refuse_unknown(_injected_names(), PARAMETERS, "Unknown notebook parameter")  # Papermill itself only warns
    file = _study_file(study_file)
    first_day = _day("start", start)
    last_day = _day("end", end)
    _refuse_reversal(first_day, last_day, file)
    folder = _path("out", out)
    collects = is_online(online)
    with _naming_out_as_a_parameter():
        study = load_study(file, first_day, last_day, folder)
        claim_folder(study)
    return study.for_collecting() if collects else study


def is_online(online: object) -> bool:
    """The parameter as a flag. Papermill passes `false` as text, which is truthy."""
    try:
        return bool(parse_cell(str(online), "flag"))
    except ValueError:
        raise InputError(f"The parameter online is '{online}'. Write True or False.") from None


def _injected_names() -> list[str]:
    """The names that Papermill's cell of parameters set when it last ran, if this notebook has one."""
    shell = get_ipython()
    history = shell.user_ns["In"] if shell else []
    latest = next((cell for cell in reversed(history) if cell.startswith("# Parameters\n")), "")
    try:
        lines = ast.parse(latest).body
    except SyntaxError:  # so it set nothing
        return []
    return [ast.unparse(line.targets[0]) for line in lines if isinstance(line, ast.Assign)]


def _study_file(value: object) -> Path | None:
    file = _path("study_file", value)
    if file and not file.is_file():
        mend = f"Name a .toml file, by its whole path or from {Path.cwd()}"
        raise InputError(f"The parameter study_file is '{value}', and there is no such file. {mend}.")
    return file


def _path(name: str, value: object) -> Path | None:
    """The path, or None for a blank."""
    if not value:
        return None
    if value is True or not isinstance(value, str | PathLike | int | float):  # Papermill turns 2025 into a number
        raise InputError(f"The parameter {name} is {value!r}, which is not a path. Write one, in quotation marks.")
    return Path(str(value))


def _day(name: str, value: object) -> date | None:
    """The day, or None for a blank."""
    if not value:
        return None
    try:
        return read_date(value, name)
    except InputError:
        mend = f'Write a real day as "YYYY-MM-DD", like {name} = "2024-01-31".'
    if type(value) in (int, float):
        reason = "Without quotation marks, Python takes a date for arithmetic."
        raise InputError(f"The parameter {name} is the number {value:g}, not a date. {reason} {mend}")
    raise InputError(f"The parameter {name} is {value!r}, which cannot be read as a date. {mend}")


def _refuse_reversal(start: date | None, end: date | None, file: Path | None) -> None:
    """Raise if the window ends before it starts. A blank end of it is the study file's, which she may not know."""
    if start and end and start > end:
        raise InputError(f"The parameter start ({start}) is after the parameter end ({end}). Swap or move them.")
    written = read_study_file(file or find_project() / "study.toml")
    if start and not end and start > written.end:
        raise InputError(f"The parameter start ({start}) is after the study file's end ({written.end}). Set end too.")
    if end and not start and end < written.start:
        complaint = f"The parameter end ({end}) is before the study file's start ({written.start})"
        raise InputError(f"{complaint}. Set start too.")


@contextmanager
def _naming_out_as_a_parameter() -> Iterator[None]:
    """The rules for the output folder are those of `benchlens run`, and speak of its option."""
    try:
        yield
    except InputError as error:
        message = _OUT_OPTION.sub("the parameter out", str(error))
        raise InputError(re.sub("^the parameter", "The parameter", message)) from None
