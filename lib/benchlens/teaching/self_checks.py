"""Telling a student whether an answer is right, without giving it away."""

from math import isclose, isnan
from numbers import Real

from benchlens.notebook import say


class NotYet(AssertionError):
    """An answer is blank or wrong."""

    def _render_traceback_(self) -> list[str]:
        return [f"Not yet: {self}"]  # IPython shows this in place of a traceback


def refuse_blanks(**answers: object) -> None:
    for name, answer in answers.items():
        if answer is ...:
            raise NotYet(f"`{name}` is still blank. Replace its three dots, and run that cell again.")


def verify(name: str, answer: object, expected: float, hint: str) -> None:
    """A count must be exact, and any other number right to two decimals."""
    refuse_blanks(**{name: answer})
    if isnan(expected):
        return say(f"`{name}` has no value for this data, so there is nothing to check.")
    if not isinstance(answer, Real):
        raise NotYet(f"`{name}` should be one number, and is a {type(answer).__name__}. {hint}")
    if not isclose(answer, expected, abs_tol=0.0051):
        raise NotYet(f"`{name}` is not {float(answer):g}. {hint}")
    return say(f"✓ `{name}` is right.")
