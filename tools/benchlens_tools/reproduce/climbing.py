"""Climbing a plan: resolve, install, import, start and finish, until something stops it."""

from collections.abc import Iterator
from dataclasses import replace

from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.diagnosis import logged_error
from benchlens_tools.reproduce.entry import Entry
from benchlens_tools.reproduce.plan import Plan
from benchlens_tools.reproduce.probes import help_command, import_program
from benchlens_tools.reproduce.resolving import resolve
from benchlens_tools.reproduce.sandbox import Supervisor
from benchlens_tools.reproduce.shell import Shell
from benchlens_tools.reproduce.stages import Climb, Stage
from benchlens_tools.reproduce.stop import Cause, MissingFile, Stop
from benchlens_tools.reproduce.work_folder import edited, new_work_folder


def climb(plan: Plan, subject: Subject, supervisor: Supervisor, resolved: Climb | None = None) -> Climb:
    """How far the plan gets. Pass `resolved` to go on from what `resolve` has already made of the same plan."""
    reached = replace(resolved) if resolved else resolve(plan, subject, supervisor)
    if reached.pins is None or reached.installer is None:
        return reached
    try:
        venv = reached.installer.install(reached.pins, reached.projects)
        reached.stage = Stage.INSTALLED
        subject = edited(subject, plan.edits, supervisor)
        shell = Shell(plan, subject, supervisor, venv, new_work_folder(subject, supervisor))
        for stage in _try_example(plan.example, subject, shell):
            reached.stage = stage
    except Stop as stop:
        reached.stop = stop
    return reached


def _try_example(example: Entry | None, subject: Subject, shell: Shell) -> Iterator[Stage]:
    """Each stage after installing, as it is passed."""
    imports = ("python", "-c", import_program(subject, example))
    if example is None:
        shell.require(Entry(imports))
        yield Stage.IMPORTED
        raise Stop(Cause.NO_ENTRY_POINT)

    for chore in example.chores:
        shell.run(chore)  # one that fails, such as a download, shows when the example misses its result
    shell.require(Entry(imports, example.folder))
    yield Stage.IMPORTED
    if example.missing:
        script = example.invocation.script
        raise Stop(Cause.MISSING_FILE, example.missing, MissingFile(script) if script else None)

    if usage := help_command(subject, example):
        shell.require(Entry(usage, example.folder))
        yield Stage.STARTED
    if example.asks_for_help:
        raise Stop(Cause.NO_ENTRY_POINT, "the README shows only how to ask for help")

    for preparation in example.preparations:
        shell.require(preparation)
    output = shell.require(example)
    # A program that catches every error, as many do around a request, has not shown that it works.
    if error := logged_error(output):
        raise Stop(Cause.LOGS_ERRORS, error)
    yield Stage.FINISHED
