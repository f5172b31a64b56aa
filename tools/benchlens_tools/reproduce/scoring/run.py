"""The record of one run of a plan's commands, and why it stopped."""

from dataclasses import dataclass, field

from packaging.utils import canonicalize_name

from benchlens_tools.repository.subject import Subject
from benchlens_tools.repository.well_known import package_of
from benchlens_tools.reproduce.diagnosis import diagnose, is_slip
from benchlens_tools.reproduce.entry import Entry
from benchlens_tools.reproduce.plan import Plan
from benchlens_tools.reproduce.scoring.numbers import Numbers
from benchlens_tools.reproduce.stages import Climb, Stage
from benchlens_tools.reproduce.stand_ins.cpu_packages import GPU_ONLY
from benchlens_tools.reproduce.stop import Cause, MissingModule, Stop


@dataclass
class Run:
    """What the commands did with one reply."""

    climb: Climb  # how their packages were installed
    stage: Stage
    stop: Stop | None = None
    output: str = ""
    last_entry: Entry | None = None  # the last command that was begun
    last_output: str = ""
    events: dict[str, list[str]] = field(default_factory=dict)  # what the stand-ins told, by kind
    opened: list[str] = field(default_factory=list)  # the data files that were read, from the repository's root
    written: list[str] = field(default_factory=list)  # from the work folder
    rewritten_code: list[str] = field(default_factory=list)  # those of them that were code before the run
    numbers: Numbers = field(default_factory=dict)

    @property
    def asked(self) -> int:
        """How many replies the stand-in gave."""
        return len(self.events.get("asked", ()))

    @property
    def met_model(self) -> bool:
        """Whether it loaded or asked a stand-in."""
        return bool({"asked", "loaded"} & self.events.keys())

    @property
    def may_want_other_reply(self) -> bool:
        """Whether it stopped after a reply, in a way that another reply might not cause."""
        is_models_doing = self.stop is not None and self.stop.cause == Cause.NEEDS_MODEL
        return is_models_doing and self.asked > 0 and "unfit" not in self.events


def why_it_stopped(run: Run, failed: Entry | None, plan: Plan, subject: Subject) -> Stop | None:
    """None if every command ended well and no stub was used. What a stand-in may have caused is never a fault."""
    if stubs := run.events.get("stub_used"):
        return Stop(_why_absent(stubs[0], run), f"it uses {stubs[0]}, which is not installed", MissingModule(stubs[0]))
    if unfit := run.events.get("unfit") or run.events.get("stuck"):
        return Stop(Cause.NEEDS_MODEL if run.met_model else Cause.LOGS_ERRORS, unfit[0])
    if failed is None:
        return None
    stop = diagnose(run.last_output, subject, failed.words, set(plan.left_to_conda))
    if isinstance(stop.detail, MissingModule):
        if is_left_out(stop.detail.name, run):
            return Stop(_why_absent(stop.detail.name, run), stop.evidence, stop.detail)
        if plan.undeclared and stop.cause == Cause.UNDECLARED_IMPORT:
            return Stop(plan.undeclared, stop.evidence, stop.detail)
    if is_slip(run.last_output):
        return stop
    if stop.cause in (Cause.CODE_ERROR, Cause.INCOMPATIBLE_PACKAGE):
        if refused := run.events.get("refused"):
            return Stop(Cause.NEEDS_DOWNLOAD, f"it asks {refused[0]}; {stop.evidence}")
        if run.met_model:
            return Stop(Cause.NEEDS_MODEL, stop.evidence)
    may_be_our_guess = failed.is_filled_in and stop.cause in (Cause.CODE_ERROR, Cause.MISSING_FILE)
    return Stop(Cause.NEEDS_INPUT, stop.evidence) if may_be_our_guess else stop


def is_left_out(module: str, run: Run) -> bool:
    """Whether the module is of a package that was asked for, and that we did not install."""
    return _is_of(module, run.climb.left_out)


def _is_of(module: str, packages: frozenset[str]) -> bool:
    """A package from an address is known only by its repository's name, of which the module's is often a part."""
    name = canonicalize_name(module.partition(".")[0])
    return any(f"-{name}-" in f"-{package}-" or package == package_of(module) for package in packages)


def _why_absent(module: str, run: Run) -> Cause:
    if _is_of(module, frozenset(GPU_ONLY)):
        return Cause.NEEDS_GPU
    return Cause.OTHER_SOURCE if is_left_out(module, run) else Cause.NEEDS_PACKAGE
