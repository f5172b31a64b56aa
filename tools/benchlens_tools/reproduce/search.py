"""The program's search for a score: each command as it is, then with repairs, alone or after those that finish."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from benchlens_tools.reproduce import candidates
from benchlens_tools.reproduce.candidates import Candidate
from benchlens_tools.reproduce.diagnosis import is_slip
from benchlens_tools.reproduce.plan import Plan
from benchlens_tools.reproduce.repairs.ladder import REPAIRS, SUPPLIES, Repair, climb_ladder
from benchlens_tools.reproduce.repairs.setback import Setback
from benchlens_tools.reproduce.scoring.bench import Bench
from benchlens_tools.reproduce.scoring.success import Trial
from benchlens_tools.reproduce.stand_ins.own_predictions import plans_with_predictions
from benchlens_tools.reproduce.stop import Cause, Outcome, Stop

_SHARE_FOR_A_COMMAND = 1 / 4  # of the attempt's time
_OWN_FRAME = re.compile(r'File "(?!/environment/)[^"<]+", line \d+, in (\S+)')
_MAY_LACK_AN_EARLIER_STEP = (
    Cause.MISSING_FILE, Cause.NEEDS_DOWNLOAD, Cause.NO_COPY, Cause.NO_SCORE, Cause.CODE_ERROR, Cause.NEEDS_INPUT,
)  # fmt: skip


class Finding(NamedTuple):
    """What came of seeking a score."""

    trial: Trial | None  # the one that scored, or else the most telling; None if nothing could be run
    stop: Stop | None
    unchanged: Stop | None  # what stopped the repository before any change


@dataclass
class _Search:
    """One pass over the commands, with one ladder."""

    base: Plan
    bench: Bench
    rungs: Sequence[Repair]
    trials: dict[Candidate, Trial] = field(default_factory=dict)  # the best of each command
    leads: list[Plan] = field(default_factory=list)  # chains that finish, and leave files for a later command

    def scored(self, commands: Sequence[Candidate]) -> Trial | None:
        """The first trial that scores. One that needs a later command's files is tried again at the end."""
        for command in [*commands, *commands]:
            trial = self.trials[command] = self._best(command)
            if trial.score:
                return trial
            if trial.finishes and trial.run.written and command.entry not in self._leading:
                self.leads.append(trial.plan)
        return None

    def scored_on_own_predictions(self, documented: Sequence[Candidate]) -> Trial | None:
        """The first scorer that works once we bring the predictions. They never cover for a command that is broken."""
        setbacks = {
            command: Setback(trial.plan, trial.run, trial.stop, self.bench)
            for command, trial in self.trials.items()
            if trial.stop
        }
        if any(setbacks[command].stop.cause == Cause.CODE_ERROR for command in documented):
            return None
        plans = (plan for setback in setbacks.values() for plan in plans_with_predictions(setback))
        trials = (climb_ladder(plan, self.bench, self.rungs) for plan in plans)
        return next((trial for trial in trials if trial.score), None)

    @property
    def _leading(self) -> set[object]:
        return {lead.chain[-1] for lead in self.leads}

    def _best(self, command: Candidate) -> Trial:
        best = (
            self.trials.get(command)
            or self._same_script_unloadable(command)
            or climb_ladder(command.after(self.base), self.bench, self.rungs)
        )
        for lead in self._leads_for(command):
            if not _may_lack_an_earlier_step(best):
                break
            chained = climb_ladder(command.after(lead), self.bench, self.rungs)
            if chained.score or (chained.finishes and not best.finishes):
                best = chained
        return best

    def _same_script_unloadable(self, command: Candidate) -> Trial | None:
        """The trial of another command whose script, which is this one's too, could not even be imported."""
        script = command.entry.invocation.script
        same = [trial for other, trial in self.trials.items() if script and other.entry.invocation.script == script]
        return next((trial for trial in same if _stopped_while_loading(trial)), None)

    def _leads_for(self, command: Candidate) -> list[Plan]:
        """The latest, which builds on those before it, and the first."""
        others = [lead for lead in self.leads if all(step.script != command.entry.script for step in lead.chain)]
        return list(dict.fromkeys([*others[-1:], *others[:1]]))


def _stopped_while_loading(trial: Trial) -> bool:
    """Whether every frame of its last traceback is a module's own top level, and the error one of importing."""
    traceback = trial.run.last_output.rpartition("Traceback (most recent call last)")[2]
    is_top_level = all(name == "<module>" for name in _OWN_FRAME.findall(traceback))
    return bool(trial.stop) and is_top_level and is_slip(traceback)


def _may_lack_an_earlier_step(trial: Trial) -> bool:
    is_refused = "usage: " in trial.run.last_output
    is_stop_of_that_kind = trial.stop is not None and trial.stop.cause in _MAY_LACK_AN_EARLIER_STEP
    return is_stop_of_that_kind and not (is_refused or trial.run.asked or trial.run.last_entry is None)


def seek_score(base: Plan, bench: Bench, repair: bool) -> Finding:
    """The first way to a score, by a documented command with no change if there is one."""
    bench.supervisor.patience = bench.supervisor.limits.seconds * _SHARE_FOR_A_COMMAND
    documented = candidates.documented(bench.subject)
    mended = candidates.mended_by_check(bench.subject, documented) if repair else []
    others = candidates.undocumented(bench.subject, documented + mended)
    as_is = _Search(base, bench, SUPPLIES)
    repaired = _Search(base, bench, REPAIRS)
    with suppress(Stop):  # the time is up
        trial = as_is.scored(documented + [command for command in others if not command.change])
        if repair:
            trial = trial or repaired.scored(documented + mended + others)
        if base.with_stand_ins:
            trial = trial or (repaired if repair else as_is).scored_on_own_predictions(documented)
        if trial:
            return Finding(trial, None, _most_telling(as_is, documented).stop if trial.plan.changes else None)
    unchanged = _most_telling(as_is, documented)
    ending = _most_telling(repaired, documented) if repair else unchanged
    stop = Stop(Cause.TIME) if bench.supervisor.is_out_of_time else ending.stop
    return Finding(ending.trial, stop, unchanged.stop)


def _most_telling(search: _Search, documented: list[Candidate]) -> Finding:
    """A repository is at fault only if every documented command failed, but for those that finish with no score.

    What we lack might hide a score, so it comes before a fault. A command of our own choosing shows no fault at all.
    """
    trials = [trial for command, trial in search.trials.items() if command in documented]
    telling = max(trials or search.trials.values(), key=_how_telling, default=None)
    if telling and telling.stop and (trials or telling.stop.outcome != Outcome.FAILED or not telling.run.last_entry):
        return Finding(telling, telling.stop, None)
    return Finding(telling, Stop(Cause.NO_ENTRY_POINT), None)


def _how_telling(trial: Trial) -> tuple[bool, bool, int]:
    is_fault = trial.stop is not None and trial.stop.outcome == Outcome.FAILED
    return not trial.finishes, not is_fault, trial.run.stage.height
