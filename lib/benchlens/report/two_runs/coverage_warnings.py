"""Warnings that two runs saw their papers differently, each with the shares that show it."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from benchlens.analysis.two_runs.coverage import ALL, FROM_A_LIST, FROM_ELSEWHERE, Aspect
from benchlens.report.sentences.wording import count
from benchlens.report.tables.code_words import WAYS_OF_LOOKING, code_in_words
from benchlens.report.two_runs.warning import Bearing, ComparisonWarning

_MOST_SHARES_TOLD = 3
_ROUTES = WAYS_OF_LOOKING | {FROM_ELSEWHERE: "anywhere but a reading list"}


class _Wording(NamedTuple):
    brief: str
    share: str  # with places for the kind of `papers` and the `measure`
    meaning: str
    bearing: Bearing


_WORDINGS = {
    Aspect.CITATIONS: _Wording(
        "Citation counts cover the runs unevenly.",
        "{papers} with {measure}",
        "A paper with no count is left out, and many zeros make any lead look smaller.",
        Bearing.CITATIONS,
    ),
    Aspect.CODE_LINKS: _Wording(
        "One run knows more papers' code links, which need not mean that more authors share code.",
        "{papers} with {measure}",
        "We know of a link only if a reading list, an index or an abstract gives it, and those keep up better with "
        "some periods and topics than with others. Do not report this gap as a change in how often code is shared.",
        Bearing.CODE,
    ),
    Aspect.LINK_ROUTES: _Wording(
        "The runs got their code links by different routes.",
        "{papers} whose link came from {measure}",
        "A gap that lies in one route may say more about that route than about the authors.",
        Bearing.CODE,
    ),
    Aspect.CODE_SEARCH: _Wording(
        "The search for code covers the runs unevenly.",
        "{papers} {measure}",
        "The others are left out of the estimate on publishing code.",
        Bearing.SHARING,
    ),
    Aspect.REPOSITORIES: _Wording(
        "More of one run's repositories were measured.",
        "{papers} with a repository that was measured, of those with one",
        "The missing ones may be unlike the rest. With a network, `benchlens measure --missing` fills them in.",
        Bearing.REPOSITORIES,
    ),
    Aspect.SOURCES: _Wording(
        "The runs' papers come from different sources.",
        "{papers} from {measure}",
        "Each list, search or file picks papers in its own way, so a difference may be one between the sources.",
        Bearing.ALL,
    ),
    Aspect.CODERS: _Wording(
        "Different coders labelled the runs' papers.",
        "{papers} labelled by {measure}",
        "They may draw the line between a benchmark and a control in different places.",
        Bearing.ALL,
    ),
    Aspect.TOPICS: _Wording(
        "The runs mix their topics differently.",
        "{papers} on {measure}",
        "An estimate is an average over the topics, so it can move with their mix alone.",
        Bearing.ALL,
    ),
}


def coverage_warnings(coverage: pd.DataFrame) -> Iterator[ComparisonWarning]:
    """A warning for each aspect in which some share differs."""
    for aspect, wording in _WORDINGS.items():
        shares = coverage[coverage.aspect == aspect]
        if shares.differs.any():
            yield ComparisonWarning(aspect.value, wording.brief, wording.meaning, wording.bearing, _evidence(shares))


def _evidence(shares: pd.DataFrame) -> tuple[str, ...]:
    """A sentence for each of the widest gaps: those among all papers, then those that only one kind of paper shows."""
    differing = shares[shares.differs].drop_duplicates("measure")
    gaps = (differing.second_n_yes / differing.second_n - differing.first_n_yes / differing.first_n).abs()
    ranked = differing.assign(of_all=differing.among == ALL, gap=gaps).sort_values(["of_all", "gap"], ascending=False)
    sentences = []
    for row in ranked.head(_MOST_SHARES_TOLD).itertuples():
        sentences.append(_sentence(row))
        if row.measure == FROM_A_LIST:  # all the other links show how much of a gap is the lists'
            elsewhere = shares[(shares.measure == FROM_ELSEWHERE) & (shares.among == row.among)]
            sentences += map(_sentence, elsewhere.itertuples())
    if len(ranked) > _MOST_SHARES_TOLD:
        sentences.append(f"And {count(len(ranked) - _MOST_SHARES_TOLD, 'other gap')}.")
    return tuple(dict.fromkeys(sentences))


def _sentence(row: pd.Series) -> str:
    papers = "Papers" if row.among == ALL else f"{row.among.capitalize()}s"
    measure = code_in_words(row.measure, _ROUTES) if row.aspect == Aspect.LINK_ROUTES else row.measure
    subject = _WORDINGS[row.aspect].share.format(papers=papers, measure=measure)
    in_first = _share(row.first_n_yes, row.first_n)
    in_second = _share(row.second_n_yes, row.second_n)
    return f"{subject}: {in_first} in the first run, {in_second} in the second."


def _share(n_yes: float, n: float) -> str:
    return f"{n_yes / n:.0%} ({n_yes:,.0f} of {n:,.0f})"
