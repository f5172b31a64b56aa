"""What a rule makes of a paper that no coder has labelled."""

import pandas as pd

from benchlens.corpus.screening.exclusions import Exclusion
from benchlens.corpus.screening.kind_cues import benchmark_margin, is_survey
from benchlens.corpus.screening.relevance import seems_off_topic
from benchlens.study import Study


def suggest(papers: pd.DataFrame, study: Study) -> pd.Series:
    """A label for each paper, from its title and any abstract: off topic, survey, benchmark or control."""
    kinds = pd.Series([_kind(title, abstract) for title, abstract in _texts(papers)], papers.index, "str")
    return kinds.mask(seems_off_topic(papers, study), Exclusion.OFF_TOPIC.value)


def benchmark_evidence(papers: pd.DataFrame, study: Study) -> pd.Series:
    """A number for each paper, by which likely benchmarks sort highest. It is negative unless one is suggested."""
    margins = pd.Series([benchmark_margin(title, abstract) for title, abstract in _texts(papers)], papers.index, int)
    is_suggested = suggest(papers, study) == "benchmark"
    return margins.where(is_suggested, margins.clip(upper=-1))


def _kind(title: str, abstract: str) -> str:
    if is_survey(title, abstract):
        return "survey"
    return "benchmark" if benchmark_margin(title, abstract) >= 0 else "control"


def _texts(papers: pd.DataFrame) -> list[tuple[str, str]]:
    return list(zip(papers.title, papers.abstract.fillna(""), strict=True))
