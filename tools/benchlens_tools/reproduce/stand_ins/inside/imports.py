"""Changing a package once it has been imported, so that a run pays nothing for those that it never imports."""

from __future__ import annotations

import importlib.util
import os
import sys
from collections import defaultdict
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Callable

from .mailbox import CODE

Patch = Callable[[Any], object]

_waiting: dict[str, list[Patch]] = defaultdict(list)


def after_import(name: str, patch: Patch) -> None:
    """Have `patch` called with that module, as soon as it has run."""
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)
    _waiting[name].append(patch)


class _Finder:
    """Finds an awaited module as the other finders would, and gives it a loader that goes on to patch it."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in _waiting:
            return None
        patches = _waiting.pop(name)  # for the while, so that the search below passes this finder by
        try:
            spec = importlib.util.find_spec(name)
        finally:
            _waiting[name] = patches
        if spec and spec.origin and not os.path.abspath(spec.origin).startswith(CODE):  # not its own `openai.py`
            _patch_after_running(spec.loader, name)
        return spec


def _patch_after_running(loader: Any, name: str) -> None:
    run = loader.exec_module

    def run_and_patch(module: ModuleType) -> None:
        run(module)
        for patch in _waiting.pop(name, []):
            patch(sys.modules[name])

    loader.exec_module = run_and_patch
