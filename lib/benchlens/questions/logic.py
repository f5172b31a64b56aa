"""Statements of the form "all A are B" and "some A are B", and a solver that decides what follows from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Key = Literal["TRUE", "FALSE", "UNKNOWN"]


class Term(NamedTuple):
    """A property, and whether a thing has it. The solver takes a plain pair too."""

    name: str
    holds: bool


_Thing = set[Term]  # for every property, whether this thing has it


def opposite(term: Term) -> Term:
    """The term that fits exactly the things which this one does not."""
    name, holds = term
    return Term(name, not holds)


@dataclass(frozen=True)
class Statement:
    """That all, or some, things that fit the subject fit the predicate.

    "All" does not say that anything fits the subject; "some" does.
    """

    quantifier: Literal["all", "some"]
    subject: Term
    predicate: Term

    @property
    def names(self) -> list[str]:
        """The properties that it speaks of."""
        return [name for name, _ in (self.subject, self.predicate)]

    def contrapositive(self) -> "Statement":
        """For an "all", the same thing said backwards."""
        return Statement("all", opposite(self.predicate), opposite(self.subject))

    def denial(self) -> "Statement":
        """The statement that is true exactly when this one is false."""
        return Statement("some" if self.quantifier == "all" else "all", self.subject, opposite(self.predicate))


def is_possible(statements: Sequence[Statement]) -> bool:
    """Whether the statements can all be true together, in a world that holds at least one thing.

    Every kind of thing is tried: each "some" needs one that breaks no "all". That is a complete proof method here.
    """
    rules = [statement for statement in statements if statement.quantifier == "all"]
    examples = [statement for statement in statements if statement.quantifier == "some"]
    names = {name for statement in statements for name in statement.names}
    allowed = _kinds_of_thing(names, rules)
    return bool(allowed) and all(_is_among(allowed, example) for example in examples)


def solve(premises: Sequence[Statement], claim: Statement) -> Key:
    """TRUE if the claim must hold, FALSE if it cannot, and UNKNOWN if the premises allow both."""
    can_hold = is_possible([*premises, claim])
    can_fail = is_possible([*premises, claim.denial()])
    if can_hold and can_fail:
        return "UNKNOWN"
    if can_hold:
        return "TRUE"
    if can_fail:
        return "FALSE"
    raise ValueError("the premises contradict each other")


def _kinds_of_thing(names: set[str], rules: Sequence[Statement]) -> list[_Thing]:
    """Every way to have or lack these properties that breaks no rule. One is dropped as soon as it breaks one."""
    things: list[_Thing] = [set()]
    for name in sorted(names):
        breaches = [{rule.subject, opposite(rule.predicate)} for rule in rules if name in rule.names]
        grown = (thing | {Term(name, holds)} for thing in things for holds in (True, False))
        things = [thing for thing in grown if not any(map(thing.issuperset, breaches))]
    return things


def _is_among(things: Sequence[_Thing], example: Statement) -> bool:
    return any(example.subject in thing and example.predicate in thing for thing in things)
