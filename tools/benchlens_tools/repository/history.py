"""What git knows of a copy: commits, contributors, pull requests and tags."""

import re
from datetime import UTC, date, datetime
from pathlib import Path
from typing import NamedTuple, TypedDict

from benchlens_tools.repository import git
from benchlens_tools.repository.copies import Copy

MONTH = 30.4375 * 86_400  # the mean month, in seconds
_PULL_REQUEST = re.compile(r"refs/pull/(\d+)/")
_TAG = re.compile(r"refs/tags/([^\s^]+)")  # a remote lists an annotated tag again, as NAME^{}


class History(TypedDict, total=False):
    """Columns of a measurement. One that is missing or None is unknown."""

    pull_requests: int | None
    tags: int | None
    commits: int
    first_commit: str  # an ISO date, in UTC
    last_commit: str
    commits_per_month: float
    contributors: int
    history_reason: str  # why the commits are unknown


class UnversionedChange(TypedDict):
    """A rewrite of a test file that no version names."""

    path: str
    day: str
    rows: str | None  # how many were added, removed and altered, in words; None if a version cannot be read


class DriftRecord(TypedDict):
    """What the git history shows of the test data."""

    has_data: bool
    changes: list[UnversionedChange]


class _Commit(NamedTuple):
    timestamp: int
    author: str
    address: str


def read_history(copy: Copy, commit: str | None) -> History:
    """The history that leads to `commit`, as far as the copy can show it."""
    if not (copy.git_dir and commit):
        return History(history_reason="no git history")
    refs = copy.remote_refs or git.local(copy.git_dir, "for-each-ref", "--format=%(refname)")
    # No pull refs may mean none were opened, or that the copy never held them.
    pull_requests = len(set(_PULL_REQUEST.findall(refs))) or None
    tags = len(set(_TAG.findall(refs)))
    if is_shallow(copy.git_dir):
        return History(pull_requests=pull_requests, tags=tags or None, history_reason="shallow copy")
    try:
        log = _read_log(copy.git_dir, commit)
    except git.GitError:
        return History(pull_requests=pull_requests, tags=tags or None, history_reason="incomplete history")
    timestamps = [entry.timestamp for entry in log]
    first = min(timestamps)
    last = max(timestamps)
    # At least a month, or three commits in one minute would be the best-kept repository of all.
    months = max((last - first) / MONTH, 1)
    return History(
        pull_requests=pull_requests,
        tags=tags,
        commits=len(log),
        first_commit=utc_date(first).isoformat(),
        last_commit=utc_date(last).isoformat(),
        commits_per_month=len(log) / months,
        contributors=count_contributors([(entry.author, entry.address) for entry in log]),
    )


def count_contributors(authors: list[tuple[str, str]]) -> int:
    """How many people are behind these pairs of name and address. Those who share either are one; bots are none."""
    contributors: list[set[str]] = []  # the aliases of each
    for name, address in set(authors):
        if "[bot]" in name + address:
            continue
        # A blank is nobody's alias, except that authors with nothing else count as one.
        aliases = {alias.casefold() for alias in (name, address) if alias} or {""}
        same = [known for known in contributors if known & aliases]
        others = [known for known in contributors if not known & aliases]
        contributors = [*others, aliases.union(*same)]
    return len(contributors)


def is_shallow(git_dir: Path) -> bool:
    """Whether the copy was made without its earlier commits."""
    return git.local(git_dir, "rev-parse", "--is-shallow-repository").strip() == "true"


def _read_log(git_dir: Path, commit: str) -> list[_Commit]:
    listed = git.local(git_dir, "rev-list", "--encoding=UTF-8", "--format=%at%x00%an%x00%ae", commit)
    entries = [line.split("\0") for line in listed.split("\n") if "\0" in line]
    return [_Commit(int(timestamp or 0), author, address) for timestamp, author, address in entries]


def utc_date(timestamp: int | str) -> date:
    """The day of one of git's timestamps."""
    return datetime.fromtimestamp(int(timestamp), UTC).date()
