"""A puzzle in English."""

from collections.abc import Sequence

from benchlens.questions.logic import Statement, opposite

THINGS = ("teapots", "umbrellas", "lanterns", "walruses", "bicycles", "puddings", "parrots", "clocks")

_INSTRUCTIONS_BEGIN = "\n\nDoes the claim"
_PROMPT = """Take these statements about {things} as true:
{premises}

Claim: {claim}

Does the claim follow? Explain in one or two sentences, then end with "Answer: TRUE" if it must be true, \
"Answer: FALSE" if it must be false, or "Answer: UNKNOWN" if the statements do not settle it."""


def as_prompt(premises: Sequence[Statement], claim: Statement, things: str, negate_twice: bool) -> str:
    """The puzzle as a model is asked it. With `negate_twice`, premises say "no ... fail to be" in place of "all"."""
    listed = "\n".join(f"- {_sentence(premise, things, negate_twice)}" for premise in premises)
    return _PROMPT.format(things=things, premises=listed, claim=_sentence(claim, things))


def without_instructions(prompt: str) -> str:
    """The premises and the claim alone."""
    puzzle, _, _ = prompt.partition(_INSTRUCTIONS_BEGIN)
    return puzzle


def claim_first(prompt: str) -> str:
    """The claim, and then the premises."""
    premises, _, claim = without_instructions(prompt).partition("\n\nClaim: ")
    return f"{claim}\n{premises}"


def _sentence(statement: Statement, things: str, negate_twice: bool = False) -> str:
    subject = statement.subject
    predicate = statement.predicate
    who = f"{subject.name} {things}" if subject.holds else f"{things} that are not {subject.name}"

    if statement.quantifier == "some":
        if predicate == subject:
            return f"There are some {who}."
        if predicate.holds:
            return f"Some {who} are {predicate.name}."
        return f"Some {who} are not {predicate.name}."

    if predicate == opposite(subject):
        return f"There are no {who}."
    if not predicate.holds:
        return f"No {who} are {predicate.name}."
    if negate_twice:
        return f"No {who} fail to be {predicate.name}."
    return f"All {who} are {predicate.name}."
