"""Cloning from a loopback host that wants a login, knows no such repository, or never answers."""

import os
import signal
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler

import psutil
import pytest

from benchlens_tools.repository.copies import Unavailable, get_copy
from helpers import serving, wait_until, write

pytestmark = pytest.mark.skipif(os.name == "nt", reason="stands in for git's helpers with shell scripts")


@pytest.fixture(autouse=True)
def settings(tmp_path, monkeypatch):
    """The only file of git's settings."""
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "settings"))
    return tmp_path / "settings"


def script(folder, line):
    path = write(folder, {"helper": f"#!/bin/sh\n{line}\n"}) / "helper"
    path.chmod(0o755)
    return path


def host_that_answers(status, logins=None):
    class Host(BaseHTTPRequestHandler):
        def do_GET(self):
            if logins is not None:
                logins.append(self.headers["Authorization"])
            self.send_response(status)
            self.send_header("WWW-Authenticate", 'Basic realm="host"')
            self.end_headers()

    return serving(Host)


def clone(address, scratch, seconds=60):
    return get_copy(f"{address}/lab/absent", scratch, None, seconds)


@pytest.mark.parametrize("status", [401, 404])
def test_a_repository_that_the_host_does_not_show_is_missing_or_private(tmp_path, status):
    with host_that_answers(status) as address, pytest.raises(Unavailable, match="it is missing or private"):
        clone(address, tmp_path)


def test_a_host_that_is_down_is_not_called_that(tmp_path):
    with host_that_answers(503) as address, pytest.raises(Unavailable, match="503"):
        clone(address, tmp_path)


@pytest.mark.parametrize("named_by", ["GIT_ASKPASS", "SSH_ASKPASS", "core.askPass"])
def test_no_program_is_started_to_ask_for_a_login(tmp_path, monkeypatch, settings, named_by):
    dialog = script(tmp_path, f"touch '{tmp_path}/asked'")
    monkeypatch.delenv("GIT_ASKPASS", raising=False)
    if named_by == "core.askPass":
        settings.write_text(f"[core]\naskPass = {dialog}\n")
    else:
        monkeypatch.setenv(named_by, str(dialog))
    with host_that_answers(401) as address, pytest.raises(Unavailable):
        clone(address, tmp_path)
    assert not (tmp_path / "asked").exists()


def test_a_stored_login_is_still_tried_and_its_helper_is_told_not_to_ask(tmp_path, settings):
    store = script(tmp_path, 'test "$GCM_INTERACTIVE" = never && printf "username=a\\npassword=b\\n"')
    settings.write_text(f"[credential]\nhelper = {store}\n")
    logins = []
    with host_that_answers(401, logins) as address, pytest.raises(Unavailable, match="missing or private"):
        clone(address, tmp_path)
    assert "Basic YTpi" in logins  # a:b


def test_ssh_is_told_not_to_ask_either(tmp_path, monkeypatch):
    complaint = "git@127.0.0.1: Permission denied (publickey)."
    ssh = script(tmp_path, f'test "$SSH_ASKPASS_REQUIRE $SSH_ASKPASS" = "force false" && echo "{complaint}" >&2')
    monkeypatch.setenv("GIT_SSH_COMMAND", str(ssh))
    with pytest.raises(Unavailable, match="missing or private"):
        clone("ssh://git@127.0.0.1", tmp_path)


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.fixture
def interruptible():
    """A shell starts a background job with interrupts ignored, and the tests may be one."""
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)


@pytest.mark.usefixtures("interruptible")
@pytest.mark.parametrize(("seconds", "ending"), [(3, Unavailable), (60, KeyboardInterrupt)])
def test_gits_helpers_end_with_it_after_a_timeout_or_an_interrupt(tmp_path, seconds, ending):
    earlier = set(psutil.Process().children(recursive=True))
    started = set()
    is_over = threading.Event()

    class SilentHost(BaseHTTPRequestHandler):
        def do_GET(self):
            started.update(set(psutil.Process().children(recursive=True)) - earlier)
            if ending is KeyboardInterrupt:
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            is_over.wait()

    with serving(SilentHost) as address:
        try:
            with pytest.raises(ending):
                clone(address, tmp_path, seconds)
            assert len(started) > 1
            wait_until(lambda: not any(map(is_running, started)), seconds=10)
        finally:
            is_over.set()
