"""Deduction puzzles whose wording says nothing of their keys.

They come in triplets, with one puzzle for each key. The premises make three chains: one leads to the claim's
predicate, one to its opposite, and one breaks at its last link. The puzzles of a triplet have the same claim, and the
same words in the same sentence forms and order. They differ only in which chain starts from the claim's subject.

The order of the random draws is part of the puzzles: change it, and stored answers belong to another `version`.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import ceil
from random import Random

import pandas as pd

from benchlens.questions.logic import Key, Statement, Term, opposite, solve
from benchlens.questions.puzzle_wording import THINGS, as_prompt
from benchlens.questions.puzzles import KEYS, SEED, PuzzleKind

KINDS: tuple[PuzzleKind, ...] = ("chain", "contrapositive", "double negation", "some")
LENGTHS = (1, 2, 3, 4, 5)
_PROPERTIES = (
    "polite", "striped", "noisy", "ancient", "ticklish", "damp", "famous", "sleepy",
    "green", "borrowed", "heavy", "lucky", "sticky", "round", "foreign", "brave",
)  # fmt: skip


def generate(seed: int = SEED) -> pd.DataFrame:
    """A triplet of puzzles for each kind and chain length, with its three keys in a random order."""
    random = Random(seed)
    rows = [
        (kind, length, prompt, key)
        for kind, length in product(KINDS, LENGTHS)
        for prompt, key in _triplet(kind, length, random)
    ]
    puzzles = pd.DataFrame(rows, columns=["kind", "length", "prompt", "key"])
    puzzles.insert(0, "item_id", [f"puzzle-{number:02}" for number in range(1, len(rows) + 1)])
    return puzzles


def _triplet(kind: PuzzleKind, length: int, random: Random) -> Iterator[tuple[str, Key]]:
    """The prompt and proved key of three puzzles that look alike."""
    link_count = len(KEYS) * length
    end, *terms = (Term(name, True) for name in random.sample(_PROPERTIES, link_count + 1))
    starts, middles = terms[: len(KEYS)], terms[len(KEYS) :]
    subject = starts[0]
    claim = Statement("some" if kind == "some" else "all", subject, random.choice([end, opposite(end)]))
    subject_exists = Statement("some", subject, subject)  # or no "all" could be false, and no "some" true

    things = random.choice(THINGS)
    backwards = random.sample(range(length), ceil(length / 2)) if kind == "contrapositive" else []
    order = random.sample(range(link_count), link_count)
    for turn in random.sample(range(len(KEYS)), len(KEYS)):
        chains = _chains(starts[turn:] + starts[:turn], middles, end)
        links = [link for chain in chains for link in _said_backwards(chain, backwards)]
        premises = [subject_exists, *(links[place] for place in order)]
        yield as_prompt(premises, claim, things, negate_twice=kind == "double negation"), solve(premises, claim)


def _chains(starts: Sequence[Term], middles: Sequence[Term], end: Term) -> list[list[Statement]]:
    """The links of three chains: one that leads to `end`, one to its opposite, and one whose last link points back."""
    first, second, third = ([start, *middles[place :: len(starts)]] for place, start in enumerate(starts))
    return [
        _links([*first, end]),
        _links([*second, opposite(end)]),
        [*_links(third), Statement("all", end, third[-1])],
    ]


def _links(terms: Sequence[Term]) -> list[Statement]:
    return [Statement("all", subject, predicate) for subject, predicate in pairwise(terms)]


def _said_backwards(chain: Sequence[Statement], places: Sequence[int]) -> list[Statement]:
    return [link.contrapositive() if place in places else link for place, link in enumerate(chain)]
