"""Comparing two periods or topics, from their runs' folders to the files for a manuscript."""

import json
import os
from contextlib import suppress
from functools import partial
from operator import eq
from pathlib import Path

import pandas as pd

from benchlens.report.manuscript import write_manuscript
from benchlens.report.two_runs.comparison import Comparison
from benchlens.report.two_runs.for_latex import manuscript_numbers, manuscript_table
from benchlens.report.two_runs.picture import TITLE
from benchlens.run.manifest import Made
from benchlens.run.outputs import refuse_to_replace
from benchlens.run.staging import staging_folder, uninterrupted
from benchlens.run.stored_runs import read_run
from benchlens.study import file_hash
from benchlens.tables.ownership import refuse_foreign_table
from benchlens.tables.writer import write_estimates
from benchlens_tools.support.files import locked, refuse_file_as_folder, replacing

_NAME = "comparison"
_RECORD = f"{_NAME}.json"  # what --json prints, and the hash of each other file


def compare_side_by_side(first: str | Path, second: str | Path) -> Comparison:
    """The primary estimates of the runs in those two folders, with their differences and any warnings."""
    return Comparison(read_run(Path(first)), read_run(Path(second)))


def write_comparison(comparison: Comparison, out: str | Path) -> list[Path]:
    """The files written to that folder: the tables, the figure and the LaTeX. None is, if one is in the way."""
    folder = Path(out)
    refuse_file_as_folder(folder, "--out")
    tables = {f"{_NAME}.csv": comparison.estimates, f"{_NAME}_coverage.csv": comparison.coverage}
    for name, table in tables.items():  # these can be judged before anything is drawn
        refuse_foreign_table(folder / name, partial(eq, list(table.columns)), "a comparison")

    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder, _NAME), staging_folder(folder) as staging:
        drafts = _draft(comparison, tables, staging)
        _refuse_foreign_files(folder, set(drafts))
        with uninterrupted():
            for name, draft in drafts.items():
                os.replace(draft, folder / name)
    return [folder / name for name in sorted(drafts)]


def _draft(comparison: Comparison, tables: dict[str, pd.DataFrame], staging: Path) -> dict[str, Path]:
    """Every file by its name, once it is written somewhere under `staging`."""
    manuscript = staging / "report" / "manuscript"  # where a chart puts its PDF
    comparison.chart.save(staging, _NAME, TITLE)
    write_manuscript(manuscript, manuscript_numbers(comparison), {_NAME: manuscript_table(comparison)}, [_NAME])
    for name, table in tables.items():
        write_estimates(manuscript / name, table)
    pictures = [staging / "figures" / f"{_NAME}.{suffix}" for suffix in ("png", "svg")]
    drafts = {file.name: file for file in (*sorted(manuscript.iterdir()), *pictures)}

    hashes = {name: file_hash(file) for name, file in drafts.items()}
    with replacing(staging / _RECORD) as stream:
        print(json.dumps(comparison.as_dict() | {"outputs": hashes}, indent=1), file=stream)
    return drafts | {_RECORD: staging / _RECORD}


def _refuse_foreign_files(folder: Path, names: set[str]) -> None:
    """Raise unless each of these files is new, or is just as an earlier comparison wrote it."""
    earlier = _earlier_comparison(folder)
    in_the_way = {name for name in names if os.path.lexists(folder / name)}
    if earlier:
        in_the_way = {name for name in in_the_way - {_RECORD} if not earlier.vouches_for(folder, name)}
    refuse_to_replace(folder, in_the_way)


def _earlier_comparison(folder: Path) -> Made | None:
    with suppress(OSError, ValueError, KeyError, TypeError):
        outputs = dict(json.loads((folder / _RECORD).read_bytes())["outputs"])
        return Made(outputs=outputs) if f"{_NAME}.tex" in outputs else None
    return None
