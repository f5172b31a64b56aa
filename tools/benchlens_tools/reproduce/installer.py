"""Resolving and installing with uv. Outside the sandbox only wheels are handled, and unpacking one runs nothing."""

import re
import shutil
import tomllib
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from uv import find_uv_bin

from benchlens_tools.repository.dependencies.addresses import is_archive
from benchlens_tools.reproduce import installer_output
from benchlens_tools.reproduce.bubblewrap import WORK, Venv
from benchlens_tools.reproduce.interpreters import bundled_setuptools
from benchlens_tools.reproduce.package_index import download_source, uv_environment
from benchlens_tools.reproduce.sandbox import Ending, Supervisor
from benchlens_tools.reproduce.stop import Cause, NoUploadTimes, NoWheel, Outcome, Stop
from benchlens_tools.reproduce.wheels import name_and_extras, wheel_name
from benchlens_tools.support.machine_faults import setting_aside_unreadable

MOST_BUILDS = 12
# Another Python, or another version, is quicker than compiling one of these.
_SLOW_TO_BUILD = (
    "numpy", "scipy", "pandas", "scikit-learn", "matplotlib", "pyarrow", "tokenizers", "grpcio", "spacy", "thinc",
    "blis", "llvmlite", "opencv-python",
)  # fmt: skip
_SETUPTOOLS = "setuptools<81"  # later ones drop pkg_resources
_COME_WITH_SETUPTOOLS = ("python3.8", "python3.9", "python3.10", "python3.11")  # by `python -m venv` and by conda
_READABLE_BY_ALL = 0o755
_BUILD = """
import importlib, sys
module, _, attribute = sys.argv[1].partition(":")
backend = importlib.import_module(module)
(getattr(backend, attribute) if attribute else backend).build_wheel(sys.argv[2])
"""
_UNPACK = "import shutil, sys; shutil.unpack_archive(sys.argv[1], 'source')"


class _BuildSystem(NamedTuple):
    requires: list[str]
    backend: str


