"""The citation counts in a user's file. One is kept if it has a day, and the name of whoever counted."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from benchlens.collect.fields import Fields
from benchlens.collect.reference_dates import period_in
from benchlens.corpus.record import GOOGLE_SCHOLAR, CitationCount
from benchlens.tables.cells import parse_cell
from benchlens.tables.reader import column_name

WEB_OF_SCIENCE = "web_of_science"

_COUNT_COLUMNS = ("cites", "cited_by", "times_cited", "article_citation_count")
_PROVIDER_BY_COLUMN = {"times_cited": WEB_OF_SCIENCE, "article_citation_count": "ieee_xplore"}
# Publish or Perish does not name the provider that it asked. Its links do, and so do Crossref's words for a type.
_SIGNS = {
    GOOGLE_SCHOLAR: re.compile(r"scholar\.google\."),
    "scopus": re.compile(r"scopus\.com/|/scopus_id/"),
    "openalex": re.compile(r"openalex\.org/"),
    "semantic_scholar": re.compile(r"semanticscholar\.org/"),
    WEB_OF_SCIENCE: re.compile(r"webof(science|knowledge)\.com/"),
    "crossref": re.compile(r"^(journal-article|proceedings-article|book-chapter|posted-content)$"),
}
PROVIDERS = {*_SIGNS, *_PROVIDER_BY_COLUMN.values()}  # a study may name these before it has any count


class StatedCount(NamedTuple):
    """A count as a file states it. Any part may be empty."""

    number: str = ""
    day: str = ""
    provider: str = ""
    is_guessed: bool = False  # nothing in the file shows the provider, so it is the usual one or none

    @property
    def fault(self) -> str:
        """Why it cannot be kept, and the mend; empty if it can, or if there is no count."""
        try:
            if parse_cell(self.number, "count") is None:
                return ""
        except ValueError:
            return "they are not plain numbers"
        if len(period_in(self.day)) < len("2024-03-05"):
            return "they have no date. Give it in a column `counted_on`, or to `benchlens add --counted-on`"
        if not self.provider:
            return "nothing shows who counted. Say so in a column `citation_provider`, or to `benchlens add --provider`"
        return ""

    def completed_by(self, assumed: "StatedCount") -> "StatedCount":
        """The count, with the assumed day and provider in place of any that its file does not state."""
        provider = column_name(assumed.provider) if self.is_guessed else ""
        return self._replace(day=self.day or assumed.day, provider=provider or self.provider)

    def kept(self) -> CitationCount | None:
        """The count with its day, unless it has a fault."""
        if self.fault or (value := parse_cell(self.number, "count")) is None:
            return None
        return CitationCount(value, period_in(self.day))


def counts_in(rows: Sequence[Fields]) -> list[StatedCount]:
    """The count in each row of a table. Rows of one moment come from one query, and so from one provider."""
    queries = defaultdict(list)
    for row in rows:
        queries[row.first("querydate")].append(row)
    providers = {moment: _provider_of_query(its_rows) for moment, its_rows in queries.items()}
    return [_count(row, providers[row.first("querydate")]) for row in rows]


def _count(row: Fields, provider_of_query: str) -> StatedCount:
    column = next(filter(row.first, _COUNT_COLUMNS), "")
    is_from_scopus = column == "cited_by" and row.first("source") == "Scopus"
    is_users_own = column == "cites" and not row.first("gsrank")
    shown = (
        column_name(row.first("citation_provider"))
        or _PROVIDER_BY_COLUMN.get(column)
        or ("scopus" if is_from_scopus else _shown_provider(row))
        or provider_of_query
    )
    usual = GOOGLE_SCHOLAR if is_users_own else ""
    return StatedCount(row.first(column), row.first("querydate"), shown or usual, is_guessed=not shown)


def _shown_provider(row: Fields) -> str:
    evidence = row.all("citesurl")
    return next((provider for provider, sign in _SIGNS.items() if any(map(sign.search, evidence))), "")


def _provider_of_query(rows: Sequence[Fields]) -> str:
    """The one provider that the rows show, or else the one on whose site all their papers are."""
    if shown := set(filter(None, map(_shown_provider, rows))):
        return shown.pop() if len(shown) == 1 else ""
    addresses = [row.first("url") for row in rows]
    return next((provider for provider, sign in _SIGNS.items() if all(map(sign.search, addresses))), "")
