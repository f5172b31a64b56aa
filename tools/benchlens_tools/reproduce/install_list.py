"""What is to be installed, gathered from one declaration after another."""

import posixpath
import re
from dataclasses import dataclass, field

from benchlens_tools.repository.dependencies import Declaration, Dependency, addresses, read_declaration
from benchlens_tools.repository.subject import Subject
from benchlens_tools.repository.well_known import PIP_NAMES
from benchlens_tools.reproduce import own_packages
from benchlens_tools.reproduce.own_packages import StatedSource, is_project
from benchlens_tools.reproduce.stop import Cause, MissingFile, Stop
from benchlens_tools.reproduce.wheels import name_and_extras

# A conda name can be a stranger's package on the index, so only these are carried over.
_SAME_ON_THE_INDEX = (
    "numpy", "scipy", "pandas", "matplotlib", "seaborn", "scikit-learn", "scikit-image", "pillow", "tqdm", "requests",
    "pyyaml", "nltk", "spacy", "torchvision", "torchaudio", "transformers", "datasets", "accelerate", "tokenizers",
    "sentencepiece", "openai", "networkx", "sympy", "jinja2", "pyarrow", "protobuf", "regex", "click", "psutil",
    "pydantic", "h5py", "joblib", "filelock", "typing-extensions", "packaging",
)  # fmt: skip
_FROM_CONDA = PIP_NAMES | {name: name for name in _SAME_ON_THE_INDEX}
_INDEX_OF_TORCH = re.compile(r"https://download\.pytorch\.org/")
_FETCHERS = ("git", "wget", "curl")


@dataclass
class InstallList:
    """What to install, as it is gathered. A later install line replaces an earlier one, as it does under pip."""

    requirements: dict[str, list[str]] = field(default_factory=dict)  # by package
    projects: list[str] = field(default_factory=list)  # folders of the repository that are installed
    extras: set[str] = field(default_factory=set)  # of those projects
    python: str = ""  # the versions asked for
    left_to_conda: set[str] = field(default_factory=set)
    steps: int = 0  # how many files and commands gave requirements
    archives: list[str] = field(default_factory=list)  # wheels and source archives of the repository
    not_on_index: set[str] = field(default_factory=set)  # the packages for which it gives a source
    with_stand_ins: bool = False  # torch needs no index of its own then, and what lies elsewhere can be left out
    left_out: set[str] = field(default_factory=set)

    def add(self, subject: Subject, declaration: Declaration, seen: tuple[str, ...] = (), start: str = "") -> None:
        """Take in a declaration and the files that it includes, but for those `seen`; or raise a `Stop`.

        `start` is the folder in which pip runs.
        """
        _require_no_fault(declaration)
        self._require_usual_index(declaration)
        if declaration.kind == "conda":
            start = posixpath.dirname(declaration.path)
        for line, path in declaration.includes:
            if path not in seen:
                seen = (*seen, path)
                self.add(subject, read_named(subject, path, f"{declaration.path}:{line}"), seen, start)
        required = _required(declaration)
        self._add_dependencies([dependency for dependency in required if not dependency.url])
        for name in (dependency.name for dependency in required if dependency.url):
            self._supply(subject, name, own_packages.stated_source(subject, declaration, name, start))
        for folder in declaration.folders:
            self._add_path(subject, own_packages.from_root(subject, declaration, folder, start), declaration.path)
        for line, path in declaration.constraints:
            self.constrain(read_named(subject, path, f"{declaration.path}:{line}"))
        self.extras |= declaration.extras
        self.python = self.python or declaration.python

    def keep_off_the_index(self, subject: Subject, sources: dict[str, StatedSource]) -> None:
        """Supply from its source each package that has one, be its bare name in a list or in a project's files."""
        at_hand = {own_packages.package_name(subject, path) for path in (*self.projects, *self.archives)}
        for name in [name for name in self.requirements if name in at_hand or name in sources]:
            for text in self.requirements.pop(name):
                self.extras |= name_and_extras(text)[1]
            if name not in at_hand:
                self._supply(subject, name, sources[name])
        for folder in self.projects:  # it grows on the way, so a project's projects are followed too
            for declaration in own_packages.project_declarations(subject, folder):
                self._supply_project(subject, declaration, sources, at_hand)
        self.not_on_index |= sources.keys()

    @property
    def pinned(self) -> dict[str, list[str]]:
        """The requirements that name a version."""
        return {name: texts for name, texts in self.requirements.items() if _names_a_version(texts)}

    def constrain(self, constraints: Declaration) -> None:
        """Hold the packages gathered so far to the versions in a file of constraints."""
        applying = [constraint for constraint in constraints.dependencies if constraint.name in self.requirements]
        if constraints.other_index or any(constraint.url for constraint in applying):
            raise _other_source(constraints)
        for constraint in applying:
            self.requirements[constraint.name].append(constraint.text)

    def _supply_project(
        self, subject: Subject, project: Declaration, sources: dict[str, StatedSource], at_hand: set[str]
    ) -> None:
        self._require_usual_index(project)
        own = {name: own_packages.stated_source(subject, project, name) for name in project.sources}
        self.not_on_index |= own.keys()
        for name in (dependency.name for dependency in _required(project) if dependency.name not in at_hand):
            if source := own.get(name) or sources.get(name):
                self._supply(subject, name, source)

    def _supply(self, subject: Subject, name: str, stated: StatedSource) -> None:
        """Have a package come from its source and not from the index; or raise a `Stop` if that lies elsewhere."""
        source = stated.source
        path = own_packages.workspace_member(subject, name) if source.kind == "workspace" else source.place
        if path and source.kind not in ("url", "index"):
            self._add_path(subject, path, stated.stated_in)
        elif self.with_stand_ins:
            self.left_out.add(name)
        else:
            raise Stop(Cause.OTHER_SOURCE, f"{stated.stated_in} takes {name} from another source than the index")
        self.not_on_index.add(name)

    def _require_usual_index(self, declaration: Declaration) -> None:
        """A package with a name and a source is left to `_supply`, since that may lie within the repository."""
        nameless = any(needed.url and needed.name not in declaration.sources for needed in _required(declaration))
        indexes = declaration.other_indexes
        is_for_torch = self.with_stand_ins and bool(indexes) and all(map(_INDEX_OF_TORCH.match, indexes))
        if nameless or (declaration.other_index and not is_for_torch):
            raise _other_source(declaration)

    def _add_dependencies(self, dependencies: list[Dependency]) -> None:
        wanted: dict[str, list[str]] = {}
        for dependency in dependencies:
            if not dependency.conda:
                wanted.setdefault(dependency.name, []).append(dependency.text)
            elif name := _FROM_CONDA.get(dependency.name):
                versions = re.search(r"[=<>~!].*", dependency.text)
                wanted[name] = [name + versions[0] if versions else name]
            else:
                self.left_to_conda.add(dependency.name)
        for name, texts in wanted.items():
            if name not in self.requirements or _names_a_version(texts):  # a bare name leaves a version alone
                self.requirements[name] = texts
        if wanted:
            self.steps += 1

    def _add_path(self, subject: Subject, path: str, named_in: str) -> None:
        is_archive = addresses.is_archive(path)
        is_there = path in subject.paths and not subject.is_absent(path)
        if not (is_there if is_archive else is_project(subject, path)):
            raise _why_not_installable(subject, path, named_in)
        installed = self.archives if is_archive else self.projects
        if path not in installed:
            installed.append(path)


