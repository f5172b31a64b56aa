"""The package, away from its clone. Its environments borrow this one's dependencies, so that no network is needed."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from uv import find_uv_bin

from helpers import CLEAN, PROJECT, commit, invoke, one_worker, tables, write

NOT_SOURCE = shutil.ignore_patterns(".git", ".venv", ".*_cache", ".staging*", "__pycache__", "runs", "work")
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def uv(*arguments):
    subprocess.run([find_uv_bin(), "--quiet", "--offline", "--no-cache", "--no-config", *arguments], check=True)


def installed(folder, *what):
    """A new environment with `what` in it. Returns its benchlens, which runs under an ASCII locale with no PATH."""
    venv.create(folder)
    paths = sysconfig.get_paths("venv", {"base": folder, "platbase": folder})
    borrowed = os.fsencode(sysconfig.get_path("purelib"))
    write(Path(paths["purelib"]), {"zz.pth": f"import os, sys; sys.path.append(os.fsdecode({borrowed!r}))\n"})
    uv("pip", "install", "--python", folder, "--no-deps", "--no-build-isolation", *what)
    environment = os.environ | ASCII | {"PATH": "", "JUPYTER_PATH": str(Path(sys.prefix, "share/jupyter"))}

    def run(*arguments, cwd):
        command = [shutil.which("benchlens", path=paths["scripts"]), *arguments]
        return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="latin-1")

    return run


@pytest.fixture
def download(tmp_path):
    """The project as a ZIP of it unpacks, in a folder with a space and an accent."""
    return shutil.copytree(PROJECT, tmp_path / "téléchargé 1", ignore=NOT_SOURCE)


def contents(folder):
    return {p.relative_to(folder): p.read_bytes().replace(b"\r\n", b"\n") for p in folder.rglob("*") if p.is_file()}


def with_crlf(folder):
    for name, content in contents(folder).items():
        if name.suffix != ".gz":
            (folder / name).write_bytes(content.replace(b"\n", b"\r\n"))


@one_worker
def test_a_wheel_gives_the_clones_tables_even_with_crlf(bundled, download, tmp_path):
    uv("build", "--wheel", "--no-build-isolation", "--python", sys.executable, "-o", tmp_path / "dist", download)
    shutil.rmtree(download)
    run = installed(tmp_path / "env é", *(tmp_path / "dist").glob("*.whl"))

    lost = run("run", cwd=tmp_path)
    assert lost.returncode == 2
    assert "benchlens init" in lost.stderr
    checked = run("check", write(tmp_path / "repository", {"main.py": CLEAN}), cwd=tmp_path)
    assert "of 77 benchmark repositories" in checked.stdout, checked.stderr

    study = tmp_path / "my café"
    assert run("init", study, cwd=tmp_path).returncode == 0
    with_crlf(study)
    # The run reads every raw table first. Then 04 starts the tools' workers, and 06 estimates and draws.
    done = run("run", "--only", "04", "--only", "06", cwd=study)
    assert done.returncode == 0, done.stderr
    made = [name for name in tables(study) if name.name != "results.csv"]  # that one has all three parts in the clone
    assert {"repositories.csv", "rq1.csv", "06_factors.csv"} <= {name.name for name in made}
    for name in (*made, "data/processed/results/rq1.fingerprint"):
        assert (study / name).read_bytes() == (bundled[0] / name).read_bytes(), name


@pytest.mark.parametrize("way", ["git", "editable"])
def test_other_ways_to_install_give_the_same_working_copy(download, tmp_path, way):
    source = [f"git+{commit(download, {}).as_uri()}"] if way == "git" else ["--editable", download]
    done = installed(tmp_path / "env", *source)("init", "theirs", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert invoke("init", tmp_path / "ours").returncode == 0
    assert contents(tmp_path / "theirs") == contents(tmp_path / "ours")
    assert {"study.toml", "notebooks/labs/material/readme_a.md"} <= {p.as_posix() for p in contents(tmp_path / "ours")}
