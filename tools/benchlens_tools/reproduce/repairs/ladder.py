"""Trying repairs in turn, and keeping each that gets a plan further."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from benchlens_tools.fixes.edits import Kind
from benchlens_tools.fixes.proposal import propose
from benchlens_tools.reproduce.candidates import as_edits
from benchlens_tools.reproduce.plan import Plan, plan_for_score
from benchlens_tools.reproduce.repairs import packages, paths, supplies
from benchlens_tools.reproduce.repairs.setback import Setback
from benchlens_tools.reproduce.scoring.bench import Bench
from benchlens_tools.reproduce.scoring.success import Trial, try_plan
from benchlens_tools.reproduce.stop import Cause
from benchlens_tools.reproduce.work_folder import edited

Repair = Callable[[Setback], Plan | None]

_MOST_RUNGS = 12
_FOR_CHECK_FIXES = (
    Cause.NO_ENVIRONMENT,
    Cause.PROSE_ONLY,
    Cause.BAD_DECLARATION,
    Cause.MISSING_FILE,
    Cause.UNDECLARED_IMPORT,
)


def check_fixes(setback: Setback) -> Plan | None:
    """What `check --fix` would make of the repository's dependency files, and of the README's names for them."""
    plan = setback.plan
    is_about_packages = plan.obstacle or setback.missing_module
    is_as_declared = not plan.extra_packages and "check_fixes" not in plan.changes
    if not (is_about_packages and is_as_declared and setback.stop.cause in _FOR_CHECK_FIXES):
        return None
    fixes = setback.subject.once(propose).edits
    if not (plan.obstacle or any(fix.kind != Kind.FILE_NAME for fix in fixes)) or not fixes:
        return None
    edits = as_edits(fixes)
    fixed = plan_for_score(
        edited(setback.subject, edits, setback.bench.supervisor), plan.committed, plan.with_stand_ins
    )
    kept = {name: getattr(plan, name) for name in ("chain", "changes", "as_of", "stubs", "import_folders")}
    return replace(fixed, **kept).changed("check_fixes", edits=(*plan.edits, *edits))


SUPPLIES: tuple[Repair, ...] = (supplies.stub_for_left_out, supplies.file_of_a_key, supplies.choice_for_a_blank)
# The smallest change first.
REPAIRS: tuple[Repair, ...] = (
    *SUPPLIES,
    paths.arguments_as_parser_asks,
    paths.output_folder,
    paths.other_folder,
    paths.file_found_elsewhere,
    packages.version_before_the_break,
    check_fixes,
    packages.missing_packages,
    paths.import_path,
    packages.stub_for_unused_import,
    packages.dated_packages,
    packages.only_what_is_imported,
    packages.loosened_versions,
)


def climb_ladder(plan: Plan, bench: Bench, rungs: Sequence[Repair]) -> Trial:
    """The furthest that the plan gets with those repairs. It begins none after the time that one command may take."""
    deadline = bench.supervisor.seconds + bench.supervisor.patience
    trial = try_plan(plan, bench)
    for _ in range(_MOST_RUNGS):
        further = _one_rung_up(trial, bench, rungs) if bench.supervisor.seconds < deadline else None
        if further is None:
            break
        trial = further
    return trial


def _one_rung_up(trial: Trial, bench: Bench, rungs: Sequence[Repair]) -> Trial | None:
    if trial.stop is None:
        return None
    setback = Setback(trial.plan, trial.run, trial.stop, bench)
    for repair in rungs:
        if plan := repair(setback):
            tried = try_plan(plan, bench)
            # A shorter list that cannot be had either is still the way to a looser one.
            if _is_further(tried, trial) or repair is packages.only_what_is_imported:
                return tried
    return None


def _is_further(new: Trial, old: Trial) -> bool:
    """A repair that leaves the same stop, or another of the installer's, is not kept: it would count as a change."""
    if new.stop is None or new.run.stage != old.run.stage:
        return new.run.stage.height >= old.run.stage.height
    has_run = new.run.last_entry is not None
    return has_run and old.stop is not None and new.stop.evidence != old.stop.evidence
