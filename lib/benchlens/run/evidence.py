"""For each included paper, the raw rows that its numbers come from, below its card if it is a benchmark."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from typing import TypedDict

import pandas as pd

from benchlens.corpus import code
from benchlens.corpus.benchmarks import benchmark_table
from benchlens.corpus.paper_addresses import paper_address
from benchlens.corpus.repository_keys import rows_by_key
from benchlens.corpus.sample import Sample
from benchlens.report.cards.card import Card, cards
from benchlens.report.tables import code_words
from benchlens.tables.dictionary import RAW
from benchlens.tables.writer import as_rows, as_text
from benchlens_tools.support.columns import Column, Table
from benchlens_tools.support.tool_tables import Row
from benchlens_tools.support.vocabulary import CAUSES, CHANGES, CHECKS, SCORER_FAULTS, WITHHELD_CHECK

# The raw tables in the order of a page, with their headings.
_HEADINGS = {
    "papers": "Where it was found",
    "abstract_labels": "How its abstract was read",
    "screening": "How it was screened",
    "own_variables": "What this study's coders recorded",
    "influence": "Its influence",
    "authorship": "Its authors",
    "affiliations": "Their institutions",
    "publication": "Its publication status",
    "searches": "Searches that returned it",
    "code_links": "Links to its code",
    "code_link_searches": "Looks for its code",
    "general_repositories": "Why its repository is not counted",
    "repositories": "At its host",
    "attempts": "Attempts to run it",
    "measurements": "Reading its code",
    "histories": "Reading its history",
    "panel_papers": "Papers of the panel that cite it",
}
_ABOUT_REPOSITORIES = ("repositories", "attempts", "measurements", "histories")
# The words for each column's codes. A code that has none is shown with spaces for its underscores.
_WORDS: dict[str, Mapping] = {
    **dict.fromkeys(("cause", "unchanged_cause"), CAUSES),
    **dict.fromkeys(("stage", "dated_stage"), code_words.STAGES_PASSED),
    **dict.fromkeys(("found_by", "method"), code_words.WAYS_OF_LOOKING),
    **dict.fromkeys(("early_passed", "early_failed"), CHECKS),
    "topic": {},
    "aids": {},
    "changes": CHANGES,
    "scorer_faults": SCORER_FAULTS,
    "outcome": code_words.ATTEMPT_OUTCOMES,
    "status": code_words.MEASUREMENT_STATUSES,
    "provider": code_words.PROVIDERS,
    "needs": code_words.NEEDS,
    "licence_id": {"NONE": "none was found", "NOASSERTION": "terms of its own"},
}


class Part(TypedDict):
    """One raw table's rows about a paper, in the columns that say something."""

    title: str
    table: Table
    columns: list[Column]
    rows: list[list[str]]


class Evidence(TypedDict):
    """What a paper's page shows."""

    paper_id: str
    title: str
    kind: str
    provisional: bool
    repository: str | None
    owns_repository: bool
    links_general_repository: bool
    key: str | None  # of the repository
    page: str
    address: str | None
    card: Card | None  # only a benchmark has one
    parts: list[Part]


def page_name(paper_id: str) -> str:
    """The paper's page, as a name that any file system takes. A hash parts ids that differ in case or punctuation."""
    slug = re.sub(r"[^a-z0-9]+", "-", paper_id.lower())[:40]
    digest = hashlib.sha256(paper_id.encode()).hexdigest()[:6]
    return f"papers/{slug}-{digest}"


def evidence(sample: Sample, benchmarks: pd.DataFrame | None = None) -> Iterator[Evidence]:
    """The evidence for each included paper. `benchmarks` is the sample's `benchmark_table`, if it is at hand."""
    papers = sample.papers.assign(key=code.repository_key(sample.papers.repository))
    wanted = pd.concat([papers.paper_id, papers.key])
    tables = {name: _keyed_table(sample, name) for name in _HEADINGS}
    rows = {name: rows_by_key(table[table.key.isin(wanted)]) for name, table in tables.items()}
    benchmark_cards = cards(sample, benchmark_table(sample) if benchmarks is None else benchmarks)
    about_code = ["repository", "owns_repository", "links_general_repository", "key"]
    for paper in as_rows(papers[["paper_id", "title", "kind", "provisional", *about_code]]):
        yield Evidence(
            paper_id=paper["paper_id"],
            title=paper["title"],
            kind=paper["kind"],
            provisional=paper["provisional"],
            repository=paper["repository"],
            owns_repository=paper["owns_repository"],
            links_general_repository=paper["links_general_repository"],
            key=paper["key"],
            page=page_name(paper["paper_id"]),
            address=paper_address([paper["paper_id"]]),
            card=benchmark_cards.get(paper["paper_id"]),
            parts=list(_parts(paper, rows)),
        )


def _keyed_table(sample: Sample, name: str) -> pd.DataFrame:
    """The raw table's rows that count, with the paper or the repository that each is about as its `key`."""
    table = sample.raw(name)
    if name == "measurements":
        return code.current_measurements(table).reset_index()
    if name in _ABOUT_REPOSITORIES:
        return code.keyed(table)
    if name == "panel_papers":
        table = sample.raw("panel_links").merge(table).drop(columns=["citing_id", "source"])
    return table.assign(key=table.paper_id)


def _parts(paper: Row, rows: Mapping[str, Mapping[str, list[Row]]]) -> Iterator[Part]:
    for name, title in _HEADINGS.items():
        key = paper["key"] if name in _ABOUT_REPOSITORIES else paper["paper_id"]
        if own_rows := rows[name].get(key):
            columns = _telling_columns(RAW[name], own_rows)
            cells = [[_cell(row[column.name], column) for column in columns] for row in own_rows]
            yield Part(title=title, table=RAW[name], columns=columns, rows=cells)


def _telling_columns(table: Table, rows: list[Row]) -> list[Column]:
    hidden = {"paper_id", "repository", WITHHELD_CHECK}
    if rows[0].get("status") == "unavailable":
        hidden |= set(CHECKS)  # all of them are unknown
    filled = {name for row in rows for name, value in row.items() if value is not None}
    return [column for column in table.columns if column.name in filled and column.name not in hidden]


def _cell(value: object, column: Column) -> str:
    text = as_text(round(value, 2) if isinstance(value, float) else value)
    if column.choices or column.name in _WORDS:
        text = ";".join(code_words.code_in_words(code, _WORDS.get(column.name)) for code in text.split(";"))
    return re.sub(r";(?=\S)", "; ", text) or "–"  # a space lets a long list wrap
