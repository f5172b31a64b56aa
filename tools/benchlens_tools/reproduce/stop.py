"""Why an attempt stopped, and whose fault that is."""

from dataclasses import dataclass
from enum import StrEnum, auto

from benchlens_tools.support.vocabulary import FAULTS


class Cause(StrEnum):
    """Why an attempt stopped. `support.vocabulary.CAUSES` says each in words."""

    NO_ENVIRONMENT = auto()
    BAD_DECLARATION = auto()
    CONFLICT = auto()
    BUILD_ERROR = auto()
    UNDECLARED_IMPORT = auto()
    INCOMPATIBLE_PACKAGE = auto()
    MISSING_FILE = auto()
    CODE_ERROR = auto()
    NO_SCORER = auto()
    NO_ENTRY_POINT = auto()
    PROSE_ONLY = auto()
    NOTEBOOKS_ONLY = auto()
    NEEDS_INPUT = auto()
    LOGS_ERRORS = auto()
    NO_SCORE = auto()
    NEEDS_MODEL = auto()
    NEEDS_GPU = auto()
    NEEDS_KEY = auto()
    NEEDS_DOWNLOAD = auto()
    NEEDS_INTERPRETER = auto()
    NEEDS_PACKAGE = auto()
    OTHER_SOURCE = auto()
    NO_PYTHON = auto()
    NO_COPY = auto()
    TIME = auto()
    MEMORY = auto()
    DISK = auto()
    PROCESSES = auto()


class Outcome(StrEnum):
    """How an attempt ended."""

    PASSED = auto()
    FAILED = auto()
    BLOCKED = auto()
    OVER_BUDGET = auto()
    NOT_ATTEMPTED = auto()


_LIMITS = {Cause.TIME, Cause.MEMORY, Cause.DISK, Cause.PROCESSES}


@dataclass(frozen=True)
class MissingModule:
    """A module that could not be imported, by its dotted name."""

    name: str


@dataclass(frozen=True)
class MissingFile:
    """A file that is not there, spelt as the command or the code asked for it."""

    path: str


@dataclass(frozen=True)
class NoWheel:
    """A package that cannot be had ready-built for this Python, though it may be for another."""

    package: str | None  # None where the installer does not say which


@dataclass(frozen=True)
class NoUploadTimes:
    """An index that does not say when its files were uploaded, and so has none for a past day."""


Detail = MissingModule | MissingFile | NoWheel | NoUploadTimes


class Stop(Exception):
    """The end of an attempt that does not finish.

    `evidence` is for people, and may quote the repository, so it stays out of tables. `detail` is for programs.
    """

    def __init__(self, cause: Cause, evidence: str = "", detail: Detail | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.evidence = evidence
        self.detail = detail

    @property
    def outcome(self) -> Outcome:
        """Failed for the repository's own faults, over budget at a limit, and blocked by what this machine lacks."""
        if self.cause in FAULTS:
            return Outcome.FAILED
        if self.cause in _LIMITS:
            return Outcome.OVER_BUDGET
        return Outcome.BLOCKED
