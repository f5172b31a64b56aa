"""Stubs for packages that the repository imports and may never use. Any use is an error, and is told."""

from __future__ import annotations

import builtins
from typing import Any, NoReturn

from . import vllm
from .mailbox import CODE, tell_of_failure

_USES = (
    "call", "bool", "iter", "len", "getitem", "contains", "enter", "int", "float", "index", "str", "format",
    "add", "radd", "sub", "rsub", "mul", "rmul", "truediv", "rtruediv", "lt", "le", "gt", "ge",
)  # fmt: skip
_WORKING_PARTS = {"vllm.LLM": vllm.LLM, "vllm.SamplingParams": vllm.SamplingParams}


class Stub:
    """A package that is not installed, or any name within it."""

    __all__: tuple[str, ...] = ()

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("__"):
            raise AttributeError(attribute)
        name = f"{self._name}.{attribute}"
        return _WORKING_PARTS.get(name) or Stub(name)

    def __mro_entries__(self, bases: object) -> tuple[type]:
        """To define a subclass is not yet to use it. To make one of them is."""
        return (type("Stubbed", (), {"__new__": self._use}),)

    def _use(self, *arguments: object, **options: object) -> NoReturn:
        package = self._name.partition(".")[0]
        tell_of_failure("stub_used", package)
        raise RuntimeError(f"{self._name} is used, and {package} is only a stub")


for _use in _USES:
    setattr(Stub, f"__{_use}__", Stub._use)


def offer(packages: list[str]) -> None:
    """Answer the repository's own imports of these. Other packages must still find that they are absent."""
    real_import = builtins.__import__

    def import_or_stub(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        package = name.partition(".")[0]
        if not level and package in packages and _is_the_repositorys(globals or {}):
            return Stub(name if fromlist else package)
        return real_import(name, globals, locals, fromlist, level)

    if packages:
        builtins.__import__ = import_or_stub


def _is_the_repositorys(names: dict[str, Any]) -> bool:
    file = names.get("__file__") or ""
    return file.startswith(CODE) or (names.get("__name__") == "__main__" and "site-packages" not in file)
