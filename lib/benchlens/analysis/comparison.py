"""What changed between two runs."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchlens.errors import InputError
from benchlens.tables.dictionary import RESULTS, Column, Table
from benchlens.tables.reader import read_table

_NUMBERS = ["n", "estimate", "ci_low", "ci_high", "p", "p_adjusted"]
_CLAIMS = Table(
    "replication.csv", "a claim", (Column("claim_id", "", filled=True), Column("verdict", "")), ("claim_id",)
)


def compare_runs(first: Path, second: Path, tolerance: float) -> dict[str, list[str]]:
    """A line for each input, estimate and verdict that differs. Numbers within `tolerance` are the same."""
    for run in (first, second):
        if not (run / "data" / "processed" / RESULTS.file).is_file():
            raise InputError(f"{run} is no run: it has no data/processed/results.csv. Name the folder of a run.")
    old, new = (
        read_table(run / "data" / "processed" / RESULTS.file, RESULTS).set_index("result_id") for run in (first, second)
    )
    shared = old.index.intersection(new.index)
    same = np.isclose(old.loc[shared, _NUMBERS], new.loc[shared, _NUMBERS], rtol=0, atol=tolerance, equal_nan=True)
    estimates = [
        f"{name}: "
        + ", ".join(f"{c} {_shown(old[c][name])} -> {_shown(new[c][name])}" for c in np.array(_NUMBERS)[~row])
        for name, row in zip(shared, same, strict=True)
        if not row.all()
    ]
    verdicts = [dict(results.verdict) | _claims(run) for results, run in ((old, first), (new, second))]
    return {
        "inputs": _changes(_inputs(first), _inputs(second)),
        "estimates": estimates,
        "verdicts": _changes(*verdicts),
    }


def _shown(value: Any) -> str:
    return ("none" if pd.isna(value) else f"{value:.6g}") if isinstance(value, float) else str(value)


def _changes(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    differing = (name for name in dict.fromkeys([*old, *new]) if old.get(name) != new.get(name))
    return [f"{name}: {_shown(old.get(name, 'absent'))} -> {_shown(new.get(name, 'absent'))}" for name in differing]


def _claims(run: Path) -> dict[str, str]:
    path = run / "data" / "processed" / _CLAIMS.file
    claims = read_table(path, _CLAIMS) if path.is_file() else pd.DataFrame(columns=_CLAIMS.names)
    return {f"claim {name}": verdict for name, verdict in zip(claims.claim_id, claims.verdict, strict=True)}


def _inputs(run: Path) -> dict[str, Any]:
    try:
        recorded = json.loads((run / "data" / "processed" / "inputs.json").read_text(encoding="utf-8"))
        return recorded["parameters"] | {name: digest[:12] for name, digest in recorded["inputs"].items()}
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(f"{run} has no readable data/processed/inputs.json. Make it with `benchlens run`.") from None
