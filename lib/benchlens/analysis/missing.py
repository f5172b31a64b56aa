"""The repositories that could not be had: whose they are, and how far they could move a share."""

from dataclasses import dataclass

import pandas as pd

from benchlens.corpus.code import is_missing
from benchlens.stats.estimate import Interval

MOST_CITED = 8  # how many of the best-known repositories are looked for among the missing, if that is no more than half


@dataclass(frozen=True)
class Missing:
    """How the repositories that were not had compare with the others of their group."""

    repositories: int
    of: int
    median_citations: float
    median_of_the_rest: float
    among_most_cited: int
    most_cited: int


def missing_among(repositories: pd.DataFrame) -> Missing:
    """Who is missing from these repositories."""
    missing = is_missing(repositories)
    citations = repositories.citations.astype(float).dropna()
    most_cited = citations.nlargest(MOST_CITED if len(citations) >= 2 * MOST_CITED else 0).index
    return Missing(
        repositories=int(missing.sum()),
        of=len(repositories),
        median_citations=citations[missing].median(),
        median_of_the_rest=citations[~missing].median(),
        among_most_cited=int(missing[most_cited].sum()),
        most_cited=len(most_cited),
    )


def share_bounds(repositories: pd.DataFrame, flag: str) -> Interval:
    """The share with the flag if none of the missing repositories had it, and if all had."""
    missing = is_missing(repositories)
    least, most = (repositories[flag].mask(missing, assumed).astype(float).mean() for assumed in (False, True))
    return Interval(least, most)
