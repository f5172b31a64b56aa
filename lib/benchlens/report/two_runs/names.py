"""What a comparison calls its runs and its estimates."""

import pandas as pd

from benchlens.analysis.two_runs.stored_run import StoredRun
from benchlens.report.answers.wordings import WORDINGS
from benchlens.report.sentences.on_estimates import statistic_name
from benchlens.report.sentences.wording import count, listing
from benchlens.report.tables.code_words import code_in_words

_ESTIMATES = {declare.__name__: wording.name for declare, wording in WORDINGS.items()}


def estimate_labels(estimates: pd.DataFrame) -> list[str]:
    """Each compared estimate in words. One of the user's own goes by its id."""
    return [_ESTIMATES.get(name, name) for name in estimates.name]


def statistic_labels(estimates: pd.DataFrame) -> list[str]:
    """Each compared estimate's statistic in words, or blank where that is not one of ours."""
    rows = estimates.assign(method=estimates.statistic.map(code_in_words))
    return [statistic_name(row) for row in rows.itertuples()]


def run_description(run: StoredRun) -> str:
    """A run's window and topics and, where it stored its papers, their numbers and the provider of their citations."""
    parts = [f"{run.start} to {run.end}", listing(map(code_in_words, run.topics))]
    if run.papers is not None:
        benchmarks = int(run.papers.kind.eq("benchmark").sum())
        parts.append(f"{count(benchmarks, 'benchmark')} and {count(len(run.papers) - benchmarks, 'control')}")
    if run.provider:
        parts.append(f"citations from {run.provider}")
    return "; ".join(parts)
