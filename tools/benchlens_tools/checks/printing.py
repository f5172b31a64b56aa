"""One repository's findings and measures, for a terminal or as Markdown."""

import math
import posixpath
import re
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from benchlens_tools.checks.gate import ReviewedFinding, standing_failures
from benchlens_tools.checks.ranking import Failing, alike, ranked
from benchlens_tools.support.text import CONTROL_CHARACTER
from benchlens_tools.support.tool_tables import Row
from benchlens_tools.support.vocabulary import CHECKS, HARM_TITLES, Outcome

_MEASURE_TITLES = {
    "pylint_score": "Pylint score",
    "pylint_score_without_imports": "Pylint score without import errors",
    "static_errors_without_imports": "Static errors without import errors",
    "mean_complexity": "Cyclomatic complexity (lower is simpler)",
    "maintainability_index": "Maintainability index",
    "python_lines": "Lines of Python",
    "notebook_pylint_score": "Pylint score of notebook cells",
    "commits": "Commits",
    "contributors": "Contributors",
}
_OUTCOME_TITLES: dict[Outcome, str] = {"pass": "Passed", "not_applicable": "Not applicable"}
_CAVEAT_TITLES = {
    "reason": "Note",
    "vendored": "Not scored, as vendored",
    "set_aside": "Set aside",
    "suppressions": "Pylint suppression comments",
}
_MOST_IN_TEXT = 3  # groups of like failures of one check
_MOST_IN_MARKDOWN = 10  # failures of one check
_LONGEST_PATH = 30
_LONGEST_LIST = 110  # characters
_COMMIT_DIGITS = 12
_BLANK_LINES = re.compile(r"\n{3,}")
_MARKUP_CHARACTER = re.compile(r"[\\`*_\[\]<>|&$~@#!]")


class _Measure(NamedTuple):
    """One measure, in words."""

    title: str
    value: str
    place: str  # among the corpus's repositories; blank if none of them has this measure


def as_text(row: Row, findings: list[ReviewedFinding], corpus: list[Row], facts: Sequence[str] = ()) -> str:
    """The report for a terminal. `corpus` has the rows of the repositories among which each measure is placed."""
    lines = [_headline(row, findings)]
    numbered = list(enumerate(ranked(findings), start=1))
    for harm, entries in groupby(numbered, key=lambda entry: entry[1].harm):
        lines += ["", HARM_TITLES[harm]]
        lines += [line for number, failing in entries for line in _check_as_text(number, failing)]
    if numbered:  # apart, so that the first screen holds twice as many failures
        lines += ["", "Fixes"]
        lines += [line for number, failing in numbered for line in _fixes_as_text(number, failing)]
    lines += ["", *facts, ""]
    lines += [f"{measure.title:42}{measure.value:>8}  {measure.place}".rstrip() for measure in _measures(row, corpus)]
    lines.append("")
    lines += _notes(row, findings)
    # A file's name could otherwise send commands to the terminal.
    text = "\n".join(CONTROL_CHARACTER.sub("?", line) for line in lines)
    return _BLANK_LINES.sub("\n\n", text)


def _check_as_text(number: int, failing: Failing) -> list[str]:
    groups = alike(failing.failures)
    shown = groups[:_MOST_IN_TEXT]
    first, *rest = [f"{_where(group[0])}  {group[0]['message']}{_likewise(group)}" for group in shown]
    if others := [failure for group in groups[_MOST_IN_TEXT:] for failure in group]:
        rest.append(f"Others: {_briefly(_labels(others))}")
    return [f"{number:2}. {failing.check}: {first}", *(f"    {line}" for line in rest)]


def _fixes_as_text(number: int, failing: Failing) -> list[str]:
    """The fixes of the failures that are shown in full, each once."""
    first, *rest = dict.fromkeys(group[0]["fix"] for group in alike(failing.failures)[:_MOST_IN_TEXT])
    return [f"{number:2}. {first}", *(f"    {fix}" for fix in rest)]


def _likewise(group: list[ReviewedFinding]) -> str:
    """The other names in the group; or the other places, if all are about one name."""
    first, *others = group
    named_otherwise = [failure for failure in others if failure.get("about") != first.get("about")]
    labels = _labels(named_otherwise) or list(map(_where, others))
    return f" Likewise: {_briefly(labels)}" if labels else ""


def _labels(failures: list[ReviewedFinding]) -> list[str]:
    """What each is about, a long path by its last part; or else where it is."""
    names = [(failure.get("about") or "", _where(failure)) for failure in failures]
    labels = (posixpath.basename(name) if len(name) > _LONGEST_PATH else name or place for name, place in names)
    return list(dict.fromkeys(labels))


