"""Telling a repository's own files from the libraries that were copied into it."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from benchlens_tools.repository.file_lists import folders_above
from benchlens_tools.support.names import letters_and_digits

_CONTAINERS = re.compile(r"_?vendor(ed)?|(third|3rd)[-_]?party|(site|dist)-packages|node_modules|\.?venv|\.tox")
_LIBRARIES = re.compile(
    r"transformers|diffusers|peft|trlx?|accelerate|timm|fairseq|deepspeed|megatron(-lm)?|vllm|fastchat|llama-factory"
    r"|lm[-_]eval(uation-harness)?|textattack|openattack|cleverhans|torchattacks|promptbench|easyeditor|detectron2"
    r"|mm(cv|det|detection|seg)|open[-_]clip|open[-_]flamingo|groundingdino|segment[-_]anything|lavis|minigpt-?4"
    r"|llava|mplug[-_]owl2?|pycocoevalcap|pycocotools|numpy|scipy|pandas|torch|torchvision|sklearn|requests|nltk"
)
_VERSIONED = re.compile(r"(?P<library>[a-z][\w-]*?)-v?\d+(\.\d+)+")  # as in transformers-4.28.1
LIBRARY_SIZE = 8  # with fewer files, a folder called `transformers` or `llava` is likelier an adapter of their own
_PACKAGING_FILES = {"setup.py", "pyproject.toml", "pkg-info"}
_TRANSFORMERS_FILES = {"modeling_utils.py", "tokenization_utils_base.py"}  # they give it away under any name
_SHORTEST_TELLING_NAME = 4
_GENERATED_COPIES = re.compile(r"(^|/)(\.ipynb_checkpoints|__MACOSX)/|^build/lib/")


class _Folder(NamedTuple):
    name: str  # in lower case, as the file names are
    file_names: set[str]  # of the files directly in it
    python_files: int  # at any depth
    holds_all_python: bool


def vendored_folders(paths: Collection[str], repository_name: str) -> list[str]:
    """The outermost folders with Python that are named as a library, or are packaged and licensed apart."""
    vendored: list[str] = []
    for path, folder in _python_folders(paths).items():
        is_within_another = any(path.startswith(f"{outer}/") for outer in vendored)
        if not is_within_another and _is_vendored(folder, repository_name):
            vendored.append(path)
    return vendored


def still_vendored(vendored: list[str], paths: Collection[str], scripts: Collection[str]) -> list[str]:
    """The vendored folders, less those that hold one of the documented scripts and are no known library."""
    run = {folder for script in scripts for folder in folders_above(script)}
    if run.isdisjoint(vendored):
        return vendored
    folders = _python_folders(paths)
    return [
        path for path in vendored if path not in run or _is_container(folders[path]) or _is_known_library(folders[path])
    ]


def own_files(paths: Collection[str], vendored: Collection[str], suffix: str | tuple[str, ...] = "") -> list[str]:
    """The paths with that ending outside the vendored folders, less editors' and builds' copies of the same files.

    They are sorted, since order changes Pylint's score.
    """
    prefixes = tuple(f"{folder}/" for folder in vendored)
    return sorted(
        path
        for path in paths
        if path.endswith(suffix) and not path.startswith(prefixes) and not _GENERATED_COPIES.search(path)
    )


def _python_folders(paths: Collection[str]) -> dict[str, _Folder]:
    """Each folder with Python at any depth, by its path, an outer one before those within it."""
    file_names: dict[str, set[str]] = defaultdict(set)
    for path in paths:
        folder, _, name = path.rpartition("/")
        file_names[folder].add(name.lower())
    python = [path for path in paths if path.endswith(".py")]
    counts = Counter(folder for path in python for folder in folders_above(path))
    return {
        folder: _Folder(posixpath.basename(folder).lower(), file_names[folder], count, count == len(python))
        for folder, count in sorted(counts.items())
    }


def _is_vendored(folder: _Folder, repository_name: str) -> bool:
    if _is_container(folder):
        return True
    looks_copied = _is_known_library(folder) or _is_project_apart(folder)
    return looks_copied and not _is_named_after(repository_name, folder.name)


def _is_container(folder: _Folder) -> bool:
    return bool(_CONTAINERS.fullmatch(folder.name)) or "pyvenv.cfg" in folder.file_names


def _is_known_library(folder: _Folder) -> bool:
    if folder.file_names >= _TRANSFORMERS_FILES:
        return True
    if versioned := _VERSIONED.fullmatch(folder.name):
        return bool(_LIBRARIES.fullmatch(versioned["library"]))
    return bool(_LIBRARIES.fullmatch(folder.name)) and (_is_packaged(folder) or folder.python_files >= LIBRARY_SIZE)


def _is_project_apart(folder: _Folder) -> bool:
    """Whether it is packaged, with a licence or a version of its own, beside other Python of the repository."""
    is_licensed = any(name.startswith(("licen", "copying")) for name in folder.file_names)
    is_versioned = bool(_VERSIONED.fullmatch(folder.name))
    return _is_packaged(folder) and (is_licensed or is_versioned) and not folder.holds_all_python


def _is_packaged(folder: _Folder) -> bool:
    return bool(folder.file_names & _PACKAGING_FILES)


def _is_named_after(repository_name: str, folder_name: str) -> bool:
    """Whether one name begins the other, as with `llava` in LLaVA-Safety."""
    repository = letters_and_digits(repository_name)
    folder = letters_and_digits(folder_name)
    if len(repository) < _SHORTEST_TELLING_NAME:
        return False
    return folder.startswith(repository) or repository.startswith(folder)
