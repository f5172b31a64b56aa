"""From a tester's steps to a plan, and to what comes of it."""

from dataclasses import replace
from datetime import date

from benchlens_tools.repository.shell_lines import Command
from benchlens_tools.repository.shell_words import split_commands
from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.candidates import notebook_as_script
from benchlens_tools.reproduce.entry import Entry
from benchlens_tools.reproduce.install_steps import install_list_of
from benchlens_tools.reproduce.interpreters import interpreters, suitable
from benchlens_tools.reproduce.plan import MOST_PYTHONS, Edit, Plan, plan_for_score, plan_to_install
from benchlens_tools.reproduce.repairs.ladder import SUPPLIES, climb_ladder
from benchlens_tools.reproduce.repairs.packages import with_versions
from benchlens_tools.reproduce.scoring.bench import Bench
from benchlens_tools.reproduce.scoring.success import Trial
from benchlens_tools.reproduce.search import Finding
from benchlens_tools.reproduce.steps.steps_file import Install, Replacement, Steps
from benchlens_tools.reproduce.stop import Stop
from benchlens_tools.reproduce.wheels import name_and_extras
from benchlens_tools.reproduce.work_folder import edited
from benchlens_tools.support.errors import InputError


def follow(steps: Steps, bench: Bench, committed: date | None, with_stand_ins: bool) -> Finding:
    """What comes of the steps. Where they reach no score, the tester's own word on the cause counts."""
    verdict = steps.verdict
    unchanged = Stop(verdict.unchanged_cause) if verdict.unchanged_cause else None
    trial = None
    try:
        if steps.step:
            plan = _plan(steps, bench, committed, with_stand_ins)
            trial = _with_undeclared_edits(climb_ladder(plan, bench, SUPPLIES))
        stop = trial.stop if trial else None
    except Stop as ending:
        stop = ending
    if verdict.cause and not (trial and trial.score):
        stop = Stop(verdict.cause, stop.evidence if stop else "")
    return Finding(trial, stop, unchanged)


def _plan(steps: Steps, bench: Bench, committed: date | None, with_stand_ins: bool) -> Plan:
    subject = bench.subject
    files = _with_files(Plan(), steps, subject)
    as_edited = edited(subject, files.edits, bench.supervisor)
    declared = _as_declared(steps.install, as_edited, committed, with_stand_ins)
    plan = replace(
        _with_packages(declared, steps.install, as_edited),
        chain=tuple(Entry(("bash", "-e", "-c", step.run)) for step in steps.step),
        edits=files.edits,
        answers=tuple((answer.when, answer.reply) for answer in steps.scoring.answers),
        predictions=tuple((place.path, place.field) for place in steps.scoring.predictions),
        constants=steps.scoring.constants,
        score_label=steps.scoring.label,
    )
    by_steps = [step.change for step in steps.step if step.change]
    return replace(plan, changes=(*plan.changes, *files.changes, *by_steps))


def _as_declared(install: Install, subject: Subject, committed: date | None, with_stand_ins: bool) -> Plan:
    if install.documented is None:
        return plan_for_score(subject, committed, with_stand_ins)
    lines = split_commands("\n".join(install.documented))
    commands = [Command("the steps file", number + 1, words) for number, words in lines]
    return plan_to_install(install_list_of(commands, subject, with_stand_ins), committed, MOST_PYTHONS)


