"""The first deduction puzzles, in Lewis Carroll's manner, generated from a seed, with keys proved by the solver.

Their wording leaks their keys, which `matched_puzzles` mends. They stay as they are for the answers stored under them.
The order of the random draws is part of the puzzles: change it, and stored answers belong to another `version`.
"""

import hashlib
from itertools import pairwise, product
from math import ceil
from random import Random
from typing import Literal, NamedTuple, get_args

import pandas as pd

from benchlens.questions.logic import Key, Statement, Term, opposite, solve
from benchlens.questions.puzzle_wording import THINGS, as_prompt

PuzzleKind = Literal["chain", "contrapositive", "double negation", "some", "contradiction"]

SEED = 1896
KINDS: tuple[PuzzleKind, ...] = get_args(PuzzleKind)
LENGTHS = (1, 2, 3, 5)
KEYS: tuple[Key, ...] = get_args(Key)
_PROPERTIES = ("polite", "striped", "noisy", "ancient", "ticklish", "damp", "famous", "sleepy", "green", "borrowed")
_VERSION_DIGITS = 12


class _Argument(NamedTuple):
    premises: list[Statement]
    claim: Statement


def generate(seed: int = SEED) -> pd.DataFrame:
    """One puzzle for each kind, chain length and key."""
    random = Random(seed)
    rows = []
    for number, (kind, length, intended_key) in enumerate(product(KINDS, LENGTHS, KEYS), start=1):
        premises, claim = _build(kind, length, intended_key, random)
        prompt = as_prompt(premises, claim, random.choice(THINGS), negate_twice=kind == "double negation")
        rows.append((f"puzzle-{number:02}", kind, length, prompt, solve(premises, claim)))
    return pd.DataFrame(rows, columns=["item_id", "kind", "length", "prompt", "key"])


def version(puzzles: pd.DataFrame) -> str:
    """A hash that changes with any prompt or key, so that scores on different questions are never compared."""
    content = "\0".join(puzzles.item_id + puzzles.prompt + puzzles.key)
    return hashlib.sha256(content.encode()).hexdigest()[:_VERSION_DIGITS]


def _build(kind: PuzzleKind, length: int, key: Key, random: Random) -> _Argument:
    """An argument that has this key, and rests on a chain of `length` links."""
    *chain, spare = (Term(name, True) for name in random.sample(_PROPERTIES, length + 2))
    if kind != "double negation" and random.random() < 0.5:
        chain[-1] = opposite(chain[-1])

    links = [Statement("all", subject, predicate) for subject, predicate in pairwise(chain)]
    if key == "UNKNOWN":
        broken = random.randrange(length)
        links[broken] = _turned_round(links[broken])
    if kind == "contrapositive":
        for place in random.sample(range(length), ceil(length / 2)):
            links[place] = links[place].contrapositive()

    premises, claim = _argue(kind, links, first=chain[0], last=chain[-1], spare=spare)
    random.shuffle(premises)
    return _Argument(premises, claim.denial() if _claim_is_denied(key, length) else claim)


def _turned_round(link: Statement) -> Statement:
    """The converse, which breaks the chain. Where that would open with a negation, the same thing said without one."""
    converse = Statement("all", link.predicate, link.subject)
    return converse if converse.subject.holds else converse.contrapositive()


def _argue(kind: PuzzleKind, links: list[Statement], first: Term, last: Term, spare: Term) -> _Argument:
    """The premises, and the claim that follows from them if the links lead from `first` to `last`."""
    if kind == "some":
        return _Argument([*links, Statement("some", spare, first)], Statement("some", spare, last))
    if kind == "contradiction":  # anything that is `first` would be both `last` and not, so nothing is
        return _Argument([*links, Statement("all", first, opposite(last))], Statement("all", first, opposite(first)))
    return _Argument(links, Statement("all", first, last))


def _claim_is_denied(key: Key, length: int) -> bool:
    """An open claim is denied at every other length, or its first word would give that key away."""
    if key == "UNKNOWN":
        return LENGTHS.index(length) % 2 == 0
    return key == "FALSE"
