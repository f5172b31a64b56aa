"""What a user who follows the README would install."""

import posixpath
import re

from benchlens_tools.repository import installers
from benchlens_tools.repository.asked_python import python_asked_elsewhere
from benchlens_tools.repository.dependencies import Declaration
from benchlens_tools.repository.headings import INSTALL_COMMAND
from benchlens_tools.repository.shell_lines import Command
from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce import own_packages
from benchlens_tools.reproduce.entry import find_entry, folder_of, locate
from benchlens_tools.reproduce.install_list import InstallList, read_named
from benchlens_tools.reproduce.own_packages import is_project
from benchlens_tools.reproduce.stop import Cause, Stop

_SETUP_INSTALL = re.compile(r"python\S* setup\.py (install|develop)")
_SPEAKS_OF_INSTALLING = re.compile(r"\b(install|environments?\b|requirements\b|dependenc)", re.IGNORECASE)


def read_install_list(subject: Subject, with_stand_ins: bool = False) -> InstallList:
    """What the README's install lines ask for, or else its dependency files. Raises a `Stop` if it cannot be had."""
    installs = InstallList(with_stand_ins=with_stand_ins)
    commands = _readme_commands(subject)
    for command in commands:
        _follow(command, installs, subject)
    sources = own_packages.stated_sources(subject)
    installs.keep_off_the_index(subject, sources)
    names_a_file = any(command.dependency_files for command in commands)
    if not names_a_file and not installs.projects:
        _add_unmentioned_file(installs, subject)
        installs.keep_off_the_index(subject, sources)
    installs.python = installs.python or python_asked_elsewhere(subject)
    declared = (installs.requirements, installs.projects, installs.archives, installs.left_to_conda, installs.left_out)
    if subject.third_party_imports and not (names_a_file or any(declared)):
        raise _why_nothing_is_declared(subject)
    return installs


def install_list_of(commands: list[Command], subject: Subject, with_stand_ins: bool) -> InstallList:
    """What a tester's own install lines ask for. She has read the sources, so a name that she gives is the index's."""
    installs = InstallList(with_stand_ins=with_stand_ins)
    for command in commands:
        _follow(command, installs, subject)
    installs.python = installs.python or python_asked_elsewhere(subject)
    return installs


def _readme_commands(subject: Subject) -> list[Command]:
    """Those of the main README; failing that, of the documents that it links."""
    needed = [command for command in subject.commands if not command.optional]
    main_readme = next(iter(subject.readmes), None)
    main = [command for command in needed if command.path == main_readme]
    return main if any(INSTALL_COMMAND.match(command.text) for command in main) else needed


def _follow(command: Command, installs: InstallList, subject: Subject) -> None:
    """Add whatever one command installs."""
    if command.elsewhere and INSTALL_COMMAND.match(command.text):
        raise Stop(Cause.OTHER_SOURCE, f"{command.place} installs another repository")
    if _SETUP_INSTALL.match(command.text) and is_project(subject, folder := folder_of(subject, command)):
        installs.projects = list(dict.fromkeys([*installs.projects, folder]))
    if command.pip_arguments or command.conda_arguments or command.words[0] == "export":
        _follow_installer(command, installs, subject)


def _follow_installer(command: Command, installs: InstallList, subject: Subject) -> None:
    for name in command.dependency_files:
        installs.add(subject, _read_given(subject, command, name), start=folder_of(subject, command))
    typed = own_packages.command_declaration(subject, command)
    if any("$" in dependency.text and not dependency.url for dependency in typed.dependencies):
        raise Stop(Cause.NEEDS_INPUT, f"{command.place} leaves a version to a variable")
    installs.add(subject, typed)
    for name in installers.parse_pip(command.pip_arguments or ()).values(*installers.CONSTRAINT_OPTIONS):
        installs.constrain(_read_given(subject, command, name))


def _read_given(subject: Subject, command: Command, name: str) -> Declaration:
    path = locate(subject, command, name) or name
    return read_named(subject, path, command.place, is_requirements=bool(command.pip_arguments))


def _add_unmentioned_file(installs: InstallList, subject: Subject) -> None:
    """Add the dependency file that a user would pick. The README's pins have the last word."""
    files = list(filter(_lists_packages, subject.dependency_files))
    file = _topmost_above_example(subject, files)
    if file and file.is_package and is_project(subject, folder := posixpath.dirname(file.path) or "."):
        installs.projects.append(folder)
    elif file:
        pinned = installs.pinned
        installs.add(subject, file)
        installs.requirements |= pinned
    elif _is_package(subject):
        installs.projects.append(".")
    elif files and not installs.requirements:
        raise Stop(Cause.PROSE_ONLY, "its dependency files lie in other folders, and the README names none of them")


def _lists_packages(file: Declaration) -> bool:
    return bool(file.dependencies or file.faults or file.includes or file.folders) and "constraint" not in file.path


def _topmost_above_example(subject: Subject, files: list[Declaration]) -> Declaration | None:
    def folder_served(file: Declaration) -> str:
        return re.sub(r"(^|/)(requirements/)?[^/]*$", r"\1", file.path)

    def rank(file: Declaration) -> tuple[int, bool, bool, int]:
        return file.path.count("/"), file.kind != "requirements", file.kind != "project", len(file.path)

    entry = find_entry(subject)
    script = entry.script if entry and entry.script else ""
    return min((file for file in files if script.startswith(folder_served(file))), key=rank, default=None)


def _why_nothing_is_declared(subject: Subject) -> Stop:
    if any(INSTALL_COMMAND.match(command.text) and not command.conda_arguments for command in subject.commands):
        return Stop(Cause.OTHER_SOURCE, "it is installed by a script, an image or another package manager")
    if _SPEAKS_OF_INSTALLING.search(subject.documentation):
        return Stop(Cause.PROSE_ONLY, "the README speaks of an environment, but gives no command or file for it")
    first = subject.third_party_imports[0]
    return Stop(Cause.NO_ENVIRONMENT, f"{first.path} imports {first.name}, and nothing is declared")


def _is_package(subject: Subject) -> bool:
    return is_project(subject, ".") and any(file.is_package for file in subject.dependency_files)
