"""From a plan to a Python and a pinned list of packages: the first stage of a climb."""

from collections.abc import Sequence

from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.installer import Installer, checked
from benchlens_tools.reproduce.interpreters import interpreters
from benchlens_tools.reproduce.plan import Plan
from benchlens_tools.reproduce.sandbox import Supervisor
from benchlens_tools.reproduce.stages import Climb, Stage
from benchlens_tools.reproduce.stand_ins import cpu_packages
from benchlens_tools.reproduce.stop import Cause, NoWheel, Stop
from benchlens_tools.reproduce.wheels import name_and_extras, needed_from_index, wheel_name
from benchlens_tools.reproduce.work_folder import edited, in_work, new_work_folder
from benchlens_tools.support.names import top_level


def resolve(plan: Plan, subject: Subject, supervisor: Supervisor) -> Climb:
    """The climb as far as resolving, on the first of the plan's Pythons that lacks no wheel.

    Where every one does, the first one's stop is given.
    """
    if not plan.pythons:
        return Climb(Stage.DECLARED, Stop(Cause.NEEDS_INTERPRETER, f"it asks for Python {plan.python_asked}"))
    subject = edited(subject, plan.edits, supervisor)
    without_wheels = []
    for minor in cpu_packages.cheapest_first(plan, subject):
        reached = _resolve_on(minor, plan, subject, supervisor)
        if not (reached.stop and isinstance(reached.stop.detail, NoWheel)):
            return reached
        without_wheels.append(reached)
    return without_wheels[0]


def _resolve_on(minor: int, plan: Plan, subject: Subject, supervisor: Supervisor) -> Climb:
    supervisor.note(f"Resolving as of {plan.as_of or 'today'} for Python 3.{minor}")
    python = interpreters()[minor]
    installer = Installer(
        supervisor,
        python,
        plan.as_of,
        plan.not_on_index,
        with_stand_ins=plan.with_stand_ins,
        code_imports_setuptools=_imports_setuptools(subject),
    )
    reached = Climb(Stage.DECLARED, python=minor, installer=installer)
    try:
        reached.projects = [
            installer.build(new_work_folder(subject, supervisor), in_work(subject, folder)) for folder in plan.projects
        ]
        reached.projects += [installer.wheel_of(subject.root / archive) for archive in plan.archives]
        own = set(map(wheel_name, reached.projects))
        pins = _pin(installer, plan, own, needed_from_index(reached.projects, plan.extras, minor))
        if plan.with_stand_ins:
            pins, reached.left_out = cpu_packages.on_cpu(pins, installer, minor)
        reached.pins = [pin for pin in pins if name_and_extras(pin)[0] not in own]  # another package may need one
        reached.stage = Stage.RESOLVED
    except Stop as stop:
        reached.stop = stop
    return reached


def _imports_setuptools(subject: Subject) -> bool:
    return any(top_level(found.name) in ("setuptools", "pkg_resources") for found in subject.third_party_imports)


def _pin(installer: Installer, plan: Plan, own: set[str], needed_by_projects: list[str]) -> list[str]:
    def usable(texts: Sequence[str]) -> list[str]:
        return checked(cpu_packages.without_builds(texts, plan.left_out) if plan.with_stand_ins else texts)

    wanted = usable([text for text in plan.requirements if name_and_extras(text)[0] not in own])
    needed = usable(needed_by_projects)
    requirements = [*wanted, *needed, *usable([*plan.extra_packages, *sorted(plan.left_out)])]
    overrides = checked(plan.overrides)
    if plan.with_stand_ins and requirements:
        overrides += cpu_packages.placeholders(installer, plan.left_out - own)
    try:
        return installer.resolve(requirements, overrides)
    except Stop as stop:
        if stop.cause != Cause.CONFLICT or plan.install_steps <= 1:
            raise
    # Separate pip commands never see each other's conflicts: the README's own pins simply win.
    overridden = {name_and_extras(text)[0] for text in overrides}
    winning = [text for text in wanted or needed if "==" in text and name_and_extras(text)[0] not in overridden]
    return installer.resolve(requirements, overrides + winning)
