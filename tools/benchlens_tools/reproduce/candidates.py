"""The commands that may lead to a score: every documented one, and then the scripts and notebooks named for scoring."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from benchlens_tools.fixes.draft import Draft
from benchlens_tools.fixes.edits import Edit as Fix
from benchlens_tools.fixes.edits import Kind, by_file
from benchlens_tools.fixes.proposal import propose
from benchlens_tools.repository.python_modules import looks_like_program
from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.entry import Entry, documented_entries, python_behind
from benchlens_tools.reproduce.plan import Edit, Plan
from benchlens_tools.reproduce.stand_ins.blanks import filled
from benchlens_tools.support.vocabulary import Change

_MOST_UNDOCUMENTED = 6
_MOST_NOTEBOOKS = 3
_GIVES_NO_SCORE = re.compile(r"(?<![a-z])(train|fine.?tun\w*|sft|dpo|app|serve\w*|gradio\w*|web\w*)(?![a-z])", re.I)
_NAMED_FOR_SCORING = re.compile(r"eval|scor|metric|judge|accuracy|\basr|_asr|calc|bench|^(main|run)\.", re.IGNORECASE)
_PRINTS = re.compile(r"^print\(", re.MULTILINE)
_USES_API = re.compile(r"gpt|openai|claude", re.IGNORECASE)


class Candidate(NamedTuple):
    """A command, and what it takes to run it that is already a change."""

    entry: Entry
    change: Change | None = None
    edits: tuple[Edit, ...] = ()

    def after(self, plan: Plan) -> Plan:
        """The plan with this command at the end of its chain."""
        longer = replace(plan, chain=(*plan.chain, self.entry), edits=(*plan.edits, *self.edits))
        return longer.changed(self.change) if self.change else longer


def documented(subject: Subject) -> list[Candidate]:
    """The documents' commands, in order, less those that train, serve or download. A script's variants come last."""
    entries = [filled(entry, subject) for entry in documented_entries(subject, with_optional=True)]
    useful = list({(entry.words, entry.folder): entry for entry in entries if _may_score(entry)}.values())
    first_use = {script: place for place, script in reversed(list(enumerate(map(_script, useful))))}
    useful.sort(key=lambda entry: (first_use[_script(entry)], not _USES_API.search(" ".join(entry.words))))
    seen: Counter[object] = Counter()
    turns = {}
    for entry in useful:
        turns[entry] = seen[_script(entry)]
        seen[_script(entry)] += 1
    return [Candidate(entry) for entry in sorted(useful, key=turns.__getitem__)]


def mended_by_check(subject: Subject, as_documented: list[Candidate]) -> list[Candidate]:
    """The documents' commands in which `check --fix` corrects the name of a script."""
    if not any(candidate.entry.missing for candidate in as_documented):
        return []
    fixes = tuple(fix for fix in subject.once(propose).edits if fix.kind == Kind.FILE_NAME)
    edits = as_edits(fixes)
    mended = [candidate for candidate in documented(Draft.over(subject, fixes)) if candidate not in as_documented]
    return [Candidate(candidate.entry, "check_fixes", edits) for candidate in mended]


def as_edits(fixes: Iterable[Fix]) -> tuple[Edit, ...]:
    """What the fixes of `check --fix` come to, as the edits of a plan."""
    return tuple(Edit(path, contents.new) for path, contents in by_file(fixes).items())


def undocumented(subject: Subject, documented: list[Candidate]) -> list[Candidate]:
    """The other programs that the documents name, or that are named for scoring; then the notebooks, as scripts."""
    known = {candidate.entry.script for candidate in documented}
    scripts = [path for path in _likeliest_first(subject, ".py", ".sh") if path not in known]
    programs = [_program(subject, path) for path in scripts if _is_program(subject, path)]
    entries = [entry for entry in programs if _may_score(entry) and entry.script not in known]
    notebooks = list(_notebooks(subject))[:_MOST_NOTEBOOKS]
    return [*(_as_candidate(subject, entry) for entry in entries[:_MOST_UNDOCUMENTED]), *notebooks]


def _script(entry: Entry) -> object:
    return entry.invocation.script or entry.script or entry.words[:2]


def _may_score(entry: Entry) -> bool:
    name = posixpath.basename(entry.invocation.script or entry.script or "")
    return not (entry.asks_for_help or entry.prepares or _GIVES_NO_SCORE.search(name) or "streamlit" in entry.words)


def _likeliest_first(subject: Subject, *endings: str) -> list[str]:
    def signs(path: str) -> tuple[bool, bool]:
        name = posixpath.basename(path)
        return bool(_NAMED_FOR_SCORING.search(name)), subject.mentions(name)

    paths = [path for path in subject.own if path.endswith(endings) and any(signs(path))]
    return sorted(paths, key=lambda path: (-sum(signs(path)), not signs(path)[0], path.count("/"), path))


def _is_program(subject: Subject, path: str) -> bool:
    """A module that only prints counts too, since it may print a score."""
    if path not in subject.modules:
        return path.endswith(".sh")
    source = subject.source(path)
    return looks_like_program(source) or bool(_PRINTS.search(source))


def _program(subject: Subject, path: str) -> Entry:
    if path.endswith(".sh"):
        return Entry(("bash", "-e", path), script=python_behind(subject, path, ""))
    return Entry(("python", path), script=path)


def _as_candidate(subject: Subject, entry: Entry) -> Candidate:
    """To run a script that the documents name is to follow them."""
    is_named = subject.mentions(posixpath.basename(entry.words[-1]))
    return Candidate(entry, None if is_named else "other_command")


def _notebooks(subject: Subject) -> Iterator[Candidate]:
    has_only_notebooks = not any(path.endswith(".py") for path in subject.sources)
    paths = [*_likeliest_first(subject, ".ipynb"), *(subject.sources if has_only_notebooks else ())]
    for path in dict.fromkeys(paths):
        script = f"{path}.py"
        folder, name = posixpath.split(script)
        edit = Edit(script, notebook_as_script(subject, path).encode())
        yield Candidate(Entry(("python", name), folder, path), "notebook_as_script", (edit,))


def notebook_as_script(subject: Subject, path: str) -> str:
    """A notebook's Python, which prints what its cells would show."""
    return "display = print\n" + subject.source(path)
