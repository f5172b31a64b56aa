"""Each primary estimate as a clause that needs no statistics, and how sure we are of it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

import pandas as pd

from benchlens.analysis import primary
from benchlens.analysis.claim_rules import against_value
from benchlens.analysis.families import Test, result_id
from benchlens.analysis.result_ids import NEXT_YEAR, treated_as
from benchlens.analysis.verdicts import ClaimVerdict, Verdict
from benchlens.corpus.sample import Sample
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
    Statistic.CLIFFS_DELTA: Scale(lambda delta: 50 + 50 * delta, 0, " of 100"),  # pairs won, with a tie as half
    Statistic.SHARE_DIFFERENCE: Scale(lambda gap: 100 * gap, 0, " percentage points"),
    Statistic.RATE_RATIO: Scale(float, 2, " times", level=1),
}


class Wording(NamedTuple):
    """How to say one primary estimate. `size` has a place, {}, for its value."""

    subject: str
    up: str
    down: str
    level: str
    unclear: str
    size: str
    axis: str

    def clause(self, direction: Direction) -> str:
        """The words for that direction."""
        return getattr(self, direction.name.lower())


WORDINGS: dict[Callable[[pd.DataFrame], Test], Wording] = {
    primary.citations_by_rank: Wording(
        subject="the typical benchmark",
        up="the typical benchmark is cited more",
        down="the typical benchmark is cited less",
        level="the typical benchmark is cited about as much",
        unclear="the typical benchmark is not clearly cited more or less",
        size="it wins {} pairings, where 50 is a draw",
        axis="Pairings in 100 that the benchmark wins on citations",
    ),
    primary.citations_by_mean: Wording(
        subject="the average",
        up="their average is higher",
        down="their average is lower",
        level="their average is about the same",
        unclear="the gap in averages could be chance",
        size="benchmarks get {} the citations",
        axis="Benchmarks' average citations, as a multiple of others'",
    ),
    primary.sharing: Wording(
        subject="sharing",
        up="benchmarks share code more often",
        down="benchmarks share code less often",
        level="benchmarks share code about as often",
        unclear="benchmarks do not clearly share code more or less often",
        size="a gap of {}",
        axis="Benchmarks' lead in sharing code, in percentage points",
    ),
    primary.tidiness: Wording(
        subject="tidiness",
        up="their code is tidier",
        down="their code is less tidy",
        level="their code is about as tidy",
        unclear="their code is not clearly more or less tidy",
        size="on a score for style, it wins {} pairings",
        axis="Pairings in 100 that the benchmark wins on tidiness",
    ),
    primary.citations_and_tidiness: Wording(
        subject="tidy code",
        up="tidier code goes with more citations",
        down="tidier code goes with fewer citations",
        level="tidy code has little or nothing to do with citations",
        unclear="tidy code has no clear link with citations",
        size="{} on a scale where 0 is no link and 1 a perfect one",
        axis="Link between tidy code and citations (1 is perfect)",
    ),
    primary.citations_and_install_guide: Wording(
        subject="install guides",
        up="a paper with an install guide is cited more",
        down="a paper with an install guide is cited less",
        level="a paper with an install guide is cited about as much as one without",
        unclear="a paper with an install guide is not clearly cited more or less",
        size="it wins {} pairings",
        axis="Pairings in 100 that an install guide wins on citations",
    ),
}


class Finding(NamedTuple):
    """A primary estimate: the function that declares its test, its words, its result and that of its repeat."""

    declare: Callable[[pd.DataFrame], Test]
    wording: Wording
    row: pd.Series
    repeat: pd.Series


def findings_of(part: str, sample: Sample, results: pd.DataFrame) -> list[Finding]:
    """That part's primary estimates. There are none unless `results` has all, which an older notebook's do not."""
    findings = []
    for declare in primary.PRIMARY[part]:
        own_id = result_id(part, declare(sample.papers))
        repeat_id = f"{own_id}.{NEXT_YEAR}"
        if not {own_id, repeat_id} <= set(results.index):
            return []
        findings.append(Finding(declare, WORDINGS[declare], results.loc[own_id], results.loc[repeat_id]))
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
    """Values of the row's statistic on its everyday scale: `57 of 100` for one, and `52 to 62 of 100` for two."""
    scale = scale_of(row)
    written = (f"{scale.convert(value):z.{scale.decimals}f}".replace("-", "−") for value in values)
    return " to ".join(written) + scale.unit


def sureness(finding: Finding, later: Sample) -> tuple[str, str]:
    """How sure we are of a primary estimate, and why, given its repeat on the second sample."""
    _, _, row, repeat = finding
    if pd.isna(row.estimate):
        return "Not sure", "there are too few papers"
    if direction(row) == Direction.UNCLEAR:
        return "Not sure", f"the truth could be anywhere from {plain_size(row, row.ci_low, row.ci_high)}"
    if pd.isna(repeat.estimate):
        return "Moderately sure", "there is no second sample to check it on"
    papers = f"the papers of {later.study.end.year}"
    if later.provider_faults and repeat.outcome_id.endswith("citations"):
        papers += ", whose citation counts are weak,"
    if against_value(repeat, row.estimate, Interval(row.ci_low, row.ci_high)).verdict == ClaimVerdict.DIFFERS:
        return "Not sure", f"{papers} give another answer"
    if direction(repeat) == direction(row):
        return "Fairly sure", f"{papers} show the same"
    return "Moderately sure", f"{papers} neither confirm nor refute it"
