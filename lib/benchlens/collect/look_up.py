"""Finding papers in Semantic Scholar: by an id, and by the title where it knows no id of theirs."""

from collections.abc import Sequence

from benchlens.collect.one_by_one import ask_each
from benchlens.collect.services import semantic_scholar
from benchlens.collect.services.semantic_scholar import Paper
from benchlens.corpus.record import Record, title_words

_SHORTEST_TITLE = 4  # in words; different papers share a short name


def look_up(records: Sequence[Record]) -> list[Paper | None]:
    """The service's paper for each record, in order; None where it has none, or did not answer."""
    papers = _by_id(records)
    unknown = [record for record, paper in zip(records, papers, strict=True) if not paper]
    titles = {f"'{record.title}'": record.title for record in unknown if _has_telling_title(record)}
    if titles:
        semantic_scholar.SERVICE.announce(len(titles), "finding papers by their titles")
    matches = ask_each(titles, semantic_scholar.match_title, "match by title")
    match_by_title = {titles[name]: match for name, match in matches.items() if match}
    by_title = dict(zip(match_by_title, _by_id(list(match_by_title.values())), strict=True))
    return [paper or by_title.get(record.title) for record, paper in zip(records, papers, strict=True)]


def _by_id(records: Sequence[Record]) -> list[Paper | None]:
    lookup_ids = [semantic_scholar.lookup_id(record.ids) for record in records]
    found = semantic_scholar.papers(list(filter(None, lookup_ids)))
    return [found.get(lookup_id) if lookup_id else None for lookup_id in lookup_ids]


def _has_telling_title(record: Record) -> bool:
    """Whether a paper with the same title would be this one. A short title serves only where there is no id."""
    return len(title_words(record.title)) >= _SHORTEST_TITLE or not semantic_scholar.lookup_id(record.ids)
