"""The versions of a package, or of Python, that a repository allows for one of its modules."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from packaging.requirements import InvalidRequirement, Requirement
from packaging.specifiers import InvalidSpecifier, SpecifierSet

from benchlens_tools.repository.dependencies import Declaration, addresses
from benchlens_tools.repository.dependencies.dependency_files import is_dependency_file
from benchlens_tools.repository.subject import Subject
from benchlens_tools.repository.well_known import PIP_NAMES

_LONE_EQUALS = re.compile(r"(?<=\w)=(?=\d)")  # pip refuses `openai=0.28`, but a user would see what is meant
_LOCK_FILE = r"(^|/)((uv|poetry|pdm|pixi|Pipfile)\.lock|conda-lock\.yml|pylock\.toml)$"
_VERSION_IN_PROSE = r"""
    [ `*(:]{0,4}+ (?:version[ :]{0,2}+)?
    (?P<operator>[<>=]=?)? [ `v]{0,2}+
    (?P<version>\d{1,3}\.\d{1,3}) (?:\.\d{1,3})?+
    (?P<or_later>\+|\W{0,3}(?:or|and)[ ])?"""


class _Statement(NamedTuple):
    folder: str  # the one that it speaks for; blank for the whole repository
    versions: SpecifierSet


class AllowedVersions:
    """What the dependency files, the install lines and the documents' prose say of versions."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._declarations = subject.dependency_files + subject.install_commands
        self._statements: dict[str, list[_Statement]] = {}

    def of(self, package: str, path: str) -> list[SpecifierSet]:
        """What the nearest files that name the package allow, each once. A bare name gives way to any version."""
        if package not in self._statements:
            self._statements[package] = list(self._declared(package)) + list(self._in_prose(package))
        statements = self._statements[package]
        above = [statement for statement in statements if path.startswith(statement.folder)]
        nearest = max((statement.folder for statement in above), key=len, default=None)
        near = [versions for folder, versions in statements if versions and folder == nearest]
        anywhere = [versions for _, versions in statements if versions]
        return list(dict.fromkeys(near or anywhere or [versions for _, versions in statements]))

    def by_documents(self, package: str) -> list[SpecifierSet]:
        """The versions that the documents' own install commands ask for."""
        typed = [commands for commands in self._subject.install_commands if commands.path in self._subject.documents]
        return [versions for commands in typed for versions in _versions_in(commands, package) if versions]

    @cached_property
    def from_other_sources(self) -> set[str]:
        """The packages that come from a URL or a folder, so at a version that no declaration tells."""
        sourced = {name for declaration in self._declarations for name in declaration.sources}
        folders = [folder for declaration in self._declarations for folder in declaration.folders]
        return sourced | set(map(addresses.name_in, folders))

    @cached_property
    def may_be_pinned_unseen(self) -> bool:
        """Whether a lock file, or a list that could not be read, may fix a version that the rest leaves open."""
        is_incomplete = any(declaration.incomplete for declaration in self._declarations)
        is_unread = any(map(is_dependency_file, self._subject.unread))
        return is_incomplete or is_unread or bool(self._subject.matching(_LOCK_FILE))

    @cached_property
    def may_hold_back(self) -> bool:
        """Whether any package is pinned, or another clone installed, which may hold back what it depends on."""
        if any(command.elsewhere and command.pip_arguments for command in self._subject.commands):
            return True
        return any(dependency.pinned for file in self._declarations for dependency in file.dependencies)

    def _declared(self, package: str) -> Iterator[_Statement]:
        for declaration in self._declarations:
            for versions in _versions_in(declaration, package):
                yield _Statement(self._folder_served(declaration), versions)
        if package == "python" and (pinned := re.match(r"\d\.\d+", self._subject.text(".python-version"))):
            yield _Statement("", SpecifierSet(f"=={pinned[0]}.*"))

    def _folder_served(self, declaration: Declaration) -> str:
        folder = posixpath.dirname(declaration.path)
        return f"{folder}/" if folder in self._folders_with_code else ""

    @cached_property
    def _folders_with_code(self) -> set[str]:
        return {path[: slash.start()] for path in self._subject.sources for slash in re.finditer("/", path)}

    @cached_property
    def _prose(self) -> str:
        """The documents, and the lists that a user would take for requirements, such as requiremnets.txt."""
        read = {file.path for file in self._subject.dependency_files}
        lists = [path for path in self._subject.matching(r"(^|/)req[^/]*\.txt$") if path not in read]
        return "\n".join([self._subject.documentation, *map(self._subject.text, lists)])

    def _in_prose(self, package: str) -> Iterator[_Statement]:
        """Such as "tested with openai 0.28". It counts only where no file or command gives a version."""
        if any(statement.versions for statement in self._declared(package)):
            return
        pattern = re.compile(re.escape(package) + _VERSION_IN_PROSE, re.IGNORECASE | re.VERBOSE)
        for stated in pattern.finditer(self._prose):
            operator = ">=" if stated["or_later"] else stated["operator"] or "=="
            versions = f"=={stated['version']}.*" if operator in ("=", "==") else operator + stated["version"]
            yield _Statement("", SpecifierSet(versions))


def _versions_in(declaration: Declaration, package: str) -> list[SpecifierSet]:
    """One set for each line that names the package."""
    found = []
    if package == "python" and declaration.python:
        with suppress(InvalidSpecifier):
            found.append(SpecifierSet(declaration.python))
    for dependency in declaration.dependencies:
        if PIP_NAMES.get(dependency.name, dependency.name) == package and not dependency.url:
            with suppress(InvalidRequirement):
                found.append(Requirement(_LONE_EQUALS.sub("==", dependency.text)).specifier)
    return found


def reaches(versions: SpecifierSet, release: str) -> bool:
    """Whether they include that release or a later one, which an installer would then prefer."""
    return not (versions & f">={release}.dev0").is_unsatisfiable()


def starts_at(versions: SpecifierSet, release: str) -> bool:
    """Whether they include nothing older than that release."""
    return (versions & f"<{release}").is_unsatisfiable()
