import os
import shutil

import pytest

from benchlens_tools.measure.measurement import Options, measure
from benchlens_tools.measure.runner import Runner
from helpers import PROJECT, benchlens, write


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("BENCHLENS_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def runner():
    warm = Runner(warm=True)
    yield warm
    warm.close()


@pytest.fixture(scope="session")
def bundled(tmp_path_factory):
    """The folder of a whole run of the bundled study, and what it printed."""
    out = tmp_path_factory.mktemp("bundled")
    # Somebody's own kernel of the same name must not be used.
    kernels = write(tmp_path_factory.mktemp("jupyter"), {"kernels/python3/kernel.json": '{"argv": ["false"]}'})
    variables = {"JUPYTER_PATH": str(kernels), "BENCHLENS_CACHE": str(tmp_path_factory.mktemp("cache"))}
    done = benchlens("run", "--out", out, env=os.environ | variables)
    assert done.returncode == 0, done.stderr
    return out, done.stdout


@pytest.fixture
def measured(tmp_path, runner):
    """The row for a folder with these files."""

    def row(files, **options):
        return measure(str(write(tmp_path / "project", files)), Options(**options), runner).row

    return row


@pytest.fixture
def compendium(tmp_path, monkeypatch):
    """A copy of the study that a test may change, as the working directory."""
    folder = tmp_path / "my café study"
    for part in ("notebooks", "data/raw"):
        shutil.copytree(PROJECT / part, folder / part, ignore=shutil.ignore_patterns("work"))
    shutil.copy(PROJECT / "study.toml", folder)
    monkeypatch.chdir(folder)
    return folder
