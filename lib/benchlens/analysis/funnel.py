"""How many papers are left at each step from the sample to code that runs, so that every count adds up."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from benchlens.corpus.code import is_missing
from benchlens.corpus.judgements import TESTERS


class Step(NamedTuple):
    """What the papers that get this far have in common, what is known of the others, and which papers they are."""

    reached: str
    others: str
    applies: Callable[[pd.DataFrame], pd.Series]


_TO_PYTHON = (
    Step("linked to code", "no link that we know of", lambda papers: papers.has_code),
    Step("had a repository of their own", "shared with other work", lambda papers: papers.owns_repository),
    Step("were at hand for us to read", "missing", lambda papers: ~is_missing(papers)),
    Step("held Python code", "only data, or other code", lambda papers: papers.has_python),
)
STEPS = (
    *_TO_PYTHON,
    Step("were tried by a program", "not yet tried", lambda papers: papers.starts_at_least.notna()),
    Step("could be judged", "needed more than the program had", lambda papers: papers.starts.notna()),
    Step("started", "failed", lambda papers: papers.starts),
)


def best_tester(papers: pd.DataFrame) -> str | None:
    """The most capable kind of tester that has sought a score from any of these papers' code; None if none has."""
    return next((tester for tester in TESTERS if papers[f"runs_for_{tester}_at_least"].count()), None)


def steps_for(papers: pd.DataFrame) -> tuple[Step, ...]:
    """The steps to a score, by the best tester. With none, they are `STEPS`, for the plain program."""
    tester = best_tester(papers)
    if tester is None:
        return STEPS
    runs, code_runs = papers[f"runs_for_{tester}_at_least"], papers[f"code_runs_for_{tester}"]
    return (
        *_TO_PYTHON,
        Step(f"were tried by a {tester}", "not yet tried", lambda _: runs.notna()),
        Step("could be judged", "needed more than the tester had", lambda _: code_runs.notna()),
        Step("ran to a score", "failed", lambda _: code_runs),
        Step("did so on their own data", "only on made-up rows", lambda _: runs),
        Step("needed no change", "needed changes", lambda _: papers[f"as_is_for_{tester}"]),
    )


def steps_reached(papers: pd.DataFrame) -> pd.DataFrame:
    """A flag for each paper and step. A paper reaches a step only by way of all before it."""
    flags = pd.DataFrame({step.reached: step.applies(papers).astype("boolean") for step in steps_for(papers)})
    return flags.fillna(False).astype(bool).cummin(axis="columns")


def funnel(papers: pd.DataFrame) -> pd.DataFrame:
    """For each step: how many papers came to it (`of`), how many `reached` it, and what is known of the `others`."""
    counts = [len(papers), *steps_reached(papers).sum()]
    rows = [
        (step.reached, before, after, step.others)
        for step, before, after in zip(steps_for(papers), counts, counts[1:], strict=False)
    ]
    return pd.DataFrame(rows, columns=["step", "of", "reached", "others"])
