"""Reading what a run left in its folder."""

import json
from pathlib import Path
from typing import Any

import pandas as pd

from benchlens.analysis.two_runs.stored_run import StoredRun
from benchlens.tables.dictionary import RESULTS
from benchlens.tables.reader import read_table
from benchlens_tools.support.columns import Column, Table
from benchlens_tools.support.errors import InputError

# The columns that a comparison reads. One that an earlier release did not store is blank.
_PAPERS = Table("papers.csv", "an included paper", (
    Column("paper_id", "", filled=True),
    Column("kind", "", filled=True),
    *(Column(name, "") for name in ("title", "main_topic", "citation_provider", "status")),
    *(Column(name, "") for name in ("sources", "labelled_by", "link_found_by")),
    *(Column(name, "", "number") for name in ("citations", "log_age", "list_count", "search_count")),
    *(Column(name, "", "flag") for name in ("has_code", "has_listed_code", "code_found", "owns_repository")),
), key=("paper_id",))  # fmt: skip
_OF_ALL_PAPERS = "rq1.citations.benchmark_vs_control.given_age_topic"  # every release offers this test every paper
_HASH_DIGITS = 12


def read_run(run: Path) -> StoredRun:
    """The run in that folder."""
    results = read_results(run)
    parameters, _hashes = read_inputs(run)
    try:
        start, end, topics = str(parameters["start"]), str(parameters["end"]), tuple(parameters["topics"])
    except (KeyError, TypeError):
        raise _no_inputs(run) from None
    return StoredRun(str(run), start, end, topics, results, _read_papers(run, results))


def read_results(run: Path) -> pd.DataFrame:
    """A run's results, by id."""
    file = processed(run) / RESULTS.file
    if not file.is_file():
        raise InputError(f"{run} is no run: it has no data/processed/results.csv. Name the folder of a run.")
    return read_table(file, RESULTS).set_index("result_id")


def read_inputs(run: Path) -> tuple[dict[str, Any], dict[str, str]]:
    """A run's parameters, and the start of each raw table's hash."""
    try:
        recorded = json.loads((processed(run) / "inputs.json").read_text(encoding="utf-8"))
        hashes = {name: digest[:_HASH_DIGITS] for name, digest in recorded["inputs"].items()}
        return {**recorded["parameters"]}, hashes
    except (OSError, ValueError, KeyError, TypeError):
        raise _no_inputs(run) from None


def processed(run: Path) -> Path:
    """The folder of a run's tables."""
    return run / "data" / "processed"


def _no_inputs(run: Path) -> InputError:
    return InputError(f"{run} has no readable data/processed/inputs.json. Make it with `benchlens run`.")


def _read_papers(run: Path, results: pd.DataFrame) -> pd.DataFrame | None:
    """A run's papers, if it stored them. A notebook that was run by hand can leave those of another window."""
    file = processed(run) / _PAPERS.file
    if not file.is_file():
        return None
    papers = read_table(file, _PAPERS)[_PAPERS.names]
    tested = (results.n + results.n_dropped).get(_OF_ALL_PAPERS, len(papers))
    if tested != len(papers):
        mismatch = f"{file} has {len(papers):,} papers, but the results beside it rest on {tested:,.0f}"
        raise InputError(f"{mismatch}. Make that run again with `benchlens run`.")
    return papers
