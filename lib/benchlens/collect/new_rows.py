"""The rows that found papers add to the raw tables, each paper under one id."""

from collections import defaultdict
from dataclasses import replace
from datetime import date
from typing import Any, NamedTuple

import pandas as pd

from benchlens.collect.finds import Find, Route
from benchlens.collect.reference_dates import is_dated
from benchlens.corpus.identity import Placement, Register, first_public, related
from benchlens.corpus.record import Record
from benchlens.study import Study


class _Sighting(NamedTuple):
    """A source gave a paper for a topic. A reading list is the same source at any commit."""

    paper_id: str
    topic: str
    source: str


class NewRows:
    """The rows that records add to each raw table, given the papers that are known."""

    def __init__(self, study: Study, known: pd.DataFrame) -> None:
        self.by_table: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
        self._study = study
        self._register = Register(known)
        self._sightings = _sightings_of(known)
        self._dates = dict(zip(known.paper_id, known.first_public.fillna(""), strict=True))

    def add(self, find: Find, record: Record, indexed: Record | None) -> None:
        """Add the rows for one record of a find. `indexed` is what Semantic Scholar has under its id or title."""
        is_disputed = indexed is not None and not related(indexed.title, record.title)
        if indexed and not is_disputed:
            record = _completed(record, indexed)
        placement = self._register.place(record, is_disputed)
        origin = {
            "paper_id": placement.paper_id,
            "source": find.source,
            "observed_on": find.observed_on or str(date.today()),
        }
        sighting = _Sighting(placement.paper_id, find.topic, _without_commit(find.source))
        dates_it = is_dated(first_public(record)) and not is_dated(self._dates.get(placement.paper_id, ""))
        if dates_it:
            self._dates[placement.paper_id] = first_public(record)
        if placement.new_ids or dates_it or sighting not in self._sightings:
            self._sightings.add(sighting)
            self.by_table["papers"].append(origin | _paper_cells(find, record, placement))
        if find.keyword:
            self.by_table["searches"].append(origin | _search_cells(find, self._study))
        if record.code_url:
            self.by_table["code_links"].append(origin | {"repo_url": record.code_url, "found_by": find.route.value})
        if record.citations:
            count, counted_on = record.citations
            cells = {"metric": "citations", "value": count, "provider": record.citation_provider}
            self.by_table["influence"].append(origin | cells | {"observed_on": counted_on})


def _sightings_of(papers: pd.DataFrame) -> set[_Sighting]:
    return {
        _Sighting(paper.paper_id, topic, _without_commit(source))
        for paper in papers.fillna({"source": ""}).itertuples()
        for topic in paper.topic.split(";")
        for source in paper.source.split(";")
    }


def _without_commit(source: str) -> str:
    return source.partition("@")[0]


def _completed(record: Record, indexed: Record) -> Record:
    """The source's record with the ids of both, and with the index's word on whatever the index knows."""
    return replace(
        record,
        title=indexed.title,
        ids=list(dict.fromkeys(indexed.ids + record.ids)),
        first_public=max(indexed.first_public, record.first_public, key=is_dated) or record.first_public,
        venue=indexed.venue or record.venue,
        abstract=indexed.abstract or record.abstract,
    )


def _paper_cells(find: Find, record: Record, placement: Placement) -> dict[str, Any]:
    _owner, _, short_name = _without_commit(find.source).rpartition("/")
    return {
        "title": record.title,
        "first_public": first_public(record),
        "topic": find.topic,
        "venue": record.venue,
        "listed_in": short_name if find.route is Route.READING_LIST else None,
        "other_ids": ";".join(placement.new_ids),
        "id_conflict": placement.id_conflict,
        "abstract": record.abstract,
    }


def _search_cells(find: Find, study: Study) -> dict[str, Any]:
    return {"keyword": find.keyword, "start": study.start, "end": study.end, "provider": find.source, "cut": find.cut}
