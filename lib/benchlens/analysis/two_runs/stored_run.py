"""A finished run, as its own tables describe it."""

from dataclasses import dataclass, replace

import pandas as pd

from benchlens.corpus.record import title_key

SIDES = ("first", "second")
_SHARING_BY = "rq2.code_found.benchmark_vs_control."  # and then a search's name
SHARING = f"{_SHARING_BY}like_with_like"


@dataclass(frozen=True, eq=False)
class StoredRun:
    """A run's window and topics, its results by id, and its papers. `papers` is None if notebook 03 was not run."""

    folder: str  # as the user named it
    start: str
    end: str
    topics: tuple[str, ...]
    results: pd.DataFrame
    papers: pd.DataFrame | None

    @property
    def is_provisional(self) -> bool:
        """Whether it rests on papers that no coder has screened."""
        return bool(self.results.provisional.any())

    @property
    def provider(self) -> str | None:
        """The provider of its citations. It is None if no paper is stored with a count."""
        if self.papers is None:
            return None
        return next(iter(self.papers.citation_provider.dropna()), None)

    @property
    def code_search(self) -> str | None:
        """The way of looking behind its primary estimate of code found. It is None where the listed links served.

        A run also stores that estimate once for each search, under the search's name, so its twin there tells.
        """
        of_each_search = self.results[self.results.index.str.startswith(_SHARING_BY)]
        numbers = of_each_search[["n", "n_yes", "estimate", "ci_low", "ci_high"]]
        is_twin = numbers.eq(numbers.loc[SHARING]).all(axis=1).drop(SHARING)
        return min((name.rpartition(".")[2] for name in is_twin.index[is_twin]), default=None)

    def with_search(self, search: str) -> "StoredRun":
        """The run, with that search's estimate of code found as its primary one."""
        results = self.results.copy()
        results.loc[SHARING] = results.loc[_SHARING_BY + search]
        return replace(self, results=results)

    @property
    def records_origins(self) -> bool:
        """Whether its papers have their sources, coders and links' routes, which earlier releases did not store."""
        return self.papers is not None and bool(self.papers.labelled_by.notna().all())


def common_search(first: StoredRun, second: StoredRun) -> str | None:
    """Where the runs went by different searches for code, the first of the two by which both have an estimate."""
    runs = (first, second)
    if any(SHARING not in run.results.index for run in runs) or first.code_search == second.code_search:
        return None
    searches = filter(None, (run.code_search for run in runs))
    return next(
        (name for name in searches if all(pd.notna(run.results.estimate.get(_SHARING_BY + name)) for run in runs)), None
    )


def shared_papers(first: pd.DataFrame, second: pd.DataFrame) -> int:
    """How many papers are in both tables, by id or by title. Two studies may know one paper under different ids."""
    return min(_found_among(first, second), _found_among(second, first))


def _found_among(papers: pd.DataFrame, others: pd.DataFrame) -> int:
    titles = papers.title.fillna("").map(title_key)
    other_titles = set(others.title.fillna("").map(title_key)) - {""}
    return int((papers.paper_id.isin(others.paper_id) | titles.isin(other_titles)).sum())
