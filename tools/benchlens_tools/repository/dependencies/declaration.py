"""What one file declares, gathered entry by entry."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from packaging.requirements import InvalidRequirement
from packaging.utils import canonicalize_name

from benchlens_tools.repository import installers
from benchlens_tools.repository.command_options import Arguments
from benchlens_tools.repository.dependencies import addresses, conda_syntax, pip_syntax
from benchlens_tools.repository.dependencies.dependency import Dependency, Source
from benchlens_tools.repository.line_numbers import LineNumbers

DeclarationKind = Literal["requirements", "project", "conda", "commands"]

_BUILT_BY_CONDA = re.compile(r"/work(/|$)")  # what `pip freeze` gives as the source of an ordinary package of conda's


class Fault(NamedTuple):
    """Something in a dependency file that stops the installation."""

    line: int
    message: str


class NamedFile(NamedTuple):
    """A file that a line names with `-r` or `-c`, by its path in the repository or by its URL."""

    line: int
    path: str


@dataclass
class Declaration:
    """One dependency file, or one document's install commands.

    Pip takes the paths in a requirements file or a command from where it runs, so those stay as they are given.
    Any other path is from the repository's root.
    """

    path: str
    kind: DeclarationKind
    dependencies: list[Dependency] = field(default_factory=list)
    python: str = ""  # a specifier, such as ">=3.10"
    faults: list[Fault] = field(default_factory=list)
    includes: list[NamedFile] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)  # to be installed, and given without their package's name
    extras: set[str] = field(default_factory=set)  # of the folders and archives that are installed
    constraints: list[NamedFile] = field(default_factory=list)
    is_package: bool = False  # it is meant to be built and installed
    other_index: bool = False  # any of its packages may come from there
    incomplete: bool = False  # the list is computed or lies elsewhere, so reading cannot tell all of it
    scripts: dict[str, str] = field(default_factory=dict)  # each command that it installs, and its entry point
    name: str = ""  # canonical, of the project that it describes
    sources: dict[str, Source] = field(default_factory=dict)  # by package
    other_indexes: list[str] = field(default_factory=list)  # their addresses, where it gives them

    def add_pip(self, text: str, line: int, optional: bool = False) -> None:
        """Take in one line of a requirements file: options, or a requirement, an address or a path."""
        if len(text) > pip_syntax.LONGEST_LINE:
            self.incomplete = True
            return
        requirement, options = pip_syntax.split_line(text)
        try:
            arguments = installers.parse_file_options(options)
        except ValueError:
            self.faults.append(Fault(line, "pip takes no such option in a requirements file"))
            arguments = Arguments([], [])
        if requirement:  # pip ignores an index on the line of a requirement
            self.add_target(requirement, line, optional)
        else:
            self._add_named_files(arguments, line)
            self.add_pip_options(arguments, line, optional)

    def add_pip_options(self, arguments: Arguments, line: int, optional: bool = False) -> None:
        """Take in the indexes and the editable projects that pip's options name."""
        self.add_indexes(arguments.values(*installers.INDEX_OPTIONS))
        self.other_index |= any(option.name == "--no-index" for option in arguments.options)
        for target in arguments.values(*installers.EDITABLE_OPTIONS):
            self.add_target(pip_syntax.editable_target(target), line, optional)

    def add_target(self, text: str, line: int, optional: bool = False) -> None:
        """Take in one thing to install: a requirement, an address or a path."""
        located = pip_syntax.locate(text)
        if located is None:
            self._add_requirement(text, line, optional)
            return
        name, source, extras = located
        if source.kind == "path" and addresses.is_absolute(source.place):
            self.faults.append(Fault(line, "a requirement points to a file on its author's machine"))
            if not _BUILT_BY_CONDA.search(source.place):
                self.add_source(name, source)
            return
        if source.kind == "path" and not optional:
            self.extras.update(extras)
        if name or source.kind == "url":
            self.add_source(name, source)
            self.dependencies.append(Dependency(name, text, line, addresses.is_fixed(source), True, optional=optional))
        elif not optional:
            self.folders.append(self._from_root(source.place))

    def add_conda(self, text: str, line: int) -> None:
        """Take in one of conda's specs, which may be that of Python itself. Any other text is passed over."""
        spec = conda_syntax.parse_spec(text)
        if spec is None:
            return
        if spec.name.lower() == "python":
            self.python = spec.specifier
        else:
            self.dependencies.append(spec.as_dependency(line))

    def add_pip_entries(self, entries: Iterable[object], lines: LineNumbers, optional: bool = False) -> None:
        """Take in the strings of a parsed list, each on the line of the file where it is first seen."""
        for entry in entries:
            if isinstance(entry, str):
                self.add_pip(entry, lines.first_with(entry), optional)

    def add_indexes(self, urls: Iterable[str]) -> None:
        """Take in indexes or pages of links on which any package is looked for."""
        self.other_indexes += [url for url in urls if not addresses.is_usual_index(url)]
        self.other_index |= bool(self.other_indexes)

    def add_source(self, name: str, source: Source) -> None:
        """Note where a package comes from. Of several places, the first counts."""
        if source.kind == "path":
            source = replace(source, place=self._from_root(source.place))
        if name:
            self.sources.setdefault(canonicalize_name(name), source)

    def apply_sources(self) -> None:
        """Mark each dependency for which any line of the file gives a source."""
        for position, dependency in enumerate(self.dependencies):
            if not dependency.url and (source := self.sources.get(dependency.name)):
                pinned = dependency.pinned or addresses.is_fixed(source)
                self.dependencies[position] = replace(dependency, url=True, pinned=pinned)

    @property
    def paths_start_where_pip_runs(self) -> bool:
        """Whether its paths stay as they are given. A script's own start beside it."""
        return self.kind == "commands" or (self.kind == "requirements" and not self.path.endswith(".py"))

    def _from_root(self, path: str) -> str:
        return posixpath.normpath(path) if self.paths_start_where_pip_runs else self._beside(path)

    def _beside(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.path), path))

    def _add_named_files(self, arguments: Arguments, line: int) -> None:
        for value in arguments.values(*installers.INCLUDE_OPTIONS):
            self.includes.append(self._named_file(value, line))
            self.incomplete |= addresses.is_url(value)
        for value in arguments.values(*installers.CONSTRAINT_OPTIONS):
            self.constraints.append(self._named_file(value, line))

    def _named_file(self, address: str, line: int) -> NamedFile:
        return NamedFile(line, address if addresses.is_url(address) else self._beside(addresses.as_path(address)))

    def _add_requirement(self, text: str, line: int, optional: bool) -> None:
        try:
            self.dependencies.append(pip_syntax.from_requirement(text, line, optional))
        except InvalidRequirement:
            self.faults.append(Fault(line, "pip cannot parse this requirement"))
            if meant := pip_syntax.from_misspelt_requirement(text, line):
                self.dependencies.append(meant)
