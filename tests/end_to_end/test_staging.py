"""How a run starts, stops and replaces its notebooks' outputs, on notebooks of a line or two."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys

import nbformat
import psutil
import pytest
from jupyter_client.connect import LocalPortCache

from helpers import BENCHLENS, PROJECT, invoke, is_gone, wait_until, write

PARAMETERS = 'out = ""'
SLEEPS = "import time; open('waiting', 'w').close(); time.sleep(300)"


def writes(name, text):
    """A cell that writes a figure's table."""
    folder = "import os; os.makedirs(out + '/figures', exist_ok=True)"
    return f"{folder}; open(out + '/figures/{name}', 'w').write('{text}')"


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """Makes a compendium with no papers and these notebooks, as the working directory. Papermill reads braces."""
    folder = write(tmp_path / "study {draft}", {"study.toml": (PROJECT / "study.toml").read_bytes()})
    write(folder, {"data/raw/published.csv": "claim_id,claim,statistic\n"})
    monkeypatch.chdir(folder)
    monkeypatch.setattr("benchlens.run.pipeline.NEEDS", {})

    def make(**notebooks):
        for name, sources in notebooks.items():
            cells = [
                nbformat.v4.new_markdown_cell(f"# {name}"),
                nbformat.v4.new_code_cell(PARAMETERS, metadata={"tags": ["parameters"]}),
                *map(nbformat.v4.new_code_cell, sources),
            ]
            file = "00_overview" if name == "overview" else f"20_{name}"
            write(folder, {f"notebooks/{file}.ipynb": nbformat.writes(nbformat.v4.new_notebook(cells=cells))})
        return folder

    make(overview=[])
    return make


@pytest.mark.parametrize(
    ("source", "status", "message"),
    [
        ("1 / 0", 1, "20_mine.ipynb failed in cell [4]: ZeroDivisionError"),
        ("import sys; sys.exit(0)", 1, "20_mine.ipynb failed in cell [4]: SystemExit"),
        ("os._exit(0)", 1, "20_mine.ipynb stopped early"),
        ("from benchlens_tools.support.errors import *; raise InputError('Mend it.')", 2, "20_mine.ipynb: Mend it."),
    ],
)
def test_a_failed_run_names_its_notebook_and_keeps_earlier_results(toy, source, status, message):
    folder = write(toy(mine=[writes("a.csv", "new"), source, "1"]), {"figures/a.csv": "earlier"})

    done = invoke("run", "--only", "20")

    assert done.returncode == status
    assert message in done.stderr
    assert (folder / "figures/a.csv").read_text() == "earlier"
    assert not list(folder.glob(".staging*"))


