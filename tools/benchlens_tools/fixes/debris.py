"""What `pip freeze` and `conda list --export` leave in a requirements file, which suits only its author's machine."""

import posixpath
import re
from collections import Counter
from functools import cached_property

from packaging.utils import canonicalize_name

from benchlens_tools.fixes.draft import Draft
from benchlens_tools.fixes.edits import Edit, Kind
from benchlens_tools.fixes.index_names import is_on_index
from benchlens_tools.repository.dependencies import addresses
from benchlens_tools.repository.dependencies.pip_syntax import LONGEST_LINE
from benchlens_tools.repository.well_known import PACKAGES, PIP_NAMES

_COMMENT = re.compile(r"(?<=\s)#.*")
_FROZEN = re.compile(r"(?P<name>\w[\w.-]*+)(?:\s*+==\s*+[\w.+!]++|\s*+@\s*+(?P<address>file:\S++))")
_EXPORTED = re.compile(r"(?P<name>\w[\w.-]*+)=(?P<version>\d[\w.+!]*+)(?:=(?P<build>[\w.+]++))?")
_EDITABLE = re.compile(r"(?:-e|--editable)[ =]++(?P<address>\S++)")

# Conda builds a package in a folder with the time in its name, and its public channels do so under a few roots.
_BUILT_BY_CONDA = re.compile(
    r"_\d{10,13}/work(/|$)|^/+(croot|tmp/build|opt/conda/conda-bld|home/conda/feedstock_root)/.*/work(/|$)"
)
_WHEEL_VERSION = re.compile(r"/[\w.]++-(?P<version>\d++(?:\.\d++)*+)-[^/]+\.whl")
_RELEASE = re.compile(r"\d+(\.\d+)*(\.post\d+)?")  # any other version may well have been built by hand
_FOR_PYTHON = re.compile(r"(^|_)py|^cuda\d+py")  # in the name of a build, such as py310h06a4308_0 or pypi_0
_PARTS_OF_A_FULL_VERSION = 3

# Parts of conda itself and of its NumPy, and a phantom of Ubuntu's pip.
_OF_THE_MACHINE = re.compile(
    r"conda|conda-(build|content-trust|libmamba-solver|package-(handling|streaming))|libmambapy|menuinst"
    r"|anaconda-(anon-usage|client|navigator|project)|navigator-updater|mkl-(fft|random|service)|numpy-base"
    r"|pkg-resources"
)
_WORTH_A_COMMENT = {"python", "cudatoolkit", "pytorch-cuda", "ffmpeg", "openjdk", "nodejs"}  # a user still needs these


def debris_edits(draft: Draft) -> list[Edit]:
    """An edit for each requirements file with debris. A line whose meaning is in any doubt stays."""
    given_to_conda = {
        posixpath.basename(name)
        for command in draft.commands
        if command.conda_arguments
        for name in command.dependency_files
    }
    paths = [file.path for file in draft.dependency_files if file.kind == "requirements"]
    cleaner = _Cleaner(draft)
    edits = [
        cleaner.edit(path)
        for path in paths
        if not path.endswith(".py") and posixpath.basename(path) not in given_to_conda
    ]
    return [edit for edit in edits if edit]


class _Cleaner:
    """The debris in the files of one draft. A line's replacement is blank to remove it, and None to leave it."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def edit(self, path: str) -> Edit | None:
        """The edit that cleans the file; None if there is nothing to do."""
        file = self._draft.editable(path)
        if file is None or "--hash" in file.text:  # pip then wants a hash on every line
            return None
        lines = []
        counts: Counter[str] = Counter()
        for before, line in zip(["", *file.lines], file.lines, strict=False):
            is_whole = not before.rstrip().endswith("\\") and len(line) <= LONGEST_LINE
            entry = _COMMENT.sub("", line).strip()
            replacement = self._replacement(entry, path) if is_whole else None
            if replacement is None:
                lines.append(line)
            elif replacement:
                lines.append(line.replace(entry, replacement, 1))
                counts["rewritten"] += 1
            else:
                counts["removed"] += 1
        if not counts:
            return None
        done = " and ".join(f"{count} line(s) {verb}" for verb, count in counts.items())
        return Edit(path, file.content, file.saved_with(lines), Kind.DEBRIS, f"{done} that suit only one machine.")

    def _replacement(self, entry: str, path: str) -> str | None:
        if frozen := _FROZEN.fullmatch(entry):
            return self._for_frozen(frozen["name"], addresses.as_path(frozen["address"] or ""), path)
        if exported := _EXPORTED.fullmatch(entry):
            return self._for_exported(exported["name"], exported["version"], exported["build"])
        if editable := _EDITABLE.fullmatch(entry):
            folder = self._own_folder(addresses.as_path(editable["address"]), path)
            return folder and f"-e {folder}"
        return None

    def _for_frozen(self, name: str, place: str, path: str) -> str | None:
        if self._is_of_the_machine(name):
            return ""
        if not _BUILT_BY_CONDA.search(place):
            return self._own_folder(place, path)
        if not is_on_index(name):
            return None
        wheel = _WHEEL_VERSION.search(place)
        return f"{name}=={wheel['version']}" if wheel else name

    def _for_exported(self, name: str, version: str, build: str | None) -> str | None:
        if name in _WORTH_A_COMMENT:
            return f"# {name}={version}"
        if self._is_of_the_machine(name):
            return ""
        package = PIP_NAMES.get(name, name)
        if build and not _FOR_PYTHON.search(build):
            may_be_python = build.startswith("dev") or canonicalize_name(package) in PACKAGES
            return None if may_be_python else ""
        if not is_on_index(package) or not _RELEASE.fullmatch(version):
            return None
        is_series = build is None and version.count(".") + 1 < _PARTS_OF_A_FULL_VERSION  # `=1.2` is any 1.2.x
        return f"{package}=={version}.*" if is_series else f"{package}=={version}"

    def _is_of_the_machine(self, name: str) -> bool:
        package = canonicalize_name(name)
        if not _OF_THE_MACHINE.fullmatch(package):
            return False
        return package == "pkg-resources" or package.removesuffix("-service") not in self._imported

    @cached_property
    def _imported(self) -> set[str]:
        return {canonicalize_name(found.name.partition(".")[0]) for found in self._draft.third_party_imports}

    def _own_folder(self, place: str, path: str) -> str | None:
        """The way from the top to the author's own clone, or to a project in it; blank if the clone is no project."""
        parts = posixpath.normpath(place).split("/")
        names = [part.lower() for part in parts]
        if "/" in path or not addresses.is_absolute(place) or self._draft.name.lower() not in names:
            return None
        folder = "/".join([".", *parts[names.index(self._draft.name.lower()) + 1 :]])
        build_files = [posixpath.normpath(f"{folder}/{name}") for name in ("setup.py", "pyproject.toml")]
        if not self._draft.paths.isdisjoint(build_files):
            return folder
        return "" if folder == "." else None
