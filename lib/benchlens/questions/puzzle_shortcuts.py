"""Whether puzzles' keys can be guessed from their surface, by the test that `benchlens check` puts to a data file."""

from collections.abc import Callable
from itertools import count

import pandas as pd

from benchlens.questions.puzzle_wording import claim_first
from benchlens.stats.shares import wilson_interval
from benchlens_tools.checks.data import guessing


def enough_to_test(generate: Callable[[int], pd.DataFrame]) -> pd.DataFrame:
    """The `text` and `key` of as many puzzles as the test will read, from one seed after another.

    One set is too small for it to find a real leak. A text starts with the claim, since every prompt starts alike.
    """
    seeds = count()
    sets: list[pd.DataFrame] = []
    while sum(map(len, sets)) < guessing.MOST_ROWS:
        sets.append(generate(next(seeds)))
    puzzles = pd.concat(sets, ignore_index=True)
    return pd.DataFrame({"text": puzzles.prompt.map(claim_first), "key": puzzles.key})


def blind_rules(puzzles: pd.DataFrame) -> pd.DataFrame:
    """A row for each `cue` from which a key may be guessed: whether it `leaks`, and its share of held-out keys."""
    keys = list(puzzles.key)
    guesses = [*guessing.majority_guesses(keys), *guessing.cue_guesses(list(puzzles.text), keys)]
    telling = guessing.telling(guesses)
    rows = [(guess.cue, guess in telling, *_score(guess)) for guess in guesses]
    return pd.DataFrame(rows, columns=["cue", "leaks", "n_yes", "n", "estimate", "ci_low", "ci_high"])


def _score(guess: guessing.Guess) -> tuple[float, ...]:
    return guess.right, guess.held_out, guess.accuracy, *wilson_interval(guess.accuracy, guess.held_out)
