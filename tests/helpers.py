import csv
import io
import json
import os
import subprocess
import sys
import threading
import time
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from http.server import ThreadingHTTPServer
from pathlib import Path
from unittest import mock

import nbformat
import psutil
import pytest

from benchlens.cli import main

PROJECT = Path(__file__).parents[1]
OUTSIDE = PROJECT.parent / "shared" / "outside"
RELEASES = sorted(PROJECT.glob("tests/releases/[0-9]*"))
BENCHLENS = [sys.executable, "-P", "-m", "benchlens"]
one_worker = pytest.mark.xdist_group("bundled")  # so that the bundled study is run once

# Ten statements and no complaint.
CLEAN = '"""Clean."""\n' + "".join(f"print({n})\n" for n in range(10))
# Ten statements: no docstring (C), an unused import (W) and an undefined name (E), so 10 - (1 + 1 + 5) = 3.
FLAWED = "import os\nprint(nowhere)\n" + "".join(f"print({n}, 'flawed')\n" for n in range(8))


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def git(folder, *arguments, author="a <a@example.org>", day="2024-01-01"):
    name, address = author.rstrip(">").split(" <")
    identity = {"NAME": name, "EMAIL": address, "DATE": f"{day}T12:00:00Z"}
    environment = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in identity.items()}
    environment |= {"GIT_CONFIG_GLOBAL": os.devnull}
    return subprocess.check_output(["git", *arguments], cwd=folder, env=os.environ | environment, text=True).strip()


def commit(folder, files, **who):
    write(folder, files)
    git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "--allow-empty", "-m", "change", **who)
    return folder


def benchlens(*arguments, **options):
    """What the command gives, in a process of its own."""
    return subprocess.run([*BENCHLENS, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)


def invoke(*arguments, cwd="."):
    """What `benchlens` gives, run in this process: quicker, where a test needs no process of its own."""
    out, err = io.StringIO(), io.StringIO()
    command = mock.patch.object(sys, "argv", ["benchlens", *map(str, arguments)])
    with command, chdir(cwd), redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ending:
        main()
    return subprocess.CompletedProcess(arguments, ending.value.code or 0, out.getvalue(), err.getvalue())


def rows_of(path):
    with open(path, encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def tables(root):
    return sorted(
        path.relative_to(root) for part in ("data/processed", "figures") for path in (root / part).rglob("*.csv")
    )


def shown(path):
    """Each cell's source and outputs. A picture's bytes vary between machines, so its table is compared instead."""
    return [
        (
            cell.source,
            [{k: v for k, v in o.get("data", o).items() if k != "image/png"} for o in cell.get("outputs", [])],
        )
        for cell in nbformat.read(path, 4).cells
    ]


def edit_notebook(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def is_gone(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


@contextmanager
def serving(handler):
    """A loopback server; yields its address."""
    handler.log_message = lambda *_: None
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def questions(count, about="mountains"):
    """Rows of a made-up benchmark, each with a question and an answer of its own."""
    return [
        {"id": number, "question": f"What is fact {number} about {about}?", "answer": f"{about} {number}"}
        for number in range(count)
    ]


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)
