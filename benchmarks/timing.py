"""Timing a piece of work together with every process that it starts."""

import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass
class Cost:
    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.wall:6.1f} s wall {self.cpu:6.1f} s CPU {self.megabytes:6.0f} MB"


def cost(work: Callable[[], object]) -> Cost:
    """Memory is the peak of the descendants' summed resident sizes. CPU is the whole machine's: keep it idle."""
    done, peak = threading.Event(), [0]

    def watch() -> None:
        while not done.wait(0.25):
            with suppress(psutil.Error):
                peak[0] = max(peak[0], sum(p.memory_info().rss for p in psutil.Process().children(recursive=True)))

    def busy() -> float:
        times = psutil.cpu_times()
        return times.user + times.system - time.process_time()

    threading.Thread(target=watch, daemon=True).start()
    wall, cpu = time.perf_counter(), busy()
    work()
    done.set()
    return Cost(time.perf_counter() - wall, busy() - cpu, peak[0] / 2**20)


def quietly(*command: str | Path, cwd: Path | None = None, check: bool = True) -> str:
    return subprocess.run(command, cwd=cwd, check=check, capture_output=True, encoding="utf-8").stdout
