"""What a study's searches, reading lists and files each give for its topics."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from benchlens.collect.own_papers import read_import
from benchlens.collect.reading_lists import read_list
from benchlens.collect.services import semantic_scholar
from benchlens.corpus.record import Record
from benchlens.corpus.screening import has_keyword
from benchlens.study import Study
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.progress import notify

_LIST_ADVICE = "Only Markdown with links to papers is read. Take it off the study, or name its table under `imports`."

_Tell = Callable[[str], None]


class Route(StrEnum):
    """How a paper was found."""

    SEARCH = "search"
    READING_LIST = "reading_list"
    IMPORT = "import"


@dataclass(frozen=True)
class Find:
    """What one search, list or file gave for one topic. Only a search has a keyword, a cut and a day of its own."""

    route: Route
    source: str
    topic: str
    records: list[Record]
    keyword: str = ""
    cut: bool = False
    observed_on: str = ""


def find_papers(study: Study, tell: _Tell = lambda _: None) -> list[Find]:
    """The finds of every search, then of every reading list, then of every file. `tell` hears each one's count."""
    from_files = _read_files(study)  # first, so that a bad file costs no request
    _refuse_large_searches(study, tell)
    from_services = _search(study) + _read_lists(study, tell)
    for find in from_files:
        tell(f"Import {find.source}: {len(find.records):,} paper(s) for {find.topic}")
    return from_services + from_files


def _refuse_large_searches(study: Study, tell: _Tell) -> None:
    """Raise if a search has more hits than the study allows, before a second page of any is fetched."""
    totals = {}
    for keyword in dict.fromkeys(keyword for topic in study.topics.values() for keyword in topic.keywords):
        totals[keyword] = semantic_scholar.count_hits(keyword, study.start, study.end, study.context, study.fields)
        tell(f"Search for '{keyword}': {totals[keyword]:,} paper(s)")
    if large := {keyword: total for keyword, total in totals.items() if total > study.largest_search}:
        raise InputError(_advice_on(large, study))


def _advice_on(large: dict[str, int], study: Study) -> str:
    counts = ", ".join(f"'{keyword}' finds {total:,}" for keyword, total in large.items())
    narrowings = ["use a narrower keyword or a shorter window"]
    if not study.fields:
        narrowings.insert(0, 'add fields = ["Computer Science"]')
    if not study.context:
        narrowings.insert(0, 'add context = ["language model", "LLM", "LLMs"]')
    enough = (max(large.values()) // 1000 + 1) * 1000
    return (
        f"{study.file.name}: a search may find {study.largest_search:,} papers, and {counts}. No paper was added. "
        f"To find fewer, {', or '.join(narrowings)}. To take them all, write largest_search = {enough}. "
        "A new key goes above the first topic."
    )


def _search(study: Study) -> list[Find]:
    finds = []
    for topic_name, topic in study.topics.items():
        for keyword in topic.keywords:
            hits = semantic_scholar.search(keyword, study.start, study.end, study.context, study.fields)
            records, cut, observed_on = hits
            if cut:
                notify(f"The search for '{keyword}' is cut short, at {len(records):,} papers.")
            finds.append(Find(Route.SEARCH, semantic_scholar.PROVIDER, topic_name, records, keyword, cut, observed_on))
    return finds


def _read_lists(study: Study, tell: _Tell) -> list[Find]:
    finds = []
    for name in dict.fromkeys(name for topic in study.topics.values() for name in topic.reading_lists):
        source, entries = read_list(name, study.file.parent)
        if not entries:
            notify(f"The reading list {name} gives no paper. {_LIST_ADVICE}")
        served = {topic_name: topic for topic_name, topic in study.topics.items() if name in topic.reading_lists}
        for topic_name, topic in served.items():
            keywords = (topic_name.replace("_", " "), *topic.keywords)
            on_topic = _entries_on_topic(entries, keywords, is_shared=len(served) > 1)
            tell(f"Reading list {source}: {len(on_topic):,} of {len(entries):,} entries for {topic_name}")
            finds.append(Find(Route.READING_LIST, source, topic_name, on_topic))
    return finds


def _entries_on_topic(entries: list[Record], keywords: tuple[str, ...], is_shared: bool) -> list[Record]:
    """All the entries; but of a list that is wider than the topic, those whose title or headings name it.

    A list is wider if topics share it, or if it has a heading for this topic.
    """
    is_wider = is_shared or any(has_keyword(entry.context, keywords) for entry in entries)
    if not is_wider:
        return entries
    return [entry for entry in entries if has_keyword(f"{entry.context} {entry.title}", keywords)]


def _read_files(study: Study) -> list[Find]:
    finds = []
    read_once = cache(read_import)  # topics may share a file, and its warnings need not be repeated
    for topic_name, topic in study.topics.items():
        for file in topic.imports:
            path = study.file.parent / file
            finds.append(Find(Route.IMPORT, path.name, topic_name, read_once(path)))
    return finds
