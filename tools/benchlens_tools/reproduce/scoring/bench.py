"""Running a plan's commands with one reply, on a fresh copy, and seeing what they did."""

import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.bubblewrap import Venv
from benchlens_tools.reproduce.entry import Entry
from benchlens_tools.reproduce.plan import Plan, StandIn
from benchlens_tools.reproduce.resolving import resolve
from benchlens_tools.reproduce.sandbox import Supervisor
from benchlens_tools.reproduce.scoring import numbers
from benchlens_tools.reproduce.scoring.fresh_copy import FreshCopy
from benchlens_tools.reproduce.scoring.run import Run, why_it_stopped
from benchlens_tools.reproduce.shell import Shell, has_failed
from benchlens_tools.reproduce.stages import Climb, Stage
from benchlens_tools.reproduce.stand_ins import supplying
from benchlens_tools.reproduce.stand_ins.inside.mailbox import EVENTS
from benchlens_tools.reproduce.stop import Cause, MissingFile, Stop
from benchlens_tools.reproduce.work_folder import in_sandbox, left_in

_LARGEST_RESULT = 2**20  # bytes
_LARGEST_EVENTS = 2**26
_MOST_RESULTS = 200
_DOWNLOADERS = ("wget", "curl")  # they cannot work, and may empty a file that is there
_STRICT = (StandIn("SHELLOPTS", "pipefail"), StandIn("PYTHONHASHSEED", "0"))
_BUILD_FILES = ("setup.py", "setup.cfg", "pyproject.toml")


class Environment(NamedTuple):
    """What came of installing a plan's packages."""

    climb: Climb
    venv: Venv | None


@dataclass
class Bench:
    """Runs plans for one repository. It installs each set of packages once, and remembers each run."""

    subject: Subject
    supervisor: Supervisor
    _environments: dict[Plan, Environment] = field(default_factory=dict)
    _runs: dict[tuple[Plan, str], Run] = field(default_factory=dict)

    def run(self, plan: Plan, reply: str) -> Run:
        """What the plan's commands do when every reply is this one. Raises a `Stop` once the attempt's time is up."""
        key = (replace(plan, changes=()), reply)
        if key not in self._runs:
            self._runs[key] = self.run_anew(plan, reply)
        return self._runs[key]

    def run_anew(self, plan: Plan, reply: str) -> Run:
        """What `run` gives, even if it has been run before."""
        self._require_time()
        climb, venv = self._environment(plan)
        run = Run(climb, climb.stage, climb.stop)
        if venv:
            self.supervisor.note(f"Replying {reply!r}, with the changes: {', '.join(plan.changes) or 'none'}")
            self._run_in(venv, plan, reply, run)
        if run.stop and run.stop.cause == Cause.TIME:
            self._require_time()
        return run

    @property
    def installer_stops(self) -> list[Stop]:
        """What kept any of the plans so far from being installed."""
        return [climb.stop for climb, _ in self._environments.values() if climb.stop]

    @cached_property
    def _copy(self) -> FreshCopy:
        return FreshCopy(self.subject, self.supervisor)

    def _require_time(self) -> None:
        if self.supervisor.is_out_of_time:
            raise Stop(Cause.TIME)

    def _environment(self, plan: Plan) -> Environment:
        build_edits = tuple(edit for edit in plan.edits if plan.projects and edit.path.endswith(_BUILD_FILES))
        of_the_run: dict[str, Any] = dict.fromkeys(("chain", "changes", "stubs", "import_folders", "predictions"), ())
        packages = replace(plan, edits=build_edits, **of_the_run)
        if packages not in self._environments:
            self._environments[packages] = self._install(packages)
        return self._environments[packages]

    def _install(self, plan: Plan) -> Environment:
        if plan.obstacle:
            return Environment(Climb.before_resolving(plan.obstacle), None)
        climb = resolve(plan, self.subject, self.supervisor)
        if climb.pins is None or climb.installer is None:
            return Environment(climb, None)
        try:
            venv = climb.installer.install(climb.pins, climb.projects)
        except Stop as stop:
            return Environment(replace(climb, stop=stop), None)
        supplying.add_to(venv)
        return Environment(replace(climb, stage=Stage.INSTALLED), venv)

    def _run_in(self, venv: Venv, plan: Plan, reply: str, run: Run) -> None:
        """Fill in `run`."""
        if "vllm" in run.climb.left_out:
            plan = replace(plan, stubs=(*plan.stubs, "vllm"))
        work = self._copy.work
        self._copy.renew(plan.edits)
        supplying.brief(work, plan, reply, self.subject)
        self._copy.hand_over()
        failed = None
        try:
            failed = self._run_chain(work, venv, plan, run)
        except Stop as stop:
            run.stop = stop
        self._read_events(work, run)
        run.written = [path for path in self._copy.written() if path.startswith("code/")]
        run.rewritten_code = [path for path in run.written if path.endswith(".py") and self._copy.was_there(path)]
        found = _written_numbers(work, run.written, reply) | numbers.in_text(run.output)
        run.numbers = numbers.named_as_scores(found, plan.score_label)
        run.stop = run.stop or why_it_stopped(run, failed, plan, self.subject)
        run.stage = Stage.FINISHED if not run.stop else Stage.STARTED if run.met_model else Stage.INSTALLED

    def _run_chain(self, work: Path, venv: Venv, plan: Plan, run: Run) -> Entry | None:
        """The command that failed, if one did."""
        stand_ins = (*_STRICT, *(self.subject.once(supplying.variables) if plan.with_stand_ins else ()))
        launcher = supplying.BESIDE_API if plan.with_stand_ins else ()
        done: set[Entry] = set()
        for entry in plan.chain:
            run.last_entry = entry
            if entry.missing:
                raise Stop(Cause.MISSING_FILE, entry.missing, MissingFile(entry.invocation.script or ""))
            its_plan = replace(plan, example=entry, stand_ins=stand_ins)
            shell = Shell(its_plan, self.subject, self.supervisor, venv, work, launcher)
            for step in (*entry.chores, *entry.preparations):
                if step not in done and step.invocation.program not in _DOWNLOADERS:
                    shell.run(step)  # one that fails shows when a command misses its result
                    done.add(step)
            ending = shell.run(entry)
            run.output += ending.output
            run.last_output = ending.output
            if has_failed(entry, ending):
                return entry
        return None

    def _read_events(self, work: Path, run: Run) -> None:
        events = defaultdict(list)
        for line in left_in(work, EVENTS, _LARGEST_EVENTS).splitlines():
            with suppress(ValueError, TypeError, RecursionError):  # the code could write here too
                kind, detail = json.loads(line)
                events[str(kind)].append(str(detail))
        run.events = dict(events)
        root = in_sandbox(self.subject, "")
        run.opened = list(dict.fromkeys(path.removeprefix(root) for path in events["opened"]))


def _written_numbers(work: Path, written: list[str], reply: str) -> numbers.Numbers:
    """Each is labelled with its file's name too, less the digits, which may be the time of the run."""
    found: numbers.Numbers = {}
    for path in sorted(written, key=len)[:_MOST_RESULTS]:
        name = re.sub(r"\d{4,}[\d_:.T-]*\d", "", Path(path).name)
        in_file = numbers.in_file(path, left_in(work, path, _LARGEST_RESULT), reply)
        found |= {f"{label}{numbers.IN_FILE}{name}": value for label, value in in_file.items()}
    return found
