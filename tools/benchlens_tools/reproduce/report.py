"""What an attempt gives: a row for the table of attempts, and the details for the tester."""

import platform
from collections.abc import Iterable
from datetime import date
from importlib.metadata import version
from typing import NamedTuple, NotRequired, TypedDict

from benchlens_tools.reproduce.stop import NoUploadTimes, Outcome, Stop
from benchlens_tools.support.addresses import is_url, repository_url
from benchlens_tools.support.tool_tables import ATTEMPTS, Row


class Details(TypedDict):
    """What is for the tester's eyes, and stays out of the table."""

    evidence: str | None
    pinned: NotRequired[list[str] | None]  # the packages as of the commit, or those that gave a score
    dated_obstacle: NotRequired[str]  # why this machine cannot have the packages as of the commit
    log: NotRequired[str]
    # Of an attempt that reaches a score.
    commands: NotRequired[list[str]]
    score_label: NotRequired[str]
    scores: NotRequired[dict[str, dict[str, float]]]  # by reply, then by label
    patch: NotRequired[str]  # the file, if anything was edited


class Report(NamedTuple):
    """All that an attempt found."""

    row: Row
    details: Details


def blank_attempt(source: str, outcome: str, cause: str | None = None) -> Row:
    """A row for today that says who tried what, and how it ended. Its other columns are None."""
    return dict.fromkeys(ATTEMPTS.names) | {
        "repository": repository_url(source) if is_url(source) else source,
        "tried_by": "program",
        "tester": f"benchlens {version('benchlens')}",
        "attempted_on": str(date.today()),
        "outcome": plain(outcome),
        "cause": plain(cause),
    }


def ended_attempt(source: str, stop: Stop | None, python: int | None, seconds: float) -> Row:
    """The row of an attempt in the sandbox, which passed unless it met that stop."""
    row = blank_attempt(source, stop.outcome, stop.cause) if stop else blank_attempt(source, Outcome.PASSED)
    interpreter = f"Python 3.{python}, " if python else ""
    return row | {
        "environment": f"Linux {platform.machine()}, {interpreter}no GPU, network or keys",
        "run_minutes": round(seconds / 60, 2),
    }


def with_dated_obstacle(details: Details, stops: Iterable[Stop | None]) -> Details:
    """The details, with a word on the index if one of these stops was for its lack of dates."""
    for stop in stops:
        if stop and isinstance(stop.detail, NoUploadTimes):
            return details | {"dated_obstacle": stop.evidence}
    return details


def plain(member: str | None) -> str | None:
    """A member of an enumeration as the ordinary string that rows hold."""
    return None if member is None else str(member)
