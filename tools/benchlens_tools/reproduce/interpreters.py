"""The Pythons at hand, and which of them suit a repository."""

import os
import re
import sys
from datetime import date
from pathlib import Path

from packaging.specifiers import InvalidSpecifier, SpecifierSet

OLDEST = 8  # uv supports no older 3.x
_YEAR_LESS_USUAL_MINOR = 2013  # 3.10 in 2023: two releases behind
_PATCHES = range(30)


def interpreters() -> dict[int, Path]:
    """The Pythons by minor version: this one, and those of pyenv, uv and the system. None is downloaded."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv")) / "versions"
    managed = Path(os.environ.get("UV_PYTHON_INSTALL_DIR", Path.home() / ".local/share/uv/python"))
    least_preferred_first = [
        Path("/usr/bin"),
        *sorted(managed.glob("cpython-*/bin")),
        *sorted(pyenv.glob("3.*/bin")),
        Path(sys.base_prefix) / "bin",
    ]
    found = {}
    for folder in least_preferred_first:
        for path in folder.glob("python3.*"):
            minor = path.name.removeprefix("python3.")
            if minor.isdecimal() and int(minor) >= OLDEST:
                found[int(minor)] = path.resolve()
    return found


def suitable(asked: str, committed: date | None) -> dict[int, Path]:
    """The Pythons of a minor version that the repository allows, nearest first to what was usual at its commit."""
    allowed = _allowed_versions(asked)
    usual = committed.year - _YEAR_LESS_USUAL_MINOR if committed else sys.version_info.minor
    at_hand = interpreters()
    minors = [minor for minor in at_hand if any(allowed.contains(f"3.{minor}.{patch}") for patch in _PATCHES)]
    minors.sort(key=lambda minor: (abs(minor - usual), minor))
    return {minor: at_hand[minor] for minor in minors}


def bundled_setuptools(python: Path) -> list[Path]:
    """The wheel of setuptools that comes with this Python, if any. Debian and Fedora take it out of theirs."""
    installation = python.parent.parent
    return list(installation.glob(f"lib/{python.name}/ensurepip/_bundled/setuptools-*.whl"))


def _allowed_versions(asked: str) -> SpecifierSet:
    """An exact version allows its whole minor version, and one that cannot be parsed allows any."""
    widened = re.sub(r"^==(\d+\.\d+)[\d.*]*$", r"==\1.*", asked.replace(" ", ""))
    try:
        return SpecifierSet(widened)
    except InvalidSpecifier:
        return SpecifierSet()