def test_a_kernel_that_cannot_start_gives_one_line(toy, monkeypatch):
    monkeypatch.setattr("benchlens.run.kernel._LAUNCH", [sys.executable, "-c", "raise SystemExit(1)"])

    done = invoke("run", "--only", "00")

    (line,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "00_overview.ipynb stopped early" in line


def test_a_kernel_whose_port_another_program_took_is_started_again(toy, monkeypatch):
    folder = toy(mine=[writes("a.csv", "new")])
    find_port = LocalPortCache.find_available_port

    with socket.create_server(("127.0.0.1", 0)) as other_program:
        taken = [other_program.getsockname()[1]]
        monkeypatch.setattr(
            LocalPortCache, "find_available_port", lambda cache, ip: taken.pop() if taken else find_port(cache, ip)
        )
        done = invoke("run", "--only", "20")

    assert taken == []
    assert done.returncode == 0, done.stderr
    assert (folder / "figures/a.csv").read_text() == "new"


def test_a_notebook_whose_kernel_dies_midway_is_not_run_again(toy):
    folder = toy(mine=["import os; print('ran', file=open('log', 'a'), flush=True); os._exit(1)"])

    assert invoke("run", "--only", "20").returncode == 1
    assert (folder / "notebooks/log").read_text() == "ran\n"


def test_the_first_failure_stops_the_other_notebooks(toy, monkeypatch):
    monkeypatch.setattr("benchlens.run.pipeline.JOBS", 2)
    fails_later = "import os, time\nwhile not os.path.exists('waiting'): time.sleep(0.05)\n1 / 0"
    folder = toy(overview=[fails_later], mine=["import os; print(os.getpid(), file=open('pid', 'w'))", SLEEPS])

    done = invoke("run")

    assert "00_overview.ipynb failed" in done.stderr
    assert not psutil.pid_exists(int((folder / "notebooks/pid").read_text()))


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_an_interrupted_run_names_its_notebook_and_leaves_nothing_running(toy):
    folder = write(toy(mine=[writes("a.csv", "new"), SLEEPS]), {"figures/a.csv": "earlier"})
    with psutil.Popen([*BENCHLENS, "run", "--only", "20"], stderr=subprocess.PIPE, text=True) as run:
        wait_until((folder / "notebooks/waiting").exists)
        started = run.children(recursive=True)
        run.send_signal(signal.SIGTERM)
        _, complaint = run.communicate()

    assert complaint.startswith("benchlens: Interrupted in 20_mine.ipynb")
    wait_until(lambda: all(map(is_gone, started)))
    assert (folder / "figures/a.csv").read_text() == "earlier"


@pytest.mark.skipif(sys.platform != "linux", reason="kernels are forked only on Linux")
def test_a_run_can_be_interrupted_while_the_warm_parent_loads(toy, tmp_path):
    folder = toy(mine=[])
    for number in (21, 22):
        shutil.copy(folder / "notebooks/20_mine.ipynb", folder / f"notebooks/{number}_mine.ipynb")
    command = [*BENCHLENS, "run", "--only", "20", "--only", "21", "--only", "22"]
    # Only the warm parent imports this package, which never finishes loading.
    stuck = write(tmp_path / "packages", {"ipykernel/__init__.py": SLEEPS})
    environment = os.environ | {"PYTHONPATH": str(stuck)}
    with psutil.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as run:
        wait_until((folder / "waiting").exists)
        (warm_parent,) = run.children(recursive=True)
        run.send_signal(signal.SIGTERM)
        _, complaint = run.communicate(timeout=120)

    assert complaint.startswith("benchlens: Interrupted in")
    assert is_gone(warm_parent)


def test_only_a_whole_run_removes_outputs_that_are_of_no_more_use_and_never_an_edited_one(toy, warm_kernels):
    folder = toy(mine=[writes("unused.csv", "ours"), writes("edited.csv", "ours")])
    assert invoke("run", "--only", "20").returncode == 0
    write(folder, {"figures/edited.csv": "mine"})
    (folder / "notebooks/20_mine.ipynb").unlink()

    assert invoke("run", "--only", "00").returncode == 0
    assert "figures/unused.csv" in json.loads((folder / "manifest.json").read_text())["outputs"]

    assert invoke("run").returncode == 0
    assert [path.name for path in (folder / "figures").iterdir()] == ["edited.csv"]


def test_a_file_that_only_a_notebook_knows_of_is_not_replaced_in_a_folder_of_the_users(toy, warm_kernels):
    folder = write(toy(mine=[writes("a.csv", "ours")]), {"figures/a.csv": "precious"})

    done = invoke("run", "--only", "20")

    assert done.returncode == 2
    assert "a.csv is in the way" in done.stderr
    assert [path.read_text() for path in folder.glob("[fr]*/*")] == ["precious"]


def test_an_edited_output_is_kept_when_it_is_made_again(toy, warm_kernels):
    folder = toy(mine=[writes("a.csv", "ours")])
    invoke("run", "--only", "20")
    write(folder, {"figures/a.csv": "precious"})

    done = invoke("run", "--only", "20")

    assert (folder / "figures/a.csv").read_text() == "ours"
    assert [path.read_text() for path in folder.glob("stale/*/figures/*")] == ["precious"]
    assert "Kept 1 earlier file" in done.stdout


COUNTS_CLAIMS = """
import os, pathlib
claims = pathlib.Path('../data/raw/published.csv')
count = len(claims.read_text().splitlines()) - 1
os.makedirs(out + '/figures'); pathlib.Path(out, 'figures/claims.csv').write_text(str(count))
"""
ADDS_A_CLAIM = "print(f'claim_{count},It holds,share', file=claims.open('a'), flush=True)"


def test_a_run_starts_again_when_a_table_changes_under_it(toy, warm_kernels):
    folder = toy(mine=[COUNTS_CLAIMS, f"if not count: {ADDS_A_CLAIM}"])

    done = invoke("run", "--only", "20")

    assert "so it starts again" in done.stdout, done.stderr
    assert (folder / "figures/claims.csv").read_text() == "1"


@pytest.mark.parametrize(
    ("meddling", "message"),
    [
        (ADDS_A_CLAIM, "keep changing"),
        ("file = pathlib.Path('../study.toml'); file.write_text('name = \"a\"\\n' + file.read_text())", "Run again"),
    ],
)
def test_a_run_whose_inputs_it_cannot_catch_up_with_replaces_nothing(toy, warm_kernels, monkeypatch, meddling, message):
    monkeypatch.setattr("benchlens.run.whole_run._MOST_STARTS", 1)
    folder = toy(mine=[COUNTS_CLAIMS, meddling])

    done = invoke("run", "--only", "20")

    assert done.returncode == 1
    assert message in done.stderr
    assert not (folder / "figures").exists()


def test_a_full_disk_in_a_notebook_is_one_line(toy, warm_kernels):
    toy(mine=["raise OSError(28, 'No space left on device')"])

    done = invoke("run", "--only", "20")

    assert done.returncode == 1
    assert done.stderr.endswith("No space left on device. Earlier results are untouched.\n")
    assert done.stderr.count("\n") == 1


def test_a_run_names_the_results_that_her_notebook_never_saved(toy, warm_kernels):
    toy(mine=['Results = print; Results(out, "mine")'])

    assert "Notebook 20 saved no results `mine`" in invoke("run", "--only", "20").stdout
