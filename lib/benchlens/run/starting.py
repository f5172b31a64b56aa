"""Starting a notebook, with what its kernel needs: a scratch folder, a file for messages, and perhaps a warm parent.

Jupyter and Papermill are imported late. They take seconds, and a mistyped option should be refused at once.
"""

import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from benchlens.study import Study

if TYPE_CHECKING:
    from benchlens.run.execution import Execution
    from benchlens.run.forks import WarmParent

_FEWEST_TO_FORK = 3  # notebooks; fewer import less by themselves than a warm parent would


@dataclass(frozen=True)
class Starter:
    """Starts notebooks whose kernels share a scratch folder, and are forks of `warm_parent` if there is one."""

    scratch: Path
    warm_parent: "WarmParent | None"

    @property
    def messages(self) -> Path:
        """The file in which the kernels leave their progress."""
        return self.scratch / "progress.txt"

    def start(self, notebook: Path, executed: Path, folder: Path, parameters: Mapping[str, object]) -> "Execution":
        """The notebook on its way to the file `executed`, working in `folder`."""
        from benchlens.run.execution import Execution
        from benchlens.run.kernel import Kernel

        new_kernel = partial(Kernel, folder, self.scratch / notebook.stem, self.messages, self.warm_parent)
        return Execution(notebook, executed, new_kernel, parameters)

    def start_for(self, study: Study, notebook: Path, online: bool) -> "Execution":
        """The notebook on its way to the study's report folder."""
        parameters = {"study_file": study.file, "start": study.start, "end": study.end, "out": study.out}
        executed = study.out / "report" / notebook.name
        return self.start(notebook, executed, notebook.parent, parameters | {"online": online})


@contextmanager
def new_starter(warm_parent: "WarmParent | None" = None) -> Iterator[Starter]:
    """A starter, whose scratch folder lasts as long as the context."""
    with tempfile.TemporaryDirectory(prefix="benchlens-", ignore_cleanup_errors=True) as folder:
        yield Starter(Path(folder), warm_parent)


@contextmanager
def warm_parent_for(study: Study, notebooks: int) -> Iterator["WarmParent | None"]:
    """A process to fork that many kernels from, where that pays. Windows has no fork, and on macOS it is unsafe."""
    from benchlens.run.forks import WarmParent
    from benchlens.run.kernel import kernel_environment

    if sys.platform == "linux" and notebooks >= _FEWEST_TO_FORK:
        with closing(WarmParent(study.raw, kernel_environment())) as warm_parent:
            yield warm_parent
    else:
        yield None
