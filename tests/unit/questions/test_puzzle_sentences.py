"""Notebook 12's sentences follow the data, whichever way it falls."""

import pandas as pd
import pytest

from benchlens.report import tables
from benchlens.report.sentences import on_puzzles
from benchlens.stats.horizons import Curve


def shares(**solved_of_sixty):
    rows = [(model, place < solved) for model, solved in solved_of_sixty.items() for place in range(60)]
    return tables.shares_by(pd.DataFrame(rows, columns=["model", "solved"]), "solved", ["model"])


def judged(answers, mistakes):
    """Every other answer is right, and the judge errs on the first few. It finds every fourth answer sound."""
    places = pd.Series(range(answers))
    solved = places % 2 == 0
    grades = {
        "right_conclusion": solved ^ (places < mistakes),
        "valid_chain": places % 4 == 0,
        "no_logical_error": True,
    }
    return pd.DataFrame({"judge": "J", "model": "M", "solved": solved, **grades})


def test_models_are_placed_by_their_intervals():
    assert on_puzzles.separation(shares(a=55, b=22, c=18, d=2), 1 / 3) == (
        "**The puzzles separate 5 of 6 pairs of models**, whose intervals do not overlap. "
        "Above guessing: a. Not told apart from guessing: b and c. Below guessing: d."
    )
    assert on_puzzles.separation(shares(a=20), 1 / 3) == "Not told apart from guessing: a."
    assert on_puzzles.separation(shares(), 1 / 3).startswith("No model has answered")


def test_a_model_that_has_not_answered_every_puzzle_is_named():
    answers = pd.DataFrame({"model": ["a", "a", "b"]})
    assert on_puzzles.unfinished(answers, 2) == "Not every score rests on all 2 puzzles: b has answered 1."
    assert on_puzzles.unfinished(answers.head(2), 2) == ""


@pytest.mark.parametrize(
    ("answers", "mistakes", "verdict"),
    [(200, 2, "J can be trusted"), (200, 100, "J cannot be trusted"), (200, 20, "It is open"), (6, 0, "It is open")],
)
def test_trust_needs_the_whole_interval_of_kappa_on_one_side(answers, mistakes, verdict):
    (sentence,) = on_puzzles.judges(judged(answers, mistakes))
    assert verdict in sentence


def test_grades_that_cannot_be_read_are_counted():
    mostly_unreadable = judged(600, 0)
    mostly_unreadable["right_conclusion"] = mostly_unreadable.right_conclusion.astype("boolean").head(100)
    assert "Another 500 could not be read" in on_puzzles.judges(mostly_unreadable)[0]


def test_only_a_trusted_judge_is_heard_on_reasoning():
    assert "- M: 50 of 100" in on_puzzles.sound_reasoning(judged(200, 2))[0]
    assert on_puzzles.sound_reasoning(judged(200, 100)) == []


def test_a_horizon_beyond_the_lengths_that_were_tried_is_a_bound():
    curves = {"a": Curve(2, -1), "b": Curve(3, -1), "c": Curve(-1, -1)}
    assert on_puzzles.horizons(curves, 5).endswith("a, 4.0 links; b, beyond 5 links; c, under 1 link.")
    assert "none is drawn" in on_puzzles.horizons({}, 5)


@pytest.mark.parametrize(("is_leak", "finding"), [(True, "finds a leak in these"), (False, "finds no leak in these")])
def test_a_leak_is_what_the_test_says_is_one(is_leak, finding):
    rules = shares(length=20, first_word=30).rename(columns={"model": "cue"}).assign(leaks=[is_leak, False])
    sentence = on_puzzles.leaks("these", rules)
    assert finding in sentence
    assert "30 of 60" in sentence
