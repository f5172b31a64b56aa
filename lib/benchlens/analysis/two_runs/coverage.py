"""What each of two runs observed of its papers, and where they got them, as shares side by side."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from benchlens.analysis.two_runs.stored_run import SIDES, StoredRun
from benchlens.corpus.code import is_missing
from benchlens.corpus.screening import KINDS
from benchlens.stats.differences import difference
from benchlens.stats.shares import share

SMALLEST_GAP = 0.1  # between two shares, to be worth a warning
FEWEST_PAPERS = 10  # behind each of them
SMALLEST_AGE_RATIO = 1.25
ALL = "paper"  # in `among`, beside the kinds of paper
LISTED = "a listed code link"
FROM_A_LIST = "reading_list"
FROM_ELSEWHERE = "not_reading_list"
_COLUMNS = ["aspect", "measure", "among", "first_n_yes", "first_n", "second_n_yes", "second_n", "differs"]


class Aspect(StrEnum):
    """What a share tells of a run. These values are stored in comparison_coverage.csv."""

    CITATIONS = "citations"
    CODE_LINKS = "code_links"
    LINK_ROUTES = "link_routes"
    CODE_SEARCH = "code_search"
    REPOSITORIES = "repositories"
    SOURCES = "sources"
    CODERS = "coders"
    TOPICS = "topics"


class _Measure(NamedTuple):
    aspect: Aspect
    name: str
    flags: pd.Series  # unknown for the papers that it does not apply to


def compared_coverage(first: StoredRun, second: StoredRun) -> pd.DataFrame:
    """A row for each share, among all papers and among each kind. There is none unless both runs stored their papers.

    A share `differs` if the gap is large, rests on enough papers, and has an interval (Newcombe's) that excludes 0.
    """
    if first.papers is None or second.papers is None:
        return pd.DataFrame(columns=_COLUMNS).astype({"differs": bool})
    papers = pd.concat([first.papers.assign(side="first"), second.papers.assign(side="second")], ignore_index=True)
    measures = list(_observed(papers))
    if first.records_origins and second.records_origins:
        measures += _origins(papers)
    if set(first.topics) == set(second.topics):  # or their topics are what is compared
        measures += _each_value(Aspect.TOPICS, papers.main_topic)
    groups = {ALL: papers} | {kind: papers[papers.kind == kind] for kind in KINDS}
    rows = [_row(measure, among, group) for measure in measures for among, group in groups.items()]
    return pd.DataFrame(rows, columns=_COLUMNS)


def median_age(papers: pd.DataFrame) -> float:
    """The median days from a paper's publication to the count of its citations. It is unknown if none has a count."""
    return float(np.exp(papers.log_age).median())


def _observed(papers: pd.DataFrame) -> Iterator[_Measure]:
    counted = papers.citations.dropna()
    repositories = papers[papers.owns_repository.fillna(False)]
    yield _Measure(Aspect.CITATIONS, "a citation count", papers.citations.notna())
    yield _Measure(Aspect.CITATIONS, "a count of zero", counted == 0)
    yield _Measure(Aspect.CODE_LINKS, LISTED, papers.has_listed_code)
    yield _Measure(Aspect.CODE_LINKS, "any code link", papers.has_code)
    if papers.code_found.notna().groupby(papers.side).any().all():  # an earlier release had no such search
        yield _Measure(Aspect.CODE_SEARCH, "covered by the search for code", papers.code_found.notna())
    yield _Measure(Aspect.REPOSITORIES, "a measured repository", ~is_missing(repositories))
    yield _Measure(Aspect.SOURCES, "any reading list", papers.list_count > 0)
    yield _Measure(Aspect.SOURCES, "any keyword search", papers.search_count > 0)


def _origins(papers: pd.DataFrame) -> Iterator[_Measure]:
    routes = papers.link_found_by.where(papers.has_code.fillna(False))
    yield from _each_value(Aspect.LINK_ROUTES, routes)
    yield _Measure(Aspect.LINK_ROUTES, FROM_ELSEWHERE, papers.has_code & (routes != FROM_A_LIST))
    yield from _each_value(Aspect.SOURCES, papers.sources)
    yield from _each_value(Aspect.CODERS, papers.labelled_by)


def _each_value(aspect: Aspect, cells: pd.Series) -> Iterator[_Measure]:
    """A measure for each value in the cells, which may join several by `;`."""
    for value, flags in cells.fillna("").str.get_dummies(";").items():
        yield _Measure(aspect, str(value), flags == 1)


def _row(measure: _Measure, among: str, papers: pd.DataFrame) -> dict[str, Any]:
    first, second = (share(measure.flags.reindex(papers.index[papers.side == side])) for side in SIDES)
    gap = difference(first, second)
    is_large = round(abs(gap.estimate), 9) >= SMALLEST_GAP  # rounded, or 30% and 20% would fall just short
    return {
        "aspect": measure.aspect.value,
        "measure": measure.name,
        "among": among,
        "first_n_yes": first.n_yes,
        "first_n": first.n,
        "second_n_yes": second.n_yes,
        "second_n": second.n,
        "differs": is_large and min(first.n, second.n) >= FEWEST_PAPERS and not gap.ci_low <= 0 <= gap.ci_high,
    }
