"""Skipping the pauses that code makes for a real service's sake."""

from __future__ import annotations

import os
import sys
import time
from typing import Any

from .imports import after_import
from .mailbox import CODE, tell, told_so_far

_SHORT = 0.001  # seconds
_MOST_IDLE_PAUSES = 300
_RETRYING = ("tenacity", "backoff", "retry", "retrying", "ratelimit", "openai", "anthropic")


def shorten() -> None:
    """Cut short the pauses of the repository's own code, and those between a library's retries."""
    pauses = _Pauses()
    sleep = time.sleep
    time.sleep = lambda seconds: sleep(pauses.shortened(seconds))

    def shorten_in(asyncio: Any) -> None:
        wait = asyncio.sleep
        asyncio.sleep = lambda delay, result=None: wait(pauses.shortened(delay), result)

    after_import("asyncio", shorten_in)


class _Pauses:
    """Ends a process that pauses again and again while nothing happens: with short pauses, it would spin for ever."""

    def __init__(self) -> None:
        self.idle = 0
        self.told = 0

    def shortened(self, seconds: Any) -> Any:
        caller = sys._getframe(2)
        is_retrying = caller.f_globals.get("__name__", "").partition(".")[0] in _RETRYING
        is_own = os.path.abspath(caller.f_code.co_filename).startswith(CODE)
        if seconds < 0.1 or not (is_retrying or is_own):  # a shorter one is a loop's polling
            return seconds
        self._count()
        return _SHORT

    def _count(self) -> None:
        told = told_so_far()
        self.idle = self.idle + 1 if told == self.told else 0
        self.told = told
        if self.idle > _MOST_IDLE_PAUSES:
            tell("stuck", "it tries again and again, and gets no further")
            os._exit(1)
