"""An exported repository as the checks see it: its documents, commands, sources and declarations."""

import ast
import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

from benchlens_tools.repository import file_roles, notebook_code, python_modules
from benchlens_tools.repository.dependencies import Declaration, addresses, install_lines
from benchlens_tools.repository.dependencies.dependency_files import candidate_files, read_dependency_files
from benchlens_tools.repository.documents import Section, reading_order
from benchlens_tools.repository.documents.length import readable
from benchlens_tools.repository.file_lists import folders_above
from benchlens_tools.repository.history import DriftRecord
from benchlens_tools.repository.python_modules import Import
from benchlens_tools.repository.shell_lines import Command, document_commands, known_names
from benchlens_tools.repository.tree import Tree
from benchlens_tools.repository.vendored import own_files, still_vendored, vendored_folders
from benchlens_tools.support.machine_faults import setting_aside_unreadable
from benchlens_tools.support.text import read_text

MOST_DOCUMENTS = 60

Derived = TypeVar("Derived")


@dataclass
class Subject:
    """A repository whose files lie under `root`. Paths are relative to that, and each part is read when first used."""

    root: Path
    name: str
    files: list[str]
    others: list[str]  # symbolic links and submodules: they exist, and what is behind them is unknown
    vendored: list[str]  # the folders of copied libraries
    tags: int | None
    unread: list[str]  # the files whose content could not be had
    too_large: list[str] = field(default_factory=list)  # those of them that pass the limit on a file's size
    drift: DriftRecord | None = None  # None without a full git history

    @classmethod
    def of(cls, tree: Tree, root: Path, tags: int | None = None) -> Self:
        """The subject of a tree, whose files this exports under `root`. It is named after that folder."""
        listed = cls(
            root=root,
            name=root.name,
            files=list(tree.files),
            others=tree.symlinks + tree.submodules,
            vendored=vendored_folders(tree.files, tree.copy.name),
            tags=tags,
            unread=tree.export(root),
            too_large=tree.too_large,
        )
        return listed.with_documented_code()

    def with_documented_code(self) -> Self:
        """The same, but owning each folder that was only taken for a project apart, if the documents run its code."""
        scripts = [command.script_path for command in self.commands if self.vendored and not command.elsewhere]
        run = [path.removeprefix(f"{self.name}/") for path in scripts if path]
        vendored = still_vendored(self.vendored, self.files, run)
        return self if vendored == self.vendored else replace(self, vendored=vendored)

    def once(self, derive: Callable[[Self], Derived]) -> Derived:
        """What a function makes of this subject. It is called the first time only."""
        if derive not in self._derived:
            self._derived[derive] = derive(self)
        return self._derived[derive]

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}

    # Files

    @cached_property
    def own(self) -> list[str]:
        """The files that are not vendored, sorted."""
        return own_files(self.files, self.vendored)

    @cached_property
    def paths(self) -> set[str]:
        """Every file and folder."""
        entries = {".", *self.files, *self.others}
        return entries.union(*map(folders_above, entries))

    def exists(self, path: str) -> bool:
        """Whether the path is there, or may be, behind a link or in a submodule."""
        return path in self.paths or any(path.startswith(f"{other}/") for other in self.others)

    def is_absent(self, path: str) -> bool:
        """Whether the repository may have the path, and this copy has not its content."""
        return path in self.unread or any(f"{path}/".startswith(f"{other}/") for other in self.others)

    def is_file(self, path: str) -> bool:
        """Whether it is a regular file."""
        return path in self._file_paths

    @cached_property
    def _file_paths(self) -> set[str]:
        return set(self.files)

    def is_own(self, path: str) -> bool:
        """Whether it is a file, and is not vendored."""
        return path in self._own_paths

    @cached_property
    def _own_paths(self) -> set[str]:
        return set(self.own)

    def paths_named(self, name: str) -> list[str]:
        """The files and folders whose last part is this name, ignoring case, sorted."""
        return self._paths_by_name.get(name.lower(), [])

    @cached_property
    def _paths_by_name(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in sorted(self.paths):
            paths[posixpath.basename(path).lower()].append(path)
        return paths

    def matching(self, pattern: str) -> list[str]:
        """The own files in whose path the regular expression is found, ignoring case."""
        return list(filter(re.compile(pattern, re.IGNORECASE).search, self.own))

    def text(self, path: str) -> str:
        """The text of a file; blank for one that was not exported."""
        with setting_aside_unreadable():
            return read_text(self.root / path)
        return ""

    @cached_property
    def has_code(self) -> bool:
        """Whether it has code of its own, in any language."""
        return any(map(file_roles.is_code, self.own))

    @cached_property
    def is_data_only(self) -> bool:
        """Whether it has data files and no code."""
        return not self.has_code and any(map(file_roles.is_data, self.own))

    # Documents

    @cached_property
    def readmes(self) -> list[str]:
        """The READMEs of the whole repository, the main one first."""
        return sorted(filter(file_roles.is_readme, self.files), key=lambda path: ("/" in path, len(path), path))

    @property
    def readme_is_hidden(self) -> bool:
        """Whether a README is there but cannot be read."""
        return any(map(file_roles.is_readme, self.hidden_documents))

    @cached_property
    def hidden_documents(self) -> list[str]:
        """The documents that are there but cannot be read."""
        unread = [path for path in self.documents if path in self.unread or self._is_too_long(path)]
        return unread + list(filter(file_roles.is_readme, self.others))

    def why_hidden(self, document: str) -> str:
        """A sentence on why one of those cannot be read."""
        name = "The README" if file_roles.is_readme(document) else f"`{document}`"
        if document in self.too_large or self._is_too_long(document):
            return f"{name} is too large to read."
        return f"{name} is a link." if document in self.others else f"{name} is not in this copy."

    def document_text(self, path: str) -> str:
        """The text of a document, with its markup but not the bulk of its inline data; blank if it is too long."""
        return self._readable(path) or ""

    def _is_too_long(self, document: str) -> bool:
        return self._readable(document) is None

    @cached_property
    def _readable(self) -> Callable[[str], str | None]:
        return cache(lambda path: readable(self.text(path)))

    def local_target(self, document: str, link: str) -> str | None:
        """The path that a relative link in that document leads to; None for any other link."""
        return reading_order.local_target(document, link)

    @cached_property
    def documents(self) -> dict[str, list[Section]]:
        """The sections of the READMEs, of guides with a telling name, and of the local documents that those link."""
        return reading_order.read_documents(self.readmes, self.own, self.name, self.document_text, MOST_DOCUMENTS)

    @cached_property
    def sections(self) -> list[Section]:
        """The sections of all the documents, in order."""
        return [section for sections in self.documents.values() for section in sections]

    @cached_property
    def documentation(self) -> str:
        """The text of all the documents, with its markup."""
        return "\n".join(map(self.document_text, self.documents))

    @cached_property
    def mentions(self) -> Callable[[str], bool]:
        """Whether the documents hold a text, ignoring case."""
        documentation = self.documentation.lower()
        return cache(lambda text: text.lower() in documentation)

    @cached_property
    def commands(self) -> list[Command]:
        """The shell commands that the documents give, in order."""
        title = next((section.heading for section in self.sections if section.heading), "")
        names = known_names(self.name, title)
        return [
            command
            for sections in self.documents.values()
            for command in document_commands(sections, names, self.paths)
        ]

    # Python

    @cached_property
    def sources(self) -> dict[str, str]:
        """The Python of the repository's modules and notebooks."""
        modules = {path: self.text(path) for path in self.own if path.endswith(".py")}
        notebooks = {path: notebook_code.as_script(cells, only_parsable=True) for path, cells in self._cells.items()}
        return modules | notebooks

    @cached_property
    def _cells(self) -> dict[str, list[str]]:
        return {path: notebook_code.code_cells(self.root / path) or [] for path in self.own if path.endswith(".ipynb")}

    @cached_property
    def modules(self) -> dict[str, ast.Module]:
        """The parsed sources that a user would run: not tests or the documentation's build."""
        paths = [path for path in self.sources if not file_roles.is_for_maintainers(path)]
        return {path: module for path in paths if (module := self.syntax_tree(path))}

    @cached_property
    def python_files(self) -> list[str]:
        """All `.py` files, the vendored ones too."""
        return [path for path in self.files if path.endswith(".py")]

    def source(self, path: str) -> str:
        """The Python of a module or notebook, be it own or vendored."""
        return self.sources[path] if path in self.sources else self.text(path)

    @cached_property
    def syntax_tree(self) -> Callable[[str], ast.Module | None]:
        """The parsed source of any module or notebook; None if it does not parse, or its content was not had."""
        return cache(lambda path: None if self.is_absent(path) else python_modules.parse_python(self.source(path)))

    @cached_property
    def third_party_imports(self) -> list[Import]:
        """The first unconditional import of each package that is neither standard nor in the repository."""
        return python_modules.third_party_imports(self.modules, self.files, self.others)

    @cached_property
    def importable_names(self) -> set[str]:
        """The names that are taken for the repository's own, wherever in it they are imported."""
        return python_modules.importable_names(self.files, self.others)

    @cached_property
    def main_modules(self) -> list[str]:
        """The modules that the documents or their shell scripts name, and what they import; all, if none is named."""
        scripts = [path for path in self.matching(r"\.sh$") if posixpath.basename(path) in self.documentation]
        instructions = "\n".join([self.documentation, *map(self.text, scripts)])
        return python_modules.main_modules(self.modules, instructions)

    # Dependencies

    @cached_property
    def dependency_files(self) -> list[Declaration]:
        """What each dependency file declares, the topmost first."""
        exported = [path for path in candidate_files(self.own, self.sources) if os.path.isfile(self.root / path)]
        return read_dependency_files(exported, self.commands, self.text)

    @cached_property
    def declared_packages(self) -> set[str]:
        """The canonical names of all that any file or command installs."""
        declarations = self.dependency_files + self.install_commands
        named = {dependency.name for declaration in declarations for dependency in declaration.dependencies}
        return named | {addresses.name_in(folder) for declaration in declarations for folder in declaration.folders}

    @cached_property
    def installs_other_code(self) -> bool:
        """Whether the documents install a submodule, a copied library or another clone, whose needs are not read."""
        others = {posixpath.basename(folder) for folder in self.vendored + self.others}
        installs = [command for command in self.commands if command.pip_arguments or command.conda_arguments]
        return any(command.elsewhere or others & command.path_parts for command in installs)

    @cached_property
    def install_commands(self) -> list[Declaration]:
        """Packages named by install lines in documents, then in scripts and notebooks."""
        scripts = {path: self.text(path) for path in self.matching(r"\.sh$|(^|/)dockerfile[^/]*$")}
        scripts |= {path: "\n".join(cells) for path, cells in self._cells.items()}
        commands = {path: [command for command in self.commands if command.path == path] for path in self.documents}
        commands |= {path: install_lines.script_commands(path, text) for path, text in scripts.items()}
        return [install_lines.from_commands(path, given) for path, given in commands.items()]
