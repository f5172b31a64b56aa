"""Made-up runs, stored as the few tables that a comparison reads."""

import json

import numpy as np
import pandas as pd

from benchlens.analysis.two_runs.estimates import PRIMARY_NAMES
from benchlens.tables.writer import write_table

IDS = {name: result_id for result_id, name in PRIMARY_NAMES.items()}
PAPERS = 100
_STATISTICS = {"citations_by_mean": "rate_ratio", "sharing": "share_difference", "citations_and_tidiness": "spearman"}


def result(name, **cells):
    """A primary result of 0.1 (-0.2 to 0.4), or for the ratio 1 (0.5 to 2), but for the given cells."""
    row = {"result_id": IDS.get(name, name), "method": "a test", "n": PAPERS, "n_dropped": 0, "n_yes": 20}
    row |= {"verdict": "inconclusive", "role": "primary", "provisional": False}
    row |= {"statistic": _STATISTICS.get(name, "cliffs_delta"), "outcome_id": row["result_id"].split(".")[1]}
    return row | (between(1, 0.5, 2) if name == "citations_by_mean" else between(0.1, -0.2, 0.4)) | cells


def between(estimate, low, high):
    return {"estimate": estimate, "ci_low": low, "ci_high": high}


def first_of(count, value=True, otherwise=False):
    """A column in which that many papers have the value."""
    return [value] * count + [otherwise] * (PAPERS - count)


def papers_of(year, **columns):
    """A hundred papers, every fifth a benchmark, which differ between years only in their ids and titles."""
    usual = {
        "paper_id": [f"arxiv:{year}.{number}" for number in range(PAPERS)],
        "title": [f"Paper {number} of {year}" for number in range(PAPERS)],
        "kind": ["control" if number % 5 else "benchmark" for number in range(PAPERS)],
        "main_topic": "jailbreak",
        "citations": 3,
        "citation_provider": "panel",
        "log_age": np.log(400),
        "list_count": 1,
        "status": "ok",
        "sources": "a/list",
        "labelled_by": "ana (person)",
        "link_found_by": "abstract",
        **dict.fromkeys(("has_code", "has_listed_code", "code_found", "owns_repository"), True),
    }
    return pd.DataFrame(usual | columns)


def store_run(folder, year, results=(), topics=("jailbreak",), **columns):
    """The folder, with a run of that year. `results` replace or join the usual six, and `columns` those of papers."""
    processed = folder / "data" / "processed"
    rows = {row["result_id"]: row for row in (*map(result, IDS), *results)}
    write_table(processed / "results.csv", pd.DataFrame(rows.values()))
    write_table(processed / "papers.csv", papers_of(year, **columns))
    parameters = {"start": f"{year}-01-01", "end": f"{year}-12-31", "topics": {topic: {} for topic in topics}}
    (processed / "inputs.json").write_text(json.dumps({"parameters": parameters, "inputs": {}}))
    return folder
