"""What every Python in the sandbox does first. A `.pth` file imports it."""

from __future__ import annotations

import random

from . import clients, cpu, sleeps, stubs, tiny_models, witness
from .imports import after_import
from .mailbox import settings

# A score that moves must move with the replies, and not by chance.
random.seed(0)
after_import("numpy.random", lambda module: module.seed(0))
after_import("torch", lambda torch: torch.manual_seed(0))

witness.watch_files()
stubs.offer(settings()["stubs"])
if settings()["stand_ins"]:
    clients.supply()
    cpu.supply()
    tiny_models.supply()
    sleeps.shorten()
