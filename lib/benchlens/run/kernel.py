"""A Jupyter kernel of our own, on this interpreter, whatever kernels the user has installed."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync

from benchlens.run.forks import ForkProvisioner, WarmParent
from benchlens_tools.support import processes, progress

# A notebook may import a module that lies beside it, but that module may not take the place of a package.
_FOLDER_LAST_ON_PATH = "--IPKernelApp.exec_lines=__import__('sys').path.append('')"
_LAUNCH = [sys.executable, "-P", "-m", "ipykernel_launcher", "-f", "{connection_file}", _FOLDER_LAST_ON_PATH]


def kernel_environment() -> dict[str, str]:
    """Our variables, with those that a kernel's interpreter and its packages read as they load."""
    return os.environ | {
        # Not under a locale such as Latin-1, where a folder's name need not be UTF-8.
        "PYTHONUTF8": "1" if sys.getfilesystemencoding() in ("utf-8", "ascii") else "0",
        "OMP_NUM_THREADS": "1",  # the other kernels need the other cores
    }


class Kernel(AsyncKernelManager):
    """Works in `folder`, keeps IPython's files under `home`, and leaves its progress in the file `messages`.

    It is a fork of `warm_parent` if there is one, and else a new interpreter.
    """

    def __init__(self, folder: Path, home: Path, messages: Path, warm_parent: WarmParent | None = None) -> None:
        super().__init__(cache_ports=True)  # or two kernels that start together may pick one port
        self._folder = folder
        self._clients: list[AsyncKernelClient] = []
        self._environment = kernel_environment() | {"IPYTHONDIR": str(home), progress.VARIABLE: str(messages)}
        if warm_parent:
            self.provisioner = ForkProvisioner(warm_parent, kernel_spec=self.kernel_spec, parent=self)

    @property
    def kernel_spec(self) -> KernelSpec:
        return KernelSpec(argv=_LAUNCH, language="python", display_name="Python 3")

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        silence = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        await super().start_kernel(cwd=str(self._folder), env=self._environment, **silence, **options)

    def client(self, **options: Any) -> AsyncKernelClient:  # type: ignore[override]
        """A client that `close` will disconnect. Papermill cleans up only after kernels that it made itself."""
        self._clients.append(super().client(**options))
        return self._clients[-1]

    def close(self) -> None:
        """Shut the kernel down in good order, from the thread that started it."""
        if self.has_kernel:
            has_died = not run_sync(self.is_alive)()
            run_sync(self.shutdown_kernel)(now=has_died)  # a dead one cannot be asked
        for client in self._clients:
            client.stop_channels()

    def kill(self) -> None:
        """End the kernel and all that it started, from any thread."""
        if process := getattr(self.provisioner, "process", None):
            processes.end(process)
