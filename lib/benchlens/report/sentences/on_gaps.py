"""Sentences about the repositories that could not be had."""

import pandas as pd

from benchlens.analysis import missing
from benchlens.analysis.variables import label
from benchlens.corpus.code import is_missing
from benchlens.corpus.sample import Sample
from benchlens.report.sentences.on_sample import kinds_counted
from benchlens.report.sentences.wording import count, listing, paragraph, plain

_FILL_IN = "With a network, `benchlens measure --missing` fills them in."


def missing_repositories(sample: Sample) -> str:
    """How many repositories could not be had, and how well their papers are cited. It is blank if all were had."""
    citations = label("citations", sample.provider.name)
    groups = sample.repositories.groupby("kind")
    told = [_missing_of_kind(str(kind), group, citations) for kind, group in groups if is_missing(group).any()]
    return paragraph("**Who is missing.**", *told, _FILL_IN) if told else ""


def _missing_of_kind(kind: str, repositories: pd.DataFrame, citations: str) -> str:
    gap = missing.missing_among(repositories)
    by_topic = is_missing(repositories).groupby(repositories.main_topic)
    topics = listing(f"{flags.sum()} of {len(flags)} on {plain(label(str(topic)))}" for topic, flags in by_topic)
    text = f"We lack {gap.repositories:,} of {count(gap.of, f'{kind} repository')}: {topics}."
    if pd.isna(gap.median_citations) or pd.isna(gap.median_of_the_rest):
        return text
    medians = f"a median of {gap.median_citations:g} {citations}, against {gap.median_of_the_rest:g} for the rest"
    best_known = f", and include {gap.among_most_cited} of the {gap.most_cited} most cited"
    return f"{text} Their papers have {medians}{best_known if gap.among_most_cited else ''}."


def missing_in_short(repositories: pd.DataFrame, result: str = "This") -> str:
    """A reminder, to stand beside a result, of the repositories that it lacks. It is blank if it lacks none."""
    lacking = repositories[is_missing(repositories)]
    if lacking.empty:
        return ""
    return f"*{result} lacks the code of {kinds_counted(lacking)}{best_known_missing(repositories, 'with')}.*"


def best_known_missing(repositories: pd.DataFrame, preposition: str) -> str:
    """A clause on how many of the most cited benchmarks with code are missing. It is blank if none is."""
    gap = missing.missing_among(repositories[repositories.is_benchmark])
    if not gap.among_most_cited:
        return ""
    return f", {preposition} {gap.among_most_cited} of the {gap.most_cited} most cited benchmarks that have code"
