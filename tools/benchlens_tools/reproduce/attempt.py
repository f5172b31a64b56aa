"""One attempt: up the stages with today's packages and, if that fails, with those of the commit's date."""

import re
from dataclasses import replace
from datetime import UTC, date, datetime
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from benchlens_tools.repository import git
from benchlens_tools.repository.copies import Unavailable, get_copy
from benchlens_tools.repository.subject import Subject
from benchlens_tools.repository.tree import Tree, read_tree
from benchlens_tools.reproduce.aids import NO_AIDS, Aids
from benchlens_tools.reproduce.climbing import climb
from benchlens_tools.reproduce.plan import MOST_PYTHONS, Plan, make_plan
from benchlens_tools.reproduce.report import Details, Report, blank_attempt, ended_attempt, plain, with_dated_obstacle
from benchlens_tools.reproduce.resolving import resolve
from benchlens_tools.reproduce.sandbox import Supervisor
from benchlens_tools.reproduce.stages import Climb, Stage
from benchlens_tools.reproduce.stop import Cause, Outcome, Stop
from benchlens_tools.support.disk_cache import cache_folder
from benchlens_tools.support.errors import InputError, RunError
from benchlens_tools.support.limits import Limits
from benchlens_tools.support.machine_faults import scratch_folder
from benchlens_tools.support.tool_tables import Row as Row  # released under this name too

_ALL_BUT_KEYS = re.compile(
    r"""\A (?! (?:.*/)? \.env                                    # at any depth, neither .env
               (?! .*\.(?:example|sample|template|dist)\Z )      # (but for templates, which READMEs copy)
               (?:\.[^/]*)? \Z )                                 # nor .env.local and its like
    """,
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)


class Decay(StrEnum):
    """What the packages of the commit's date show of a failure."""

    STOPPED_WORKING = auto()
    NEVER_WORKED = auto()
    NO_ENVIRONMENT = auto()  # none is declared, so nothing shows whether it once worked
    UNKNOWN = auto()


class Climbs(NamedTuple):
    """The climb with today's packages, and the one with those of the commit's date."""

    today: Climb
    dated: Climb


class Attempt:
    """One repository, exported to the supervisor's scratch folder, ready to be tried."""

    def __init__(self, tree: Tree, supervisor: Supervisor) -> None:
        self.supervisor = supervisor
        self.subject = Subject.of(tree, supervisor.scratch / "original" / (tree.copy.name or "repository"))
        self.committed = _commit_date(tree)

    def run(self) -> Climbs:
        """Both climbs. The dated one goes past resolving only after a failure."""
        try:
            plan = make_plan(self.subject, self.committed, MOST_PYTHONS)
        except Stop as stop:
            return Climbs(Climb.before_resolving(stop), Climb())
        today = climb(plan, self.subject, self.supervisor)
        today.seconds = self.supervisor.seconds
        if not self.committed:
            return Climbs(today, Climb())
        if today.python:
            plan = replace(plan, pythons=(today.python,))  # so that only the packages differ
        return Climbs(today, self._dated_climb(plan, today))

    def _dated_climb(self, plan: Plan, today: Climb) -> Climb:
        """The climb with the packages that the authors had. Only a failure can be the work of newer ones."""
        dated = replace(plan, as_of=self.committed)
        resolved = resolve(dated, self.subject, self.supervisor)
        if not today.failed:
            return resolved  # the author still gets the pins
        if resolved.pins is not None and resolved.pins == today.pins:  # the same packages would end the same way
            return replace(resolved, stage=today.stage, stop=today.stop)
        return climb(dated, self.subject, self.supervisor, resolved)


def _commit_date(tree: Tree) -> date | None:
    if not (tree.commit and tree.copy.git_dir):
        return None
    timestamp, _commit = git.local(tree.copy.git_dir, "rev-list", "-1", "--timestamp", tree.commit).split()
    return datetime.fromtimestamp(int(timestamp), UTC).date()


def decay(today: Climb, dated: Climb) -> Decay | None:
    """Whether the packages of the commit's date get past today's failure; None if there was none."""
    if not today.failed:
        return None
    if today.stop and today.stop.cause == Cause.NO_ENVIRONMENT:
        return Decay.NO_ENVIRONMENT
    if today.installer is None:  # it failed before any package's version mattered
        return Decay.NEVER_WORKED
    if dated.is_above(today):
        return Decay.STOPPED_WORKING
    return Decay.NEVER_WORKED if dated.failed else Decay.UNKNOWN


def attempt(source: str, log: Path, limits: Limits, copies: Path | None = None, aids: Aids = NO_AIDS) -> Report:
    """The row for the attempts table, and the details for the tester, from trying a folder or URL in the sandbox.

    With any of the `aids`, it seeks a score, and leaves its patch beside the log.
    A fault of this machine, such as a full disk, gives no row: it raises a RunError or an OSError.
    """
    with scratch_folder(log.parent) as scratch, log.open("wb") as stream:
        supervisor = Supervisor(scratch, stream, limits)
        try:
            tree = read_tree(get_copy(source, supervisor.scratch, copies, limits.seconds), _ALL_BUT_KEYS)
            begun = Attempt(tree, supervisor)
        except (Unavailable, git.GitError) as error:
            row = blank_attempt(source, Outcome.BLOCKED, Cause.NO_COPY) | {"stage": Stage.NONE.value}
            return Report(row | aids.columns, Details(evidence=str(error)))
        if aids.names:
            from benchlens_tools.reproduce.aided import aided_attempt  # slow to load, for the fixes and certificates

            row, details = aided_attempt(source, begun.subject, begun.committed, supervisor, aids, patch_file(log))
        else:
            row, details = _plain_report(source, *begun.run())
        stopped = f"Stopped: {row['cause']}. {details['evidence']}" if row["cause"] else ""
        supervisor.note(f"Passed: {row['stage']}. {stopped}")
    return Report(row | {"commit": tree.commit}, details)


def logged_attempt(source: str, limits: Limits, copies: Path | None = None, aids: Aids = NO_AIDS) -> Report:
    """What `attempt` gives, with its log kept in the user's cache, and beside that its pins."""
    name = re.sub(r"[^\w.-]", "_", Path(source).resolve().name)
    log = cache_folder() / "attempts" / f"{name}-{datetime.now():%Y%m%d-%H%M%S-%f}.log"
    log.parent.mkdir(parents=True, exist_ok=True)
    try:
        report = attempt(source, log, limits, copies, aids)
        if pinned := report.details.get("pinned"):
            pins_file(log).write_text("\n".join(pinned) + "\n", "utf-8")
    except (InputError, RunError, OSError):
        for unfinished in (log, pins_file(log), patch_file(log)):
            unfinished.unlink(missing_ok=True)
        raise
    report.details["log"] = str(log)
    return report


def pins_file(log: Path) -> Path:
    """Where the pins that go with a log are kept."""
    return log.with_suffix(".txt")


def patch_file(log: Path) -> Path:
    """Where the patch that goes with a log is kept."""
    return log.with_suffix(".patch")


def _plain_report(source: str, today: Climb, dated: Climb) -> Report:
    row = ended_attempt(source, today.stop, today.python, today.seconds) | {
        "stage": plain(today.stage),
        "changes_needed": None if today.stop else "none",
        "resolves_today": today.resolves,
        "resolves_dated": dated.resolves,
        "dated_stage": plain(dated.stage) if today.failed and dated.installer else None,
        "decay": plain(decay(today, dated)),
    }
    details = Details(evidence=today.stop.evidence if today.stop else None, pinned=dated.pins)
    return Report(row, with_dated_obstacle(details, [dated.stop]))
