"""Starting kernels as forks of `warm_parent`, in a way that Jupyter can watch and end like any other."""

import json
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.provisioning import LocalProvisioner

from benchlens.run.warm_parent import Launch
from benchlens_tools.support import processes

_SECONDS_BETWEEN_LOOKS = 0.02


class Fork(psutil.Process):
    """A kernel's process, which is not our child, with what Jupyter asks of a `subprocess.Popen`."""

    stdin = stdout = stderr = None

    def poll(self) -> int | None:
        """None while it runs. Only a parent can learn the exit status, so it is then 0."""
        with suppress(psutil.NoSuchProcess):
            if self.is_running() and self.status() != psutil.STATUS_ZOMBIE:
                return None
        return 0

    def wait(self) -> int:
        """0, once it has ended. psutil would wait for it to be reaped, which in a container may never happen."""
        while self.poll() is None:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        return 0

    def send_signal(self, signal: int) -> None:
        with suppress(psutil.NoSuchProcess):
            super().send_signal(signal)


class WarmParent:
    """The process that kernels are forked from. It starts now, and imports while we do other things."""

    def __init__(self, raw: Path, environment: dict[str, str]) -> None:
        self._one_at_a_time = threading.Lock()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "benchlens.run.warm_parent", raw],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            text=True,
            start_new_session=True,  # Ctrl-C is for us, and we then end it
        )

    def fork(self, launch: Launch) -> Fork:
        """A new kernel's process, once the imports are done."""
        assert self._process.stdin and self._process.stdout
        process_id = ""
        with self._one_at_a_time, suppress(BrokenPipeError):
            print(json.dumps(launch), file=self._process.stdin, flush=True)
            process_id = self._process.stdout.readline()
        if not process_id:
            raise ChildProcessError("the process that starts the kernels has ended")
        return Fork(int(process_id))

    def close(self) -> None:
        """End it, with any kernel that is left."""
        with suppress(BrokenPipeError), self._process:
            processes.end(self._process)


class ForkProvisioner(LocalProvisioner):
    """Jupyter's way to start a local kernel, with a fork in place of a new interpreter."""

    def __init__(self, warm_parent: WarmParent, **options: Any) -> None:
        super().__init__(**options)
        self._warm_parent = warm_parent

    async def launch_kernel(self, cmd: list[str], **options: Any) -> KernelConnectionInfo:
        arguments = cmd[cmd.index("-f") :]  # what comes before starts an interpreter
        fork = self._warm_parent.fork(Launch(arguments=arguments, folder=options["cwd"], environment=options["env"]))
        self.process = fork
        self.pid = self.pgid = fork.pid
        return self.connection_info
