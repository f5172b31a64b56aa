"""Whether a plan reaches a score, and what a model that knows nothing then scores."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from benchlens_tools.repository.data_files.reading import read_table
from benchlens_tools.reproduce.plan import Edit, Plan
from benchlens_tools.reproduce.scoring import predictions, replies
from benchlens_tools.reproduce.scoring.bench import Bench
from benchlens_tools.reproduce.scoring.numbers import Numbers, counts_valid_items, score_name
from benchlens_tools.reproduce.scoring.predictions import Predictions
from benchlens_tools.reproduce.scoring.run import Run
from benchlens_tools.reproduce.stages import Stage
from benchlens_tools.reproduce.stand_ins.inside.mailbox import MIXING
from benchlens_tools.reproduce.stop import Cause, Stop
from benchlens_tools.support.vocabulary import SCORE_NAMES

_ENOUGH_REPLIES = 5  # much code takes a sample of its rows, so no more can be asked of it
_SAMPLE_SIZE = re.compile(r"--?[\w-]*(?:limit|max|num|sample|size|count|end|\bn)[\w-]*[= ](\d{1,9})\b")
_MAKES_SCORES = re.compile(r"accura|f1|\basr\b|_rate\b|precision", re.IGNORECASE)
_OF_THE_WHOLE = re.compile(r"overall|total|final|\ball\b|average|\bavg|macro", re.IGNORECASE)


@dataclass(frozen=True)
class Score:
    """A score that moves with the replies."""

    label: str  # in the repository's words
    scored_on: str
    by_reply: dict[str, Numbers] = field(default_factory=dict)  # all that is a score or a count of valid items

    def of(self, reply: str) -> float | None:
        """The score when every reply is this one; None if the run then gave none."""
        return self.by_reply.get(reply, {}).get(self.label)

    @property
    def by_kind(self) -> dict[str, float | None]:
        """The score for each kind of reply. Of the constants, the highest counts."""
        constants = [self.of(reply) for reply in self.by_reply if reply not in replies.OTHERS.values()]
        highest = max((score for score in constants if score is not None), default=None)
        return {"constant": highest} | {kind: self.of(reply) for kind, reply in replies.OTHERS.items()}


@dataclass(frozen=True)
class Trial:
    """A plan, the run of it that got furthest, and either its score or why it has none."""

    plan: Plan
    run: Run
    stop: Stop | None = None
    score: Score | None = None

    @property
    def finishes(self) -> bool:
        """Whether its commands all end well, with or without a score."""
        return self.run.stage == Stage.FINISHED


def try_plan(plan: Plan, bench: Bench) -> Trial:
    """What comes of a plan. It is run with one reply, again to rule out chance, and then with each other reply."""
    constants = plan.constants or bench.subject.once(replies.constants)
    reply, run = _first_to_score(plan, bench, constants)
    if run.stop:
        return Trial(plan, run, run.stop)
    try:
        return Trial(plan, run, score=_confirmed(plan, bench, reply, run, constants))
    except Stop as stop:
        return Trial(plan, run, stop)


def _first_to_score(plan: Plan, bench: Bench, constants: Sequence[str]) -> tuple[str, Run]:
    """The first constant that leads to a score, and its run; or else the one that got furthest."""
    last_script = plan.chain[-1].script if plan.chain else None
    should_score = not last_script or bool(_MAKES_SCORES.search(bench.subject.text(last_script)))
    runs = {}
    for reply in constants:
        run = runs[reply] = bench.run(plan, reply)
        if _scores(run):
            return reply, run
        gave_none = not run.stop and run.asked > 0 and (should_score or any(map(score_name, run.numbers)))
        if not (gave_none or run.may_want_other_reply):
            break
    return max(runs.items(), key=lambda item: item[1].stage.height)


def _confirmed(plan: Plan, bench: Bench, reply: str, first: Run, constants: Sequence[str]) -> Score:
    """The score of a run that finished. Raises a `Stop` if it has none that passes the test."""
    if not _scores(first):
        raise Stop(Cause.NO_SCORE, "it shows no finite number that is named as a score")
    run_with, scored_on = _way_to_reply(plan, bench, first)
    steady = _unmoved(_telling(first), _telling(bench.run_anew(plan, reply)))
    by_chance = _telling(first).keys() - steady
    by_reply = {}
    with suppress(Stop):  # when the time is up, the remaining scores stay unknown
        for other in dict.fromkeys([reply, *replies.OTHERS.values(), *constants]):
            if run := run_with(other):
                by_reply[other] = {label: value for label, value in _telling(run).items() if label not in by_chance}
    runs = [{label: first.numbers[label] for label in steady}, *by_reply.values()]
    label = _label_to_record(runs, plan.score_label)
    if label is None and steady and first.asked:  # no constant can answer both of a pair of opposite questions
        with suppress(Stop):
            mixed = _telling(bench.run(plan, MIXING.join(constants[:2])))
            label = _label_to_record(
                [*runs, {label: mixed[label] for label in steady if label in mixed}], plan.score_label
            )
    if label is None:
        cause = Cause.TIME if bench.supervisor.is_out_of_time else Cause.NO_SCORE
        raise Stop(cause, "its scores move by chance" if not steady else "no score moves when the replies change")
    return Score(label, scored_on, by_reply)


def _way_to_reply(plan: Plan, bench: Bench, first: Run) -> tuple[Callable[[str], Run | None], str]:
    """How to run the plan with another reply, and what it is then scored on."""
    texts = {path: _text(plan, bench, path) for path in first.opened}
    texts = {path: text for path, text in texts.items() if text}
    if first.asked and not plan.predictions:
        _require_enough_replies(plan, first.asked, texts)
        return lambda reply: bench.run(plan, reply), "stand_in_model"
    guessed = [place for path, text in texts.items() for place in predictions.find_in(path, text)]
    places = [place for place in [*map(Predictions._make, plan.predictions)] or guessed if place.path in texts]
    if not places:
        raise Stop(Cause.NO_SCORE, "it asks no model and reads no predictions, so its numbers are not of this run")

    def run_with(reply: str) -> Run | None:
        rewritten: dict[str, str | None] = {}
        for place in places:
            text = rewritten.get(place.path, texts[place.path])
            rewritten[place.path] = text and predictions.with_reply(text, place, reply)
        edits = [Edit(path, text.encode()) for path, text in rewritten.items() if text]
        return bench.run(replace(plan, edits=(*plan.edits, *edits)), reply) if edits else None

    is_shipped = all(bench.subject.is_file(place.path) for place in places)
    return run_with, "shipped_predictions" if is_shipped else "stand_in_model"


def _text(plan: Plan, bench: Bench, path: str) -> str:
    """Blank for a file that was not there before the run."""
    is_there = bench.subject.is_file(path) and not bench.subject.is_absent(path)
    is_edited = any(edit.path == path for edit in plan.edits)
    return plan.content(bench.subject, path).decode("utf-8-sig", "replace") if is_there or is_edited else ""


def _require_enough_replies(plan: Plan, asked: int, texts: dict[str, str]) -> None:
    if asked >= _ENOUGH_REPLIES:
        return
    tables = [read_table(path, text) for path, text in texts.items() if not path.endswith(".txt")]
    rows = max((len(table.records) for table in tables), default=0)
    sizes = [int(size) for entry in plan.chain for size in _SAMPLE_SIZE.findall(" ".join(entry.words))]
    if asked < min([rows, *filter(None, sizes)]):
        raise Stop(Cause.NO_SCORE, f"it reads {rows} rows, and asks the model {asked} time(s)")


def _telling(run: Run) -> Numbers:
    """The finite scores and counts of valid items of a run that finished."""
    labels = [label for label in run.numbers if score_name(label) or counts_valid_items(label)]
    return {label: run.numbers[label] for label in labels if math.isfinite(run.numbers[label]) and not run.stop}


def _scores(run: Run) -> list[str]:
    return list(filter(score_name, _telling(run)))


def _unmoved(one: Numbers, other: Numbers) -> list[str]:
    return [label for label in one if label in other and math.isclose(one[label], other[label], abs_tol=1e-9)]


def _label_to_record(runs: list[Numbers], asked_for: str) -> str | None:
    """The most telling score that moves, or that stays while a count of valid items does; None if nothing moves."""
    labels = list(dict.fromkeys(label for run in runs for label in run))
    moved = [label for label in labels if len({round(run[label], 9) for run in runs if label in run}) > 1]
    scores = list(filter(score_name, labels))
    named = [label for label in scores if asked_for and asked_for.casefold() in label.casefold()]
    if named and moved:
        return min(named, key=len)

    def rank(label: str) -> tuple[bool, int, bool, int]:
        name = SCORE_NAMES.index(score_name(label) or "")
        return label not in moved, name, not _OF_THE_WHOLE.search(label), len(label)

    return min(scores, key=rank) if moved and scores else None
