"""What a comparison calls its runs and its estimates."""

import pandas as pd

from benchlens.analysis.two_runs.stored_run import StoredRun
from benchlens.report.sentences.on_estimates import statistic_name
from benchlens.report.sentences.wording import count, listing
from benchlens.report.tables.code_words import code_in_words

_ESTIMATES = {
    "citations_by_rank": "benchmarks' lead in citations",
    "citations_by_mean": "benchmarks' ratio of mean citations",
    "sharing": "benchmarks' lead in publishing code",
    "tidiness": "benchmarks' lead in tidy code",
    "citations_and_tidiness": "tidy code's link with citations",
    "citations_and_install_guide": "install guides' link with citations",
}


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
