"""What a user is told when bubblewrap fails. A script stands in for it, and a file for the kernel's switch."""

import sys

import pytest

from benchlens_tools.reproduce import bubblewrap
from helpers import invoke, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap exists only on Linux")
NO_UID_MAP = "bwrap: setting up uid map: Permission denied"


@pytest.mark.parametrize(
    ("complaint", "switch", "is_apparmor"),
    [
        (NO_UID_MAP, "1\n", True),
        ("bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", "1\n", True),
        (NO_UID_MAP, "0\n", False),
        (NO_UID_MAP, None, False),
        ("bwrap: Unknown option --unshare-cgroup-try", "1\n", False),
    ],
)
def test_apparmor_and_its_remedy_are_named_only_if_it_is_the_cause(
    tmp_path, monkeypatch, complaint, switch, is_apparmor
):
    (write(tmp_path, {"bwrap": f"#!/bin/sh\necho '{complaint}' >&2\nexit 1"}) / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    switch_file = tmp_path / "apparmor_restrict_unprivileged_userns"
    if switch:
        switch_file.write_text(switch)
    monkeypatch.setattr(bubblewrap, "_APPARMOR_SWITCH", switch_file)
    done = invoke("reproduce", tmp_path)
    assert done.returncode == 2
    assert complaint in done.stderr
    assert ("AppArmor" in done.stderr) is is_apparmor
    assert ("sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0" in done.stderr) is is_apparmor
