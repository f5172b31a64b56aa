"""Telling which of a repository's Python files are copies of other people's, by their content."""

import posixpath
from collections import Counter
from collections.abc import Collection, Mapping

from benchlens_tools.support.addresses import owner_of

Authors = Mapping[str, Collection[str]]  # for git's id of each shared file, the repositories where it was written

_FEWEST_TO_TELL = 2  # identical files, to speak for the rest of their folder


def foreign_ids(authors: Authors, repository: str) -> frozenset[str]:
    """The ids of the shared files that were written by nobody, or by somebody other than this repository's owner."""
    owner = owner_of(repository)
    return frozenset(object_id for object_id, written_in in authors.items() if owner not in map(owner_of, written_in))


def copied_files(files: Mapping[str, str], foreign: Collection[str]) -> set[str]:
    """The paths whose ids are foreign, and all others of a folder in which half are: those are edited copies.

    The repository's top folder is never taken whole, since that is where its authors put their own scripts.
    """
    identical = {path for path, object_id in files.items() if object_id in foreign}
    identical_in = Counter(map(posixpath.dirname, identical))
    modules_in = Counter(posixpath.dirname(path) for path in files if posixpath.basename(path) != "__init__.py")
    copied_folders = {
        folder
        for folder, count in identical_in.items()
        if folder and count >= _FEWEST_TO_TELL and 2 * count >= modules_in[folder]
    }
    return identical | {path for path in files if posixpath.dirname(path) in copied_folders}
