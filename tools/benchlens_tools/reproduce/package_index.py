"""The user's package index: which it is, and source archives from it. Downloading one runs none of its code."""

import configparser
import os
import re
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin

import requests
from packaging.specifiers import SpecifierSet
from packaging.utils import parse_sdist_filename

from benchlens_tools.reproduce.stop import Cause, NoWheel, Stop

_LARGEST_ARCHIVE = 100 * 2**20
_TIMEOUT = 30  # seconds
_LINK = re.compile(r'href="([^"]+)"[^>]*>([^<]+)<')


class _ListedFile(NamedTuple):
    name: str
    url: str
    uploaded_on: str = ""  # an ISO date, where the index tells


def uv_environment() -> dict[str, str]:
    """The variables that uv runs with: ours, and pip's index where uv has been given none."""
    environment = {name: value for name, value in os.environ.items() if name not in ("VIRTUAL_ENV", "UV_PYTHON")}
    has_own_index = "UV_DEFAULT_INDEX" in environment or "UV_INDEX_URL" in environment
    if not has_own_index and (index := _pip_setting("index-url")):
        environment["UV_DEFAULT_INDEX"] = index
    return environment | {
        "UV_COMPILE_BYTECODE": "0",  # it would start the environment's Python, and so run its packages' .pth files
        "UV_PYTHON_DOWNLOADS": "never",
        "NO_COLOR": "1",
        "UV_NO_WRAP": "1",
    }


def wheel_folders() -> list[Path]:
    """The folders in which the user has told pip or uv to look for wheels."""
    places = [*_pip_setting("find-links").split(), *os.environ.get("UV_FIND_LINKS", "").split(",")]
    return [Path(place) for place in places if os.path.isdir(place)]


def _pip_setting(name: str) -> str:
    settings = configparser.ConfigParser(interpolation=None, strict=False)
    home = Path(os.environ.get("XDG_CONFIG_HOME", Path.home() / ".config"))
    with suppress(configparser.Error):
        settings.read(["/etc/pip.conf", "/etc/xdg/pip/pip.conf", Path.home() / ".pip/pip.conf", home / "pip/pip.conf"])
    return os.environ.get(f"PIP_{name.upper().replace('-', '_')}") or settings.get("global", name, fallback="")


def download_source(index: str, name: str, versions: SpecifierSet, by: date | None, folder: Path) -> Path:
    """The newest source archive of `name` that fits, uploaded by that day where the index tells, saved in `folder`."""
    try:
        file = _newest_source(_listed_files(index, name), versions, by)
        if not file:
            raise Stop(Cause.NEEDS_PACKAGE, f"the index has no wheel or source of {name}{versions}", NoWheel(name))
        with requests.get(file.url, timeout=_TIMEOUT, stream=True) as reply:
            reply.raise_for_status()
            content = reply.raw.read(_LARGEST_ARCHIVE)
    except requests.RequestException as error:
        raise Stop(Cause.NEEDS_PACKAGE, f"the index did not give {name} ({type(error).__name__})") from None
    archive = folder / Path(file.name).name
    archive.write_bytes(content)
    return archive


def _listed_files(index: str, name: str) -> list[_ListedFile]:
    page = f"{index.rstrip('/')}/{name}/"
    reply = requests.get(page, headers={"Accept": "application/vnd.pypi.simple.v1+json"}, timeout=_TIMEOUT)
    reply.raise_for_status()
    if "json" not in reply.headers.get("Content-Type", ""):
        return [_ListedFile(label.strip(), urljoin(reply.url, link)) for link, label in _LINK.findall(reply.text)]
    return [
        _ListedFile(file["filename"], urljoin(reply.url, file["url"]), (file.get("upload-time") or "").split("T")[0])
        for file in reply.json()["files"]
    ]


def _newest_source(files: list[_ListedFile], versions: SpecifierSet, by: date | None) -> _ListedFile | None:
    """Any final release comes before any pre-release."""
    fitting = {}
    for file in files:
        with suppress(ValueError):  # not a source archive
            _, version = parse_sdist_filename(file.name)
            is_too_late = by is not None and file.uploaded_on > by.isoformat()
            if version in versions and not is_too_late:
                fitting[version] = file
    if not fitting:
        return None
    return fitting[max(fitting, key=lambda version: (not version.is_prerelease, version))]
