"""Reading a notebook's parameters: the study that they name, or a message that names the parameter and its mend."""

import ast
from datetime import date
from os import PathLike
from pathlib import Path

from IPython.core.getipython import get_ipython

from benchlens.run.outputs import claim_folder
from benchlens.study import PARAMETERS, Naming, Study, load_study
from benchlens.study_file import read_date
from benchlens.tables.cells import parse_cell
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.spelling import refuse_unknown


def study_of(study_file: object, start: object, end: object, out: object, online: object) -> Study:
    """The study, with its output folder claimed. Nothing is written unless every parameter is good."""
    refuse_unknown(_injected_names(), PARAMETERS, "Unknown notebook parameter")  # Papermill itself only warns
    file = _study_file(study_file)
    first_day = _day("start", start)
    last_day = _day("end", end)
    folder = _path("out", out)
    collects = is_online(online)
    study = load_study(file, first_day, last_day, folder, naming=Naming.PARAMETERS)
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
