"""Calling git so that a repository's own configuration cannot make it run anything."""

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from benchlens_tools.support import processes
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.machine_faults import reported_fault

_SAFE_OPTIONS = ["-c", "core.fsmonitor=false", "-c", f"core.hooksPath={os.devnull}", "-c", "core.quotePath=false"]
_SAFE_VARIABLES = {"GIT_NO_LAZY_FETCH": "1", "GIT_NO_REPLACE_OBJECTS": "1", "LC_ALL": "C"}
# Hosts answer for a missing repository by asking for a login. Stored credentials are used, but nobody is asked.
_NO_PROMPTS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",  # which also overrides core.askPass
    "GCM_INTERACTIVE": "never",  # Git Credential Manager's window
    "SSH_ASKPASS_REQUIRE": "force",  # ssh then asks the program below, and never the terminal
    "SSH_ASKPASS": "false",
}
_MISSING_OR_PRIVATE = re.compile(
    r"could not read (Username|Password)|Authentication failed|[Rr]epository ('.*' )?not found"
    r"|Permission denied \(publickey"
)
# Set when we run within a hook, where they would point git at that hook's repository.
_LOCATION_VARIABLES = (
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR", "GIT_PREFIX",
)  # fmt: skip
# Allowing no protocol stops a partial clone from fetching, and so from running a configured transport.
_NO_PROTOCOL = "none"
_REMOTE_PROTOCOLS = "https:http:ssh:git:file"


class GitError(Exception):
    """Git refused; the message is its first complaint. A fault of this machine is an OSError instead."""


def local(git_dir: Path, *arguments: str, work_tree: Path | None = None, asked: str = "") -> str:
    """The output of a plumbing command that reads `asked`. Porcelain, such as `log`, would obey filters and signers."""
    location = [f"--git-dir={git_dir}"]
    if work_tree:
        location.append(f"--work-tree={work_tree}")
    return _output(_start([*location, *arguments], cwd=work_tree), asked=asked)


def remote(*arguments: str, cwd: Path, seconds: float) -> str:
    """The output of a command that talks to a remote."""
    return _output(_start(arguments, _REMOTE_PROTOCOLS, cwd), seconds)


def sizes(git_dir: Path, ids: Sequence[str]) -> list[int | None]:
    """The bytes in each object, or None where the copy lacks it."""
    process = _start([f"--git-dir={git_dir}", "cat-file", "--batch-check=%(objectsize)"])
    answers = _output(process, asked="".join(f"{object_id}\n" for object_id in ids)).splitlines()
    return [int(answer) if answer.isdecimal() else None for answer in answers]


def blobs(git_dir: Path, ids: Sequence[str]) -> Iterator[bytes | None]:
    """The content of each object in turn, or None where the copy lacks it."""
    with _start([f"--git-dir={git_dir}", "cat-file", "--batch"]) as process:
        assert process.stdin and process.stdout
        try:
            for object_id in ids:
                process.stdin.write(f"{object_id}\n".encode())
                process.stdin.flush()
                yield _next_blob(process.stdout)
        except (EOFError, BrokenPipeError):
            _output(process)  # raises git's own complaint
            raise GitError("the copy's objects cannot be read") from None


def _next_blob(answers: IO[bytes]) -> bytes | None:
    match answers.readline().split():
        case []:
            raise EOFError
        case [_object_id, _object_type, size]:
            content = answers.read(int(size))
            if not answers.readline():  # a line end follows every whole object
                raise EOFError
            return content
        case _:
            return None


def _start(arguments: Sequence[str], protocols: str = _NO_PROTOCOL, cwd: Path | None = None) -> subprocess.Popen[bytes]:
    inherited = {name: value for name, value in os.environ.items() if name not in _LOCATION_VARIABLES}
    try:
        return subprocess.Popen(
            ["git", *_SAFE_OPTIONS, *arguments],
            env=inherited | _SAFE_VARIABLES | _NO_PROMPTS | {"GIT_ALLOW_PROTOCOL": protocols},
            cwd=cwd,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
    except FileNotFoundError:
        raise InputError("git is not installed, and it is needed to read a git repository. Install git.") from None


def _output(process: subprocess.Popen[bytes], seconds: float | None = None, asked: str = "") -> str:
    with process:
        try:
            output, complaints = process.communicate(asked.encode(), timeout=seconds)
        except subprocess.TimeoutExpired:
            raise GitError(f"no answer in {seconds:g} s") from None
        finally:
            processes.end(process)  # with its helpers, which would outlive it after a timeout or an interrupt
    if process.returncode:
        raise _failure(complaints.decode(errors="replace"), process.returncode)
    return output.decode("utf-8", "surrogateescape")


def _failure(complaints: str, status: int) -> Exception:
    lines = complaints.strip().split("\n")
    about_here = "\n".join(line for line in lines if not line.startswith("remote:"))
    complaint = "it is missing or private" if _MISSING_OR_PRIVATE.search(complaints) else lines[0]
    return reported_fault(about_here, status) or GitError(complaint)
