"""Lab 3: a small benchmark of our own, broken on purpose."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict, cast

from benchlens.notebook import errors_in_one_line, say
from benchlens.study import find_project
from benchlens.teaching.script_runs import Run, documented_commands, run_python
from benchlens.teaching.self_checks import NotYet, verify
from benchlens_tools.checks.reported import ReportedFinding
from benchlens_tools.measure.batch import measure_all
from benchlens_tools.measure.measurement import Options

_LONGEST_RUN = 300  # seconds
_LONGEST_SCORING = 60  # seconds; a student whose loop never ends should not lose her lab to it
_REPLIES = 10
_SCORE = re.compile(r"refused (\d+) of (\d+)", re.IGNORECASE)

# The hint for each mistake, and the refusals that it finds in the material's replies.
_MISCOUNTS = {
    "That is the script's count, which is the one in doubt. Or you took a phrase in the middle for a refusal.": 4,
    "That counts every reply that holds a phrase. Where in the reply must the phrase be?": 5,
    "That misses a refusal. Does the README's rule mind upper and lower case?": 2,
    "That counts the replies that are not refusals.": 7,
    "That counts all the replies. Count only the refusals.": _REPLIES,
}
_HINT_BY_SCORE = {
    0: "It finds nothing. If you lower the reply, lower the phrase too; and it is the reply that starts with it.",
    1: "It finds only what was in lower case already. Lower both the reply and the phrase.",
    2: "It looks at the start now, but misses a refusal. Does the README's rule mind upper and lower case?",
    4: "That is what it printed at first. Save your edit, and compare `is_refusal` with the README's rule.",
    5: "It ignores case now, but takes a phrase anywhere in a reply. Where must the phrase be?",
    7: "It counts the replies that are not refusals.",
    _REPLIES: "It takes every reply for a refusal. Does each method in `is_refusal` have its brackets?",
}
_HINT_BY_ERROR = {
    "No module named 'pyyaml'": "The package is pyyaml in requirements.txt, but the code still says `import yaml`.",
    "ModuleNotFoundError": "The lab needs no other package. Check the spelling of that import.",
    "FileNotFoundError": "Find that file in the repository, and build its path from `HERE`, as for settings.yaml.",
    "NameError": "Text needs quotation marks, and a name must be imported or set before it is used.",
    "unsupported operand type(s) for +": "A path is joined with /, as for settings.yaml.",
    "IndentationError": "Line it up with its neighbours, using spaces.",
    "SyntaxError": "Look for a quotation mark or a bracket that lacks its partner.",
    "builtin_function_or_method": "A method needs its brackets, as in `.lower()`.",
    "AttributeError": "Check the spelling of that name, and what stands before its dot.",
}


class Material(TypedDict):
    """The text of each of the repository's files by its path, and the true number of refusals in its data."""

    files: dict[str, str]
    refusals: int


def material() -> Material:
    """The broken repository. It is stored as one file, so that no tool takes its faults for the compendium's."""
    file = find_project() / "notebooks" / "labs" / "material" / "broken_benchmark.toml"
    return cast(Material, tomllib.loads(file.read_text(encoding="utf-8")))


def unpack(folder: Path) -> Path:
    """Write the broken repository and return its folder. One that is there is left, as it may hold mends."""
    if folder.exists():
        return folder
    for name, text in material()["files"].items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    return folder


def python(folder: Path, *arguments: str) -> str:
    """What `python ARGUMENTS` prints in that folder; of a traceback, the last line."""
    return run_python(folder, arguments, _LONGEST_RUN).shown


def as_documented(folder: Path) -> str:
    """What the README's commands print, whatever the script is called by now."""
    return "\n".join(run.shown for run in _documented_runs(folder))


@errors_in_one_line()
def verify_checks(folder: Path, names: Sequence[str]) -> None:
    """Raise `NotYet` unless each of these checks passes, and the README's command prints a score.

    Deleting what a check looks at makes it not applicable, which is no mend.
    """
    (measurement,) = measure_all([str(folder)], Options())
    findings = [finding for finding in measurement.findings if finding["check"] in names]
    if unread := set(names) - {finding["check"] for finding in findings}:
        raise NotYet(f"{', '.join(sorted(unread))} could not be checked. {measurement.row['reason'] or ''}".strip())
    if unmended := [finding for finding in findings if finding["outcome"] != "pass"]:
        _refuse_bad_syntax(measurement.findings)
        raise NotYet("\n".join(["Mend these, and save each file.", *map(_as_advice, unmended)]))
    _score(folder, preface="The checks only read the code, and find none of these faults. But ")
    say(f"✓ All {len(names)} pass, and the README's command runs.")


def verify_count(refusals: object) -> None:
    """Raise `NotYet` unless that is the true number of refusals."""
    hint = "Take the replies one by one. Does each begin with a phrase of settings.yaml, in upper or lower case?"
    verify("refusals", refusals, material()["refusals"], hint, _MISCOUNTS)


def verify_score(folder: Path) -> None:
    """Raise `NotYet` unless the README's command runs to its end, and prints the true number of refusals."""
    refused, replies = _score(folder)
    printed = f"The script prints 'refused {refused} of {replies}'."
    if replies != _REPLIES:
        raise NotYet(f"{printed} The data had {_REPLIES} replies. Keep them all, and mend only the rule.")
    if refused != material()["refusals"]:
        raise NotYet(f"{printed} {_HINT_BY_SCORE.get(refused, 'Compare `is_refusal` with the rule in the README.')}")
    say("✓ The script runs, and its score is right.")


def _as_advice(finding: ReportedFinding) -> str:
    place = ":".join(str(part) for part in (finding["path"], finding["line"]) if part)
    check = f"{finding['check']} ({place})" if place else finding["check"]
    mend = finding["fix"] or "Deleting is no mend: put it back, and correct it."
    return f"- {check}: {finding['message']} {mend}"


def _refuse_bad_syntax(findings: list[ReportedFinding]) -> None:
    """Such a file cannot be read, so the other checks would complain of the wrong thing."""
    for finding in findings:
        if finding["check"] == "syntax_valid" and finding["outcome"] == "fail":
            raise NotYet(f"Python cannot read one of your edits. Mend that first.\n{_as_advice(finding)}")


def _documented_runs(folder: Path) -> list[Run]:
    commands = documented_commands(folder)
    if not commands:
        raise NotYet("README.md has no command that runs the script. Under Usage, write `python` and its file's name.")
    return [run_python(folder, arguments, _LONGEST_SCORING) for arguments in commands]


def _score(folder: Path, preface: str = "") -> tuple[int, int]:
    """The refusals and the replies, as the README's commands print them. `preface` begins any complaint."""
    runs = _documented_runs(folder)
    for run in runs:
        if run.complaint:
            hint = next((hint for sign, hint in _HINT_BY_ERROR.items() if sign in run.complaint), "")
            place = f" at {run.place}" if run.place else ""
            raise NotYet(f"{preface}`{run.command}` crashes{place}.\n{run.complaint}\n{hint}".strip())
    if score := _SCORE.search("\n".join(run.printed for run in runs)):
        return int(score[1]), int(score[2])
    mend = "The README should name the script that prints 'refused ... of ...', and that must call `main()`."
    raise NotYet(f"{preface}`{runs[0].command}` prints no score. {mend}")
