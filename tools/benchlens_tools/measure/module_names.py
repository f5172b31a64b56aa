"""The names under which Pylint imports a repository's files."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from benchlens_tools.support.names import top_level

_MODULE_SUFFIXES = (".py", ".pyi", ".pyc", ".so", ".pyd")


def top_level_names(paths: Sequence[str]) -> set[str]:
    """The names under which an import could find something of the repository's."""
    known = set(paths)
    names = set()
    for path in paths:
        if path.endswith(_MODULE_SUFFIXES):
            names.add(top_level(_module_name(path, known)))
            # Whatever is at the root is importable by its bare name too, from the working directory.
            names.add(top_level(PurePosixPath(path).parts[0]))
    return names


def colliding_names(files: Sequence[str]) -> list[str]:
    """The top-level names that several files claim. An import of one finds whichever file comes first."""
    known = set(files)
    claims = Counter(_module_name(path, known) for path in files)
    return sorted(name for name, count in claims.items() if count > 1 and "." not in name)


def _module_name(path: str, known: set[str]) -> str:
    """A file's dotted name: its path below the nearest folder without `__init__.py`."""
    file = PurePosixPath(path)
    parts = [] if file.stem == "__init__" else [file.stem]
    folder = file.parent
    while folder.name and f"{folder}/__init__.py" in known:
        parts.insert(0, folder.name)
        folder = folder.parent
    return ".".join(parts)
