"""A kernel that is forked from a warm parent must serve a notebook as a new interpreter would."""

import os
import subprocess
import sys
from contextlib import closing
from functools import partial

import nbformat
import psutil
import pytest

from benchlens.run.execution import Execution
from benchlens.run.forks import Fork, WarmParent
from benchlens.run.kernel import Kernel, kernel_environment
from benchlens_tools.support.errors import RunError
from helpers import is_gone, wait_until, write

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="kernels are forked only on Linux"),
    pytest.mark.xdist_group("forks"),  # so that the parent starts once
]
CLAIMS = "claim_id,claim,statistic\n"
WAITS = "import os, time; print(os.getpid(), file=open('pid', 'w'), flush=True); open('waiting', 'w'); time.sleep(300)"


@pytest.fixture(scope="module")
def raw(tmp_path_factory):
    return write(tmp_path_factory.mktemp("raw"), {"published.csv": CLAIMS + "a,It holds,share\n", "papers.csv": "?"})


@pytest.fixture(scope="module")
def parent(raw):
    with closing(WarmParent(raw, kernel_environment())) as warm_parent:
        yield warm_parent


def start(parent, folder, *sources):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    write(folder, {"in.ipynb": nbformat.writes(notebook)})
    new_kernel = partial(Kernel, folder, folder / "home", folder / "messages", parent)
    return Execution(folder / "in.ipynb", folder / "out.ipynb", new_kernel, parameters={})


def outputs(parent, folder, *sources):
    """What each cell shows, by its type of media."""
    start(parent, folder, *sources).ending.result()
    return [cell.outputs[-1].data for cell in nbformat.read(folder / "out.ipynb", 4).cells]


def values(parent, folder, *sources):
    return [shown["text/plain"] for shown in outputs(parent, folder, *sources)]


@pytest.mark.parametrize("is_forked", [True, False])
def test_either_kind_imports_a_module_from_its_folder_unless_a_package_has_that_name(parent, tmp_path, is_forked):
    write(tmp_path, {"beside.py": "ANSWER = 42", "yaml.py": ""})
    cells = ["import beside; beside.ANSWER", "import yaml; yaml.safe_load('7')"]
    assert values(parent if is_forked else None, tmp_path, *cells) == ["42", "7"]


def test_two_kernels_share_no_setting_and_no_random_numbers(parent, tmp_path):
    cells = ["import numpy as np; np.random.rand()", "import pandas as pd; pd.options.display.max_rows"]
    first = values(parent, tmp_path / "first", *cells, "pd.options.display.max_rows = 3; 'changed'")
    second = values(parent, tmp_path / "second", *cells)
    assert first[0] != second[0]
    assert first[1] == second[1] == "60"


def test_a_plot_of_pyplot_is_shown(parent, tmp_path):
    (shown,) = outputs(parent, tmp_path, "import matplotlib.pyplot as plt; plt.plot([1, 2]);")
    assert "image/png" in shown


def test_it_learns_the_exit_status_of_a_command_that_it_starts(parent, tmp_path):
    assert values(parent, tmp_path, "import subprocess; subprocess.run('exit 3', shell=True).returncode") == ["3"]


def test_it_reads_a_table_as_it_is_now(parent, raw, tmp_path):
    count = f"from benchlens.tables.reader import *; import pathlib; len(read_raw(pathlib.Path('{raw}'), 'published'))"
    assert values(parent, tmp_path, count) == ["1"]
    write(raw, {"published.csv": CLAIMS + "a,It holds,share\nb,So does this,share\n"})
    assert values(parent, tmp_path, count) == ["2"]


def test_its_death_is_noticed_and_the_next_one_starts(parent, tmp_path):
    with pytest.raises(RunError, match=r"in\.ipynb stopped early"):
        values(parent, tmp_path, "import os; os._exit(0)")
    assert values(parent, tmp_path, "1 + 1") == ["2"]


def test_a_package_that_cannot_be_preloaded_fails_in_the_cell_that_imports_it(raw, tmp_path):
    broken = write(tmp_path / "packages", {"seaborn.py": "print('Hello'); raise OSError('it is damaged')"})
    with (
        closing(WarmParent(raw, kernel_environment() | {"PYTHONPATH": str(broken)})) as parent,
        pytest.raises(RunError, match=r"failed in cell \[2\]: OSError: it is damaged"),
    ):
        values(parent, tmp_path, "1", "import seaborn")


def waiting_kernel(folder):
    wait_until((folder / "waiting").exists)
    return psutil.Process(int((folder / "pid").read_text()))


def test_it_can_be_stopped(parent, tmp_path):
    execution = start(parent, tmp_path, WAITS)
    kernel = waiting_kernel(tmp_path)
    execution.stop()
    assert is_gone(kernel)


def test_it_ends_with_its_parent_and_no_other_starts(raw, tmp_path):
    with closing(WarmParent(raw, kernel_environment())) as parent:
        execution = start(parent, tmp_path, WAITS)
        kernel = waiting_kernel(tmp_path)
        assert kernel.ppid() != os.getpid()

        kernel.parent().kill()

        assert "stopped early" in str(execution.ending.exception())
        assert is_gone(kernel)
        with pytest.raises(RunError, match="the process that starts the kernels has ended"):
            values(parent, tmp_path, "1")


def test_one_that_nobody_reaps_counts_as_ended():
    never_reaps = "import os, sys; print(os.fork() or os._exit(0), flush=True); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", never_reaps], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as parent:
        fork = Fork(int(parent.stdout.readline()))
        assert fork.wait() == 0
        assert fork.status() == psutil.STATUS_ZOMBIE