def read_named(subject: Subject, path: str, named_at: str, is_requirements: bool = True) -> Declaration:
    """What a file that is given to an installer declares. Raises a `Stop` if it cannot be had."""
    if addresses.is_url(path):
        raise Stop(Cause.OTHER_SOURCE, f"{named_at} takes a list of packages from a URL")
    if subject.is_absent(path):
        raise Stop(Cause.NO_COPY, f"{named_at} names a dependency file whose content is not in this copy")
    if path not in subject.files:
        raise Stop(Cause.MISSING_FILE, f"{named_at} names a dependency file that is not there", MissingFile(path))
    return read_declaration(path, subject.text(path), is_requirements) or Declaration(path, "conda")


def _required(declaration: Declaration) -> list[Dependency]:
    return [dependency for dependency in declaration.dependencies if not dependency.optional]


def _require_no_fault(declaration: Declaration) -> None:
    if declaration.faults:
        line, fault = declaration.faults[0]
        raise Stop(Cause.BAD_DECLARATION, f"{declaration.path}:{line}: {fault}")


def _other_source(declaration: Declaration) -> Stop:
    return Stop(Cause.OTHER_SOURCE, f"{declaration.path} installs from a URL or another index")


def _why_not_installable(subject: Subject, path: str, named_in: str) -> Stop:
    if subject.is_absent(path):
        return Stop(Cause.NO_COPY, f"{path} is a submodule, a link or a large file, and is not in this copy")
    is_outside = path.split("/")[0] == ".." or addresses.is_absolute(path)
    if is_outside or (path not in subject.paths and _is_fetched(subject, path)):
        return Stop(Cause.OTHER_SOURCE, f"{named_in} installs {path}, which comes from outside the repository")
    if addresses.is_archive(path):
        return Stop(Cause.MISSING_FILE, f"{named_in} installs {path}, which is not there", MissingFile(path))
    return Stop(Cause.MISSING_FILE, f"{named_in} installs {path}, which is no Python project")


def _is_fetched(subject: Subject, path: str) -> bool:
    """Whether the reader is to clone or download it. An archive is, if the documents so much as name it."""
    name = posixpath.basename(path)
    if addresses.is_archive(path):
        return subject.mentions(name)
    return any(name.lower() in command.text.lower() for command in subject.commands if command.words[0] in _FETCHERS)


def _names_a_version(texts: list[str]) -> bool:
    return bool(re.search("[=<>]", texts[0].partition(";")[0]))
