"""A full run beside Papermill running, one after another, as many notebooks that only import our dependencies."""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from timing import cost, quietly

PROJECT = Path(__file__).parents[1]
IMPORTS = "import github, pandas, pandera.pandas, pingouin, pylint, radon, scipy.stats, seaborn, semanticscholar"

with tempfile.TemporaryDirectory() as folder:
    scratch, count = Path(folder), len(list(PROJECT.glob("notebooks/[0-9]*.ipynb")))
    os.environ["BENCHLENS_CACHE"] = str(scratch / "cache")  # empty, as at a first run
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(IMPORTS)]), scratch / "imports.ipynb")
    papermill = [sys.executable, "-m", "papermill", "imports.ipynb", "out.ipynb", "-k", "python3", "-l", "python"]
    quietly(*papermill, cwd=scratch)  # so that neither side pays for a cold disk
    floor = cost(lambda: [quietly(*papermill, cwd=scratch) for _ in range(count)])
    run = cost(lambda: quietly(sys.executable, "-m", "benchlens", "run", "--out", scratch / "run", cwd=PROJECT))
print(f"{count} notebooks of imports {floor}\nbenchlens run           {run}")
print(f"The run takes {run.wall / floor.wall:.2f}x the time")
