"""Trying the study's repositories by program, and recording attempts in its raw table."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import NamedTuple

from benchlens.corpus.attempt_order import repositories_to_try
from benchlens.corpus.attempts import untried
from benchlens.corpus.sample import Sample
from benchlens.study import Study
from benchlens.tables.appending import append_raw
from benchlens_tools.reproduce.aids import NO_AIDS, Aids
from benchlens_tools.reproduce.attempt import logged_attempt
from benchlens_tools.reproduce.bubblewrap import require_sandbox
from benchlens_tools.reproduce.printing import dated_notice
from benchlens_tools.reproduce.report import Report, blank_attempt
from benchlens_tools.reproduce.stop import Outcome
from benchlens_tools.support.limits import Limits
from benchlens_tools.support.tool_tables import Row

_SECONDS_PER_HOUR = 3600


class Batch(NamedTuple):
    """The rows of the attempts that were made, and the repositories that the time did not reach."""

    rows: list[Row]
    not_attempted: list[str]


def record_attempts(study: Study, rows: list[Row]) -> None:
    """Add the rows to the study's attempts, even where one repeats an earlier row."""
    append_raw(study.raw, "attempts", rows, repeats=True)


def attempt_linked(
    study: Study,
    hours: float,
    limits: Limits,
    copies: Path | None = None,
    after_each: Callable[[Row, int], None] | None = None,
    aids: Aids = NO_AIDS,
    controls: int = 0,
    jobs: int = 1,
    warn: Callable[[str], None] | None = None,
) -> Batch:
    """The attempts at the repositories not yet tried with these aids, each recorded as it ends.

    None starts after `hours`. The order is seeded and random, so that a list cut short is still a random sample.
    A rerun resumes. `after_each` is told each row, and how many repositories are left. `warn` is told, once, if
    the packages of a commit's date cannot be had, since no row says why.
    """
    require_sandbox()
    sample = Sample(study)
    earlier = sample.raw("attempts")
    order = repositories_to_try(sample.repositories, study.seed, controls)
    left = untried(order, earlier, aids.columns["aids"])
    deadline = time.monotonic() + hours * _SECONDS_PER_HOUR
    attempt = partial(logged_attempt, limits=limits, copies=copies, aids=aids)
    rows = []
    told = set()
    for row, details in _attempts(left, deadline, jobs, attempt):
        record_attempts(study, [row])
        rows.append(row)
        if warn and (notice := dated_notice(details)) and notice not in told:
            told.add(notice)
            warn(notice)
        if after_each:
            after_each(row, len(left))
    recorded = set(earlier.repository[earlier.aids.fillna("") == ";".join(aids.names)])
    unrecorded = [source for source in left if source not in recorded]
    record_attempts(study, [blank_attempt(source, Outcome.NOT_ATTEMPTED) | aids.columns for source in unrecorded])
    return Batch(rows, left)


def _attempts(left: list[str], deadline: float, jobs: int, attempt: Callable[[str], Report]) -> Iterator[Report]:
    """Each report as its attempt ends. A repository is taken out of `left` as its attempt begins."""
    if jobs == 1:  # in this very process, an interrupt ends the attempt at once
        while left and time.monotonic() < deadline:
            yield attempt(left.pop(0))
        return
    with ProcessPoolExecutor(jobs) as pool:
        running: set[Future[Report]] = set()
        while running or (left and time.monotonic() < deadline):
            while left and time.monotonic() < deadline and len(running) < jobs:
                running.add(pool.submit(attempt, left.pop(0)))
            ended, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in ended)
