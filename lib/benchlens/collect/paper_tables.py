"""References from a user's own table, or from one that a database or a reference manager exported."""

import re
from collections.abc import Sequence
from pathlib import Path

from benchlens.collect.citation_counts import StatedCount, counts_in
from benchlens.collect.fields import Fields
from benchlens.collect.paper_rows import read_paper_rows
from benchlens.collect.references import Reference
from benchlens.corpus.paper_ids import arxiv_id
from benchlens.corpus.record import code_url
from benchlens.tables.headings import shortened
from benchlens_tools.support.addresses import is_url
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.first_few import listed
from benchlens_tools.support.progress import notify

_MOST_HEADINGS_NAMED = 12
_NO_ID = re.compile(r"\W*|#?n/?a|nan|none|null", re.IGNORECASE)


def table_references(path: Path) -> list[Reference]:
    """One for each row of a CSV file or a workbook."""
    rows, unread = read_paper_rows(path)
    references = [_as_reference(row, count, path.name) for row, count in zip(rows, counts_in(rows), strict=True)]
    _warn_of_columns(unread, path.name)
    _warn_of_code_links(rows, path.name)
    return references


def _as_reference(row: Fields, count: StatedCount, file_name: str) -> Reference:
    is_publish_or_perish = bool(row.first("cites", "gsrank"))  # elsewhere, a source is where the row came from
    has_own_date = bool(row.first("first_public"))
    return Reference(
        place=row.place,
        title=row.first("title"),
        eprint=_eprint(row, file_name),
        addresses=row.all("doi", "url"),
        notes=row.all("note"),
        date=row.first("first_public", "publication_date"),
        month=row.first("month"),
        year=row.first("year"),
        online_date="" if has_own_date else row.first("online_date"),
        venue=row.first("venue", "source") if is_publish_or_perish else row.first("venue"),
        abstract=row.first("abstract"),
        code=" ".join(row.all("repo_url")),
        count=count,
    )


def _eprint(row: Fields, file_name: str) -> str:
    cell = row.first("arxiv_id")
    if not arxiv_id(cell) and not _NO_ID.fullmatch(cell):
        raise InputError(f"{file_name}, {row.place}: '{shortened(cell)}' is no arXiv id, like 2310.06470.")
    return cell


def _warn_of_columns(unread: Sequence[str], file_name: str) -> None:
    if unread:
        named = listed([shortened(heading) for heading in unread], _MOST_HEADINGS_NAMED)
        notify(f"{file_name}: these columns are not read: {named}.")


def _warn_of_code_links(rows: Sequence[Fields], file_name: str) -> None:
    for row in rows:
        link = row.first("repo_url")
        if is_url(link) and not code_url(link):
            notify(f"{file_name}, {row.place}: {shortened(link)} is left out, since it is no repository on GitHub.")
