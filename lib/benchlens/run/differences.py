"""What changed between two runs."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypedDict

import numpy as np
import pandas as pd

from benchlens.run.stored_runs import processed, read_inputs, read_results
from benchlens.tables.dictionary import RESULTS
from benchlens.tables.reader import read_table
from benchlens_tools.support.columns import Column, Table

_CLAIMS = Table(
    "replication.csv",
    "a claim",
    (Column("claim_id", "", filled=True), Column("verdict", ""), Column("estimate", "", "number")),
    key=("claim_id",),
)
_NUMBERS = [column.name for column in RESULTS.columns if column.kind in ("count", "number")]


class Changes(TypedDict):
    """Lines of the form `name: old -> new`."""

    inputs: list[str]
    estimates: list[str]
    verdicts: list[str]


def compare_runs(first: Path, second: Path, tolerance: float) -> Changes:
    """A line for each input, estimate and verdict that differs. Numbers within `tolerance` are the same."""
    old = _results(first)
    new = _results(second)
    return Changes(
        inputs=_changed_values(_inputs(first), _inputs(second)),
        estimates=_changed_estimates(old, new, tolerance),
        verdicts=_changed_values(_verdicts(old), _verdicts(new)),
    )


def is_reproduced(changes: Changes) -> bool:
    """Whether the results agree, whatever became of the inputs."""
    return not changes["estimates"] and not changes["verdicts"]


def differ_in_scope(first: Path, second: Path) -> bool:
    """Whether the runs are of different windows or topics, so that neither is meant to reproduce the other."""
    return _scope(first) != _scope(second)


def _scope(run: Path) -> list[object]:
    parameters, _hashes = read_inputs(run)
    return [parameters.get("start"), parameters.get("end"), set(parameters.get("topics", ()))]


def _results(run: Path) -> pd.DataFrame:
    """A run's results and, where it got that far, its claims."""
    results = read_results(run)
    claims_file = processed(run) / _CLAIMS.file
    if not claims_file.is_file():
        return results
    claims = read_table(claims_file, _CLAIMS)[_CLAIMS.names]
    return pd.concat([results, claims.set_index("claim " + claims.claim_id)])


def _inputs(run: Path) -> dict[str, object]:
    parameters, hashes = read_inputs(run)
    return parameters | hashes


def _verdicts(results: pd.DataFrame) -> dict[str, object]:
    return dict(results.verdict) | {"provisional": bool(results.provisional.any())}


def _changed_estimates(old: pd.DataFrame, new: pd.DataFrame, tolerance: float) -> list[str]:
    """A line for each result of both runs in which a number has moved."""
    shared = old.index.intersection(new.index)
    before = old.loc[shared, _NUMBERS]
    after = new.loc[shared, _NUMBERS]
    moved = pd.DataFrame(~np.isclose(before, after, rtol=0, atol=tolerance, equal_nan=True), shared, _NUMBERS)
    lines = []
    for name, has_moved in moved[moved.any(axis=1)].iterrows():
        columns = has_moved.index[has_moved]
        moves = (f"{column} {_arrow(before.at[name, column], after.at[name, column])}" for column in columns)
        lines.append(f"{name}: {', '.join(moves)}")
    return lines


def _changed_values(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    differing = [name for name in {**old, **new} if old.get(name) != new.get(name)]
    return [f"{name}: {_arrow(old.get(name, 'absent'), new.get(name, 'absent'))}" for name in differing]


def _arrow(old: object, new: object) -> str:
    return f"{_shown(old)} -> {_shown(new)}"


def _shown(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    return "none" if pd.isna(value) else f"{value:.6g}"
