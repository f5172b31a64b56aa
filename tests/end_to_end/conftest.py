"""A package index on loopback, for the tests of `reproduce`; a browser, for those of the site; and two short cuts."""

import json
import os
import shutil
import sys
from contextlib import closing, nullcontext
from http.server import BaseHTTPRequestHandler

import pytest
from playwright.sync_api import sync_playwright

from benchlens.run import pipeline
from benchlens.run.forks import WarmParent
from benchlens.run.kernel import kernel_environment
from benchlens_tools.reproduce.scoring import replies
from helpers import PROJECT, serving
from small_repositories import source_archive, wheel

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def packages_by_year(escape):
    return {
        2020: [
            wheel("drifting", "1.0", "def old(): pass\n"),
            wheel("strict", "1.0", needs=["drifting==1.0"]),
            wheel("wheel", "1.0"),
            wheel("eager", "1.0", other_files={"eager.pth": escape}),
            source_archive("buildable", escape),
            source_archive("unbuildable", "raise SystemExit(1)"),
            wheel("tqdm", "1.0"),
            wheel("openai", "0.28", "old = True\n"),
            wheel("torchy", "1.0", needs=["torch==1.0"]),
            wheel("numpy", "1.0"),
            wheel("setuptools", "80.0", other_files={"pkg_resources.py": ""}),
            wheel("peeking", "1.0", "try:\n    import absent\nexcept ImportError:\n    absent = None\n"),
        ],
        2025: [
            wheel("drifting", "2.0", "def new(): pass\n"),
            wheel("setuptools", "82.0"),
            wheel("openai", "1.0", "def __getattr__(name): raise RuntimeError('APIRemovedInV1')\n"),
        ],
    }


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """The index's address, its list of requests, and the file that its packages make if they run outside."""
    escaped = tmp_path_factory.mktemp("outside") / "escaped"
    escape = f"import os; os.path.isdir({str(escaped.parent)!r}) and open({str(escaped)!r}, 'w')"
    listings = {}
    contents = {}
    for year, packages in packages_by_year(escape).items():
        for file, content in packages:
            listed = {"filename": file, "url": f"/{file}", "hashes": {}, "upload-time": f"{year}-01-01T00:00:00Z"}
            listings.setdefault(f"/simple/{file.split('-')[0]}/", []).append(listed)
            contents[f"/{file}"] = content
    contents |= {page: json.dumps({"files": files}).encode() for page, files in listings.items()}
    requests = []

    class Index(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append(self.path)
            kind = "vnd.pypi.simple.v1+json" if self.path in listings else "zip"
            self.send_response(200 if self.path in contents else 404)
            self.send_header("Content-Type", f"application/{kind}")
            self.send_header("Content-Length", str(len(contents.get(self.path, b""))))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(contents.get(self.path, b""))

    with serving(Index) as address:
        yield address, requests, escaped


@pytest.fixture
def index(served, tmp_path_factory, monkeypatch):
    """The requests that the index gets in this test. No package's code may have run outside the sandbox."""
    address, requests, escaped = served
    for name in ("UV_INDEX", "UV_INDEX_URL", "UV_EXTRA_INDEX_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("UV_DEFAULT_INDEX", f"{address}/simple")
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "uv"))
    requests.clear()
    yield requests
    assert not escaped.exists()


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("needs Chromium on the path")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """Fails the test if a page raises an error, or asks for anything that is not on disk."""
    tab = browser.new_context(offline=True).new_page()
    faults = []
    tab.on("pageerror", faults.append)
    tab.on("requestfailed", lambda request: faults.append(request.url))
    yield tab
    tab.context.close()
    # Leaving a page cuts off a script that it is loading from its own memory.
    assert [fault for fault in faults if not str(fault).startswith("blob:")] == []


@pytest.fixture
def few_replies(monkeypatch):
    """An attempt confirms its score with three runs in place of seven. test_success.py tries every reply."""
    monkeypatch.setattr(replies, "_ALWAYS", ("Yes",))
    monkeypatch.setattr(replies, "OTHERS", {"refusal": replies.REFUSAL})


@pytest.fixture(scope="session")
def warm_parent():
    if sys.platform != "linux":
        yield None
        return
    with closing(WarmParent(PROJECT / "data/raw", kernel_environment())) as parent:
        yield parent


@pytest.fixture
def warm_kernels(warm_parent, monkeypatch):
    """Runs in this process share one warm parent, so that none waits for imports."""
    monkeypatch.setattr(pipeline, "warm_parent_for", lambda *_: nullcontext(warm_parent))