def _briefly(labels: list[str]) -> str:
    """The first few, and how many more there are."""
    lengths = accumulate(len(label) + len(", ") for label in labels)
    shown = labels[: max(sum(length <= _LONGEST_LIST for length in lengths), 1)]
    left_out = len(labels) - len(shown)
    return ", ".join(shown) + (f" and {left_out} more (see --json)." if left_out else ".")


def as_markdown(row: Row, findings: list[ReviewedFinding], corpus: list[Row], facts: Sequence[str] = ()) -> str:
    """The report for a review or a CI summary, with more findings than `as_text`, and why each check matters."""
    lines = [f"## {_escaped(_headline(row, findings))}", ""]
    for failing in ranked(findings):
        lines += _check_as_markdown(failing)
    if facts:
        lines += ["### Facts", "", *_bullets([_plainly_quoted(fact) for fact in facts]), ""]
    if measures := _measures(row, corpus):
        lines += ["| Measure | Value | Place in the corpus |", "|---|--:|---|"]
        lines += [f"| {measure.title} | {measure.value} | {measure.place} |" for measure in measures]
        lines.append("")
    lines += _bullets(_notes(row, findings))
    return "\n".join(lines)


def _check_as_markdown(failing: Failing) -> list[str]:
    shown, others = failing.failures[:_MOST_IN_MARKDOWN], failing.failures[_MOST_IN_MARKDOWN:]
    items = [f"{_where(failure)}: {failure['message']}{_reached_from(failure)}" for failure in shown]
    items += [f"Others: {_briefly(_labels(others))}"] if others else []
    fixes = " ".join(dict.fromkeys(failure["fix"] or "" for failure in shown))
    return [
        f"### Fails: {CHECKS[failing.check]} ({HARM_TITLES[failing.harm].lower()})",
        "",
        *_bullets(list(map(_plainly_quoted, items))),
        "",
        f"{shown[0]['why']} **Fix:** {_escaped(_plainly_quoted(fixes))}",
        "",
    ]


def _reached_from(failure: ReviewedFinding) -> str:
    command = failure.get("command")
    return f" The command is at {command}." if command and command != _where(failure) else ""


def _bullets(items: list[str]) -> list[str]:
    return [f"- {_escaped(item)}" for item in items]


def _plainly_quoted(text: str) -> str:
    return text.replace("`", "'")


def _escaped(text: str) -> str:
    """The text on one line, with nothing in it that Markdown would act on."""
    one_line = " ".join(text.split())
    return _MARKUP_CHARACTER.sub(r"\\\g<0>", one_line)


def _headline(row: Row, findings: list[ReviewedFinding]) -> str:
    version = row["repository"]
    if row["commit"]:
        version += f" at {row['commit'][:_COMMIT_DIGITS]}"
        if row["uncommitted_changes"]:
            version += " with changes"
    if not findings:
        return f"{version}: the checks did not finish"
    failing = {finding["check"] for finding in standing_failures(findings)}
    return f"{version}: {len(failing)} of {len(CHECKS)} checks fail"


def _where(finding: ReviewedFinding) -> str:
    known = [str(part) for part in (finding["path"], finding["line"]) if part]
    return ":".join(known) or "repository"


def _measures(row: Row, corpus: list[Row]) -> list[_Measure]:
    """The measures that this repository has."""
    measures = []
    for column, title in _MEASURE_TITLES.items():
        value = row[column]
        if value is not None:
            others = [other[column] for other in corpus if not math.isnan(other[column])]
            measures.append(_Measure(title, _number(value), _place(value, others)))
    return measures


def _number(value: float) -> str:
    return f"{value:,.2f}" if isinstance(value, float) else f"{value:,}"


def _place(value: float, others: list[float]) -> str:
    if not others:
        return ""
    lower = sum(other < value for other in others)
    return f"above {lower} of {len(others)} benchmark repositories"


def _notes(row: Row, findings: list[ReviewedFinding]) -> list[str]:
    """The closing lines: how the other checks came out, and the caveats of the measures."""
    overrides = {finding["check"]: finding["override"] for finding in findings if finding["override"]}
    notes = [f"Overridden: {name} ({reason})" for name, reason in overrides.items()]
    unknowns = [finding for finding in findings if finding["outcome"] == "unknown"]
    notes += [f"Unknown: {finding['check']} ({finding['message']})" for finding in unknowns]
    return notes + _checks_by_outcome(row) + _caveats(row)


def _checks_by_outcome(row: Row) -> list[str]:
    lines = []
    for outcome, title in _OUTCOME_TITLES.items():
        if names := [name for name in CHECKS if row[name] == outcome]:
            lines.append(f"{title}: {', '.join(names)}")
    return lines


def _caveats(row: Row) -> list[str]:
    return [f"{title}: {row[column]}" for column, title in _CAVEAT_TITLES.items() if row[column]]
