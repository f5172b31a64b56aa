"""Papers from a user's own file, in whichever format it has."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from benchlens.collect import web_of_science
from benchlens.collect.bibtex import bibtex_references
from benchlens.collect.citation_counts import StatedCount
from benchlens.collect.fields import LeftOut
from benchlens.collect.paper_tables import table_references
from benchlens.collect.reference_dates import is_dated
from benchlens.collect.references import Reference, as_record
from benchlens.collect.ris import ris_references
from benchlens.corpus.record import Record
from benchlens.tables.reader import read_text
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.progress import notify

_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
_OPENING_LENGTH = 20_000  # characters; enough for the comments above a first entry
_MOST_FAULTS_IN_A_REFUSAL = 3


class _Format(NamedTuple):
    """A format other than a table: a line that shows it, its usual suffixes, and its reader."""

    sign: str
    suffixes: tuple[str, ...]
    read: Callable[[str], Iterable[Reference | LeftOut]]


_FORMATS = (
    _Format(r"[ \t]*TY[^\S\n]*-", (".ris",), ris_references),
    _Format(r"FN .*\nVR |PT [A-Z]\n", (".ciw", ".isi"), web_of_science.plain_text_references),
    # A spreadsheet that saves this again quotes the authors, and then it is a table like any other.
    _Format(r'PT\t.*\bTI\b.*\n(?!(.*\n){0,20}\w\t")', (), web_of_science.tab_delimited_references),
    _Format(r"[ \t]*@\w+\s*[{(]", (".bib", ".bibtex"), bibtex_references),
)


def read_import(path: Path) -> list[Record]:
    """What `papers_in` gives, with a warning if any of them is undated."""
    records = papers_in(path)
    _warn_of_undated(records, path.name)
    return records


def papers_in(path: Path, assumed: StatedCount | None = None) -> list[Record]:
    """The papers in BibTeX, RIS, an export of Web of Science, or a table. What gives no paper is named in a warning.

    `assumed` has the day and the provider for citation counts that state none.
    """
    if not path.is_file():
        hint = " Write its path with slashes." if "\\" in path.name else ""
        raise InputError(f"The import {path.name} does not exist in {path.parent}.{hint}")
    references = [_with_count_completed(entry, assumed) for entry in _references(path)]
    entries = [as_record(entry) if isinstance(entry, Reference) else entry for entry in references]
    records = [entry for entry in entries if isinstance(entry, Record)]
    faults = [f"{path.name}, {entry.place} {entry.fault}." for entry in entries if isinstance(entry, LeftOut)]
    if faults and not records:
        raise InputError(f"{' '.join(faults[:_MOST_FAULTS_IN_A_REFUSAL])} Mend that, since no entry can be read.")
    for fault in faults:
        notify(f"{fault} It is left out.")
    _warn_of_counts([entry for entry in references if isinstance(entry, Reference)], path.name)
    if not records:
        notify(f"{path.name} holds no paper. It should be BibTeX, RIS, or a table with a column `title`.")
    return records


def _references(path: Path) -> Iterable[Reference | LeftOut]:
    # Files that were joined have a byte-order mark at each seam.
    text = read_text(path).replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")
    found = _format_of(text[:_OPENING_LENGTH].lstrip(), path.suffix.lower())
    return found.read(text) if found else table_references(path)


def _with_count_completed(entry: Reference | LeftOut, assumed: StatedCount | None) -> Reference | LeftOut:
    if assumed and isinstance(entry, Reference):
        return replace(entry, count=entry.count.completed_by(assumed))
    return entry


def _format_of(opening: str, suffix: str) -> _Format | None:
    """The format whose sign comes first, or else the suffix's; None for a table."""
    find = re.match if suffix in _TABLE_SUFFIXES else re.search  # a table's cell may hold BibTeX
    places = {one: found.start() for one in _FORMATS if (found := find(f"(?m)^(?:{one.sign})", opening))}
    if places:
        return min(places, key=places.__getitem__)
    return next((one for one in _FORMATS if suffix in one.suffixes), None)


def _warn_of_counts(references: Sequence[Reference], file_name: str) -> None:
    faults = Counter(filter(None, (reference.count.fault for reference in references)))
    for fault, how_many in faults.items():
        notify(f"{file_name}: {how_many:,} citation count(s) are left out, since {fault}.")


def _warn_of_undated(records: Sequence[Record], file_name: str) -> None:
    if undated := sum(not is_dated(record.first_public) for record in records):
        how_many = "all its papers are" if undated == len(records) else f"{undated:,} of {len(records):,} papers are"
        notify(
            f"{file_name}: {how_many} undated, having only a year or no date that can be read. "
            "Such a paper stays out of the sample unless another source gives its month."
        )
