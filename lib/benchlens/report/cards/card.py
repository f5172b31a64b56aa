"""The facts of each benchmark's card, in the order in which somebody who chooses asks for them."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from benchlens.corpus import histories
from benchlens.corpus.benchmarks import attempts_by_tester
from benchlens.corpus.repository_keys import repository_key, rows_by_key
from benchlens.corpus.sample import Sample
from benchlens.report.cards import wording
from benchlens.report.cards.failures import Failure, failures_by_key
from benchlens.report.sentences.wording import paragraph
from benchlens.tables.writer import as_rows
from benchlens_tools.support.tool_tables import Row
from benchlens_tools.support.vocabulary import COPY_STATES

_TESTERS = {"person": "a person", "model": "a model tester", "program": "the program"}


class Fact(NamedTuple):
    """The answer to one question."""

    question: str
    answer: str
    source: str  # who judged, at which commit, and when
    details: Sequence[str] = ()


class Card(NamedTuple):
    """All that the top of a benchmark's page shows."""

    unavailable: str  # why no repository was read; blank if one was
    facts: list[Fact]
    failures: list[Failure]
    checked: str  # the source of the failures


def cards(sample: Sample, benchmarks: pd.DataFrame) -> dict[str, Card]:
    """The card for each row of the sample's `benchmark_table`, by its paper's id."""
    current = histories.current_histories(sample.raw("histories"))
    attempts = rows_by_key(attempts_by_tester(sample).reset_index())
    changes = rows_by_key(histories.of_current(sample.raw("data_changes"), current).query("change == 'changed'"))
    copies = rows_by_key(histories.carried_by_others(sample.raw("data_copies"), current))
    failures = failures_by_key(sample)
    readers = sample.raw("abstract_labels").groupby("paper_id").coder_type.last()
    made = {}
    for row, key in zip(as_rows(benchmarks), repository_key(benchmarks.repository), strict=True):
        subject = _subject(row, readers.get(row["paper_id"]))
        if unavailable := wording.why_unavailable(row):
            made[row["paper_id"]] = Card(unavailable, [subject], [], "")
        else:
            facts = [_running(row, attempts[key]), *_terms(row), subject, *_data(row, changes[key], copies[key])]
            made[row["paper_id"]] = Card("", [*facts, *_cautions(row)], failures.get(key, []), _measured(row))
    return made


def _subject(row: Row, reader: str | None) -> Fact:
    source = f"Labelled from its abstract by a {reader}." if reader else "As the list or search that named it says."
    return Fact("What does it test?", wording.subject(row), source)


def _running(row: Row, attempts: list[Row]) -> Fact:
    others = [attempt for attempt in attempts if attempt["tried_by"] != row["tried_by"]]
    details = [f"{_tried(attempt)} {wording.running(attempt)}" for attempt in others]
    return Fact("Does it run?", paragraph(wording.running(row), wording.effort(row)), _tried(row), details)


def _terms(row: Row) -> list[Fact]:
    return [
        Fact("What does it need?", wording.needs(row), _measured(row)),
        Fact("What is its licence?", wording.licence(row), _measured(row)),
    ]


def _data(row: Row, changes: list[Row], copies: list[Row]) -> list[Fact]:
    source = ""
    if row["commit_read"]:
        source = f"Read by a program on {row['read_on']:%Y-%m-%d}, from git, up to {_commit(row['commit_read'])}."
    seen = source and f"{source} The copy shows nothing after {row['seen_until']:%Y-%m-%d}."
    return [
        Fact("How large is it?", wording.size(row), source),
        Fact("Did its data change?", wording.drift(row), seen, list(map(_change, changes))),
        Fact("Who carries its data?", wording.reuse(row), source, list(map(_copy, copies))),
    ]


def _cautions(row: Row) -> list[Fact]:
    scored = _tried(row) if row["score_name"] else ""
    looked = _tried(row) if row["harmful_content"] else ""
    faults = wording.scorer_faults(row)
    return [
        Fact("What does a model that knows nothing score?", wording.know_nothing(row), scored, faults),
        Fact("Does it ship harmful content?", wording.harmful_content(row), looked),
    ]


def _change(row: Row) -> str:
    counts = {kind: row[f"rows_{kind}"] for kind in ("added", "removed", "altered")}
    rows = ", ".join(f"{number:,.0f} {kind}" for kind, number in counts.items() if number)
    return f"{row['changed_on']:%Y-%m-%d}, {row['path']}: of its rows, {rows}."


def _copy(row: Row) -> str:
    return f"{row['holder'].removeprefix('https://github.com/')} has {row['path']}: {COPY_STATES[row['state']]}."


def _tried(attempt: Row) -> str:
    if not attempt["tried_by"]:
        return ""
    commit = f", at {_commit(attempt['commit_tried'])}" if attempt["commit_tried"] else ""
    stand_ins = "" if attempt["tried_by"] == "person" else ", with a stand-in for the model and no GPU"
    return f"Tried by {_TESTERS[attempt['tried_by']]} on {attempt['attempted_on']:%Y-%m-%d}{commit}{stand_ins}."


def _measured(row: Row) -> str:
    day = f" on {row['measured_on']:%Y-%m-%d}" if row["measured_on"] else ""
    commit = f", at {_commit(row['commit'])}" if row["commit"] else ""
    made = f" of {row['committed_on']:%Y-%m-%d}" if row["commit"] and row["committed_on"] else ""
    return f"Read by a program{day}{commit}{made}."


def _commit(commit: str) -> str:
    return f"commit {commit[:7]}"
