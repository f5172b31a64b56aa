"""The solver, the puzzles whose keys it proves, and the curve of success on their length."""

import math
from itertools import product
from random import Random

import pandas as pd
import pytest

from benchlens.questions import puzzles
from benchlens.questions.logic import Statement, is_possible, solve
from benchlens.stats.horizons import fit_curve, supports_a_curve
from helpers import PROJECT


def says(text):
    """The statement written like "all a -b", where a minus negates."""
    quantifier, *words = text.split()
    subject, predicate = [(word.removeprefix("-"), not word.startswith("-")) for word in words]
    return Statement(quantifier, subject, predicate)


@pytest.mark.parametrize(
    ("premises", "claim", "key"),
    [
        (["all a b", "all b c"], "all a c", "TRUE"),
        (["all a b"], "all -b -a", "TRUE"),
        (["all a b"], "all b a", "UNKNOWN"),
        (["all a b"], "some a b", "UNKNOWN"),
        (["some a b", "some b c"], "some a c", "UNKNOWN"),
        (["some a b", "all b -c"], "all a c", "FALSE"),
        (["all a b", "all a -b"], "some a a", "FALSE"),
    ],
)
def test_the_solver_on_textbook_syllogisms(premises, claim, key):
    assert solve([says(premise) for premise in premises], says(claim)) == key


def test_premises_that_contradict_each_other_prove_nothing():
    with pytest.raises(ValueError, match="contradict"):
        solve([says("all a b"), says("some a -b")], says("all a c"))


def has_a_world(statements, names):
    """By trying every kind of thing."""
    things = [set(zip(names, holds, strict=True)) for holds in product((True, False), repeat=len(names))]
    for rule in (statement for statement in statements if statement.quantifier == "all"):
        things = [thing for thing in things if rule.subject not in thing or rule.predicate in thing]
    examples = [{some.subject, some.predicate} for some in statements if some.quantifier == "some"]
    return bool(things) and all(any(example <= thing for thing in things) for example in examples)


def test_the_solver_agrees_with_trying_every_kind_of_thing():
    random = Random(0)
    terms = list(product("abcd", (True, False)))
    outcomes = []
    for _ in range(2000):
        quantifiers = random.choices(["all", "some"], weights=[5, 1], k=random.randint(1, 9))
        statements = [Statement(quantifier, *random.choices(terms, k=2)) for quantifier in quantifiers]
        outcomes.append(has_a_world(statements, "abcd"))
        assert is_possible(statements) == outcomes[-1], statements
    assert 500 < sum(outcomes) < 1500


@pytest.mark.parametrize("seed", range(5))
def test_each_puzzle_has_the_key_that_it_was_built_for(seed):
    assert list(puzzles.generate(seed).key) == ["TRUE", "FALSE", "UNKNOWN"] * 20


def test_the_version_follows_the_seed():
    version = puzzles.version(puzzles.generate(1))
    assert puzzles.version(puzzles.generate(1)) == version
    assert puzzles.version(puzzles.generate(2)) != version


def test_the_released_call_still_gives_the_released_puzzles():
    assert puzzles.version(puzzles.generate()) == "b335cc4c507f"


def test_three_models_have_stored_answers_to_all_the_first_puzzles():
    stored = pd.read_csv(PROJECT / "data/raw/deduction_answers.csv", dtype=str)
    current = stored[stored.version == puzzles.version(puzzles.generate())]
    assert list(current.groupby("model").size().head(3)) == [60, 60, 60]


def test_a_symmetric_curve_crosses_one_half_in_its_middle():
    lengths = pd.Series([2, 4, 4, 16, 16, 32])
    solved = pd.Series([1, 1, 1, 0, 0, 0])
    assert fit_curve(lengths, solved).horizon == pytest.approx(8)
    assert math.isnan(fit_curve(lengths, 1 - solved).horizon)


@pytest.mark.parametrize(
    ("solved_of_twelve", "is_supported"),
    [
        pytest.param([12, 9, 6, 4], True, id="falls from above chance"),
        pytest.param([10, 9, 9, 8], False, id="falls no more than noise would"),
        pytest.param([6, 3, 0, 0], False, id="falls from no more than guessing"),
        pytest.param([9, 12, 12, 12], False, id="rises"),
        pytest.param([4, 4, 4, 4], False, id="guesses"),
        pytest.param([12, 12, 12, 12], False, id="never fails"),
        pytest.param([10], False, id="has one length"),
        pytest.param([], False, id="has no answers"),
    ],
)
def test_a_curve_needs_success_that_starts_above_chance_and_falls(solved_of_twelve, is_supported):
    rows = [(2**step, place < solved) for step, solved in enumerate(solved_of_twelve) for place in range(12)]
    answers = pd.DataFrame(rows, columns=["length", "solved"])
    assert supports_a_curve(answers.length, answers.solved, chance=1 / 3) is is_supported


def test_success_that_owes_nothing_to_length_seldom_gets_a_curve():
    random = Random(0)
    lengths = pd.Series([1, 2, 3, 4, 5] * 12)
    models = (pd.Series([random.random() < 0.7 for _ in lengths]) for _ in range(300))
    assert sum(supports_a_curve(lengths, solved, chance=1 / 3) for solved in models) <= 15
