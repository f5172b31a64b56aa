"""The histories' verdicts, `benchmarks.csv`, and the words of a benchmark's card."""

import pandas as pd
import pytest

from benchlens.corpus import histories
from benchlens.corpus.benchmarks import benchmark_table
from benchlens.corpus.histories import Drift
from benchlens.corpus.licence_kinds import stricter_kinds
from benchlens.corpus.sample import Sample
from benchlens.report.cards import wording
from benchlens.report.cards.card import cards
from benchlens.study import load_study
from benchlens.tables.appending import append_raw
from benchlens.tables.benchmark_columns import BENCHMARKS
from benchlens.tables.reader import read_raw, read_table
from benchlens.tables.writer import write_table
from helpers import PROJECT

URL = "https://github.com/a/b"
READING = {
    "repository": URL,
    "read_on": "2026-01-01",
    "commit": "c2",
    "paper_on": "2024-01-01",
    "seen_until": "2025-01-01",
}


def stored(folder, reading, changes=()):
    append_raw(folder, "histories", [READING | reading])
    rows = [READING | {"changed_on": "2024-06-01", "path": "t.json", "change": change} for change in changes]
    append_raw(folder, "data_changes", rows)
    return histories.current_histories(read_raw(folder, "histories")), read_raw(folder, "data_changes")


@pytest.mark.parametrize(
    ("reading", "changes", "verdict"),
    [
        ({"test_files": 1}, ["unread", "changed"], Drift.CHANGED),
        ({"test_files": 1}, ["added", "reformatted"], Drift.UNCHANGED),
        ({"test_files": 1, "unread_files": 1}, [], Drift.UNCHANGED),
        ({"test_files": 1}, ["unread"], Drift.UNREAD),
        ({"test_files": 1}, ["added", "removed"], Drift.TAKEN_AWAY),
        ({"test_files": 0}, [], Drift.NO_TEST_DATA),
        ({"test_files": 1, "seen_until": "2024-01-01"}, [], Drift.ENDS_TOO_SOON),
    ],
)
def test_only_what_git_shows_is_changed_or_unchanged(tmp_path, reading, changes, verdict):
    assert histories.drift(*stored(tmp_path, reading, changes)).tolist() == [verdict]


def test_a_later_reading_replaces_an_earlier_one_unless_it_found_no_copy(tmp_path):
    stored(tmp_path, {"test_files": 1}, ["changed"])
    no_copy = {"read_on": "2026-02-01", "commit": None}
    assert histories.drift(*stored(tmp_path, no_copy)).tolist() == [Drift.CHANGED]
    assert histories.drift(*stored(tmp_path, {"read_on": "2026-03-01", "test_files": 1})).tolist() == [Drift.UNCHANGED]


@pytest.mark.parametrize(
    ("reading", "code", "guide", "assumed", "mended"),
    [
        ({"early_commit": "c1", "early_code": True, "early_failed": "install_guide;ci"}, True, False, False, 1),
        ({"early_commit": "c2", "early_code": True}, True, True, True, 0),
        ({"early_commit": "c2", "early_code": True, "seen_until": "2024-01-31"}, True, None, True, None),
        ({"early_commit": "c1", "early_code": False}, False, None, None, None),
        ({"early_commit": "c2", "early_code": False, "seen_until": "2024-01-31"}, None, None, None, None),
    ],
)
def test_what_an_undated_copy_cannot_show_of_publication_is_unknown(tmp_path, reading, code, guide, assumed, mended):
    stored(tmp_path, reading)
    today = pd.DataFrame(index=[URL], columns=list(histories.CHECKS), dtype="boolean")
    today.loc[URL, ["install_guide", "ci"]] = [True, False]
    tables = (read_raw(tmp_path, name) for name in ("histories", "data_changes", "data_copies"))
    facts = histories.history_facts(*tables, today.assign(commit="c2")).loc[URL]
    names = [
        "code_at_publication",
        "install_guide_at_publication",
        "install_guide_at_publication_assumed",
        "checks_mended",
    ]
    assert [None if pd.isna(facts[name]) else facts[name] for name in names] == [code, guide, assumed, mended]


@pytest.mark.parametrize(
    ("licence", "data_licence", "kind"),
    [
        ("MIT", None, "permissive"),
        ("CC-BY-4.0", None, "permissive"),
        ("Apache-2.0", "CC-BY-NC-4.0", "restricted"),
        ("CC-BY-NC-SA-4.0", None, "restricted"),
        ("AGPL-3.0", "CC0-1.0", "share-alike"),
        ("CC-BY-SA-4.0", None, "share-alike"),
        ("NOASSERTION", None, "own terms"),
        ("NONE", None, "none"),
        (None, "MIT", "unknown"),
    ],
)
def test_a_licence_is_as_strict_as_its_strictest_part(licence, data_licence, kind):
    kinds = stricter_kinds(pd.Series([licence], dtype="str"), pd.Series([data_licence], dtype="str"))
    assert kinds.fillna("unknown").tolist() == [kind]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ({"ending": "does not run", "cause": "no_scorer"}, "It did not run: none of its code turns a model's replies"),
        ({"ending": "runs after changes", "changes": "output_folder", "change_count": 1}, "1 change: a missing output"),
        ({"ending": "runs on made-up rows"}, "only on rows that the tester made up."),
        ({"has_python": False}, "not tried, since it has no Python"),
    ],
)
def test_an_attempt_is_told_in_plain_words(row, words):
    assert words in wording.running(dict.fromkeys(BENCHMARKS.names) | row)


@pytest.fixture(scope="module")
def sample():
    return Sample(load_study(project=PROJECT))


def test_the_table_has_every_benchmark_once_and_reads_back_by_its_own_rules(sample, tmp_path):
    write_table(tmp_path / "benchmarks.csv", benchmark_table(sample))
    table = read_table(tmp_path / "benchmarks.csv", BENCHMARKS)
    assert list(table.paper_id) == list(sample.papers.query("kind == 'benchmark'").paper_id)
    assert table.loc[table.availability != "read", ["judgement", "licence", "data_changed"]].isna().all(axis=None)


def test_no_card_shows_a_raw_code_or_a_fact_without_its_source(sample):
    for card in cards(sample, benchmark_table(sample)).values():
        for fact in card.facts:
            assert "_" not in fact.answer and "None." not in fact.answer and "nan" not in fact.answer.split()
            assert fact.source or fact.answer.startswith(("Unknown", "It was not tried"))
        assert bool(card.unavailable) == (len(card.facts) == 1)
