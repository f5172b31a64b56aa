"""The two files through which the sandbox and the tester talk: settings come in, and events go out."""

from __future__ import annotations

import itertools
import json
import os
import random
import re
from functools import lru_cache
from typing import Any

WORK = "/work"
CODE = f"{WORK}/code/"
SETTINGS = "settings.json"
EVENTS = "events.jsonl"
CERTIFICATE = "certificate.pem"  # the server's, with its key
AUTHORITY = "authority.pem"
MIXING = "\x1f"  # between the replies of a run in which each prompt gets one of several
_MOST_FAILURES = 20
_chance = random.Random(0)
_failures = itertools.count()


class Unfit(RuntimeError):
    """The code needs more of a model than the stand-in has."""


@lru_cache(maxsize=None)
def settings() -> dict[str, Any]:
    """What the tester chose for this run."""
    with open(f"{WORK}/{SETTINGS}", encoding="utf-8") as file:
        return json.load(file)


def tell(kind: str, detail: str = "") -> None:
    """Add an event. One write in append mode, so that the lines of several processes stay whole."""
    descriptor = os.open(f"{WORK}/{EVENTS}", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    os.write(descriptor, json.dumps([kind, detail]).encode() + b"\n")
    os.close(descriptor)


def told_so_far() -> int:
    """A number that grows with every event."""
    return os.path.getsize(f"{WORK}/{EVENTS}")


def ask(prompt: object = "") -> str:
    """The stand-in's reply: the run's own, unless the tester has an answer for such a prompt."""
    for pattern, answer in settings()["answers"]:
        if re.search(pattern, str(prompt)):
            return answer
    tell("asked")
    return _chance.choice(settings()["reply"].split(MIXING))


def unfit(reason: str) -> Unfit:
    """The error to raise where the stand-in cannot do what is asked."""
    tell_of_failure("unfit", reason)
    return Unfit(reason)


def tell_of_failure(kind: str, detail: str) -> None:
    """Add an event that fails the run. Much code catches every error and tries again, so too many end the process."""
    tell(kind, detail)
    if next(_failures) > _MOST_FAILURES:
        os._exit(1)
