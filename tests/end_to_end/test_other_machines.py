"""Attempts where the index gives no upload times, or Python lacks setuptools. Neither is a repository's fault."""

import json
import os
from http.server import BaseHTTPRequestHandler

import pytest

from benchlens_tools.reproduce import installer
from benchlens_tools.reproduce.attempt import attempt
from benchlens_tools.reproduce.interpreters import interpreters
from benchlens_tools.support.limits import Limits
from helpers import commit, invoke, rows_of, serving, write
from small_repositories import NEEDS_SANDBOX, project, readme, wheel

pytestmark = [NEEDS_SANDBOX, pytest.mark.usefixtures("index")]
README = readme("pip install -r requirements.txt", "python main.py")
DRIFTED = README | {"requirements.txt": "drifting", "main.py": "from drifting import old"}
NO_UPLOAD_TIMES = "The packages of the commit's date cannot be had: the package index gives no upload times."


@pytest.fixture
def undated_index(index, monkeypatch):
    """An index of plain links, as many mirrors are."""
    pages = {}
    for name in ("drifting", "setuptools"):
        file, content = wheel(name, "2.0")
        pages |= {f"/{name}/": f'<a href="/{file}">{file}</a>'.encode(), f"/{file}": content}

    class Mirror(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_response(200 if self.path in pages else 404)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(pages.get(self.path, b""))))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(pages.get(self.path, b""))

    with serving(Mirror) as address:
        monkeypatch.setenv("UV_DEFAULT_INDEX", address)
        yield


@pytest.mark.parametrize("aids", [[], ["--repair"]])
def test_an_index_with_no_upload_times_is_named(undated_index, tmp_path, aids):
    assert NO_UPLOAD_TIMES in invoke("reproduce", commit(tmp_path / "demo", DRIFTED), *aids).stdout


def test_decay_is_then_unknown(undated_index, tmp_path):
    result = json.loads(invoke("reproduce", commit(tmp_path / "demo", DRIFTED), "--json").stdout)
    assert (result["decay"], result["resolves_dated"]) == ("unknown", None)
    assert "no upload times" in result["dated_obstacle"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_batch_names_that_index_once(undated_index, compendium, tmp_path, jobs):
    table = compendium / "data/raw/attempts.csv"
    for row in rows_of(table)[:2]:
        commit(tmp_path / "copies" / row["repository"].removeprefix("https://github.com/"), DRIFTED)
    header, _, _, *later = table.read_text(encoding="utf-8").splitlines(keepends=True)
    table.write_text("".join([header, *later]), encoding="utf-8")

    done = invoke("reproduce", "--linked", "--copies", tmp_path / "copies", "--jobs", jobs, "--json")

    assert [row["decay"] for row in json.loads(done.stdout)] == ["unknown", "unknown"]
    assert done.stderr.count(NO_UPLOAD_TIMES) == 1


def test_an_index_with_dates_is_not_blamed_for_a_package_that_came_later(tmp_path):
    folder = commit(tmp_path / "demo", DRIFTED | {"requirements.txt": "drifting==2.0"})
    details = attempt(str(folder), tmp_path / "log", Limits()).details
    assert details["pinned"] is None
    assert "dated_obstacle" not in details


def attempt_on(minor, files, folder):
    """The row of a repository that asks for this Python, and imports pkg_resources."""
    if minor not in interpreters():
        pytest.skip(f"needs Python 3.{minor}")
    content = README | {"main.py": "import pkg_resources", ".python-version": f"3.{minor}"} | files
    row = attempt(str(write(folder / "demo", content)), folder / "log", Limits()).row
    assert f"Python 3.{minor}," in row["environment"]
    return row


@pytest.mark.parametrize(
    "files",
    [
        {"requirements.txt": "drifting"},
        {"requirements.txt": ""},
        readme("pip install .", "python main.py") | project("built"),
    ],
)
def test_a_python_without_its_own_setuptools_gets_one_that_has_pkg_resources(tmp_path, monkeypatch, files):
    monkeypatch.setattr(installer, "bundled_setuptools", lambda python: [])
    assert attempt_on(11, files, tmp_path)["outcome"] == "passed"


def test_if_the_index_has_none_either_the_repository_is_not_blamed(tmp_path, monkeypatch):
    monkeypatch.setenv("UV_DEFAULT_INDEX", os.environ["UV_DEFAULT_INDEX"] + "/empty")
    monkeypatch.setattr(installer, "bundled_setuptools", lambda python: [])
    row = attempt_on(11, {"requirements.txt": ""}, tmp_path)
    assert (row["outcome"], row["cause"]) == ("blocked", "needs_package")


def test_from_python_3_12_a_repository_must_declare_it(tmp_path):
    assert attempt_on(12, {"requirements.txt": "drifting"}, tmp_path)["cause"] == "undeclared_import"