@dataclass
class Installer:
    """uv for one interpreter, and the packages of one date: today's, or `by` a past day. A failure is a `Stop`."""

    supervisor: Supervisor
    python: Path
    by: date | None = None
    not_on_index: Collection[str] = ()  # the packages that the index must never be asked for
    more_wheels: Sequence[Path] = ()  # folders of the user's to look in too
    with_stand_ins: bool = False  # it then spares itself long builds, and gives a build a version in place of git's
    code_imports_setuptools: bool = False  # it is then supplied even where nothing else is installed
    wheels: Path = field(init=False)  # the folder of those built here

    def __post_init__(self) -> None:
        self.wheels = self._new_folder("wheels")

    def resolve(self, requirements: Sequence[str], overrides: Sequence[str] = (), dated: bool = True) -> list[str]:
        """The pinned list. A package that comes only as source is built in the sandbox on the way."""
        if not requirements:
            return []
        at_hand = {name_and_extras(text)[0] for text in overrides if " @ file:" in text}
        for name, _ in map(name_and_extras, requirements):
            if name in self.not_on_index and name not in at_hand:
                raise Stop(Cause.OTHER_SOURCE, f"{name} comes from a URL, a path or another index")
        listing = self._listing(requirements)
        pins = listing.with_name("pins.txt")
        options: list[str | Path] = ["--python", self.python, *self._wheels_only, "-o", pins]
        if by := self.by if dated else None:
            options += ["--exclude-newer", f"{by + timedelta(days=1)}T00:00:00Z"]
        if overrides:
            options += ["--override", self._listing(overrides)]
        command: list[str | Path] = ["pip", "compile", listing, "--no-header", "--no-annotate", *options]
        built: set[str] = set()
        while True:
            status, output = self._uv(*command, "--quiet")
            if not status:
                return pins.read_text(encoding="utf-8").splitlines()
            unbuilt = installer_output.packages_to_build(output) - built
            if not unbuilt or len(built) >= MOST_BUILDS:
                stop = installer_output.resolving_stop(output)
                if by and stop.cause == Cause.NEEDS_PACKAGE:
                    self._require_upload_times(command)
                raise stop
            package = min(unbuilt)
            self._build_from_index(package, installer_output.versions_asked(package, output))
            built.add(package)

    def build(self, work: Path, folder: str) -> Path:
        """A wheel of the project in `work`/`folder`, built in the sandbox with its declared build tools."""
        system = _build_system(work, folder)
        tools = self.install(self.resolve(checked([*system.requires, "wheel"]), dated=False))
        command = ["python", "-c", _BUILD, system.backend, f"{WORK}/dist"]
        if self.with_stand_ins and folder.startswith("code/"):  # the repository's copy has no history
            command = ["env", "SETUPTOOLS_SCM_PRETEND_VERSION=0.0", *command]
        status, output = self.supervisor.sandboxed(command, work, tools, folder)
        # A link could lead to a file outside the sandbox.
        made = next((path for path in work.glob("dist/*.whl") if path.resolve() == path and path.is_file()), None)
        if status or not made:
            raise installer_output.building_stop(output)
        wheel = shutil.copyfile(made, self.wheels / made.name)
        made.unlink()
        return wheel

    def wheel_of(self, archive: Path) -> Path:
        """A copy of a wheel, or the wheel that a source archive builds in the sandbox."""
        if archive.suffix == ".whl":
            return shutil.copyfile(archive, self.wheels / archive.name)
        work = self._new_folder("build")
        return self.build(work, self._unpack(shutil.copyfile(archive, work / archive.name)))

    def install(self, pins: Sequence[str], projects: Sequence[Path] = ()) -> Venv:
        """A new environment with these pins and wheels. It is installed into once: asking uv again would start it."""
        environment = self._new_folder("environment")
        setuptools = self._setuptools(pins) if pins or projects or self.code_imports_setuptools else []
        status, output = self._uv("venv", "-q", "--no-project", "--relocatable", "--python", self.python, environment)
        if not status and (pins or projects or setuptools):
            options: list[str | Path] = ["--quiet", "--python", environment, "--no-deps", *self._wheels_only]
            status, output = self._uv("pip", "install", *options, "-r", self._listing(pins), *projects, *setuptools)
        if status:
            raise installer_output.installing_stop(output)
        packages = {name_and_extras(pin)[0]: pin for pin in pins} | {wheel_name(own): str(own) for own in projects}
        return Venv(environment, self.python, frozenset(packages.items()))

    def _setuptools(self, pins: Sequence[str]) -> Sequence[str | Path]:
        """The setuptools that a user's environment has unasked: this Python's own wheel, or else the index's."""
        if self.python.name not in _COME_WITH_SETUPTOOLS or any(pin.startswith("setuptools==") for pin in pins):
            return []
        return bundled_setuptools(self.python) or self.resolve([_SETUPTOOLS], dated=False)

    def _require_upload_times(self, failed_command: Sequence[str | Path]) -> None:
        if installer_output.lacks_upload_times(self._uv(*failed_command).output):
            evidence = "the package index gives no upload times. Set UV_DEFAULT_INDEX to one that does, such as PyPI"
            raise Stop(Cause.NEEDS_PACKAGE, evidence, NoUploadTimes())

    def _build_from_index(self, package: str, versions: SpecifierSet) -> None:
        if self.with_stand_ins and package in _SLOW_TO_BUILD:
            raise Stop(Cause.NEEDS_PACKAGE, f"{package}{versions} has no wheel for this Python", NoWheel(package))
        index = self._index_url()
        if not index:
            raise Stop(Cause.NEEDS_PACKAGE, f"{package} has no wheel, and no index is configured", NoWheel(package))
        work = self._new_folder("build")
        folder = self._unpack(download_source(index, package, versions, self.by, work))
        try:
            self.build(work, folder)
        except Stop as stop:
            if stop.outcome == Outcome.OVER_BUDGET:
                raise
            evidence = f"{package} comes only as source, and does not build offline"
            raise Stop(Cause.NEEDS_PACKAGE, evidence, NoWheel(package)) from None

    def _unpack(self, archive: Path) -> str:
        """The project's folder, beside the archive. The sandbox unpacks it, as its paths could lead anywhere."""
        work = archive.parent
        self.supervisor.sandboxed(["python", "-c", _UNPACK, archive.name], work, self.install([]))
        folders = [path.name for path in (work / "source").glob("*") if path.is_dir()]
        return f"source/{folders[0]}" if len(folders) == 1 else "source"

    def _index_url(self) -> str | None:
        ending = self._uv("pip", "compile", self._listing([]), "--python", self.python, "--emit-index-url")
        found = re.search(r"^--index-url (\S+)", ending.output, re.MULTILINE)
        return found[1] if found else None

    @property
    def _wheels_only(self) -> list[str | Path]:
        folders = (self.wheels, *self.more_wheels)
        return ["--only-binary", ":all:", *(f"--find-links={folder}" for folder in folders)]

    def _uv(self, *arguments: str | Path) -> Ending:
        return self.supervisor.trusted([find_uv_bin(), *arguments], uv_environment())

    def _listing(self, lines: Sequence[str]) -> Path:
        path = self._new_folder("list") / "requirements.txt"
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return path

    def _new_folder(self, purpose: str) -> Path:
        folder = self.supervisor.new_folder(purpose)
        folder.chmod(_READABLE_BY_ALL)
        return folder


def _build_system(work: Path, folder: str) -> _BuildSystem:
    declared = {}
    with setting_aside_unreadable(), suppress(ValueError):
        file = (work / folder / "pyproject.toml").resolve()
        if file.is_relative_to(work) and file.is_file():  # not a link to a file outside the sandbox
            declared = tomllib.loads(file.read_text(encoding="utf-8")).get("build-system", {})
    if not (isinstance(declared, dict) and isinstance(declared.get("requires", []), list)):
        raise Stop(Cause.BAD_DECLARATION, "the table `build-system` has no list of requirements")
    return _BuildSystem(
        requires=declared.get("requires", [_SETUPTOOLS]),
        backend=str(declared.get("build-backend", "setuptools.build_meta:__legacy__")),
    )


def checked(texts: Sequence[str]) -> list[str]:
    """Requirements as names and versions alone, so that none can smuggle in an option, a path or a URL."""
    try:
        requirements = [Requirement(text) for text in texts]
    except (ValueError, TypeError):
        raise Stop(Cause.BAD_DECLARATION, "a requirement cannot be parsed") from None
    for requirement in requirements:
        has_local_version = "+" in str(requirement.specifier)  # such as 2.1+cu118
        if requirement.url or has_local_version:
            raise Stop(Cause.OTHER_SOURCE, f"{requirement.name} comes from a URL or another index")
    return [str(requirement) for requirement in requirements if not is_archive(requirement.name)]
