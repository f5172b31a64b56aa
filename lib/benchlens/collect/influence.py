"""Collecting citations, fields, authors, publication status and institutions of the papers that could be in a study."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import pandas as pd

from benchlens.collect.look_up import look_up
from benchlens.collect.one_by_one import ask_each, reason
from benchlens.collect.services import openalex, semantic_scholar
from benchlens.collect.services.semantic_scholar import Author, Paper
from benchlens.corpus.identity import all_ids
from benchlens.corpus.paper_ids import IdKind, is_preprint_id, split_id
from benchlens.corpus.record import Record
from benchlens.corpus.sample import Sample
from benchlens.tables.appending import append_raw, append_together
from benchlens_tools.support.errors import RunError
from benchlens_tools.support.progress import notify

_Row = Mapping[str, Any]


def collect_influence(sample: Sample) -> pd.DataFrame:
    """Add today's observations to the raw tables, and say for how many papers each was made."""
    contenders = sample.contenders
    ids = all_ids(contenders)
    papers = _known_papers(dict(zip(contenders.paper_id, contenders.title, strict=True)), ids)
    for paper_id, paper in papers.items():
        ids[paper_id] += semantic_scholar.as_record(paper).ids  # it may know a published version

    rows_by_table = {
        "influence": list(_influence_rows(papers)),
        "authorship": _authorship_rows(papers),
        "publication": list(_publication_rows(papers, ids)),
    }
    append_together(sample.study.raw, rows_by_table)
    rows_by_table["affiliations"] = list(openalex.affiliations(ids))
    append_raw(sample.study.raw, "affiliations", rows_by_table["affiliations"])

    summary = [(f"{table}.csv", _count_papers(rows), len(ids)) for table, rows in rows_by_table.items()]
    return pd.DataFrame(summary, columns=["table", "papers observed", "of"])


def _known_papers(titles: Mapping[str, str], ids: Mapping[str, list[str]]) -> dict[str, Paper]:
    """The papers that Semantic Scholar knows, by our ids."""
    found = look_up([Record(title, ids[paper_id]) for paper_id, title in titles.items()])
    return {paper_id: paper for paper_id, paper in zip(titles, found, strict=True) if paper}


def _origin(paper_id: str, paper: Paper) -> dict[str, Any]:
    """The cells that say of whom a row speaks, and on whose word."""
    provider_cells = dict.fromkeys(("source", "provider", "count_source"), semantic_scholar.PROVIDER)
    return {"paper_id": paper_id, "observed_on": paper["observed_on"]} | provider_cells


def _influence_rows(papers: Mapping[str, Paper]) -> Iterator[_Row]:
    """Citations and field counts. A count that failed gets no row, so that asking again can still give it one."""
    counted = {paper_id: paper for paper_id, paper in papers.items() if paper.get("citationCount") is not None}
    semantic_scholar.SERVICE.announce(len(counted), "the fields that cite each paper")
    citing = ask_each(counted, semantic_scholar.citing_fields, "field count")
    for paper_id, paper in counted.items():
        origin = _origin(paper_id, paper)
        yield origin | {"metric": "citations", "value": paper["citationCount"]}
        if paper_id in citing:
            field_count, cut = citing[paper_id]
            yield origin | {"metric": "field_count", "value": field_count, "cut": cut}


def _authorship_rows(papers: Mapping[str, Paper]) -> list[_Row]:
    """A row for each paper with authors; but none if the service fails, since blanks would overrule what is stored."""
    author_ids = [author_id for paper in papers.values() for author_id in _author_ids(paper)]
    try:
        authors = semantic_scholar.authors(author_ids)
    except RunError as error:
        notify(f"Going on without the authors: {reason(error)}. Run again to ask for them.")
        return []
    return [
        _origin(paper_id, paper) | _authorship_cells(paper, authors)
        for paper_id, paper in papers.items()
        if paper.get("authors")
    ]


def _publication_rows(papers: Mapping[str, Paper], ids: Mapping[str, list[str]]) -> Iterator[_Row]:
    for paper_id, paper in papers.items():
        published = _is_published(semantic_scholar.as_record(paper).venue, ids[paper_id])
        if published is not None:
            yield _origin(paper_id, paper) | {"published": published}


def _author_ids(paper: Paper) -> list[str]:
    """The ids of those of its authors whom the service has identified."""
    return list(filter(None, (byline.get("authorId") for byline in paper.get("authors") or [])))


def _authorship_cells(paper: Paper, authors: Mapping[str, Author]) -> dict[str, Any]:
    matched = [authors[author_id] for author_id in _author_ids(paper) if author_id in authors]
    return {
        "author_count": len(paper["authors"] or []),
        "authors_matched": len(matched),
        "top_h_index": _highest(author.get("hIndex") for author in matched),
        "top_author_citations": _highest(author.get("citationCount") for author in matched),
    }


def _highest(counts: Iterable[int | None]) -> int | None:
    return max((count for count in counts if count is not None), default=None)


def _is_published(venue: str, ids: list[str]) -> bool | None:
    """True with a venue or a publisher's id, false if it is only on preprint servers, and otherwise unknown."""
    kinds = {split_id(any_id).kind for any_id in ids if not is_preprint_id(any_id)}
    if venue or IdKind.ACL in kinds or IdKind.DOI in kinds:
        return True
    return False if any(map(is_preprint_id, ids)) else None


def _count_papers(rows: Iterable[_Row]) -> int:
    return len({row["paper_id"] for row in rows})
