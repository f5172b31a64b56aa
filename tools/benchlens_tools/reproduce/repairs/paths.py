"""Repairs to where things are: a module, a file, a folder for the output, a command's arguments."""

import posixpath
import re
from dataclasses import replace

from benchlens_tools.reproduce.plan import Edit, Plan
from benchlens_tools.reproduce.repairs.setback import Setback
from benchlens_tools.reproduce.stand_ins.blanks import as_parser_asks

_WRITES = re.compile(
    r"""open\(.*["'][wax]b?\+?["']|\.to_\w+\(|save|mkdir|makedirs|Handler|write_|non-existent directory|Read-only"""
)
_LAST_LINES = 4


def import_path(setback: Setback) -> Plan | None:
    """The folder that holds a missing module of the repository's own, added to Python's path."""
    if not setback.missing_module:
        return None
    stem = setback.missing_module.replace(".", "/")
    for ending in (f"{stem}.py", stem):
        for path in sorted(setback.subject.paths_named(posixpath.basename(ending)), key=len):
            folder = path.removesuffix(ending)
            if f"/{path}".endswith(f"/{ending}") and folder not in setback.plan.import_folders:
                return setback.plan.changed("import_path", import_folders=(*setback.plan.import_folders, folder))
    return None


def output_folder(setback: Setback) -> Plan | None:
    """The folder into which the code writes, and which nothing makes."""
    given = setback.missing_path
    if not (given and _is_written(setback)):
        return None
    folder = given if "non-existent directory" in setback.last_words else posixpath.dirname(given)
    path = setback.in_repository(folder)
    if path is None:  # on its author's disk
        return _respelt_beginning(setback, given)
    keeper = Edit(f"{path}/.gitkeep", b"\n")
    if setback.subject.is_file(path) or keeper in setback.plan.edits:
        return None
    return setback.plan.changed("output_folder", edits=(*setback.plan.edits, keeper))


def file_found_elsewhere(setback: Setback) -> Plan | None:
    """The path of a missing input, led to the file or folder of that name that the repository does have."""
    given = setback.missing_path
    found = given and not _is_written(setback) and _best_namesake(setback, given)
    if not (given and found):
        return None
    right = posixpath.relpath(found, setback.entry.folder or ".")
    if setback.entry.missing:
        words = tuple(right if word == given else word for word in setback.entry.words)
        script = found if found.endswith(".py") else None
        return setback.with_entry(replace(setback.entry, words=words, script=script, missing="")).changed("file_path")
    shared = _shared_ending(given, right)
    beginnings = given.removesuffix(shared), right.removesuffix(shared)
    return _respelt(setback, given, right) or _respelt(setback, *beginnings) or _copied(setback, found, given)


def other_folder(setback: Setback) -> Plan | None:
    """The command, run in its script's own folder, where the paths that the script names may start."""
    entry = setback.entry
    given = setback.missing_path
    script = entry.invocation.script
    if not (given and script and "/" in script) or entry.missing:
        return None
    folder = posixpath.normpath(posixpath.join(entry.folder, posixpath.dirname(script)))
    if posixpath.normpath(posixpath.join(folder, given)) not in setback.subject.paths:
        return None
    words = tuple(posixpath.basename(word) if word == script else word for word in entry.words)
    return setback.with_entry(replace(entry, words=words, folder=folder)).changed("other_command")


def arguments_as_parser_asks(setback: Setback) -> Plan | None:
    """The command, with an argument that the documents leave out or get wrong."""
    entry = as_parser_asks(setback.entry, setback.last_words, setback.subject)
    if entry is None or entry.is_shell_script:
        return None
    plan = setback.with_entry(entry)
    return plan if "other_command" in plan.changes else plan.changed("other_command")


def _is_written(setback: Setback) -> bool:
    return bool(_WRITES.search("\n".join(setback.last_words.strip().split("\n")[-_LAST_LINES:])))


def _best_namesake(setback: Setback, given: str) -> str | None:
    """The path that shares the longest ending with it. If two do equally, one would be a guess."""
    subject = setback.subject
    namesakes = [
        path for path in subject.paths_named(posixpath.basename(given.rstrip("/"))) if not subject.is_absent(path)
    ]
    lengths = {path: len(_shared_ending(given.rstrip("/").lower(), path.lower()).split("/")) for path in namesakes}
    best = [path for path in namesakes if lengths[path] == max(lengths.values())]
    return best[0] if len(best) == 1 and best[0] != setback.in_repository(given) else None


def _shared_ending(one: str, other: str) -> str:
    shared = posixpath.commonprefix([one.split("/")[::-1], other.split("/")[::-1]])
    return "/".join(reversed(shared))


def _respelt_beginning(setback: Setback, given: str) -> Plan | None:
    """The longest beginning of an absolute path that the code spells out, moved into the folder where it runs."""
    parts = given.split("/")
    for length in range(len(parts), 1, -1):
        beginning = "/".join(parts[:length])
        if plan := _respelt(setback, beginning, f"./{parts[length - 1]}"):
            return plan
    return None


def _respelt(setback: Setback, wrong: str, right: str) -> Plan | None:
    """The plan with `right` wherever a path begins with `wrong`, in the command or in the code; None if none does."""
    wrong, right = wrong.rstrip("/"), right.rstrip("/") or "."
    if wrong in ("", ".", right):
        return None
    at_start = re.compile(rf"""(?<![^\s"'=]){re.escape(wrong)}(?![^\s"'/])""")
    words = tuple(at_start.sub(lambda _: right, word) for word in setback.entry.words)
    if words != setback.entry.words:
        return setback.with_entry(replace(setback.entry, words=words)).changed("file_path")
    quoted = re.compile(rf"""(?<=["']){re.escape(wrong)}(?=["'/])""")
    edits = []
    for path in _code_files(setback):
        text = setback.plan.content(setback.subject, path).decode(errors="surrogateescape")
        respelt = (quoted if path.endswith(".py") else at_start).sub(lambda _: right, text)
        if respelt != text:
            edits.append(Edit(path, respelt.encode(errors="surrogateescape")))
    return setback.plan.changed("file_path", edits=(*setback.plan.edits, *edits)) if edits else None


def _code_files(setback: Setback) -> list[str]:
    subject = setback.subject
    shipped = [path for path in subject.matching(r"\.(py|sh|ya?ml)$") if not subject.is_absent(path)]
    return list(dict.fromkeys([*shipped, *(edit.path for edit in setback.plan.edits if edit.path.endswith(".py"))]))


def _copied(setback: Setback, found: str, given: str) -> Plan | None:
    target = setback.in_repository(given)
    if not (target and setback.subject.is_file(found)):
        return None
    copy = Edit(target, setback.plan.content(setback.subject, found))
    return setback.plan.changed("file_path", edits=(*setback.plan.edits, copy))
