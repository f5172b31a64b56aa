"""An attempt's report, for a terminal or as JSON."""

from pathlib import Path

from benchlens_tools.reproduce.attempt import Decay, pins_file
from benchlens_tools.reproduce.report import Details, Report
from benchlens_tools.support.text import CONTROL_CHARACTER
from benchlens_tools.support.tool_tables import Row
from benchlens_tools.support.vocabulary import CAUSES, CHANGES, STAGES

_SCORED_ON = {
    "stand_in_model": "the stand-in's replies to its own rows",
    "shipped_predictions": "the predictions that it ships",
    "made_up_rows": "made-up rows, which show only that the code runs",
}


def for_json(row: Row) -> Row:
    """The row, with its kinds of change as a list."""
    return row | {"changes": _changes(row)}


def describe(report: Report) -> str:
    """How far the attempt got, why it stopped or what it scored, and where its files are."""
    row, details = report
    judged = f" ({row['judgement']})" if row["judgement"] else ""
    lines = [f"{row['repository']}: {row['outcome']}{judged}"]
    lines += _how_it_scored(row, details) if row["scored_on"] else _how_far_it_got(row, details)
    if notice := dated_notice(details):
        lines.append(notice)
    if details.get("pinned"):
        packages = "Packages that worked" if row["scored_on"] else "Packages as of the commit"
        lines.append(f"{packages}, pinned: {pins_file(Path(details['log']))}")
    if "patch" in details:
        lines.append(f"Patch, for `git apply`: {details['patch']}")
    lines.append(f"Log: {details['log']}")
    return "\n".join(CONTROL_CHARACTER.sub(" ", line) for line in lines)


def dated_notice(details: Details) -> str | None:
    """The sentence on why this machine cannot have the packages as of the commit, if it cannot."""
    obstacle = details.get("dated_obstacle")
    return f"The packages of the commit's date cannot be had: {obstacle}." if obstacle else None


def _changes(row: Row) -> list[str]:
    return row["changes"].split(";") if row["changes"] else []


def _how_far_it_got(row: Row, details: Details) -> list[str]:
    passed = STAGES[: STAGES.index(row["stage"]) + 1] if row["stage"] in STAGES else ["none"]
    lines = [f"Stages passed: {', '.join(passed)}"]
    if row["cause"]:
        lines.append(f"Stopped because {CAUSES[row['cause']]} ({row['cause']}).")
    if details["evidence"]:
        lines.append(f"Evidence: {details['evidence']}")
    if row["decay"] in (Decay.STOPPED_WORKING, Decay.NEVER_WORKED):
        result = "gets further" if row["decay"] == Decay.STOPPED_WORKING else "fails too"
        lines.append(f"With the packages of the commit's date it {result} ({row['decay']}).")
    return lines


def _how_it_scored(row: Row, details: Details) -> list[str]:
    label = details["score_label"]
    changes = [f"{words} ({kind})" for kind, words in CHANGES.items() if kind in _changes(row)]
    scores = {reply: numbers.get(label) for reply, numbers in details["scores"].items()}
    return [
        f"It reached a score on {_SCORED_ON[row['scored_on']]}, by:",
        *(f"  {command}" for command in details["commands"]),
        f"Changes: {'; '.join(changes) or 'none'}.",
        f"What a model that knows nothing scores, by its one reply ({label}):",
        *(f"  {'no score' if score is None else f'{score:g}':>9}  {reply!r}" for reply, score in scores.items()),
    ]
