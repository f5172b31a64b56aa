"""What goes into an audit and what comes out. Both are plain dictionaries, which cross to a worker as JSON."""

from typing import NotRequired, TypedDict

from benchlens_tools.checks.facts import Facts
from benchlens_tools.repository.history import DriftRecord
from benchlens_tools.support.vocabulary import Harm, Outcome


class Listing(TypedDict):
    """What is known of a repository beyond the files that were exported."""

    name: str
    files: list[str]
    others: list[str]  # symbolic links and submodules
    vendored: list[str]  # folders that hold other people's code
    tags: int | None  # how many; None without a full git history
    too_large: NotRequired[list[str]]  # the files that were not exported for their size
    drift: NotRequired[DriftRecord | None]


class ReportedFinding(TypedDict):
    """One finding, with its check's name, reason and remedy."""

    check: str
    outcome: Outcome
    path: str | None
    line: int | None
    message: str
    why: str
    fix: str | None  # only for a failure
    harm: Harm | None  # likewise
    about: str | None  # the name that the message quotes
    command: str | None  # where the documents give a command that comes to it, as path:line


class Examination(TypedDict):
    """All that reading a repository shows."""

    findings: list[ReportedFinding]
    facts: Facts | None  # None if they could not be read
    vendored: list[str]  # those of the listing, less the folders that the documents show to be its own
