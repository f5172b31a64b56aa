"""Deduction puzzles in Lewis Carroll's manner, generated from a seed, with keys proved by the solver."""

import hashlib
import random
from itertools import pairwise, product

import pandas as pd

from benchlens.questions.logic import Statement, Term, opposite, solve

SEED = 1896
KINDS = ("chain", "contrapositive", "double negation", "some", "contradiction")
LENGTHS = (1, 2, 3, 5)
KEYS = ("TRUE", "FALSE", "UNKNOWN")
_THINGS = ("teapots", "umbrellas", "lanterns", "walruses", "bicycles", "puddings", "parrots", "clocks")
_PROPERTIES = ("polite", "striped", "noisy", "ancient", "ticklish", "damp", "famous", "sleepy", "green", "borrowed")
_PROMPT = """Take these statements about {things} as true:
{premises}

Claim: {claim}

Does the claim follow? Explain in one or two sentences, then end with "Answer: TRUE" if it must be true, \
"Answer: FALSE" if it must be false, or "Answer: UNKNOWN" if the statements do not settle it."""


def _words(statement: Statement, things: str, doubly: bool = False) -> str:
    (subject, has), (predicate, is_so) = statement.subject, statement.predicate
    who = f"{subject} {things}" if has else f"{things} that are not {subject}"
    if statement.quantifier == "some":
        return f"Some {who} are {'' if is_so else 'not '}{predicate}."
    if statement.predicate == opposite(statement.subject):
        return f"There are no {who}."
    if is_so and doubly:
        return f"No {who} fail to be {predicate}."
    return f"{'All' if is_so else 'No'} {who} are {predicate}."


def _build(kind: str, length: int, key: str, rng: random.Random) -> tuple[list[Statement], Statement]:
    """A chain from the first term to the last. For UNKNOWN, one link is turned round, which breaks it."""
    terms: list[Term] = [(name, True) for name in rng.sample(_PROPERTIES, length + 2)]
    extra, first = terms.pop(), terms[0]
    if kind != "double negation" and rng.random() < 0.5:
        terms[-1] = opposite(terms[-1])
    last, links = terms[-1], list(pairwise(terms))
    if key == "UNKNOWN":
        broken = rng.randrange(length)
        a, b = links[broken]
        links[broken] = (b, a) if b[1] else (opposite(a), opposite(b))
    if kind == "contrapositive":
        flipped = rng.sample(range(length), (length + 1) // 2)
        links = [(opposite(b), opposite(a)) if place in flipped else (a, b) for place, (a, b) in enumerate(links)]
    premises, claim = [Statement("all", a, b) for a, b in links], Statement("all", first, last)
    if kind == "some":
        premises, claim = [*premises, Statement("some", extra, first)], Statement("some", extra, last)
    elif kind == "contradiction":  # suppose that something is `first`: it would be both `last` and not
        premises.append(Statement("all", first, opposite(last)))
        claim = Statement("all", first, opposite(first))
    # An open claim takes either wording, or its first word would give that key away.
    deny = key == "FALSE" or (key == "UNKNOWN" and length in LENGTHS[::2])
    rng.shuffle(premises)
    return premises, claim.denial() if deny else claim


def generate(seed: int = SEED) -> pd.DataFrame:
    """One puzzle for each kind, chain length and key."""
    rng = random.Random(seed)
    rows: list[tuple[str, str, int, str, str]] = []
    for kind, length, intended in product(KINDS, LENGTHS, KEYS):
        (premises, claim), things = _build(kind, length, intended, rng), rng.choice(_THINGS)
        lines = "\n".join(f"- {_words(premise, things, kind == 'double negation')}" for premise in premises)
        exists = claim.quantifier == "some" and claim.subject == claim.predicate
        asked = f"There are some {claim.subject[0]} {things}." if exists else _words(claim, things)
        prompt = _PROMPT.format(things=things, premises=lines, claim=asked)
        rows.append((f"puzzle-{len(rows) + 1:02}", kind, length, prompt, solve(premises, claim)))
    return pd.DataFrame(rows, columns=["item_id", "kind", "length", "prompt", "key"])


def version(puzzles: pd.DataFrame) -> str:
    """Changes with any prompt or key, so that scores on different questions are never compared."""
    return hashlib.sha256("\0".join(puzzles.item_id + puzzles.prompt + puzzles.key).encode()).hexdigest()[:12]
