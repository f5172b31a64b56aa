"""What might explain a paper's influence or quality: its authors, institutions, visibility and venue."""

from collections.abc import Iterable
from statistics import fmean

import numpy as np
import pandas as pd

from benchlens.corpus.observations import latest
from benchlens.corpus.record import list_name, title_words
from benchlens.corpus.screening import main_topics, source_names
from benchlens.study import Study

LEAST_MATCHED = 0.5  # with fewer of the authors found, the top one is too likely to be among the others
_NAMED_REGIONS = ("China", "United States")
_LONG_AGO = pd.Timestamp(0)


def topic_and_age(papers: pd.DataFrame) -> pd.DataFrame:
    """What makes papers alike: the first of their topics, and the half-year in which they appeared, such as `2024 H1`.

    `publication_year` is the day as a number, for trends.
    """
    days = papers.day.dt
    columns = {
        "main_topic": main_topics(papers),
        "half_year": days.strftime("%Y H").astype("str") + days.month.gt(6).map({False: "1", True: "2"}).astype("str"),
        "publication_year": days.year + (days.day_of_year - 1) / 366,
    }
    return pd.DataFrame(columns)


def author_factors(authorship: pd.DataFrame) -> pd.DataFrame:
    """Each paper's number of authors, and its top author's standing if enough of them were found, by paper id."""
    authors = authorship.drop_duplicates("paper_id", keep="last").set_index("paper_id")
    enough_matched = authors.authors_matched >= LEAST_MATCHED * authors.author_count
    standing = authors[["top_h_index", "top_author_citations"]].where(enough_matched, axis=0)
    return standing.join(authors.author_count)


def institution_factors(affiliations: pd.DataFrame, arwu: pd.DataFrame, csrankings: pd.DataFrame) -> pd.DataFrame:
    """The number, best ranks, sector and region of each paper's institutions, by paper id.

    A band of ranks counts as its middle. Industry is unknown where none is seen but some sector is unknown.
    """
    current = _last_observed(affiliations)
    by_paper = current.assign(
        arwu_rank=_ranks(current.institution, arwu.institution, map(_middle, arwu.arwu_2024_rank)),
        csrankings_rank=_ranks(current.institution, csrankings.institution, csrankings["rank"]),
        is_industry=current.type == "industry",
        is_academic=current.type == "academic",
    ).groupby("paper_id")
    country_count = by_paper.country.nunique()
    has_industry = by_paper.is_industry.any()
    columns = {
        "institution_count": by_paper.institution.nunique(),
        "region_count": country_count.where(country_count > 0),
        "best_arwu_rank": by_paper.arwu_rank.min(),
        "best_csrankings_rank": by_paper.csrankings_rank.min(),
        "industry": has_industry.astype("boolean").where(has_industry | by_paper.is_academic.all()),
        "region": _region(by_paper.country.first(), country_count),
    }
    return pd.DataFrame(columns)


def _last_observed(affiliations: pd.DataFrame) -> pd.DataFrame:
    """All the rows of each paper's latest day. Undated rows count only where it has no others."""
    days = affiliations.observed_on.fillna(_LONG_AGO)
    return affiliations[days == days.groupby(affiliations.paper_id).transform("max")]


def _middle(rank_or_band: str) -> float:
    return fmean(int(end) for end in rank_or_band.split("-"))


def _ranks(institutions: pd.Series, ranked_names: Iterable[str], ranks: Iterable[float]) -> pd.Series:
    """Each institution's rank, if it has one. Names match whatever their case, accents and punctuation."""
    rank_by_words = {tuple(title_words(name)): rank for name, rank in zip(ranked_names, ranks, strict=True)}
    found = [rank_by_words.get(tuple(title_words(name))) for name in institutions]
    return pd.Series(found, institutions.index, float)


def _region(first_country: pd.Series, country_count: pd.Series) -> pd.Series:
    region = first_country.where(first_country.isin(_NAMED_REGIONS), "one other country")
    region = region.where(country_count == 1, "several countries")
    return region.where(country_count > 0)


def visibility_factors(
    papers: pd.DataFrame, searches: pd.DataFrame, publication: pd.DataFrame, study: Study
) -> pd.DataFrame:
    """How many searches and reading lists found each of `papers`, and whether it is published, by paper id.

    A paper that no search returned counts 0 only if a search covered its topic and its date.
    """
    columns = {
        "search_count": _search_count(papers, searches, study),
        "list_count": _list_count(papers, study),
        "published": latest(publication, "paper_id").published.reindex(papers.index),
        "has_venue": papers.venue.notna(),
    }
    return pd.DataFrame(columns)


def _search_count(papers: pd.DataFrame, searches: pd.DataFrame, study: Study) -> pd.Series:
    keywords = [keyword for topic in study.topics.values() for keyword in topic.keywords]
    searches = _under_same_limits(searches[searches.keyword.isin(keywords)], study)
    hits = searches.drop_duplicates(["paper_id", "keyword", "provider"]).paper_id.value_counts()

    was_covered = pd.Series(papers.index.isin(hits.index), papers.index)
    for search in searches[["keyword", "start", "end"]].drop_duplicates().itertuples():
        topics = {name for name, topic in study.topics.items() if search.keyword in topic.keywords}
        on_topic = np.array([not topics.isdisjoint(cell.split(";")) for cell in papers.topic], bool)
        out_of_range = (papers.day < search.start) | (papers.day > search.end)  # a blank limit shuts nothing out
        was_covered |= on_topic & ~out_of_range
    return hits.reindex(papers.index, fill_value=0).where(was_covered)


def _under_same_limits(searches: pd.DataFrame, study: Study) -> pd.DataFrame:
    """The searches that had the study's context and fields, since others do not compare. Until there is one, all."""
    limits = pd.Series(study.search_limits())
    is_same = searches[limits.index].fillna("").eq(limits).all(axis="columns")
    return searches[is_same] if is_same.any() else searches


def _list_count(papers: pd.DataFrame, study: Study) -> pd.Series:
    lists = {list_name(name).casefold() for topic in study.topics.values() for name in topic.reading_lists}
    sources = papers.source.fillna("")
    return sources.map(lambda cell: len(source_names(cell.casefold()) & lists)).astype(float)
