"""Statements of the form "all A are B" and "some A are B", and a solver that decides what follows from them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Key = Literal["TRUE", "FALSE", "UNKNOWN"]


class Term(NamedTuple):
    """A property, and whether a thing has it. The solver takes a plain pair too."""

    name: str
    holds: bool


_Consequences = Mapping[Term, Sequence[Term]]  # what else a thing must fit, by one rule, if it fits the term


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

    def contrapositive(self) -> "Statement":
        """For an "all", the same thing said backwards."""
        return Statement("all", opposite(self.predicate), opposite(self.subject))

    def denial(self) -> "Statement":
        """The statement that is true exactly when this one is false."""
        return Statement("some" if self.quantifier == "all" else "all", self.subject, opposite(self.predicate))


def is_possible(statements: Sequence[Statement]) -> bool:
    """Whether the statements can all be true together, in a world that holds at least one thing.

    A thing can fit some terms unless the rules lead from them to a term and its opposite. Each "some" needs such a
    thing, and a thing must be able to have or to lack each property. That is complete, as each rule has two terms.
    """
    consequences = _consequences(statement for statement in statements if statement.quantifier == "all")
    examples = [statement for statement in statements if statement.quantifier == "some"]
    has_a_thing = all(
        _can_fit([term], consequences) or _can_fit([opposite(term)], consequences) for term in consequences
    )
    return has_a_thing and all(_can_fit([example.subject, example.predicate], consequences) for example in examples)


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


def _consequences(rules: Iterable[Statement]) -> _Consequences:
    consequences = defaultdict(list)
    for rule in rules:
        consequences[rule.subject].append(rule.predicate)
        consequences[opposite(rule.predicate)].append(opposite(rule.subject))
    return consequences


def _can_fit(terms: Iterable[Term], consequences: _Consequences) -> bool:
    fitted: set[Term] = set()
    reached = set(terms)
    while reached:
        fitted |= reached
        reached = {consequence for term in reached for consequence in consequences.get(term, ())} - fitted
    return len({name for name, _ in fitted}) == len(fitted)
