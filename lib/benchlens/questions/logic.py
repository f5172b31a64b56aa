"""Statements of the form "all A are B" and "some A are B", and a solver that decides what follows from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

Term = tuple[str, bool]  # a property, and whether a thing has it


def opposite(term: Term) -> Term:
    return term[0], not term[1]


@dataclass(frozen=True)
class Statement:
    """ "All" does not say that anything is A; "some" does."""

    quantifier: str
    subject: Term
    predicate: Term

    def denial(self) -> "Statement":
        return Statement("some" if self.quantifier == "all" else "all", self.subject, opposite(self.predicate))


def is_possible(statements: Sequence[Statement]) -> bool:
    """Try every kind of thing: each "some" needs one that breaks no "all". That is a complete proof method here."""
    names = sorted({term[0] for s in statements for term in (s.subject, s.predicate)})
    things = ({*zip(names, has, strict=True)} for has in product((True, False), repeat=len(names)))
    rules = [s for s in statements if s.quantifier == "all"]
    allowed = [thing for thing in things if all(r.predicate in thing for r in rules if r.subject in thing)]
    examples = ({s.subject, s.predicate} for s in statements if s.quantifier == "some")
    return bool(allowed) and all(any(example <= thing for thing in allowed) for example in examples)


def solve(premises: Sequence[Statement], claim: Statement) -> str:
    """TRUE if the claim must hold, FALSE if it cannot, and UNKNOWN if the premises allow both."""
    can_hold, can_fail = is_possible([*premises, claim]), is_possible([*premises, claim.denial()])
    if not (can_hold or can_fail):
        raise ValueError("the premises contradict each other")
    return "UNKNOWN" if can_hold and can_fail else "TRUE" if can_hold else "FALSE"
