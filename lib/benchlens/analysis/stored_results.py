"""Keeping each part's results on disk, telling whether they are fresh, and joining them into results.csv."""

import json
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from benchlens import fingerprints
from benchlens.analysis.parts import PARTS, makers, own_parts
from benchlens.analysis.result_ids import with_ids
from benchlens.corpus.sample import Sample
from benchlens.study import Study
from benchlens.tables.reader import read_table
from benchlens.tables.result_columns import RESULTS
from benchlens.tables.writer import write_estimates
from benchlens_tools.support.files import replacing


def part_fingerprint(sample: Sample, part: str) -> str:
    """The fingerprint for a part that this process is about to make from the sample."""
    return _fingerprint(sample.study, part, sample.fingerprint, fingerprints.of_loaded_rules())


def save_part(study: Study, part: str, results: pd.DataFrame, fingerprint: str) -> None:
    """Store a part's results with the fingerprint that they began with, and bring results.csv up to date."""
    _fingerprint_file(study, part).unlink(missing_ok=True)  # so that a failure cannot leave it beside other results
    write_estimates(_table_file(study, part), results)
    with replacing(_fingerprint_file(study, part)) as stream:
        print(fingerprint, file=stream)
    combine(study)


def stale_parts(study: Study, parts: Iterable[str] = PARTS) -> list[str]:
    """The parts whose saved results are absent, or were made from another window, other data or other code."""
    data = fingerprints.of_data(study)
    rules = fingerprints.of_rules()
    return [part for part in parts if _saved_fingerprint(study, part) != _fingerprint(study, part, data, rules)]


def all_parts(study: Study) -> list[str]:
    """The parts that a numbered notebook makes, then any others that were saved, as by a script."""
    saved = sorted(file.stem for file in study.processed.glob("results/*.fingerprint"))
    return list(dict.fromkeys([*makers(study), *saved]))


def combine(study: Study) -> pd.DataFrame:
    """All fresh results, indexed by id. They are also written as results.csv, with their inputs in inputs.json."""
    parts = all_parts(study)
    stale = stale_parts(study, parts)
    fresh = [read_table(_table_file(study, part), RESULTS) for part in parts if part not in stale]
    if not fresh:
        return indexed_by_id(pd.DataFrame(columns=RESULTS.names))
    results = with_ids(pd.concat(fresh, ignore_index=True))
    write_estimates(study.processed / RESULTS.file, results)
    _record_inputs(study)
    return indexed_by_id(results.fillna({"reason": "", "factor": "", "subset": ""}))


def indexed_by_id(results: pd.DataFrame) -> pd.DataFrame:
    """The results with `result_id` as their index, and still as a column."""
    return results.set_index("result_id", drop=False).rename_axis(None)


def _fingerprint(study: Study, part: str, data: str, rules: str) -> str:
    maker = PARTS.get(part) or own_parts(study).get(part)
    notebook = fingerprints.of_notebook_code(study, maker) if maker else None
    return fingerprints.fingerprint(data, rules, notebook)


def _table_file(study: Study, part: str) -> Path:
    return study.processed / "results" / f"{part}.csv"


def _fingerprint_file(study: Study, part: str) -> Path:
    return _table_file(study, part).with_suffix(".fingerprint")


def _saved_fingerprint(study: Study, part: str) -> str | None:
    """The fingerprint that the part was saved with, or None if either of its files is absent."""
    file = _fingerprint_file(study, part)
    if file.is_file() and _table_file(study, part).is_file():
        return file.read_text(encoding="utf-8").strip()
    return None


def _record_inputs(study: Study) -> None:
    inputs = {"parameters": study.parameters(), "inputs": study.input_hashes()}
    with replacing(study.processed / "inputs.json") as stream:
        print(json.dumps(inputs, indent=1), file=stream)
