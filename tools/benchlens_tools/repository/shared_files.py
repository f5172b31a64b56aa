"""Finding the Python files that repositories of different owners have in common, and who wrote each."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from benchlens_tools.repository import git
from benchlens_tools.repository.file_lists import commit_entries
from benchlens_tools.repository.vendored import LIBRARY_SIZE, own_files, vendored_folders
from benchlens_tools.support.addresses import owner_of

_SMALLEST_FILE = 500  # bytes; two people can write the same few lines
_LEAST_EDITED = 0.2  # the share of its files whose edits an author's history shows


class SharedFile(NamedTuple):
    """A file that is the same, to the byte, in repositories of two owners or more."""

    object_id: str
    repositories: int
    written_in: list[str]  # empty for code from outside these repositories, such as a model's


class _Holding(NamedTuple):
    """One repository's copy of a file."""

    repository: str
    path: str
    is_vendored: bool
    since: float  # when a commit first had this content
    was_edited: bool  # whether that commit changed an earlier version


def find_shared_files(git_dirs: Mapping[str, Path]) -> list[SharedFile]:
    """The shared files that some repository would otherwise count as its own. `git_dirs` has each one's, by URL.

    A file was written where it appeared first, unless it is vendored there, or came as part of a library.
    """
    holdings: dict[str, list[_Holding]] = defaultdict(list)
    for repository, git_dir in git_dirs.items():
        for object_id, holding in _holdings(repository, git_dir).items():
            holdings[object_id].append(holding)
    shared = {object_id: held for object_id, held in sorted(holdings.items()) if _is_telling(held)}
    firsts = {object_id: _earliest_own(held) for object_id, held in shared.items()}
    imported = _came_as_a_library([holding for held in firsts.values() for holding in held])
    return [
        SharedFile(object_id, len(held), [first.repository for first in firsts[object_id] if first not in imported])
        for object_id, held in shared.items()
    ]


def _holdings(repository: str, git_dir: Path) -> dict[str, _Holding]:
    """The Python files of some size at the repository's HEAD, by git's id."""
    files = {entry.path: entry.object_id for entry in commit_entries(git_dir, "HEAD")}
    python = {path: object_id for path, object_id in files.items() if path.endswith(".py")}
    own = set(own_files(python, vendored_folders(files, repository.rpartition("/")[2])))
    sizes = git.sizes(git_dir, list(python.values()))
    arrivals = _arrivals(git_dir)
    return {
        object_id: _Holding(repository, path, path not in own, *arrivals.get(object_id, (float("inf"), False)))
        for (path, object_id), size in zip(python.items(), sizes, strict=True)
        if (size or 0) >= _SMALLEST_FILE
    }


def _arrivals(git_dir: Path) -> dict[str, tuple[float, bool]]:
    """For each version of a Python file, when it was first committed, and whether as an edit."""
    commits = git.local(git_dir, "rev-list", "--reverse", "HEAD")
    changes = git.local(git_dir, "diff-tree", "--stdin", "-r", "--root", "--format=%at", "--", "*.py", asked=commits)
    arrivals: dict[str, tuple[float, bool]] = {}
    timestamp = 0
    for line in changes.split("\n"):
        if line.isdecimal():
            timestamp = int(line)
        elif line.startswith(":"):
            _old_mode, _mode, _old_id, object_id, status, *_path = line.split()
            arrivals.setdefault(object_id, (timestamp, status == "M"))
    return arrivals


def _is_telling(held: list[_Holding]) -> bool:
    owners = {owner_of(holding.repository) for holding in held}
    return len(owners) > 1 and not all(holding.is_vendored for holding in held)


def _earliest_own(held: list[_Holding]) -> list[_Holding]:
    """Those that had the file first, and not in a vendored folder. Several tie where they share a history."""
    first = min(holding.since for holding in held)
    return [holding for holding in held if holding.since == first and not holding.is_vendored]


def _came_as_a_library(firsts: list[_Holding]) -> set[_Holding]:
    """Those that lie many to a folder, in a repository that hardly edited any: it was only the first to copy them."""
    held = Counter(holding.repository for holding in firsts)
    edited = Counter(holding.repository for holding in firsts if holding.was_edited)
    in_folders = [holding for holding in firsts if "/" in holding.path]
    neighbours = Counter(map(_top_folder, in_folders))
    return {
        holding
        for holding in in_folders
        if neighbours[_top_folder(holding)] >= LIBRARY_SIZE
        and edited[holding.repository] < _LEAST_EDITED * held[holding.repository]
    }


def _top_folder(holding: _Holding) -> tuple[str, str]:
    return holding.repository, holding.path.partition("/")[0]
