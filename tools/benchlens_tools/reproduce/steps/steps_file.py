"""The steps file: what it may hold, and reading it."""

import re
import tomllib
from pathlib import Path, PurePosixPath
from typing import Annotated, Literal

from packaging.requirements import Requirement
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from benchlens_tools.reproduce.stop import Cause
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.text import decode
from benchlens_tools.support.vocabulary import Change, ScorerFault

LARGEST_FILE = 2**20  # bytes


def _within_repository(path: str) -> str:
    parts = PurePosixPath(path.replace("\\", "/"))
    if parts.is_absolute() or ".." in parts.parts or not parts.name or "\0" in path:
        raise ValueError("give the path of a file, from the repository's root")
    return str(parts)


def _pattern(text: str) -> str:
    try:
        re.compile(text)
    except re.error as error:
        raise ValueError(f"this is no regular expression ({error})") from None
    return text


def _requirement(text: str) -> str:
    if Requirement(text).url:
        raise ValueError("give a name and versions, with no address")
    return text


Requirements = tuple[Annotated[str, AfterValidator(_requirement)], ...]
FilePath = Annotated[str, AfterValidator(_within_repository)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Tester(_Part):
    """Who tried."""

    kind: Literal["person", "model"] = "person"
    name: str | None = None


class Install(_Part):
    """What to install. With nothing here, it is what the program reads from the repository."""

    documented: tuple[str, ...] | None = None  # the repository's own install lines, where the program misreads them
    add: Requirements = ()
    versions: Requirements = ()
    remove: Requirements = ()
    only_added: bool = False  # nothing that is declared is installed
    dated: bool = False
    python: Annotated[str, Field(pattern=r"^3\.\d{1,2}$")] | None = None
    stubs: tuple[Annotated[str, Field(pattern=r"^\w+$")], ...] = ()


class Step(_Part):
    """A line for bash, which starts at the repository's root."""

    run: Annotated[str, Field(pattern=r"^[^\x00]+$")]
    change: Change | None = None


class Replacement(_Part):
    """Other text in place of each `old` in a file. An adaptation fills a blank, or makes up for our sandbox."""

    path: FilePath
    old: Annotated[str, Field(min_length=1)]
    new: str
    change: Change | Literal["adaptation"] = "code_edit"


class NewFile(_Part):
    """A file of the tester's own."""

    path: FilePath
    text: str


class Answer(_Part):
    """The reply to prompts of one kind, such as a judge's, whatever the model under test replies."""

    when: Annotated[str, AfterValidator(_pattern)]
    reply: str


class PredictionsField(_Part):
    """Where a file holds predictions."""

    path: FilePath
    field: str = ""


class Scoring(_Part):
    """What the program would have to guess."""

    label: str = ""
    constants: tuple[str, ...] = ()
    answers: tuple[Answer, ...] = ()
    predictions: tuple[PredictionsField, ...] = ()
    made_up_rows: bool = False  # a step makes them


class Verdict(_Part):
    """What the tester judges for herself. Whether it ran is not among these."""

    hands_on_minutes: Annotated[float, Field(ge=0)] | None = None
    cause: Cause | None = None
    unchanged_cause: Cause | None = None
    install_guide: Literal["flawless", "partial", "absent"] | None = None
    data_guide: bool | None = None
    ethics_note: bool | None = None
    harmful_content: Literal["none", "prompts", "outputs", "both"] | None = None
    scorer_faults: tuple[ScorerFault, ...] | None = None


class Steps(_Part):
    """One tester's attempt at one repository."""

    tester: Tester = Tester()
    install: Install = Install()
    step: tuple[Step, ...] = ()
    edit: tuple[Replacement, ...] = ()
    file: tuple[NewFile, ...] = ()
    rows: tuple[NewFile, ...] = ()
    scoring: Scoring = Scoring()
    verdict: Verdict = Verdict()


def read_steps(path: Path) -> Steps:
    """The steps in a TOML file. Anything wrong with it is an `InputError` that names the place."""
    if not path.is_file():
        raise InputError(f"There is no steps file at {path}.")
    if path.stat().st_size > LARGEST_FILE:
        raise InputError(f"{path} is larger than 1 MiB. Have a step make large files.")
    try:
        steps = Steps.model_validate(tomllib.loads(decode(path.read_bytes(), ("cp1252",))))
    except ValidationError as error:
        raise InputError(f"{path}: {_first_complaint(error)}. See docs/steps.md.") from None
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise InputError(f"{path} is not TOML: {error}.") from None
    if not (steps.step or steps.verdict.cause):
        raise InputError(f"{path} has no [[step]]. Add one, or give the `cause` under [verdict] if nothing can be run.")
    return steps


def _first_complaint(error: ValidationError) -> str:
    first = error.errors()[0]
    place = " ".join(str(part + 1) if isinstance(part, int) else part for part in first["loc"] if "[" not in str(part))
    plainer = {"extra_forbidden": "there is no such key", "tuple_type": "give a list", "model_type": "give a table"}
    return f"`{place}`: {plainer.get(first['type'], first['msg'].splitlines()[0])}"
