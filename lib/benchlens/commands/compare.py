"""`benchlens compare`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from benchlens.commands.options import AsJson
from benchlens_tools.support.errors import InputError

_MOST_LINES = 25
_USUAL_TOLERANCE = 1e-4
_NOT_A_REPRODUCTION = (
    "These runs are of different windows or topics, and a changed verdict is no evidence of a change. "
    "To test whether they differ, add --side-by-side."
)


def compare(
    first: Annotated[Path, typer.Argument(metavar="RUN", help="A run's folder; the project's own is `.`")],
    second: Annotated[Path, typer.Argument(metavar="RUN")],
    tolerance: Annotated[float, typer.Option(min=0, help="Numbers this close count as the same.")] = _USUAL_TOLERANCE,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 if an estimate or a verdict differs.")] = False,
    as_json: AsJson = False,
    side_by_side: Annotated[
        bool, typer.Option("--side-by-side", help="Test whether two periods or topics differ in the primary estimates.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="With --side-by-side, write the table, figure and LaTeX here.")
    ] = None,
) -> None:
    """Say which inputs, estimates and verdicts differ between two runs, or set two periods or topics side by side."""
    if side_by_side and (strict or tolerance != _USUAL_TOLERANCE):
        raise InputError("--strict and --tolerance check a reproduction. Leave them out, or leave out --side-by-side.")
    if out and not side_by_side:
        raise InputError("--out is for the files of --side-by-side. Add that, or leave out --out.")
    if side_by_side:
        _set_side_by_side(first, second, out, as_json)
    else:
        _check_reproduction(first, second, tolerance, strict, as_json)


def _set_side_by_side(first: Path, second: Path, out: Path | None, as_json: bool) -> None:
    from benchlens.report.two_runs.for_terminal import as_text
    from benchlens.run.side_by_side import compare_side_by_side, write_comparison

    comparison = compare_side_by_side(first, second)
    written = write_comparison(comparison, out) if out else []
    print(json.dumps(comparison.as_dict(), indent=1) if as_json else as_text(comparison))
    if written:
        print(f"Wrote to {out}: {', '.join(file.name for file in written)}", file=sys.stderr)


def _check_reproduction(first: Path, second: Path, tolerance: float, strict: bool, as_json: bool) -> None:
    from benchlens.run.differences import compare_runs, differ_in_scope, is_reproduced

    changes = compare_runs(first, second, tolerance)
    reproduced = is_reproduced(changes)
    if as_json:
        print(json.dumps({"reproduced": reproduced, **changes}, indent=1))
    else:
        _print_changes("Inputs", changes["inputs"])
        _print_changes("Estimates", changes["estimates"])
        _print_changes("Verdicts", changes["verdicts"])
        conclusion = "Reproduced: the results agree" if reproduced else "Not reproduced: the results do not agree"
        print(f"{conclusion} to within {tolerance:g}.")
    if differ_in_scope(first, second):
        print(_NOT_A_REPRODUCTION, file=sys.stderr)
    if strict and not reproduced:
        raise typer.Exit(1)


def _print_changes(title: str, lines: list[str]) -> None:
    print(f"{title}: {len(lines) or 'none'} changed")
    for line in lines[:_MOST_LINES]:
        print(f"  {line}")
    if len(lines) > _MOST_LINES:
        print(f"  and {len(lines) - _MOST_LINES} more (see --json)")
