"""Everything that decides one climb: what to install, as of when, what to change or supply, and what to run."""

from dataclasses import dataclass, replace
from datetime import date
from pathlib import PurePosixPath
from typing import Any, Self

from benchlens_tools.repository.asked_python import python_asked_elsewhere
from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.entry import Entry, find_entry
from benchlens_tools.reproduce.install_list import InstallList
from benchlens_tools.reproduce.install_steps import read_install_list
from benchlens_tools.reproduce.interpreters import suitable
from benchlens_tools.reproduce.own_packages import stated_sources
from benchlens_tools.reproduce.stop import Cause, Stop
from benchlens_tools.support.vocabulary import Change

MOST_PYTHONS = 3


@dataclass(frozen=True)
class Edit:
    """The bytes that one file, new or old, has in the sandbox's copy. The repository itself is never changed."""

    path: str
    content: bytes
    is_change: bool = True  # False for what a tester brings, such as a key

    def __post_init__(self) -> None:
        path = PurePosixPath(self.path)
        if path.is_absolute() or ".." in path.parts or not path.name:
            raise ValueError(f"An edit names a file within the repository, and '{self.path}' is not one.")


@dataclass(frozen=True)
class StandIn:
    """What is supplied to the example inside the sandbox, with no change to the repository: a variable's value."""

    variable: str
    value: str


@dataclass(frozen=True)
class Plan:
    """One way to try a repository. `make_plan` reads the first, and a repair makes another from it.

    Edits change what is built and run. They do not change what the plan has already read from the repository.
    """

    # What the repository says.
    requirements: tuple[str, ...] = ()
    projects: tuple[str, ...] = ()  # its folders that are built and installed
    archives: tuple[str, ...] = ()  # its wheels and source archives that are installed
    extras: frozenset[str] = frozenset()  # of those
    not_on_index: frozenset[str] = frozenset()  # the packages for which it gives a source
    left_to_conda: frozenset[str] = frozenset()
    install_steps: int = 0  # how many separate installs a user would make
    python_asked: str = ""
    example: Entry | None = None
    committed: date | None = None
    # What the tester chooses.
    pythons: tuple[int, ...] = ()  # minor versions, in the order to try them
    as_of: date | None = None  # the day whose packages are used; None for today
    extra_packages: tuple[str, ...] = ()
    edits: tuple[Edit, ...] = ()
    stand_ins: tuple[StandIn, ...] = ()
    # For an attempt that seeks a score.
    chain: tuple[Entry, ...] = ()  # the commands that are run, one after another
    changes: tuple[Change, ...] = ()  # the kind of each change that has been made
    obstacle: Stop | None = None  # why what is declared cannot be installed
    undeclared: Cause | None = None  # why there is no list at all, which matters only if a command needs a package
    with_stand_ins: bool = False
    left_out: frozenset[str] = frozenset()  # the packages that lie elsewhere than on the index
    overrides: tuple[str, ...] = ()  # versions that win over all others
    stubs: tuple[str, ...] = ()  # the top-level modules that are only stubs
    import_folders: tuple[str, ...] = ()  # of the repository, added to Python's path
    answers: tuple[tuple[str, str], ...] = ()  # a pattern of prompts, and what they get whatever the run's reply
    predictions: tuple[tuple[str, str], ...] = ()  # a file, and the field of its rows, where each reply is put
    constants: tuple[str, ...] = ()  # the constant replies, if not the usual ones
    score_label: str = ""  # words that make a score of any number whose label holds them

    def changed(self, kind: Change, **fields: Any) -> Self:
        """The plan with these fields replaced, and that recorded as one change."""
        return replace(self, changes=(*self.changes, kind), **fields)

    def content(self, subject: Subject, path: str) -> bytes:
        """The bytes of a file, as the edits leave it."""
        edited = [edit.content for edit in self.edits if edit.path == path]
        return edited[-1] if edited else (subject.root / path).read_bytes()


def make_plan(subject: Subject, committed: date | None = None, most_pythons: int | None = None) -> Plan:
    """The plan that follows the README as it is, with today's packages. Raises a `Stop` if there can be none."""
    if subject.sources and not any(path.endswith(".py") for path in subject.sources):
        raise Stop(Cause.NOTEBOOKS_ONLY)
    require_python(subject)
    plan = plan_to_install(read_install_list(subject), committed, most_pythons)
    return replace(plan, example=find_entry(subject))


def plan_for_score(subject: Subject, committed: date | None, with_stand_ins: bool) -> Plan:
    """The plan that installs what is declared, and has no commands yet. What prevents that is its `obstacle`."""
    try:
        return plan_to_install(read_install_list(subject, with_stand_ins), committed, MOST_PYTHONS)
    except Stop as stop:
        nothing = InstallList(python=python_asked_elsewhere(subject), with_stand_ins=with_stand_ins)
        nothing.not_on_index = set(stated_sources(subject))
        plan = plan_to_install(nothing, committed, MOST_PYTHONS)
        has_no_list = stop.cause in (Cause.NO_ENVIRONMENT, Cause.PROSE_ONLY)
        return replace(plan, undeclared=stop.cause) if has_no_list else replace(plan, obstacle=stop)


def require_python(subject: Subject) -> None:
    """Raise a `Stop` unless there is Python to run, and the README can be read."""
    if not subject.sources:
        raise Stop(Cause.NO_PYTHON)
    main_readme = next(iter(subject.readmes), None)
    if main_readme in subject.hidden_documents:
        raise Stop(Cause.NO_COPY, subject.why_hidden(main_readme))


def plan_to_install(installs: InstallList, committed: date | None, most_pythons: int | None) -> Plan:
    """The plan that installs this list, with today's packages."""
    return Plan(
        requirements=tuple(text for texts in installs.requirements.values() for text in texts),
        projects=tuple(installs.projects),
        archives=tuple(installs.archives),
        not_on_index=frozenset(installs.not_on_index),
        extras=frozenset(installs.extras),
        left_to_conda=frozenset(installs.left_to_conda),
        install_steps=installs.steps + len(installs.projects) + len(installs.archives),
        python_asked=installs.python,
        committed=committed,
        pythons=tuple(suitable(installs.python, committed))[:most_pythons],
        with_stand_ins=installs.with_stand_ins,
        left_out=frozenset(installs.left_out),
    )
