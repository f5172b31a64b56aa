"""Running a plan's commands in the sandbox."""

from dataclasses import dataclass
from pathlib import Path

from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.bubblewrap import Venv
from benchlens_tools.reproduce.diagnosis import diagnose
from benchlens_tools.reproduce.entry import Entry
from benchlens_tools.reproduce.plan import Plan
from benchlens_tools.reproduce.sandbox import Ending, Supervisor
from benchlens_tools.reproduce.work_folder import in_sandbox, in_work


@dataclass(frozen=True)
class Shell:
    """Runs commands one after another on one copy, in the sandbox, with all that the plan supplies."""

    plan: Plan
    subject: Subject
    supervisor: Supervisor
    venv: Venv
    work: Path
    launcher: tuple[str, ...] = ()  # the words that go before each command

    def run(self, step: Entry) -> Ending:
        """How the step ends, well or badly."""
        words = (*self.launcher, *step.words)
        if self.plan.stand_ins:
            # By `env`, so that they reach neither bubblewrap nor the launcher, and win over the README's.
            words = ("env", *(f"{stand_in.variable}={stand_in.value}" for stand_in in self.plan.stand_ins), *words)
        if self.plan.example:
            words = self.plan.example.with_variables(words)
        folder = in_work(self.subject, step.folder)
        return self.supervisor.sandboxed(words, self.work, self.venv, folder, self._python_path(), step.words)

    def require(self, step: Entry) -> str:
        """What the step prints. Raises a `Stop` if it fails, even where a shell script carries on."""
        ending = self.run(step)
        if has_failed(step, ending):
            raise diagnose(ending.output, self.subject, step.words, set(self.plan.left_to_conda))
        return ending.output

    def _python_path(self) -> list[str]:
        """The projects' sources, as an editable install would give, and the folder of the example's package."""
        folders = [f"{project}/{source}" for project in self.plan.projects for source in ("", "src")]
        if self.plan.example and self.plan.example.python_path:
            folders.append(self.plan.example.python_path)
        return [in_sandbox(self.subject, folder) for folder in (*folders, *self.plan.import_folders)]


def has_failed(step: Entry, ending: Ending) -> bool:
    """Whether a step failed, even if it is a shell script that carried on."""
    return bool(ending.status) or (step.is_shell_script and "Traceback (most recent call last)" in ending.output)
