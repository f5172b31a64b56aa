"""`benchlens reproduce`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from benchlens.commands.options import AsJson, Copies, StudyFile
from benchlens.study import Study, load_study
from benchlens_tools.repository.copies import validate
from benchlens_tools.reproduce.aids import Aids
from benchlens_tools.reproduce.bubblewrap import require_sandbox
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.limits import Limits
from benchlens_tools.support.tool_tables import Row

if TYPE_CHECKING:
    from benchlens.collect.attempt_batch import Batch
    from benchlens_tools.reproduce.steps.steps_file import Steps


def reproduce(
    source: Annotated[str | None, typer.Argument(metavar="PATH_OR_URL")] = None,
    as_json: AsJson = False,
    record: Annotated[bool, typer.Option("--record", help="Add the attempt to the study's attempts.csv.")] = False,
    linked: Annotated[
        bool, typer.Option("--linked", help="Try, and record, the study's benchmark repositories not yet tried.")
    ] = False,
    hours: Annotated[float, typer.Option(min=0, help="With --linked, start no attempt after this long.")] = 3,
    study: StudyFile = None,
    copies: Copies = None,
    time_limit: Annotated[float, typer.Option(min=1, help="Seconds for each attempt.")] = Limits.seconds,
    memory_limit: Annotated[int, typer.Option(min=64, help="Megabytes of memory.")] = int(Limits.megabytes),
    disk_limit: Annotated[int, typer.Option(min=1, help="Megabytes of disk.")] = Limits.disk_megabytes,
    stand_ins: Annotated[
        bool, typer.Option("--stand-ins", help="Seek a score, with a stand-in model, placeholder keys and the CPU.")
    ] = False,
    repair: Annotated[bool, typer.Option("--repair", help="Seek a score, with small changes to a copy.")] = False,
    steps: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Seek a score by your own commands, edits and rows.")
    ] = None,
    controls: Annotated[
        int, typer.Option(min=0, help="With --linked, also try this many controls, matched by topic.")
    ] = 0,
    jobs: Annotated[int, typer.Option(min=1, help="With --linked, how many attempts to make at once.")] = 1,
) -> None:
    """Install a repository and run it, in a sandbox with no network."""
    if bool(source) == linked:
        raise InputError("Name one folder or URL, or pass --linked.")
    if source:
        validate(source)
    if steps and (linked or repair):
        raise InputError("--steps is for one repository, and makes its own repairs. Leave out --linked and --repair.")
    aids = Aids(stand_ins, repair, _read_steps(steps) if steps else None)
    require_sandbox()
    limits = Limits(seconds=time_limit, megabytes=memory_limit, disk_megabytes=disk_limit)
    if source:
        recorded_in = load_study(study).with_own_data() if record else None
        _reproduce_one(source, limits, copies, aids, recorded_in, as_json)
    else:
        from benchlens.collect.attempt_batch import attempt_linked

        chosen = load_study(study).with_own_data()
        batch = attempt_linked(chosen, hours, limits, copies, _print_progress, aids, controls, jobs, _print_warning)
        _print_batch(batch, as_json)


def _read_steps(path: Path) -> "Steps":
    from benchlens_tools.reproduce.steps.steps_file import read_steps

    return read_steps(path)


def _reproduce_one(
    source: str, limits: Limits, copies: Path | None, aids: Aids, recorded_in: Study | None, as_json: bool
) -> None:
    from benchlens_tools.reproduce.attempt import logged_attempt
    from benchlens_tools.reproduce.printing import describe, for_json

    report = logged_attempt(source, limits, copies, aids)
    if recorded_in:
        from benchlens.collect.attempt_batch import record_attempts

        record_attempts(recorded_in, [report.row])
    print(json.dumps({**for_json(report.row), **report.details}, indent=1) if as_json else describe(report))


def _print_batch(batch: "Batch", as_json: bool) -> None:
    from benchlens_tools.reproduce.printing import for_json

    if as_json:
        print(json.dumps(list(map(for_json, batch.rows)), indent=1))
    else:
        print(f"Recorded {len(batch.rows)} attempt(s); {len(batch.not_attempted)} not attempted.")


def _print_warning(warning: str) -> None:
    typer.echo(warning, err=True)


def _print_progress(row: Row, left: int) -> None:
    typer.echo(f"{row['repository']}: {row['outcome']} after {row['stage']} ({row['cause']}); {left} left", err=True)
