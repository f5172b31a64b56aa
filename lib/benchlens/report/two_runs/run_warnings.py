"""Warnings that two runs may differ, or seem alike, for some reason other than their windows or topics."""

from collections.abc import Iterator

import pandas as pd

from benchlens.analysis.two_runs.coverage import SMALLEST_AGE_RATIO, median_age
from benchlens.analysis.two_runs.stored_run import SHARING, SIDES, StoredRun, common_search, shared_papers
from benchlens.report.sentences.wording import count
from benchlens.report.tables.code_words import WAYS_OF_LOOKING, code_in_words
from benchlens.report.two_runs.coverage_warnings import coverage_warnings
from benchlens.report.two_runs.warning import Bearing, ComparisonWarning


def all_warnings(first: StoredRun, second: StoredRun, coverage: pd.DataFrame) -> list[ComparisonWarning]:
    """Every warning that the two runs call for, those that withhold a difference first."""
    return [
        *_on_providers(first, second),
        *_on_code_searches(first, second),
        *_on_shared_papers(first, second),
        *_on_screening(first, second),
        *_on_scope(first, second),
        *coverage_warnings(coverage),
        *_on_age(first, second),
        *_on_absent_papers(first, second),
        *_on_absent_origins(first, second),
    ]


def _on_providers(first: StoredRun, second: StoredRun) -> Iterator[ComparisonWarning]:
    if first.provider and second.provider and first.provider != second.provider:
        yield ComparisonWarning(
            "providers",
            f"Citations come from different providers, {first.provider} and {second.provider}.",
            "Those are two measures, so no difference that rests on citations is given. To get them, name one provider "
            "that covers both runs' papers as `citation_providers` in the study file, and make both runs again.",
            Bearing.CITATIONS,
        )


def _on_code_searches(first: StoredRun, second: StoredRun) -> Iterator[ComparisonWarning]:
    runs = (first, second)
    have_estimates = all(pd.notna(run.results.estimate.get(SHARING)) for run in runs)
    if have_estimates and first.code_search != second.code_search:
        in_first, in_second = (code_in_words(run.code_search or "any listed link", WAYS_OF_LOOKING) for run in runs)
        outcome = "no difference in publishing code is given"
        if search := common_search(first, second):
            outcome = f"both are shown here by {code_in_words(search, WAYS_OF_LOOKING)}, unlike in one run's report"
        yield ComparisonWarning(
            "code_searches",
            "Code was looked for in different ways.",
            f"The first run went by {in_first}; the second by {in_second}. "
            f"Each way finds its own share of code, so {outcome}. "
            "Notebook 07 of each run gives that estimate for every search.",
            Bearing.SHARING,
        )


def _on_shared_papers(first: StoredRun, second: StoredRun) -> Iterator[ComparisonWarning]:
    if first.papers is None or second.papers is None:
        return
    if shared := shared_papers(first.papers, second.papers):
        yield ComparisonWarning(
            "shared_papers",
            f"The runs share {count(shared, 'paper')}, of the first's {len(first.papers):,} "
            f"and the second's {len(second.papers):,}, which makes a difference harder to see.",
            "The intervals of the differences take the runs to be independent. Shared papers pull the two estimates "
            "together and leave those intervals too wide: hardly at all if few are shared, and far if most are. "
            "Agreement is then no confirmation. Windows or topics that do not overlap avoid this.",
        )


def _on_screening(first: StoredRun, second: StoredRun) -> Iterator[ComparisonWarning]:
    if subject := _subject(first.is_provisional, second.is_provisional):
        yield ComparisonWarning(
            "provisional",
            f"{subject} is provisional.",
            "A rule stands in for the coders on some papers, and its mistakes can make a difference or hide one. "
            "Screen them with `benchlens sheets`.",
        )


def _on_scope(first: StoredRun, second: StoredRun) -> Iterator[ComparisonWarning]:
    if (first.start, first.end) != (second.start, second.end) and set(first.topics) != set(second.topics):
        yield ComparisonWarning(
            "window_and_topics",
            "The runs differ in both window and topics.",
            "A difference cannot be put down to either. Change one at a time.",
        )


def _on_age(first: StoredRun, second: StoredRun) -> Iterator[ComparisonWarning]:
    if first.papers is None or second.papers is None:
        return
    in_first = median_age(first.papers)
    in_second = median_age(second.papers)
    if in_first >= SMALLEST_AGE_RATIO * in_second or in_second >= SMALLEST_AGE_RATIO * in_first:
        yield ComparisonWarning(
            "age",
            f"The {'first' if in_first < in_second else 'second'} run's papers have had less time to be cited.",
            f"When citations were counted, the median paper was {count(round(in_first), 'day')} old in the first run, "
            f"and {count(round(in_second), 'day')} in the second. A lead in citations may take time to appear.",
            Bearing.CITATIONS,
        )


def _on_absent_papers(first: StoredRun, second: StoredRun) -> Iterator[ComparisonWarning]:
    if subject := _subject(first.papers is None, second.papers is None):
        yield ComparisonWarning(
            "no_papers",
            f"{subject} has no table of its papers, so providers, coverage and shared papers were not checked.",
            "Notebook 03 writes data/processed/papers.csv. Repeat that run's command with `--only 03`.",
        )


def _on_absent_origins(first: StoredRun, second: StoredRun) -> Iterator[ComparisonWarning]:
    if subject := _subject(*(run.papers is not None and not run.records_origins for run in (first, second))):
        yield ComparisonWarning(
            "no_origins",
            f"{subject} does not record its papers' sources, coders or links' routes, so those were not checked.",
            "An earlier release did not store them. Make the run again with `benchlens run`.",
        )


def _subject(of_first: bool, of_second: bool) -> str:
    """The run or runs of which something holds, to begin a sentence. It is blank for neither."""
    if of_first and of_second:
        return "Each run"
    return next((f"The {side} run" for side, holds in zip(SIDES, (of_first, of_second), strict=True) if holds), "")
