"""How many papers are left at each step from the sample to code that starts, so that every count adds up."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from benchlens.corpus.code import is_missing


class Step(NamedTuple):
    """What the papers that get this far have in common, what is known of the others, and which papers they are."""

    reached: str
    others: str
    applies: Callable[[pd.DataFrame], pd.Series]


STEPS = (
    Step("linked to code", "no link that we know of", lambda papers: papers.has_code),
    Step("had a repository of their own", "shared with other work", lambda papers: papers.owns_repository),
    Step("were at hand for us to read", "missing", lambda papers: ~is_missing(papers)),
    Step("held Python code", "only data, or other code", lambda papers: papers.has_python),
    Step("were tried by a program", "not yet tried", lambda papers: papers.starts_at_least.notna()),
    Step("could be judged", "needed more than the program had", lambda papers: papers.starts.notna()),
    Step("started", "failed", lambda papers: papers.starts),
)


def steps_reached(papers: pd.DataFrame) -> pd.DataFrame:
    """A flag for each paper and step. A paper reaches a step only by way of all before it."""
    flags = {step.reached: step.applies(papers).astype("boolean").fillna(False).astype(bool) for step in STEPS}
    return pd.DataFrame(flags).cummin(axis="columns")


def funnel(papers: pd.DataFrame) -> pd.DataFrame:
    """For each step: how many papers came to it (`of`), how many `reached` it, and what is known of the `others`."""
    counts = [len(papers), *steps_reached(papers).sum()]
    rows = [
        (step.reached, before, after, step.others)
        for step, before, after in zip(STEPS, counts, counts[1:], strict=False)
    ]
    return pd.DataFrame(rows, columns=["step", "of", "reached", "others"])
