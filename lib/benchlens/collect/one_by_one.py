"""Asking a service about papers one by one, where a paper that fails must not cost the others theirs."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from benchlens_tools.support.errors import RunError
from benchlens_tools.support.progress import counting, notify

Question = TypeVar("Question")
Answer = TypeVar("Answer")

MOST_FAILURES_IN_A_ROW = 5  # more are the service's fault and not the papers', and each takes minutes


def ask_each(questions: Mapping[str, Question], ask: Callable[[Question], Answer], what: str) -> dict[str, Answer]:
    """The answers that came, by the papers' names. Each paper that got none is named, with `what` it lacks."""
    answers = {}
    failures_in_a_row = 0
    for asked_count, name in enumerate(counting(list(questions), "papers")):
        if failures_in_a_row == MOST_FAILURES_IN_A_ROW:
            left = len(questions) - asked_count
            notify(f"After {failures_in_a_row} failures in a row, {left:,} more paper(s) go without their {what}.")
            break
        try:
            answers[name] = ask(questions[name])
            failures_in_a_row = 0
        except RunError as error:
            failures_in_a_row += 1
            notify(f"{name} goes without its {what}: {reason(error)}.")
    if lacking := len(questions) - len(answers):
        notify(f"The {what} of {lacking:,} paper(s) is unknown. Run again to ask for what is lacking.")
    return answers


def reason(error: RunError) -> str:
    """The error's first sentence. The rest is advice for a run that has stopped."""
    return str(error).partition(". ")[0].rstrip(".")
