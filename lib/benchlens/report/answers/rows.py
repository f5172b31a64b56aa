"""The rows behind each number of the plain answers, so that a reader can count them again."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from benchlens.analysis.families import Test
from benchlens.analysis.funnel import steps_reached
from benchlens.analysis.primary import PRIMARY
from benchlens.analysis.variables import IS_BENCHMARK, label
from benchlens.corpus.code import is_missing
from benchlens.corpus.sample import Sample
from benchlens.tables.writer import write_table

FOLDER = "answers"  # under data/processed/, and in the site
IN_THE_PROJECT = f"data/processed/{FOLDER}"
FROM_A_NOTEBOOK = f"../{IN_THE_PROJECT}"  # in notebooks/, or in a run's report/
SAMPLE = "sample"
BENCHMARKS = "benchmarks_step_by_step"
MISSING = "missing_repositories"

Link = Callable[[str, str], str]  # from a text and the name of a table, to Markdown


class Rows(NamedTuple):
    """A table with a row for each paper, and what it is."""

    title: str
    note: str
    table: pd.DataFrame


def rows_behind(sample: Sample) -> dict[str, Rows]:
    """Each table, by the name that links to it. A primary estimate's has the name of the function that declares it."""
    tests = {declare.__name__: declare(sample.papers) for part in PRIMARY.values() for declare in part}
    return {
        SAMPLE: _the_sample(sample.papers),
        BENCHMARKS: _step_by_step(sample.papers[sample.papers.is_benchmark]),
        MISSING: _missing(sample.repositories),
        **{name: _of_a_test(test, sample.provider.name) for name, test in tests.items()},
    }


def write_rows_behind(sample: Sample) -> None:
    """Write each table as a CSV file, in its folder under the study's data/processed/."""
    for name, rows in rows_behind(sample).items():
        write_table(sample.study.processed / FOLDER / f"{name}.csv", rows.table)


def _the_sample(papers: pd.DataFrame) -> Rows:
    table = papers[["paper_id", "kind", "topic", "first_public"]].sort_values("kind", kind="stable")
    return Rows("The sample", "Every included paper. A control is one of the other papers.", table)


def _step_by_step(benchmarks: pd.DataFrame) -> Rows:
    steps = steps_reached(benchmarks)
    by_people = benchmarks[["runs_as_is"]].dropna(axis="columns", how="all")
    table = pd.concat([benchmarks.paper_id, steps, by_people], axis="columns")
    furthest_first = steps.sum(axis="columns").sort_values(ascending=False, kind="stable").index
    note = "Each benchmark, and the steps that it reached. One that stops at a step has no at every later one."
    return Rows("From benchmarks to code that runs", note, table.loc[furthest_first])


def _missing(repositories: pd.DataFrame) -> Rows:
    table = repositories.loc[is_missing(repositories), ["paper_id", "kind", "repository", "citations"]]
    note = "We had no copy of these. That says nothing of whether they are online."
    return Rows("Missing repositories", note, table.sort_values(["kind", "citations"], ascending=[True, False]))


def _of_a_test(test: Test, provider: str | None) -> Rows:
    columns = dict.fromkeys(["paper_id", "kind", *test.adjust_for, test.factor, test.outcome])
    columns.pop(IS_BENCHMARK, None)  # `kind` says it
    table = test.table.dropna(subset=test.variables)[list(columns)]
    held_equal = ", ".join(label(variable) for variable in test.adjust_for)
    note = (
        f"Every paper for which all of these are known. Held equal: {held_equal}. "
        "An estimate drops the few papers that have no like to be set against."
    )
    title = f"{label(test.outcome, provider)}, by {label(test.factor, provider)}"
    return Rows(title[0].upper() + title[1:], note, table)
