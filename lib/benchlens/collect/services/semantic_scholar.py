"""Searches, papers, authors and citations from Semantic Scholar.

Its client builds and pages the searches and the lists of citations, over our own transport: the client's takes an
outage for "not found", omits the key on some calls, and repeats an empty search for ever. Batches are posted
directly, because the client drops the nulls from an answer, and with them the positions.
"""

import re
from collections.abc import Sequence
from datetime import date
from http import HTTPStatus
from typing import Any, NamedTuple, NotRequired, TypedDict
from urllib.parse import quote

from semanticscholar import SemanticScholar
from semanticscholar.PaginatedResults import PaginatedResults

from benchlens.collect.services.replies import Reply
from benchlens.collect.services.service import Pace, Service, batches
from benchlens.corpus.paper_ids import IdKind, ids_in, values_of
from benchlens.corpus.record import PREPRINT_SERVERS, Record, title_words
from benchlens_tools.support.errors import RunError

Json = dict[str, Any]

SERVICE = Service(
    "Semantic Scholar",
    "https://api.semanticscholar.org",
    "S2_API_KEY",
    Pace(with_key=1.1, without_key=3.5),
    key_header="x-api-key",
)
PROVIDER = "semantic_scholar"
MOST_HITS = 20_000
MOST_CITING = 9_999  # the service's ceiling
PAPERS_PER_BATCH = 400
_AUTHORS_PER_BATCH = 1000
_CITING_PER_PAGE = 1000
_LEAST_SHARE_LISTED = 0.9  # the list of citing papers lags their count a little, so only a clear shortfall is a cut
_SHORTEST_CUT_TITLE = 6  # in words; fewer could begin another paper's title
_PREPRINT_VENUE = re.compile(rf"\b(?:{PREPRINT_SERVERS})", re.IGNORECASE)
_PAPER_FIELDS = ["title", "externalIds", "publicationDate", "year", "venue", "abstract", "citationCount", "authors"]
_AUTHOR_FIELDS = ["hIndex", "citationCount"]
_LOOKUP_PREFIXES = {IdKind.S2: "", IdKind.ARXIV: "ARXIV:", IdKind.ACL: "ACL:", IdKind.DOI: "DOI:"}  # best first


class Byline(TypedDict):
    """An author as a paper names them. One whom the service could not identify has no id."""

    authorId: str | None
    name: str


class Paper(TypedDict):
    """A paper in the service's own words. One from a batch also has the day on which it was observed."""

    paperId: str
    title: str | None
    externalIds: dict[str, Any] | None
    publicationDate: str | None
    year: int | None
    venue: str | None
    abstract: str | None
    citationCount: int | None
    authors: list[Byline] | None
    observed_on: NotRequired[str]


class Author(TypedDict):
    """An author in the service's own words, and the day on which they were observed."""

    hIndex: int | None
    citationCount: int | None
    observed_on: str


class Hits(NamedTuple):
    """What a search found, and whether it found more than `MOST_HITS`."""

    records: list[Record]
    cut: bool
    observed_on: str


class CitingFields(NamedTuple):
    """The number of fields among a paper's citing papers, if known, and whether their list was cut short."""

    field_count: int | None
    cut: bool


def as_record(paper: Paper) -> Record:
    """The paper in our words. A preprint server is no venue."""
    external = paper.get("externalIds") or {}
    addresses = f"arxiv:{external.get('ArXiv')} aclanthology.org/{external.get('ACL')} {external.get('DOI')}"
    venue = paper.get("venue") or ""
    return Record(
        title=paper.get("title") or "",
        ids=[*ids_in(addresses), f"{IdKind.S2}:{paper['paperId']}"],
        first_public=paper.get("publicationDate") or str(paper.get("year") or ""),
        venue="" if _PREPRINT_VENUE.search(venue) else venue,
        abstract=paper.get("abstract") or "",
    )


def lookup_id(ids: Sequence[str]) -> str | None:
    """The best of these ids to ask the service by, in its spelling; None if it takes none of them."""
    for kind, prefix in _LOOKUP_PREFIXES.items():
        if values := values_of(ids, kind):
            return prefix + values[0]
    return None


def count_hits(keyword: str, start: date, end: date, context: Sequence[str] = (), fields: Sequence[str] = ()) -> int:
    """The service's estimate of how many papers `search` would give. It costs only that search's first request."""
    return _first_page(_Transport(), keyword, start, end, context, fields).total or 0


def search(keyword: str, start: date, end: date, context: Sequence[str] = (), fields: Sequence[str] = ()) -> Hits:
    """The papers of the window whose title or abstract has the phrase.

    With `context` it must also have one of those terms, and with `fields` the paper must belong to one of them.
    """
    transport = _Transport()
    records: list[Record] = []
    for paper in _first_page(transport, keyword, start, end, context, fields):
        if len(records) == MOST_HITS:
            return Hits(records, cut=True, observed_on=transport.observed_on)
        if paper.paperId and paper.title:
            records.append(as_record(paper.raw_data))
    return Hits(records, cut=False, observed_on=transport.observed_on)