def _with_packages(plan: Plan, install: Install, subject: Subject) -> Plan:
    named = _names((*install.add, *install.versions))  # by a tester who has read where each comes from
    plan = replace(plan, not_on_index=plan.not_on_index - named, left_out=plan.left_out - named)
    if install.only_added or (install.add and plan.obstacle):
        has_list = plan.requirements or plan.projects or plan.archives
        has_unusable_list = plan.obstacle and (subject.declared_packages or not install.add)
        plan = plan.changed("fewer_packages") if has_list or has_unusable_list else plan
        plan = replace(plan, requirements=(), projects=(), archives=(), left_out=frozenset(), obstacle=None)
    if install.remove:
        kept = tuple(text for text in plan.requirements if name_and_extras(text)[0] not in _names(install.remove))
        plan = plan.changed("fewer_packages", requirements=kept)
    if install.add:
        is_shorter_list = "fewer_packages" in plan.changes and _names(install.add) <= subject.declared_packages
        plan = replace(plan if is_shorter_list else plan.changed("added_packages"), extra_packages=install.add)
    if install.versions:
        plan = with_versions(plan, list(install.versions))
    if install.dated:
        plan = plan.changed("dated_packages", as_of=plan.committed)
    if install.stubs:
        plan = plan.changed("unused_import", stubs=install.stubs)
    return _with_python(plan, install.python) if install.python else plan


def _names(requirements: tuple[str, ...]) -> set[str]:
    return {name_and_extras(text)[0] for text in requirements}


def _with_python(plan: Plan, version: str) -> Plan:
    """It is a change only if the repository asks for another."""
    minor = int(version.removeprefix("3."))
    if minor not in interpreters():
        at_hand = ", ".join(f"3.{minor}" for minor in sorted(interpreters()))
        raise InputError(f"The steps ask for Python {version}, and those at hand are {at_hand}.")
    is_allowed = minor in suitable(plan.python_asked, None)
    plan = replace(plan, pythons=(minor,), python_asked=f"=={version}")
    return plan if is_allowed else plan.changed("other_versions")


def _with_files(plan: Plan, steps: Steps, subject: Subject) -> Plan:
    commands = "\n".join(step.run for step in steps.step)
    for path in subject.matching(r"\.ipynb$"):
        script = f"{path}.py"
        if script.rpartition("/")[2] in commands:
            as_script = Edit(script, notebook_as_script(subject, path).encode())
            plan = plan.changed("notebook_as_script", edits=(*plan.edits, as_script))
    for new in (*steps.file, *steps.rows):
        _refuse_taken_path(new.path, subject, may_replace=new in steps.rows)
        plan = replace(plan, edits=(*plan.edits, Edit(new.path, new.text.encode(), is_change=False)))
    for replacement in steps.edit:
        plan = _with_replacement(plan, replacement, subject)
    return plan


def _refuse_taken_path(path: str, subject: Subject, may_replace: bool) -> None:
    is_below_a_file = any(path.startswith(f"{file}/") for file in subject.files)
    if is_below_a_file or (path in subject.paths and not (may_replace and subject.is_file(path))):
        raise InputError(
            f"The steps make {path}, and the repository has something there. To change a file, use [[edit]]."
        )


def _with_replacement(plan: Plan, replacement: Replacement, subject: Subject) -> Plan:
    path = replacement.path
    is_there = (subject.is_file(path) and not subject.is_absent(path)) or path in (edit.path for edit in plan.edits)
    if not is_there:
        raise InputError(f"The steps edit {path}, which the repository does not have.")
    content = plan.content(subject, path)
    newline = "\r\n" if b"\r\n" in content else "\n"
    old, new = (text.replace("\n", newline).encode() for text in (replacement.old, replacement.new))
    if old not in content:
        raise InputError(f"The steps edit {path}, which does not hold {replacement.old!r}.")
    edit = Edit(path, content.replace(old, new), is_change=replacement.change != "adaptation")
    plan = replace(plan, edits=(*plan.edits, edit))
    return plan if replacement.change == "adaptation" else plan.changed(replacement.change)


def _with_undeclared_edits(trial: Trial) -> Trial:
    """A step that rewrites the repository's code has changed it, whether or not the tester says so."""
    is_undeclared = trial.run.rewritten_code and "code_edit" not in trial.plan.changes
    return replace(trial, plan=trial.plan.changed("code_edit")) if is_undeclared else trial
