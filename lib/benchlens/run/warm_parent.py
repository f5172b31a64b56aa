"""A process that loads the packages and tables that the notebooks share, once, and forks a kernel for each of them.

Its argument is the folder of raw tables. It reads a `Launch` as one line of JSON, and answers with a process id.
"""

import gc
import json
import os
import signal
import sys
from contextlib import redirect_stdout, suppress
from importlib import import_module
from pathlib import Path
from typing import TypedDict

import numpy as np

from benchlens.tables.dictionary import RAW
from benchlens.tables.reader import read_raw
from benchlens_tools.support.errors import InputError

_PRELOADED = (
    "benchlens.notebook",
    "benchlens.report.answers",
    "benchlens.report.figures",
    "benchlens.report.tables",
    "ipykernel.kernelapp",
    "matplotlib.backends.backend_agg",
    "matplotlib.backends.backend_pdf",
    "matplotlib.backends.backend_svg",
    "pingouin",
    "seaborn",
    "statsmodels.formula.api",
)


class Launch(TypedDict):
    """What a kernel would be started with as a process of its own."""

    arguments: list[str]
    folder: str
    environment: dict[str, str]


def serve(raw: Path) -> None:
    """Fork a kernel for each line of standard input. The kernels end by themselves once this process has."""
    _preload(raw)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that a kernel which has ended leaves no zombie
    for line in sys.stdin:
        if kernel := os.fork():
            print(kernel, flush=True)
        else:
            _be_a_kernel(json.loads(line))
            return


def _preload(raw: Path) -> None:
    """Load all that can be loaded. The rest is left to the notebook that needs it, which can say what is wrong."""
    # A kernel chooses this backend as it starts, which is too late for a Matplotlib that is already loaded.
    os.environ.setdefault("MPLBACKEND", "module://matplotlib_inline.backend_inline")
    gc.disable()  # what is loaded lives as long as the process, so collecting only costs time
    for name in _PRELOADED:
        with suppress(Exception), redirect_stdout(sys.stderr):  # standard output is for the answers
            import_module(name)
    for name in RAW:
        with suppress(InputError):
            read_raw(raw, name)
    gc.freeze()
    gc.enable()


def _be_a_kernel(launch: Launch) -> None:
    """Serve a notebook until it is shut down, sharing nothing with the other kernels but what was loaded."""
    from ipykernel.kernelapp import launch_new_instance

    os.setsid()
    os.chdir(launch["folder"])
    os.environ.clear()
    os.environ.update(launch["environment"])
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (sys.stdin, sys.stdout):
        os.dup2(nowhere, stream.fileno())
    np.random.seed()
    launch_new_instance(launch["arguments"], parent_handle=os.getppid())


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
