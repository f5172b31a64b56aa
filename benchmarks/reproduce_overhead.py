"""`benchlens reproduce` on a repository with no dependencies, beside running its example directly."""

import json
import sys
import tempfile
from pathlib import Path

from timing import cost, quietly

with tempfile.TemporaryDirectory() as folder:
    repository, printed = Path(folder), []
    (repository / "README.md").write_text("Run `python main.py`.\n", "utf-8")
    (repository / "main.py").write_text("import argparse\nargparse.ArgumentParser().parse_args()\n", "utf-8")
    direct = cost(lambda: quietly(sys.executable, "main.py", cwd=repository))
    tried = cost(lambda: printed.append(quietly(sys.executable, "-m", "benchlens", "reproduce", repository, "--json")))
print(f"directly  {direct}\nreproduce {tried} ({json.loads(printed[0])['outcome']})")
print(f"The harness adds {tried.wall - direct.wall:.1f} s")
