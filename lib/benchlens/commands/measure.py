"""`benchlens measure`."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from benchlens.collect.measurement_table import (
    linked_repositories,
    measured_rows,
    missing_repositories,
    shared_files,
    write_measurements,
)
from benchlens.commands.options import Copies, Linked, MemoryLimit, NoCache, StudyFile, TimeLimit
from benchlens_tools.measure.batch import DEFAULT_JOBS
from benchlens_tools.measure.measurement import DEFAULT_LIMITS, Options
from benchlens_tools.repository.copies import validate
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.tool_tables import Row


def measure(
    out: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="The table to write.")] = None,
    sources: Annotated[list[str] | None, typer.Argument(metavar="PATH_OR_URL...")] = None,
    linked: Linked = False,
    study: StudyFile = None,
    append: Annotated[bool, typer.Option("--append", help="Keep the rows that the table already has.")] = False,
    copies: Copies = None,
    jobs: Annotated[int, typer.Option(min=1, help="Repositories at a time.")] = DEFAULT_JOBS,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")] = None,
    no_cache: NoCache = False,
    time_limit: TimeLimit = DEFAULT_LIMITS.seconds,
    memory_limit: MemoryLimit = DEFAULT_LIMITS.megabytes,
    unsuppressed: Annotated[
        bool, typer.Option("--unsuppressed", help="Score again with `# pylint: disable` comments ignored.")
    ] = False,
    missing: Annotated[
        bool,
        typer.Option("--missing", help="Measure the repositories that the study lacks, and add them to its table."),
    ] = False,
) -> None:
    """Measure repositories without running them: one row each, in the order given."""
    sources = list(sources or [])
    if linked:
        sources += linked_repositories(study)
    if missing and (sources or out):
        raise InputError("--missing chooses the repositories and the table itself. Give it no others, and no --out.")
    if missing:
        sources, out = missing_repositories(study)
    if missing and not sources:
        print("No repository of the study is missing.")
        return
    if not out:
        raise InputError("Missing option --out. Name the table to write, or pass --missing.")
    if not sources:
        raise InputError("Name at least one folder or URL, or pass --linked.")
    for source in sources:
        validate(source)
    options = Options(
        seconds=time_limit,
        megabytes=memory_limit,
        cache=not no_cache,
        copies=copies.resolve() if copies else None,
        unsuppressed=unsuppressed,
        shared_files=shared_files(study) if linked or missing else None,
    )
    with closing(measured_rows(sources, options, jobs, scheduler)) as rows:
        statuses = write_measurements(out, _announced(rows, len(sources)), append or missing)
    summary = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    print(f"Wrote {out}: {summary}")


def _announced(rows: Iterable[Row], total: int) -> Iterator[Row]:
    """The rows, with a line on standard error as each comes."""
    for number, row in enumerate(rows, start=1):
        why = "" if row["status"] == "ok" else f" ({row['reason']})"
        print(f"[{number}/{total}] {row['repository']}: {row['status']}{why}", file=sys.stderr)
        yield row
