"""Bubblewrap's command line: what other people's code may see and do, and whether that can be enforced here."""

import os
import re
import secrets
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchlens_tools.support.errors import InputError
from benchlens_tools.support.limits import Limits

WORK = "/work"  # where the sandbox sees its one writable folder
ENVIRONMENT = "/environment"  # where it sees the environment
_BYTECODE = "/bytecode"
MEGABYTE = 2**20
_UNCLAIMED_USERS = range(2**24, 2**25)
_SYSTEM = (
    "/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/etc/ssl/certs",
    "/etc/ssl/openssl.cnf", "/sys/devices/system/cpu",
)  # fmt: skip
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_NAMESPACE_DENIED = re.compile(r"(uid map|RTM_NEWADDR|new namespace).*(Permission denied|not permitted)")
# Runs inside, before any other code. Root is exempt from the process limit, so it becomes a user of its own.
_LAUNCH = """
import os, resource, sys
user, tasks, memory, disk = map(int, sys.argv[1:5])
command = sys.argv[5:]
for kind, most in (("NPROC", tasks), ("DATA", memory), ("FSIZE", disk), ("CORE", 0)):
    limit = getattr(resource, "RLIMIT_" + kind)
    ours = resource.getrlimit(limit)[1]
    most = most if ours == resource.RLIM_INFINITY else min(most, ours)
    resource.setrlimit(limit, (most, most))
if user:
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)
os.execvp(command[0], command)
"""


@dataclass(frozen=True)
class Venv:
    """A virtual environment."""

    folder: Path
    python: Path  # the interpreter that it was made from
    packages: frozenset[tuple[str, str]] = frozenset()  # each one's name, with its pin or its wheel


def require_sandbox() -> None:
    """Raise an `InputError` unless bubblewrap works here."""
    if obstacle := _obstacle():
        raise InputError(
            f"Other people's code runs only in a sandbox, and {obstacle}. To try a repository by hand instead, "
            "make a sheet with `benchlens sheets export attempts sheet.xlsx` and follow docs/reproducing.md."
        )


def _obstacle() -> str | None:
    if sys.platform != "linux":
        return "bubblewrap exists only on Linux"
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed (apt install bubblewrap, or conda install bubblewrap)"
    trial = subprocess.run([*_isolation(), "true"], capture_output=True, text=True, check=False)
    if not trial.returncode:
        return None
    complaint = trial.stderr.strip()
    if _NAMESPACE_DENIED.search(complaint) and _apparmor_restricts_namespaces():
        return (
            f"AppArmor keeps bubblewrap from making one, as Ubuntu 24.04 does by default ({complaint}). "
            f"Give {shutil.which('bwrap')} the profile in docs/reproducing.md, or lift the rule for every program "
            f"until the next boot with `sudo sysctl kernel.{_APPARMOR_SWITCH.name}=0`"
        )
    return f"bubblewrap does not work here ({complaint})"


def _apparmor_restricts_namespaces() -> bool:
    return _APPARMOR_SWITCH.exists() and _APPARMOR_SWITCH.read_text(encoding="ascii").strip() == "1"


def sandbox_user() -> int:
    """A user id that owns nothing, for root to become in the sandbox; 0 for anyone else, who stays as they are."""
    return secrets.choice(_UNCLAIMED_USERS) if _is_root() else 0


def sandbox_command(
    command: Sequence[str],
    *,
    work: Path,
    folder: str,
    temporary: Path,
    venv: Venv,
    user: int,
    limits: Limits,
    bytecode: Path | None = None,
) -> list[str]:
    """The words that run `command` in `work`/`folder`, with no network, and only the folders given here writable."""
    change_folder = ["sh", "-c", 'cd -- "$0" && exec "$@"', f"{WORK}/{folder}"]
    return [
        *_isolation(),
        *_mounts(work, temporary, bytecode or temporary, venv),
        "--",
        *_launcher(venv, user, limits),
        *change_folder,
        *command,
    ]


def sandbox_variables(python_path: Sequence[str]) -> dict[str, str]:
    """The whole environment of the sandbox. Bubblewrap itself runs with it, so it holds no value from elsewhere."""
    return {
        "PATH": f"{ENVIRONMENT}/bin:/usr/local/bin:/usr/bin:/bin",
        "HOME": f"{WORK}/home",
        "USER": "tester",
        "LANG": "C.UTF-8",
        "MPLBACKEND": "Agg",
        "PYTHONPATH": ":".join(python_path),
        "PYTHONPYCACHEPREFIX": _BYTECODE,
        "PYTHONUNBUFFERED": "1",
        "OMP_NUM_THREADS": "2",  # libraries start a thread per core, and threads count as processes
        "HF_HUB_OFFLINE": "1",  # fail at once, not after minutes of retries
    }


def _is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _isolation() -> list[str]:
    """Bubblewrap, with namespaces of its own and a read-only system."""
    only_to_change_user = ["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    privileges = only_to_change_user if _is_root() else ["--unshare-user"]
    return [
        shutil.which("bwrap") or "bwrap",  # by our PATH, not the sandbox's
        "--unshare-net", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try",
        *privileges,
        "--die-with-parent",
        "--new-session",
        *_read_only([Path(path) for path in _SYSTEM]),
        "--proc", "/proc",
        "--dev", "/dev",
    ]  # fmt: skip


def _mounts(work: Path, temporary: Path, bytecode: Path, venv: Venv) -> list[str]:
    installation = venv.python.parent.parent
    return [
        "--bind", str(temporary), "/tmp",
        "--bind", str(temporary), "/dev/shm",
        "--bind", str(work), WORK,
        "--bind", str(bytecode), _BYTECODE,
        "--ro-bind", str(venv.folder), ENVIRONMENT,
        *_read_only([installation]),
        "--remount-ro", "/dev",
        "--remount-ro", "/",
    ]  # fmt: skip


def _read_only(places: Sequence[Path]) -> list[str]:
    words = []
    # The folders that bubblewrap would make by itself are closed to all but its own user.
    for parent in sorted({parent for place in places for parent in place.parents}):
        if parent != Path("/") and not str(parent).startswith(_SYSTEM):
            words += ["--dir", str(parent)]
    for place in places:
        words += ["--ro-bind-try", str(place), str(place)]
    return words


def _launcher(venv: Venv, user: int, limits: Limits) -> list[str]:
    memory = int(limits.megabytes * MEGABYTE)
    disk = limits.disk_megabytes * MEGABYTE
    return [str(venv.python), "-I", "-S", "-c", _LAUNCH, *map(str, (user, limits.processes, memory, disk))]
