"""The CPU, wherever the code asks torch for CUDA."""

from __future__ import annotations

import functools
from typing import Any

from .imports import after_import

_TAKE_A_DEVICE = (
    "tensor", "as_tensor", "zeros", "ones", "empty", "full", "arange", "eye", "linspace", "rand", "randn", "randint",
    "zeros_like", "ones_like", "full_like", "load",
)  # fmt: skip
_DO_NOTHING = ("set_device", "synchronize", "empty_cache", "ipc_collect", "reset_peak_memory_stats")
_GIVE_ZERO = ("current_device", "memory_allocated", "max_memory_allocated", "memory_reserved")
_MEMORY = 80 * 2**30  # bytes, which code asks for only to place a model
_kept_alive: list[object] = []


def supply() -> None:
    """Patch torch once it is imported. It still says that it has no CUDA, so that libraries take their CPU paths."""
    after_import("torch", _redirect)
    after_import("torchvision.extension", _declare_operators)


def on_cpu(value: Any) -> Any:
    """`cpu` for a CUDA device, by name or as an object; any other value as it is."""
    is_device = isinstance(value, str) or type(value).__name__ == "device"
    return "cpu" if is_device and str(value).partition(":")[0] == "cuda" else value


def _redirect(torch: Any) -> None:
    for kind in (torch.Tensor, torch.nn.Module):
        kind.to = _moving_to_cpu(kind.to)
        kind.cuda = lambda self, *arguments, **options: self
    for name in _TAKE_A_DEVICE:
        setattr(torch, name, _making_on_cpu(getattr(torch, name)))
    for name in _DO_NOTHING:
        setattr(torch.cuda, name, lambda *arguments, **options: None)
    for name in _GIVE_ZERO:
        setattr(torch.cuda, name, lambda *arguments, **options: 0)
    torch.cuda.get_device_name = lambda device=None: "CPU"
    torch.cuda.mem_get_info = lambda device=None: (_MEMORY, _MEMORY)


def _moving_to_cpu(move: Any) -> Any:
    def move_to_cpu(self: object, *arguments: Any, **options: Any) -> Any:
        if arguments and type(arguments[0]) is int:  # the number of a GPU
            arguments = ("cpu", *arguments[1:])
        return move(self, *map(on_cpu, arguments), **_options_on_cpu(options))

    return move_to_cpu


def _making_on_cpu(make: Any) -> Any:
    @functools.wraps(make)
    def make_on_cpu(*arguments: Any, **options: Any) -> Any:
        return make(*arguments, **_options_on_cpu(options))

    return make_on_cpu


def _options_on_cpu(options: dict[str, Any]) -> dict[str, Any]:
    if type(options.get("device")) is int:
        options["device"] = "cpu"
    return {name: on_cpu(value) for name, value in options.items()}


def _declare_operators(extension: Any) -> None:
    """Torchvision's compiled operators do not load beside a CPU build of torch, and it wants two of them declared."""
    if extension._has_ops():
        return
    library = extension.torch.library.Library("torchvision", "DEF")
    for name in ("nms", "qnms"):
        library.define(f"{name}(Tensor dets, Tensor scores, float iou_threshold) -> Tensor")
    _kept_alive.append(library)
