"""The matched puzzles give no key away, by a test that finds the first puzzles' leak."""

import re

import pandas as pd
import pytest

from benchlens.questions import deduction, matched_puzzles, puzzle_shortcuts, puzzles
from benchlens.questions.puzzle_wording import claim_first
from benchlens_tools.checks.data import guessing
from benchlens_tools.checks.data.shortcuts import data_not_guessable
from helpers import PROJECT
from small_repositories import subject_of

FRAME_WORDS = {"All", "No", "Some", "There", "are", "some", "that", "not", "fail", "to", "be"}


@pytest.fixture(scope="module")
def first():
    return puzzle_shortcuts.enough_to_test(puzzles.generate)


@pytest.fixture(scope="module")
def matched():
    return puzzle_shortcuts.enough_to_test(matched_puzzles.generate)


def surface(prompt):
    """The claim, the words in any order, and the sentences' forms in their order."""
    text = claim_first(prompt)
    words = re.findall(r"\w+|\n", text)
    return text.splitlines()[0], tuple(sorted(words)), tuple(word if word in FRAME_WORDS else "_" for word in words)


@pytest.mark.parametrize("seed", range(5))
def test_a_triplet_has_one_surface_and_every_key(seed):
    triplets = matched_puzzles.generate(seed).groupby(["kind", "length"])
    assert len(triplets) == 20
    for _, triplet in triplets:
        assert len(set(map(surface, triplet.prompt))) == 1
        assert sorted(triplet.key) == ["FALSE", "TRUE", "UNKNOWN"]


def test_one_test_at_one_size_finds_a_leak_in_the_first_puzzles_alone(first, matched):
    assert len(first) == len(matched)
    assert list(puzzle_shortcuts.blind_rules(first).query("leaks").cue) == ["first word"]
    assert not puzzle_shortcuts.blind_rules(matched).leaks.any()


def test_the_check_itself_fails_the_first_puzzles_and_passes_the_matched(first, matched, tmp_path):
    def finding_for(name, table):
        rows = table.rename(columns={"key": "label"}).to_json(orient="records", lines=True)
        (finding,) = data_not_guessable(subject_of(tmp_path / name, {"data/test.jsonl": rows}))
        return finding

    assert "from the first word of `text`" in finding_for("first", first).message
    assert finding_for("matched", matched).outcome == "pass"


def places_of_the_subject(text):
    claim, *premises = text.splitlines()
    subject = claim.split()[1]
    return "_".join(str(place) for place, premise in enumerate(premises) if f" {subject}" in premise)


def leaks_from(cues, keys):
    """What the test finds when each cue is a text's first word."""
    return guessing.leaks([f"{cue} {number}" for number, cue in enumerate(cues)], list(keys))


def test_where_the_claims_subject_stands_says_nothing(matched):
    assert leaks_from(matched.text.map(places_of_the_subject), matched.key) == []


def test_a_puzzles_place_in_its_set_gives_away_only_the_first_puzzles_keys(first, matched):
    assert leaks_from(first.index % 60, first.key)
    assert leaks_from(matched.index % 60, matched.key) == []


def test_four_bundled_models_have_answered_whole_triplets_of_todays_puzzles():
    stored = pd.read_csv(PROJECT / "data/raw/deduction_answers.csv", dtype=str)
    answers = deduction.marked_answers(stored, matched_puzzles.generate())
    assert answers.model.nunique() >= 4
    assert set(answers.groupby(["model", "kind", "length"]).size()) == {3}
