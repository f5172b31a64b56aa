"""Results kept on disk by content, tool versions and the code that made them."""

import hashlib
import json
import os
import platform
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import platformdirs

from benchlens.errors import InputError
from benchlens.tables.writer import replacing


@cache
def tool_versions() -> dict[str, str]:
    return {"python": platform.python_version(), **{name: version(name) for name in ("pylint", "astroid", "radon")}}


@cache
def _method(patterns: tuple[str, ...]) -> str:
    sources = sorted(path for pattern in patterns for path in Path(__file__).parent.glob(pattern))
    versions = [tool_versions(), *map(version, ("isort", "markdown-it-py", "packaging"))]
    return hashlib.sha256(repr(versions).encode() + b"".join(path.read_bytes() for path in sources)).hexdigest()


def cache_folder() -> Path:
    return Path(os.environ.get("BENCHLENS_CACHE") or platformdirs.user_cache_dir("benchlens"))


def cached(key: str, code: tuple[str, ...], compute: Callable[[], Any], enabled: bool) -> Any:
    """`code` names the files of this package that decide the result. A broken or read-only cache only costs time."""
    if not enabled:
        return compute()
    path = cache_folder() / "measurements" / f"{hashlib.sha256((key + _method(code)).encode()).hexdigest()}.json"
    with suppress(OSError, ValueError):
        return json.loads(path.read_text(encoding="utf-8"))
    result = compute()
    with suppress(OSError, InputError), replacing(path) as stream:
        json.dump(result, stream)
    return result
