"""What a rule makes of a paper that no coder has labelled."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from benchlens.corpus.screening.exclusions import Exclusion
from benchlens.study import Study

_SURVEY_TITLE = r"\b(?:survey|(?:systematic|literature|comprehensive|a) review|overview of|sok)\b"
_BENCHMARK_TITLE = "|".join(
    [
        r"bench\b",  # also at the end of a name, as in HarmBench
        r"\bbenchmark",
        r"\bdata ?sets?\b",
        r"\btest ?(?:suite|bed)",
        r"\bevaluation (?:suite|framework)",
        r"\bcorpus\b",
    ]
)


def suggest(papers: pd.DataFrame, study: Study) -> pd.Series:
    """A label for each paper: off topic, or else the kind that its title suggests.

    A paper is off topic only if it has an abstract, and no keyword there or in its title.
    """
    keywords = [word for name, topic in study.topics.items() for word in (name, *topic.keywords)]
    lacks_keywords = [
        pd.notna(abstract) and not has_keyword(f"{title} {abstract}", keywords)
        for title, abstract in zip(papers.title, papers.abstract, strict=True)
    ]
    fits = {
        Exclusion.OFF_TOPIC.value: np.array(lacks_keywords, bool),
        "survey": papers.title.str.contains(_SURVEY_TITLE, case=False),
        "benchmark": papers.title.str.contains(_BENCHMARK_TITLE, case=False),
    }
    first_that_fits = np.select(list(fits.values()), list(fits), default="control")
    return pd.Series(first_that_fits, papers.index, "str")


def benchmark_evidence(papers: pd.DataFrame, study: Study) -> pd.Series:
    """How strongly the rule takes each paper for one of the study's benchmarks. More is likelier."""
    return suggest(papers, study).eq("benchmark").astype(int)


def has_keyword(text: str, keywords: Sequence[str]) -> bool:
    """Whether the text holds any of the keywords, whatever their case, hyphens and underscores."""
    plain_text = _plain(text)
    return any(_plain(keyword) in plain_text for keyword in keywords)


def _plain(text: str) -> str:
    return re.sub(r"[\s_-]+", " ", text.casefold())
