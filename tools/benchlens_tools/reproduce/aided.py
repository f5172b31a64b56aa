"""An attempt with aids, which passes only if it reaches a score: its row, and the patch for the author."""

import shlex
from datetime import date
from pathlib import Path

from benchlens_tools.fixes import edits as fixes
from benchlens_tools.fixes.patch import patch_of
from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.aids import Aids
from benchlens_tools.reproduce.entry import Entry
from benchlens_tools.reproduce.plan import Plan, plan_for_score, require_python
from benchlens_tools.reproduce.report import Details, Report, ended_attempt, plain, with_dated_obstacle
from benchlens_tools.reproduce.sandbox import Supervisor
from benchlens_tools.reproduce.scoring.bench import Bench
from benchlens_tools.reproduce.scoring.numbers import score_name
from benchlens_tools.reproduce.scoring.success import Score, Trial
from benchlens_tools.reproduce.search import Finding, seek_score
from benchlens_tools.reproduce.stages import Stage
from benchlens_tools.reproduce.steps.following import follow
from benchlens_tools.reproduce.steps.steps_file import Steps
from benchlens_tools.reproduce.stop import Outcome, Stop
from benchlens_tools.support.tool_tables import Row


def aided_attempt(
    source: str, subject: Subject, committed: date | None, supervisor: Supervisor, aids: Aids, patch_file: Path
) -> Report:
    """The report of seeking a score. If edits led to one, their patch is written to `patch_file`."""
    bench = Bench(subject, supervisor)
    finding = _seek(bench, committed, aids)
    trial = finding.trial
    row = ended_attempt(source, finding.stop, trial.run.climb.python if trial else None, supervisor.seconds)
    row |= aids.columns | {
        "stage": plain(trial.run.stage if trial else Stage.NONE),
        "judgement": _judgement(finding),
        "unchanged_cause": plain(finding.unchanged.cause) if finding.unchanged else None,
    }
    details = Details(evidence=finding.stop.evidence if finding.stop else None)
    if trial and trial.score:
        row |= _score_columns(trial.plan, trial.score)
        details = _success_details(trial, trial.score)
        if patch := _patch(trial.plan, subject):
            patch_file.write_bytes(patch)
            details["patch"] = str(patch_file)
    details = with_dated_obstacle(details, bench.installer_stops)
    return Report(row | _testers_columns(aids.steps, row) if aids.steps else row, details)


def _seek(bench: Bench, committed: date | None, aids: Aids) -> Finding:
    if aids.steps:
        return follow(aids.steps, bench, committed, aids.stand_ins)
    try:
        require_python(bench.subject)
    except Stop as stop:
        return Finding(None, stop, stop)
    return seek_score(plan_for_score(bench.subject, committed, aids.stand_ins), bench, aids.repair)


def _judgement(finding: Finding) -> str | None:
    if finding.stop:
        return "does_not_run" if finding.stop.outcome == Outcome.FAILED else None
    return "runs_after_changes" if finding.trial and finding.trial.plan.changes else "runs_as_is"


def _score_columns(plan: Plan, score: Score) -> Row:
    return {
        "scored_on": score.scored_on,
        "changes": ";".join(dict.fromkeys(plan.changes)) or None,
        "change_count": len(plan.changes),
        "score_name": score_name(score.label),
        **{f"score_{kind}": value if value is None else round(value, 4) for kind, value in score.by_kind.items()},
    }


def _testers_columns(steps: Steps, row: Row) -> Row:
    columns = steps.verdict.model_dump(exclude={"cause", "unchanged_cause"})
    if (faults := steps.verdict.scorer_faults) is not None:
        columns["scorer_faults"] = ";".join(faults) or "none"
    if row["scored_on"] and (steps.rows or steps.scoring.made_up_rows):
        columns["scored_on"] = "made_up_rows"
    return columns | {"adaptations": sum(edit.change == "adaptation" for edit in steps.edit)}


def _success_details(trial: Trial, score: Score) -> Details:
    return Details(
        evidence=None,
        pinned=trial.run.climb.pins,
        commands=list(map(_as_typed, trial.plan.chain)),
        score_label=score.label,
        scores=score.by_reply,
    )


def _as_typed(entry: Entry) -> str:
    if entry.words[:3] == ("bash", "-e", "-c"):
        return entry.words[3]
    folder = entry.folder.strip("/")
    return (f"cd {shlex.quote(folder)} && " if folder not in ("", ".") else "") + shlex.join(entry.words)


def _patch(plan: Plan, subject: Subject) -> bytes:
    """Of the files that were changed. A placeholder key or a tester's own script is of no use to the author."""
    changed = dict.fromkeys(edit.path for edit in plan.edits if edit.is_change)
    before = {path: Plan().content(subject, path) if subject.is_file(path) else None for path in changed}
    return patch_of({path: fixes.Contents(before[path], plan.content(subject, path)) for path in changed})
