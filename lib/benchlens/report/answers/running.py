"""What the attempts say, in plain words, of whether benchmarks' code runs."""

from typing import NamedTuple

import pandas as pd

from benchlens.analysis.funnel import best_tester
from benchlens.corpus.sample import Sample
from benchlens.report.answers.rows import BENCHMARKS, Link

_MOST_UNJUDGED = 0.25  # with a larger share of the attempts unknown, they give no answer
_OPEN = "We cannot yet say how much of it runs."
_WHO = {"model": "An AI tester", "program": "Our script"}


class Running(NamedTuple):
    """The answer in a few words, what was found, and how sure it is. The last two may be blank."""

    lead: str
    finding: str = ""
    how_sure: str = ""


def whether_it_runs(sample: Sample, link: Link) -> Running:
    """The answer of the most capable kind of tester that tried: people, a model, the aided program, the plain one."""
    benchmarks = sample.repositories[sample.repositories.is_benchmark]
    by_people = benchmarks.runs_as_is.dropna()
    if len(by_people):
        return Running(f"For people, {link(f'{by_people.sum()} of {len(by_people)}', BENCHMARKS)} ran unchanged.")
    if tester := best_tester(benchmarks):
        return _by_scores(benchmarks, tester, link)
    return _by_starts(benchmarks, link)


def _by_scores(benchmarks: pd.DataFrame, tester: str, link: Link) -> Running:
    code_runs = benchmarks[f"code_runs_for_{tester}"]
    tried = benchmarks[f"runs_for_{tester}_at_least"].count()
    scored = benchmarks[f"runs_for_{tester}"].sum()
    as_it_is = benchmarks[f"as_is_for_{tester}"].sum()
    finding = (
        f"{_WHO[tester]} got {link(f'{scored} of {tried}', BENCHMARKS)} benchmarks with code to give a score, "
        f"{link(str(as_it_is), BENCHMARKS)} of them with no change."
    )
    if made_up := code_runs.sum() - scored:
        finding += f" Another {link(str(made_up), BENCHMARKS)} ran only on made-up data."
    if tried - code_runs.count() > _MOST_UNJUDGED * tried:
        return Running(_OPEN, finding, "Not sure about running: many needed more than the tester had.")
    may_be_as_it_is = benchmarks[f"as_is_for_{tester}_at_most"].sum()
    lead = _in_short(code_runs.sum() / tried, as_it_is / tried, may_be_as_it_is / tried)
    return Running(lead, finding, "Somewhat sure about running: no real model was scored, and no person tried.")


def _in_short(runs: float, as_it_is: float, as_it_is_at_most: float) -> str:
    """From the shares of the attempts. It speaks of mending only if most needed that, however the unknown ones went."""
    if runs <= 0.5:
        return "Often not."
    if as_it_is > 0.5:
        return "Mostly."
    return "Mostly, after some mending." if as_it_is_at_most < 0.5 else "Mostly, though often after some mending."


def _by_starts(benchmarks: pd.DataFrame, link: Link) -> Running:
    tried = benchmarks.starts_at_least.count()
    if not tried:
        return Running(_OPEN, how_sure="No attempt to run it is recorded.")
    started = link(f"{benchmarks.starts.sum()} of the {tried}", BENCHMARKS)
    failed = (~benchmarks.starts).sum()
    unjudged = tried - benchmarks.starts.count()
    if unjudged > _MOST_UNJUDGED * tried:
        why = f"our script could start {started} that it tried; {failed} failed, and {unjudged} needed more than it had"
        return Running(_OPEN, how_sure=f"Not sure about running: {why}.")
    return Running(f"Our script could start {started} that it tried.", how_sure="People might get more of it running.")
