"""What each primary estimate shows, on an everyday scale, and how sure we are of it."""

from collections.abc import Callable
from enum import Enum, auto
from math import nan
from typing import NamedTuple

import pandas as pd

from benchlens.analysis import primary
from benchlens.analysis.bounds import bounds
from benchlens.analysis.claim_rules import against_value
from benchlens.analysis.families import Test, result_id
from benchlens.analysis.result_ids import NEXT_YEAR, treated_as
from benchlens.analysis.verdicts import ClaimVerdict, Verdict
from benchlens.corpus.sample import Sample
from benchlens.report.answers.wordings import WORDINGS, Wording
from benchlens.stats.estimate import Interval, Statistic


class Direction(Enum):
    """What a result shows."""

    UP = auto()
    DOWN = auto()
    LEVEL = auto()  # any difference is too small to matter
    UNCLEAR = auto()


class Scale(NamedTuple):
    """How a statistic is put for a reader. `level` is its own value for no difference."""

    convert: Callable[[float], float]
    decimals: int
    unit: str
    level: float = 0


_CORRELATION = Scale(float, 2, "")
_SCALES: dict[str, Scale] = {
    Statistic.CLIFFS_DELTA: Scale(lambda delta: 50 + 50 * delta, 0, "%"),  # pairs won, with a tie as half
    Statistic.SHARE_DIFFERENCE: Scale(lambda gap: 100 * gap, 0, " points"),
    Statistic.RATE_RATIO: Scale(float, 2, " times", level=1),
}


class Finding(NamedTuple):
    """A primary estimate: the function that declares it, its test, its result and that of its repeat."""

    declare: Callable[[pd.DataFrame], Test]
    test: Test
    row: pd.Series
    repeat: pd.Series

    @property
    def wording(self) -> Wording:
        """The words for it."""
        return WORDINGS[self.declare]

    def bounds(self) -> Interval:
        """How far the missing repositories could move it. Both ends are unknown if it does not rest on repositories."""
        return bounds(self.test) if self.declare in primary.ON_REPOSITORIES else Interval(nan, nan)


def all_findings(sample: Sample, results: pd.DataFrame) -> list[Finding]:
    """The primary estimates of every part, in order."""
    return [finding for part in primary.PRIMARY for finding in findings_of(part, sample, results)]


def findings_of(part: str, sample: Sample, results: pd.DataFrame) -> list[Finding]:
    """That part's primary estimates. There are none unless `results` has all, which an older notebook's do not."""
    findings = []
    for declare in primary.PRIMARY[part]:
        test = declare(sample.papers)
        own_id = result_id(part, test)
        repeat_id = f"{own_id}.{NEXT_YEAR}"
        if not {own_id, repeat_id} <= set(results.index):
            return []
        findings.append(Finding(declare, test, results.loc[own_id], results.loc[repeat_id]))
    return findings


def direction(row: pd.Series) -> Direction:
    """What the row's verdict and sign come to."""
    if row.verdict == Verdict.EQUIVALENT:
        return Direction.LEVEL
    if row.verdict != Verdict.EFFECT:
        return Direction.UNCLEAR
    return Direction.UP if row.estimate > scale_of(row).level else Direction.DOWN


def scale_of(row: pd.Series) -> Scale:
    """The everyday scale of the row's statistic."""
    return _SCALES.get(treated_as(row), _CORRELATION)


def plain_size(row: pd.Series, *values: float) -> str:
    """Values of the row's statistic on its everyday scale: `57%` for one, and `52 to 62%` for two."""
    scale = scale_of(row)
    written = (f"{scale.convert(value):z.{scale.decimals}f}".replace("-", "−") for value in values)
    return " to ".join(written) + scale.unit


def sureness(finding: Finding, sample: Sample) -> tuple[str, str]:
    """How sure we are of a primary estimate, and why, given its repeat on the second sample."""
    _, _, row, repeat = finding
    later = sample.next_year
    counts_citations = row.outcome_id.endswith("citations")
    if pd.isna(row.estimate):
        return "Not sure", "there are too few papers"
    if direction(row) == Direction.UNCLEAR:
        return "Not sure", f"the data allows anything from {plain_size(row, row.ci_low, row.ci_high)}"
    shown = "a large difference is unlikely" if direction(row) == Direction.LEVEL else "chance is an unlikely cause"
    if pd.isna(repeat.estimate):
        return "Somewhat sure", f"{shown}, but we could not check it on later papers"
    check = f"a check on the papers of {later.study.end.year}"
    if counts_citations and later.provider_faults:
        check += " (with less reliable counts)"
    if against_value(repeat, row.estimate, Interval(row.ci_low, row.ci_high)).verdict == ClaimVerdict.DIFFERS:
        return "Not sure", f"{check} gives another answer"
    if direction(repeat) != direction(row):
        return "Somewhat sure", f"{shown}, but {check} could not confirm it"
    if counts_citations and sample.provider_faults:
        return "Somewhat sure", f"{check} shows the same, but our counts are unreliable"
    return "Quite sure", f"{check} shows the same"
