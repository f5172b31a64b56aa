"""The study's main results, with their statistics. `report.answers` says the same in plain words."""

import pandas as pd

from benchlens.analysis.verdicts import Role
from benchlens.corpus.sample import Sample
from benchlens.report.sentences.on_estimates import association, comparison, finding, model
from benchlens.report.sentences.on_gaps import missing_repositories
from benchlens.report.sentences.on_sample import provider, provisional, scope
from benchlens.report.sentences.wording import paragraph, percent

_HOW_TRIED = {"model": "a model, with stand-ins", "program": "a program, with stand-ins and repairs"}


def headlines(sample: Sample, results: pd.DataFrame) -> list[str]:
    """The study's answer, one line per question. `results` is indexed by result id."""
    warning = [provisional(sample)] if sample.is_provisional else []
    if sample.papers.empty:
        return [*warning, f"**Sample.** {scope(sample)}"]
    return [
        *warning,
        f"**Sample.** {scope(sample)} {provider(sample)}",
        f"**Influence.** {_primary(results, 'rq1') or _influence(results)}",
        f"**Code.** {_primary(results, 'rq2') or _code(results)}",
        f"**Use.** {_use(results)}",
        f"**Influence and quality.** {_primary(results, 'rq3') or _link(results)}",
        *filter(None, [missing_repositories(sample)]),
    ]


def _primary(results: pd.DataFrame, part: str) -> str:
    """The part's primary estimates. It is blank for results that mark none, as those of an older notebook."""
    roles = results.get("role", "")
    rows = results[(roles == Role.PRIMARY) & results.index.str.startswith(f"{part}.")]
    return " ".join(finding(row) for _, row in rows.iterrows())


def _influence(results: pd.DataFrame) -> str:
    by_rank = comparison(results.loc["rq1.citations.benchmark_vs_control"])
    by_mean = results.loc["rq1.citations.benchmark_vs_control.given_age_topic"]
    return by_rank if pd.isna(by_mean.estimate) else f"{by_rank} {model(by_mean, briefly=True)}"


def _code(results: pd.DataFrame) -> str:
    benchmarks = percent(results.loc["rq2.has_listed_code.benchmark"])
    controls = percent(results.loc["rq2.has_listed_code.control"])
    quality = comparison(results.loc["rq2.pylint_score.benchmark_vs_control"])
    return f"A code link is listed for {benchmarks} benchmarks and {controls} controls. {quality}"


def _link(results: pd.DataFrame) -> str:
    return f"{association(results.loc['rq3.citations.pylint_score'])} That is among benchmarks."


def _use(results: pd.DataFrame) -> str:
    by_people = results.loc["rq2.runs_as_is.benchmark"]
    with_aids = paragraph(*(_scored_by(tester, results) for tester in _HOW_TRIED))
    by_machine = with_aids or _started(results)
    return paragraph(by_machine, f"Tried by people, {percent(by_people)} run as they are." if by_people.n else "")


def _scored_by(tester: str, results: pd.DataFrame) -> str:
    """It is blank if that tester sought no score, as in the results of an older notebook."""
    ids = [f"rq2.{flag}_for_{tester}_at_least.benchmark" for flag in ("runs", "as_is")]
    if not set(ids) <= set(results.index) or not results.n[ids[0]]:
        return ""
    runs, as_it_is = (results.loc[result_id] for result_id in ids)
    return (
        f"Tried by {_HOW_TRIED[tester]}, {percent(runs)} benchmark repositories reach a score on their own rows, "
        f"{as_it_is.n_yes:.0f} of them with no change."
    )


def _started(results: pd.DataFrame) -> str:
    at_least = results.loc["rq2.starts_at_least.benchmark"]
    at_most = results.loc["rq2.starts_at_most.benchmark"]
    if not at_least.n:
        return "The program has tried no benchmark repository of this window."
    return (
        f"Tried by a program, with no GPU, key or network, {percent(at_least)} benchmark repositories start; "
        f"another {at_most.n_yes - at_least.n_yes:.0f} could not be judged."
    )
