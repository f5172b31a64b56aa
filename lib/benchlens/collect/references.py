"""From a reference in any format to a record: the rules for its ids, its date, its venue and its code link."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from benchlens.collect.citation_counts import StatedCount
from benchlens.collect.fields import LeftOut
from benchlens.collect.reference_dates import earliest, is_dated, period_in, stated_period
from benchlens.corpus.paper_ids import arxiv_id, arxiv_month, ids_in
from benchlens.corpus.record import PREPRINT_SERVERS, Record, code_url

_PREPRINT_VENUE = re.compile(
    rf"""
    (?: \W | (?:pre|e-?)print | available | at | in | on | url | https? | www )*
    (?: {PREPRINT_SERVERS} | corr\b(?!\.) | computing[ ]research[ ]repository )  # CoRR is DBLP's name for arXiv
    """,
    re.IGNORECASE | re.VERBOSE,
)
# From these words on, a line of a note is about other papers. arXiv adds the first, and Scopus the second.
_ABOUT_OTHERS = re.compile(
    r"\b(overlaps? with|references:|supersedes|extends|builds on|(comment on|reply to|see also|compare)\b).*",
    re.IGNORECASE,
)
_TYPE_STYLE = re.compile(r"<(i|b|em|strong|sub|sup|inf|scp|span)(?: [^<>]*)?>([^<]*)</\1>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")
_NO_ABSTRACT = "[No abstract available]"  # Scopus


@dataclass(frozen=True)
class Reference:
    """An entry's fields as plain text, under one set of names for every format."""

    place: str  # where a person can find it in the file
    title: str
    eprint: str = ""  # a field meant for an arXiv id
    addresses: Sequence[str] = ()  # its DOI and its links, the surest first
    notes: Sequence[str] = ()
    date: str = ""
    month: str = ""
    year: str = ""
    online_date: str = ""  # when it was online, which may be before its issue
    venue: str = ""
    volume: str = ""
    abstract: str = ""
    code: str = ""  # a field meant for its repository
    count: StatedCount = field(default_factory=StatedCount)


def as_record(reference: Reference) -> Record | LeftOut:
    """The paper that the reference describes, if it has a title."""
    if not (title := _without_html(reference.title)):
        return LeftOut(reference.place, "has no title")
    own_notes = [_ABOUT_OTHERS.sub("", note) for note in reference.notes]
    mentions = " | ".join([*reference.addresses, f"{reference.venue} {reference.volume}", *own_notes])
    ids = ids_in(f"{arxiv_id(reference.eprint)} | {mentions}")
    record = Record(
        title=title,
        ids=ids,
        first_public=_first_public(reference, ids),
        venue="" if _PREPRINT_VENUE.match(reference.venue) else _without_html(reference.venue),
        abstract="" if reference.abstract == _NO_ABSTRACT else reference.abstract,
        code_url=code_url(f"{reference.code} | {mentions}"),
    )
    if citations := reference.count.kept():
        record.citations = citations
        record.citation_provider = reference.count.provider
    return record


def _first_public(reference: Reference, ids: list[str]) -> str:
    """The earliest date that the reference states; but its arXiv id's month in place of a bare year, or of nothing."""
    published = stated_period(reference.date, reference.month, reference.year)
    stated = earliest(published, period_in(reference.online_date))
    return stated if is_dated(stated) else arxiv_month(ids) or stated


def _without_html(text: str) -> str:
    """The text on one line, without the italics and entities that Crossref and Scopus leave in titles."""
    unescaped = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return " ".join(_TYPE_STYLE.sub(r"\2", unescaped).split())
