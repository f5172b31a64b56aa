"""Installing without a GPU: a build of torch that can be had, and none of the packages that only a GPU can use.

Each such package resolves to an empty wheel of ours. So its pin is ignored, the index is never asked for it, and the
pinned list still shows whether anything needs it.
"""

import re
import zipfile
from collections.abc import Collection, Sequence
from pathlib import Path

from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.installer import Installer
from benchlens_tools.reproduce.interpreters import suitable
from benchlens_tools.reproduce.package_index import wheel_folders
from benchlens_tools.reproduce.plan import Plan
from benchlens_tools.reproduce.wheels import name_and_extras

# Each package, and what it brings along that code relies on.
TORCH = {"torch": "numpy", "torchvision": "torch pillow", "torchaudio": "torch"}
GPU_ONLY = {
    "vllm": "torch transformers openai tiktoken sentencepiece psutil",
    "lmdeploy": "torch transformers",
    "sglang": "openai",
    "unsloth": "torch transformers",
    "deepspeed": "torch",
    **dict.fromkeys(("flash-attn", "vllm-flash-attn", "flashinfer-python", "xformers", "triton", "apex"), ""),
    **dict.fromkeys(("bitsandbytes", "auto-gptq", "autoawq", "mamba-ssm", "cupy-cuda11x", "cupy-cuda12x"), ""),
}
_CPU_TWINS = {"faiss-gpu": "faiss-cpu", "onnxruntime-gpu": "onnxruntime"}
# Later releases need a package that has no wheel, so by wheels alone these would resolve to what no user gets.
_AS_PIP_WOULD = {"hydra-core": "hydra-core>=1.1", "omegaconf": "omegaconf>=2.1"}
_CUDA_LIBRARY = re.compile(r"nvidia-(?!ml-py)|cuda-|vllm-nccl")
_TORCH_DECIDES = ("sympy", "mpmath", "typing-extensions")  # it does not load beside older ones
_BRING_TORCH = re.compile(r"\b(torch|transformers|vllm|sentence.transformers|accelerate|peft|bert.score)\b")


def cheapest_first(plan: Plan, subject: Subject) -> list[int]:
    """The plan's Pythons. If it may need torch, one that is allowed and has a CPU build at hand comes first."""
    imports = [found.name for found in subject.third_party_imports] if plan.with_stand_ins else []
    needs_torch = plan.with_stand_ins and _BRING_TORCH.search(" ".join([*plan.requirements, *imports]))
    with_cpu_build = [minor for minor in suitable(plan.python_asked, None) if needs_torch and _cpu_build(minor)]
    return list(dict.fromkeys([*with_cpu_build[:1], *plan.pythons]))


def without_builds(requirements: Sequence[str], left_out: Collection[str]) -> list[str]:
    """The requirements, less CUDA's libraries, and with no version or address for a package that is not installed."""
    kept = []
    for text in requirements:
        name, _ = name_and_extras(text)
        if name in TORCH or name in GPU_ONLY or name in left_out or name in _CPU_TWINS:
            kept.append(_CPU_TWINS.get(name, name))
        elif not _CUDA_LIBRARY.match(name):
            kept.append(_AS_PIP_WOULD.get(text, text))
    return kept


def placeholders(installer: Installer, left_out: Collection[str]) -> list[str]:
    """The overrides that lead each package which is not to come from the index to its empty wheel."""
    folder = installer.supervisor.new_folder("placeholders")
    brought_by = dict.fromkeys(left_out, "") | TORCH | GPU_ONLY
    return [f"{name} @ {_empty_wheel(folder, name, brought.split()).as_uri()}" for name, brought in brought_by.items()]


def on_cpu(pins: Sequence[str], installer: Installer, minor: int) -> tuple[list[str], frozenset[str]]:
    """The pins with a real torch in place of its placeholder; and the packages whose placeholders are dropped."""
    by_name = {name_and_extras(pin)[0]: pin for pin in pins}
    held_places = {name for name, pin in by_name.items() if " @ " in pin}
    real = {name: pin for name, pin in by_name.items() if name not in held_places and not _CUDA_LIBRARY.match(name)}
    for pin in _torch_pins(held_places & TORCH.keys(), installer, minor):
        name, _ = name_and_extras(pin)
        if name in _TORCH_DECIDES or (name not in real and name != "setuptools"):
            real[name] = pin
    return sorted(real.values()), frozenset(held_places - real.keys())


def _torch_pins(names: set[str], installer: Installer, minor: int) -> list[str]:
    """Today's torch from the index, unless the user's folders of wheels hold a CPU build, which is far smaller."""
    if not names:
        return []
    requirements = sorted(names)
    if build := _cpu_build(minor):
        installer.more_wheels = [build.parent]
        requirements.append(f"torch=={build.name.split('-')[1]}")
    return Installer(installer.supervisor, installer.python, more_wheels=installer.more_wheels).resolve(requirements)


def _cpu_build(minor: int) -> Path | None:
    builds = [wheel for folder in wheel_folders() for wheel in folder.glob(f"torch-*+cpu-cp3{minor}-*.whl")]
    return max(builds, default=None)


def _empty_wheel(folder: Path, name: str, needs: list[str]) -> Path:
    stem = f"{name.replace('-', '_')}-0"
    metadata = ["Metadata-Version: 2.1", f"Name: {name}", "Version: 0", *(f"Requires-Dist: {need}" for need in needs)]
    wheel = folder / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr(f"{stem}.dist-info/METADATA", "\n".join(metadata))
    return wheel
