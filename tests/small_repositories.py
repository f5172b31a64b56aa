"""Tiny repositories and packages of our own, for the tests of `reproduce`."""

import io
import os
import shutil
import tarfile
import zipfile

import pytest

from benchlens_tools.repository.subject import Subject
from helpers import write

NEEDS_SANDBOX = pytest.mark.skipif(not shutil.which("bwrap") and not os.environ.get("CI"), reason="needs bubblewrap")
TAKES_HELP = "import argparse\nargparse.ArgumentParser().parse_args()\n"


def readme(*lines):
    """A README whose one block holds these lines. The first is on line 3."""
    return {"README.md": "\n".join(["# Demo", "```", *lines, "```", ""])}


def subject_of(folder, files, links=()):
    return Subject(write(folder / "demo", files), "demo", list(files), list(links), vendored=[], tags=None, unread=[])


def wheel(name, version, code="", needs=(), other_files=None):
    """A wheel's file name and content."""
    info = f"{name}-{version}.dist-info"
    requirements = "".join(f"Requires-Dist: {requirement}\n" for requirement in needs)
    files = {
        f"{name}.py": code,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requirements}",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/RECORD": "",
    }
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, text in (files | (other_files or {})).items():
            archive.writestr(path, text)
    return f"{name}-{version}-py3-none-any.whl", content.getvalue()


def project(name, before="", needs=()):
    """The files of a project with a build backend of its own, so that building it needs no package."""
    file, content = wheel(name, "1.0", needs=needs)
    backend = f"""import os
{before}
def build_wheel(folder):
    os.makedirs(folder, exist_ok=True)
    open(folder + '/{file}', 'wb').write({content!r})
"""
    return {
        "pyproject.toml": '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n',
        "backend.py": backend,
    }


def source_archive(name, before=""):
    """The file name and content of such a project's source archive."""
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        for path, text in project(name, before).items():
            entry = tarfile.TarInfo(f"{name}-1.0/{path}")
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    return f"{name}-1.0.tar.gz", content.getvalue()