def match_title(title: str) -> Record | None:
    """The paper with this title. The service always offers its nearest title, so only the same words count."""
    query = quote(" ".join(title_words(title)))
    try:
        nearest = _Transport().client().search_paper(query, fields=_PAPER_FIELDS, match_title=True)
    except IndexError:  # the client's way of finding nothing
        return None
    record = as_record(nearest.raw_data)
    return record if _is_same_title(title, record.title) else None


def papers(lookup_ids: Sequence[str]) -> dict[str, Paper]:
    """The papers that the service knows, by the id that each was asked for."""
    return _look_up("paper", lookup_ids, _PAPER_FIELDS, PAPERS_PER_BATCH)


def authors(author_ids: Sequence[str]) -> dict[str, Author]:
    """The authors that the service knows, by id."""
    return _look_up("author", author_ids, _AUTHOR_FIELDS, _AUTHORS_PER_BATCH)


def citing_fields(paper: Paper) -> CitingFields:
    """How many fields the papers that cite this one belong to. It is unknown if none of them has a field."""
    if not (citation_count := paper["citationCount"]):
        return CitingFields(0, cut=False)
    client = _Transport().client()
    citations = list(client.get_paper_citations(paper["paperId"], fields=["s2FieldsOfStudy"], limit=_CITING_PER_PAGE))
    fields = {
        label["category"]
        for citation in citations
        for label in citation.raw_data["citingPaper"].get("s2FieldsOfStudy") or []
    }
    cut = len(citations) >= MOST_CITING or len(citations) < _LEAST_SHARE_LISTED * citation_count
    return CitingFields(len(fields) or None, cut)


class _Transport:
    """What the client sends its requests through. It remembers the day of the last reply."""

    observed_on: str

    def client(self) -> SemanticScholar:
        """A client that uses this transport."""
        client = SemanticScholar(api_url=SERVICE.url)
        client._AsyncSemanticScholar._requester = self
        return client

    async def get_data_async(self, url: str, parameters: str, headers: object) -> Json:
        """One page, always with a list in `data`. The service adds its own headers."""
        reply = SERVICE.request(url, parameters.lstrip("&"))
        self.observed_on = reply.observed_on
        if reply.status == HTTPStatus.NOT_FOUND and not url.endswith("/bulk"):  # an unknown title or paper
            return {"data": []}
        if reply.status != HTTPStatus.OK:
            raise RunError(f"{SERVICE.name} refused a request (status {reply.status}): {reply.body}")
        return reply.body | {"data": reply.body.get("data") or []}


def _first_page(
    transport: _Transport, keyword: str, start: date, end: date, context: Sequence[str], fields: Sequence[str]
) -> PaginatedResults:
    """The start of a search. Iterating over it fetches the rest."""
    query = _phrase(keyword)
    if context:
        query += f" + ({' | '.join(map(_phrase, context))})"
    return transport.client().search_paper(
        quote(query),
        fields=_PAPER_FIELDS,
        fields_of_study=[quote(field) for field in fields],
        publication_date_or_year=f"{start}:{end}",
        bulk=True,
    )


def _phrase(text: str) -> str:
    """The text in quotation marks, without the signs that are the search's own syntax even there."""
    words = re.sub(r'["\\-]', " ", text).split()
    return f'"{" ".join(words)}"'


def _is_same_title(asked: str, offered: str) -> bool:
    """Whether the words are the same, or the same up to where an ellipsis cut the title that was asked for."""
    asked_words = title_words(asked)
    offered_words = title_words(offered)
    if asked.rstrip().endswith(("…", "...")) and len(asked_words) >= _SHORTEST_CUT_TITLE:
        *whole_words, _maybe_cut = asked_words
        return offered_words[: len(whole_words)] == whole_words
    return offered_words == asked_words


def _look_up(endpoint: str, ids: Sequence[str], fields: list[str], batch_size: int) -> dict[str, Any]:
    """The service's entry for each id that it knows, with the day of its reply."""
    url = f"{SERVICE.url}/graph/v1/{endpoint}/batch"
    found = {}
    for batch in batches(sorted(set(ids)), batch_size):
        reply = SERVICE.request(url, f"fields={','.join(fields)}", {"ids": batch})
        for asked_id, entry in zip(batch, _entries(reply, len(batch)), strict=True):
            if entry:
                found[asked_id] = entry | {"observed_on": reply.observed_on}
    return found


def _entries(reply: Reply, asked_count: int) -> Sequence[Json | None]:
    """A batch's entries in the order asked, with None for an unknown id."""
    if reply.status == HTTPStatus.BAD_REQUEST and "no valid" in str(reply.body).lower():  # it knows none of them
        return [None] * asked_count
    if reply.status != HTTPStatus.OK or not isinstance(reply.body, list) or len(reply.body) != asked_count:
        raise RunError(f"{SERVICE.name} did not answer a batch as it should (status {reply.status}).")
    return reply.body
