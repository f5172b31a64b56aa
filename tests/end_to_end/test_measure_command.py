"""`benchlens measure`: its table, its refusals, and runs that are cut short."""

import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest import mock

import pytest

from benchlens_tools.measure import batch
from helpers import BENCHLENS, CLEAN, FLAWED, commit, git, invoke, rows_of, write

PATIENCE = 120  # seconds, after which a test that hangs fails


@pytest.fixture
def lent_runner(runner, monkeypatch):
    """The session's warm runner in place of the command's own. It serves one job at a time, and stays open."""
    lent = mock.Mock(run=mock.Mock(wraps=runner.run))
    monkeypatch.setattr(batch, "Runner", lambda warm: lent)
    return lent


@pytest.fixture
def silent_host(monkeypatch):
    """A loopback socket that holds up a clone for as long as a test likes."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as host:
        host.settimeout(PATIENCE)
        yield host


@pytest.fixture
def distributed():
    return pytest.importorskip("distributed", reason="needs the dask extra")


def repository_on(host):
    _, port = host.getsockname()
    return f"http://127.0.0.1:{port}/owner/name"


def kill_while_it_clones(process, host):
    """Kill the process once its clone has reached the host. Later clones from there fail at once."""
    connection, _ = host.accept()
    with connection, host:
        process.kill()
        process.wait()


@contextmanager
def running(command, scratch):
    """A process that is killed at the end, and leaves its temporary files in `scratch`."""
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def column(table, name):
    return [row[name] for row in rows_of(table)]


def test_one_row_per_input_in_order_whatever_goes_wrong(tmp_path, lent_runner):
    write(tmp_path, {"code/a.py": FLAWED, "data/a.csv": "a"})
    sources = ["code", (tmp_path / "gone").as_uri(), "data", "code"]
    done = invoke("measure", *sources, "--jobs", 1, "--out", "a.csv", cwd=tmp_path)
    table = tmp_path / "a.csv"
    assert done.returncode == 0, done.stderr
    assert done.stdout == "Wrote a.csv: 2 ok, 1 unavailable, 1 no_python\n"
    assert "[1/4] code: ok\n" in done.stderr
    assert "[3/4] data: no_python (no .py file of its own; no git history)\n" in done.stderr
    assert column(table, "repository") == sources
    assert column(table, "status") == ["ok", "unavailable", "no_python", "ok"]
    assert column(table, "pylint_score") == ["3", "", "", "3"]
    assert column(table, "install_guide") == ["fail", "unknown", "not_applicable", "fail"]


def test_copies_stand_in_for_urls_and_append_keeps_rows(tmp_path, lent_runner):
    work = commit(tmp_path / "work", {"a.py": CLEAN})
    git(tmp_path, "clone", "-q", "--bare", work, "copies/o/n.git")
    for url in ("https://github.com/o/n", "https://github.com/o/absent"):
        invoke("measure", url, "--copies", "copies", "--out", "a.csv", "--append", cwd=tmp_path)
    assert column(tmp_path / "a.csv", "status") == ["ok", "unavailable"]
    assert column(tmp_path / "a.csv", "copied_on") == ["", ""]


def test_linked_takes_each_repository_of_the_study_once(compendium, tmp_path):
    no_copies = write(tmp_path / "copies", {})
    done = invoke("measure", "--linked", "--copies", no_copies, "--out", "a.csv")
    assert done.returncode == 0, done.stderr
    assert len(rows_of("a.csv")) == len(set(column("data/raw/code_links.csv", "repo_url")))


def test_the_options_reach_the_tasks(tmp_path, lent_runner):
    write(tmp_path, {"code/a.py": "# pylint: skip-file\n" + FLAWED, "code/b.py": CLEAN})
    options = ["--time-limit", 500, "--memory-limit", 3000, "--unsuppressed", "--no-cache"]
    invoke("measure", "code", *options, "--out", "a.csv", cwd=tmp_path)
    budget = lent_runner.run.call_args.kwargs["budget"]
    assert budget.seconds == 500
    assert budget.megabytes == 3000
    assert column(tmp_path / "a.csv", "pylint_score_unsuppressed") == ["6.5"]
    assert os.listdir(os.environ["BENCHLENS_CACHE"]) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere", "--out", "a.csv"], "'nowhere' does not exist"),
        ([".", "--out", "notes.txt"], "not a table of measurements"),
        ([".", "--out", "raw/a.csv"], "Pass --append"),
        ([".", "--out", "."], "it is a folder"),
        (["--out", "a.csv"], "at least one"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(tmp_path, arguments, message):
    write(tmp_path, {"notes.txt": "precious", "raw/a.csv": "precious"})
    done = invoke("measure", *arguments, cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr
    assert [path.read_text() for path in tmp_path.rglob("*.*")] == ["precious", "precious"]


def test_a_killed_run_resumes(tmp_path, silent_host, lent_runner):
    sources = [write(tmp_path / "code", {"a.py": FLAWED}), repository_on(silent_host)]
    table = tmp_path / "a.csv"
    arguments = ["measure", *sources, "--jobs", "1", "--out", table]
    with running([*BENCHLENS, *arguments], tmp_path) as first_run:
        kill_while_it_clones(first_run, silent_host)
    assert not table.exists()

    invoke(*arguments)
    assert column(table, "pylint_score") == ["3", ""]
    lent_runner.run.assert_not_called()


def test_a_cluster_that_loses_a_worker_goes_on(distributed, tmp_path, silent_host, lent_runner, monkeypatch):
    monkeypatch.setattr(batch, "_RUNNERS_OF_A_DASK_WORKER", batch.Runners(warm=True))
    code = write(tmp_path / "code", {"a.py": FLAWED})
    cluster = distributed.LocalCluster(
        n_workers=0,
        threads_per_worker=1,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    worker = [sys.executable, "-m", "dask", "worker", cluster.scheduler_address, "--no-nanny", "--nthreads", "1"]
    on_loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

    def replace_the_worker():
        kill_while_it_clones(first_worker, silent_host)
        cluster.scale(1)

    with cluster, running([*worker, *on_loopback], tmp_path) as first_worker, ThreadPoolExecutor() as meanwhile:
        replacement = meanwhile.submit(replace_the_worker)
        sources = [repository_on(silent_host), code]
        done = invoke("measure", *sources, "--scheduler", cluster.scheduler_address, "--out", tmp_path / "there.csv")
        replacement.result()
    assert done.returncode == 0, done.stderr
    assert column(tmp_path / "there.csv", "status") == ["unavailable", "ok"]

    invoke("measure", code, "--no-cache", "--out", tmp_path / "here.csv")
    assert rows_of(tmp_path / "there.csv")[1:] == rows_of(tmp_path / "here.csv")


def test_a_repository_that_kills_every_worker_has_a_row(distributed, tmp_path, monkeypatch):
    client = mock.MagicMock()
    client.submit.return_value.result.side_effect = distributed.KilledWorker("task", mock.Mock(), 3)
    monkeypatch.setattr(distributed, "Client", mock.Mock(return_value=client))
    invoke("measure", ".", "--scheduler", "tcp://127.0.0.1:0", "--out", "a.csv", cwd=tmp_path)
    assert column(tmp_path / "a.csv", "status") == ["crashed"]


def test_a_scheduler_that_does_not_answer_is_bad_input(distributed, tmp_path, monkeypatch):
    monkeypatch.setattr(distributed, "Client", mock.Mock(side_effect=OSError))
    done = invoke("measure", ".", "--scheduler", "tcp://127.0.0.1:0", "--out", "a.csv", cwd=tmp_path)
    assert done.returncode == 2
    assert "no Dask scheduler answers" in done.stderr
    assert os.listdir(tmp_path) == []


def test_missing_adds_what_the_study_lacks_and_leaves_copied_files_out(tmp_path, lent_runner):
    study = 'start = 2024-01-01\nend = 2024-12-31\ncitation_providers = ["t"]\nseed = 1\nraw_data = "raw"\n'
    names = {"had": "2024-03", "lost": "2024-04", "next": "2025-04", "outside": "2023-04"}
    for name in names:
        copy = commit(tmp_path / "copies/o" / name, {"own.py": CLEAN, "model.py": FLAWED, "README.md": name})
    tables = {
        "papers": ["paper_id,title,first_public,topic", *(f"p:{name},{name},{day},t" for name, day in names.items())],
        "code_links": ["paper_id,repo_url", *(f"p:{name},https://github.com/o/{name}" for name in names)],
        "measurements": ["repository,status", "https://github.com/o/had,ok", "https://github.com/o/lost,unavailable"],
        "shared_files": ["object_id,observed_on", f"{git(copy, 'hash-object', 'model.py')},2026-01-01"],
    }
    write(tmp_path, {f"raw/{name}.csv": "\n".join(lines) for name, lines in tables.items()})
    write(tmp_path, {"s.toml": f'{study}[topics.t]\nkeywords = ["t"]\n'})
    command = ("measure", "--missing", "--study", tmp_path / "s.toml", "--copies", tmp_path / "copies", "--jobs", 1)

    done = invoke(*command)

    assert done.returncode == 0, done.stderr
    _had, _lost, *added = rows_of(tmp_path / "raw/measurements.csv")
    assert [row["repository"].rpartition("/")[2] for row in added] == ["lost", "next"]
    assert {(row["pylint_score"], row["python_files"], row["copied_files"]) for row in added} == {("10", "1", "1")}
    assert invoke(*command).stdout == "No repository of the study is missing.\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["--missing", "."], "Give it no others"), (["--missing", "--out", "a.csv"], "no --out"), (["."], "--out")],
)
def test_the_table_is_named_by_out_or_by_missing(tmp_path, arguments, message):
    done = invoke("measure", *arguments, cwd=tmp_path)
    assert done.returncode == 2 and message in done.stderr
