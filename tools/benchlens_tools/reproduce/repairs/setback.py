"""What a repair has to go on."""

import posixpath
import re
from dataclasses import dataclass, replace

from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.entry import Entry
from benchlens_tools.reproduce.plan import Plan
from benchlens_tools.reproduce.scoring.bench import Bench
from benchlens_tools.reproduce.scoring.run import Run
from benchlens_tools.reproduce.stages import Stage
from benchlens_tools.reproduce.stop import MissingFile, MissingModule, Stop
from benchlens_tools.reproduce.work_folder import in_sandbox

_MISSING_PATH = re.compile(
    r"""(?: No[ ]such[ ]file[ ]or[ ]directory: | Read-only[ ]file[ ]system: | Unable[ ]to[ ]find
          | non-existent[ ]directory: | can't[ ]open[ ]file
        )[ ]'(?P<quoted>[^'\n]{1,500})'
      | File[ ](?P<bare>\S{1,500})[ ]does[ ]not[ ]exist
      | :[ ](?P<by_shell>[^\s:]{1,500}):[ ]No[ ]such[ ]file[ ]or[ ]directory
    """,
    re.VERBOSE,
)
_ONLY_A_FOLDER = re.compile(r"from '(\w+)' \(unknown location\)")  # of data, say, and named like the package
_LAST_WORDS = 1500  # characters that are sure to hold the last error and its line of code


@dataclass(frozen=True)
class Setback:
    """A plan that reached no score, its run, and what stopped it."""

    plan: Plan
    run: Run
    stop: Stop
    bench: Bench

    @property
    def subject(self) -> Subject:
        """The repository, with no edit."""
        return self.bench.subject

    @property
    def entry(self) -> Entry:
        """The command at which it stopped."""
        return self.run.last_entry or self.plan.chain[-1]

    @property
    def is_installed(self) -> bool:
        """Whether its packages were installed."""
        return self.run.stage.height >= Stage.INSTALLED.height

    @property
    def last_words(self) -> str:
        """The end of what that command printed."""
        return self.run.last_output[-_LAST_WORDS:]

    @property
    def missing_module(self) -> str | None:
        """The dotted name of the module that could not be imported, or whose stub was used."""
        if isinstance(self.stop.detail, MissingModule):
            return self.stop.detail.name
        found = _ONLY_A_FOLDER.search(self.stop.evidence)
        return found[1] if found else None

    @property
    def missing_path(self) -> str | None:
        """The file or folder that was not there, as the code spelt it."""
        if self.entry.missing and isinstance(self.stop.detail, MissingFile):
            return self.stop.detail.path
        found = list(_MISSING_PATH.finditer(self.last_words))
        return next(filter(None, found[-1].groups())) if found else None

    def in_repository(self, path: str) -> str | None:
        """Where a path of the command's lies, from the repository's root; None if that is outside."""
        root = in_sandbox(self.subject, "")
        absolute = posixpath.normpath(posixpath.join(root, self.entry.folder, path))
        return absolute.removeprefix(root) if absolute.startswith(root) else None

    def with_entry(self, entry: Entry) -> Plan:
        """The plan with this command in place of the one at which it stopped."""
        return replace(self.plan, chain=tuple(entry if step == self.entry else step for step in self.plan.chain))
