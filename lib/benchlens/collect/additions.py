"""Adding a user's own files to a study's raw tables, with no network."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from benchlens.collect.citation_counts import StatedCount
from benchlens.collect.finds import Find, Route
from benchlens.collect.new_rows import NewRows
from benchlens.collect.own_papers import papers_in
from benchlens.corpus.identity import Register, merge_rows
from benchlens.corpus.record import Record
from benchlens.corpus.screening import has_keyword
from benchlens.study import Study
from benchlens.tables.appending import append_together
from benchlens.tables.reader import read_raw
from benchlens_tools.support.files import locked
from benchlens_tools.support.spelling import refuse_unknown


class Fate(StrEnum):
    """What became of an entry."""

    ADDED = "added"
    MERGED = "merged"  # with a paper that the study had, or with an earlier entry
    UNCHANGED = "unchanged"  # this file gave it before


class Entry(NamedTuple):
    """One entry of a file, as it was stored."""

    file: str
    record: Record
    paper_id: str
    fate: Fate
    has_no_topic: bool  # nothing told which of several topics it is on, so it went under all


class Addition(NamedTuple):
    """What some files added. `study` reads the tables that they went to, and `new_rows` is by table."""

    study: Study
    entries: list[Entry]
    new_rows: dict[str, int]


class _File(NamedTuple):
    name: str
    records: list[Record]
    topics: Sequence[str]  # empty if nobody has said


def add_files(
    study: Study, paths: Iterable[Path], topics: Sequence[str] = (), assumed: StatedCount | None = None
) -> Addition:
    """What the files' papers, links and counts added to the study. If any file is refused, nothing is added.

    `assumed` has the day and the provider for counts that state none. Adding a file twice changes nothing.
    """
    refuse_unknown(topics, study.topics, f"--topic: {study.file.name} has no topic")
    files = [
        _File(path.name, papers_in(path, assumed), topics or _topics_that_import(path, study))
        for path in dict.fromkeys(paths)
    ]
    if not any(file.records for file in files):
        return Addition(study, entries=[], new_rows={})
    study = study.with_own_data()
    with locked(study.raw):
        batch = _Batch(study)
        entries = [batch.add(file, record) for file in files for record in file.records]
        return Addition(study, entries, batch.store())


def add_imports(study: Study) -> Addition:
    """What the files under the study's `imports` added. One that is gone is excused if its papers are stored."""
    paths = [path for topic in study.topics for path in _imports_of(topic, study)]
    stored = set(read_raw(study.raw, "papers").source)
    return add_files(study, [path for path in paths if path.exists() or path.name not in stored])


def _imports_of(topic: str, study: Study) -> list[Path]:
    return [(study.file.parent / file).resolve() for file in study.topics[topic].imports]


def _topics_that_import(path: Path, study: Study) -> list[str]:
    return [topic for topic in study.topics if path.resolve() in _imports_of(topic, study)]


class _Batch:
    """Entries on their way into the study's tables."""

    def __init__(self, study: Study) -> None:
        known = merge_rows(read_raw(study.raw, "papers"))
        self._study = study
        self._rows = NewRows(study, known)
        self._register = Register(known)
        self._topics = dict(zip(known.paper_id, known.topic.str.split(";"), strict=True))
        self._earlier_sources = dict(zip(known.paper_id, known.source.fillna("").str.split(";"), strict=True))

    def add(self, file: _File, record: Record) -> Entry:
        paper_id = self._register.place(record).paper_id
        is_known = paper_id in self._topics
        evident_topics = file.topics or self._evident_topics(paper_id, record)
        topics = evident_topics or list(self._study.topics)
        self._topics.setdefault(paper_id, list(topics))

        rows_before = len(self._rows.by_table["papers"])
        for topic in topics:
            self._rows.add(Find(Route.IMPORT, file.name, topic, [record]), record, indexed=None)
        says_more = len(self._rows.by_table["papers"]) > rows_before
        is_repeat = file.name in self._earlier_sources.get(paper_id, []) and not says_more

        fate = Fate.UNCHANGED if is_repeat else Fate.MERGED if is_known else Fate.ADDED
        return Entry(file.name, record, paper_id, fate, has_no_topic=not evident_topics and len(topics) > 1)

    def _evident_topics(self, paper_id: str, record: Record) -> list[str]:
        """The study's topics that the paper has already, or else those whose keywords it holds."""
        topics = self._study.topics
        if stored := [name for name in self._topics.get(paper_id, []) if name in topics]:
            return stored
        text = f"{record.title} {record.abstract}"
        return [name for name, topic in topics.items() if has_keyword(text, (name.replace("_", " "), *topic.keywords))]

    def store(self) -> dict[str, int]:
        """The number of rows that each table gained."""
        # A link's row has today's date, so it would count as new on every day that its file is read.
        stored = _links(read_raw(self._study.raw, "code_links"))
        offered = self._rows.by_table["code_links"]
        new_links = [row for row in offered if (row["paper_id"], row["repo_url"], row["source"]) not in stored]
        return append_together(self._study.raw, self._rows.by_table | {"code_links": new_links})


def _links(code_links: pd.DataFrame) -> set[tuple[str, str, str]]:
    return set(zip(code_links.paper_id, code_links.repo_url, code_links.source, strict=True))
