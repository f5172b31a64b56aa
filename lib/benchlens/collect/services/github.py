"""Stars, dates, READMEs and reply times from GitHub."""

import re
from collections.abc import Iterable
from datetime import datetime
from http import HTTPStatus
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from github import GithubException
from github.Issue import Issue
from github.IssueComment import IssueComment
from github.Repository import Repository

from benchlens.collect.services.github_client import Listing, connect, day_observed, read_pages
from benchlens.collect.services.patience import Backoff
from benchlens.collect.services.service import Pace, Service
from benchlens_tools.support.errors import RunError
from benchlens_tools.support.progress import notify

Json = dict[str, Any]  # either kind of row, for callers that take both
Status = Literal["ok", "renamed", "deleted", "empty", "blocked"]

SERVICE = Service(
    "GitHub",
    "https://api.github.com",
    "GITHUB_TOKEN",
    Pace(with_key=0.75, without_key=60),
    bad_key_statuses=(HTTPStatus.UNAUTHORIZED,),  # 403 is an organisation's policy, which a good token can fail
    limit_backoff=Backoff(first=60, longest=600),
)
MOST_PAGES = 30
_SOURCE = "github"
_ADDRESS = re.compile(r"https://github\.com/(?P<full_name>[\w.-]+/[\w.-]+)")
_MAINTAINERS = ("OWNER", "MEMBER", "COLLABORATOR", "CONTRIBUTOR")  # the last is how a private member appears
_STATUS_BY_REFUSAL: dict[int, Status] = {
    HTTPStatus.NOT_FOUND: "deleted",
    HTTPStatus.GONE: "deleted",
    HTTPStatus.FORBIDDEN: "blocked",
    HTTPStatus.UNAVAILABLE_FOR_LEGAL_REASONS: "blocked",
}


class RepositoryRow(TypedDict):
    """A row of repositories.csv. Of a deleted or blocked repository, only the status is known."""

    repository: str
    observed_on: str
    source: str
    status: Status
    moved_to: NotRequired[str | None]
    stars: NotRequired[int]
    created_on: NotRequired[str]
    last_push: NotRequired[str]
    cut: NotRequired[bool]


class IssueRow(TypedDict):
    """A row of issues.csv: an issue that a user opened, and a maintainer's first reply to it."""

    repository: str
    observed_on: str
    source: str
    number: int
    opened_at: str
    replied_at: str | None


class Observation(NamedTuple):
    """What GitHub showed of one repository."""

    row: RepositoryRow | None
    issues: list[IssueRow]


def hosts(url: str) -> bool:
    """Whether this is the address of a repository on GitHub."""
    return bool(_ADDRESS.fullmatch(url))


def readme(url: str) -> str | None:
    """The text of a repository's README. None where there is none to read, which confirms and refutes nothing."""
    if not (address := _ADDRESS.fullmatch(url)):
        return None
    with connect(SERVICE) as client:
        try:
            file = client.get_repo(address["full_name"]).get_readme()
        except GithubException:
            return None
    # A file of over a megabyte comes without its content.
    return file.decoded_content.decode(errors="replace") if file.content else None


def observe(url: str) -> Observation:
    """A row for repositories.csv, and rows for issues.csv. Nothing for one that is withheld, or hosted elsewhere."""
    if not (address := _ADDRESS.fullmatch(url)):
        return Observation(None, [])
    with connect(SERVICE) as client:
        try:
            facts = client.get_repo(address["full_name"]).complete()
        except GithubException as refusal:
            return Observation(_row_of_refused(url, refusal), [])
        # Asked for by its present name, its lists cost no redirects and stay at the service's address.
        repository = client.get_repo(facts.full_name)
        row = _row_of_found(url, facts, is_empty=not facts.size and _lacks_commits(repository))
        issues, row["cut"] = _issue_rows(repository, url, row["observed_on"])
    return Observation(row, issues)


def _row_of_refused(url: str, refusal: GithubException) -> RepositoryRow | None:
    if refusal.status == HTTPStatus.FORBIDDEN and "block" not in refusal.data:  # it says nothing of the repository
        notify(f"GitHub withholds {url}, so its stars and issues stay unknown. The next run asks again.")
        return None
    if refusal.status not in _STATUS_BY_REFUSAL:
        raise RunError(f"GitHub gave the unexpected status {refusal.status} for {url}.") from None
    status = _STATUS_BY_REFUSAL[refusal.status]
    return RepositoryRow(repository=url, observed_on=day_observed(refusal.headers), source=_SOURCE, status=status)


def _row_of_found(url: str, facts: Repository, is_empty: bool) -> RepositoryRow:
    present_url = f"https://github.com/{facts.full_name}"
    moved_to = present_url if present_url.casefold() != url.casefold() else None
    status: Status = "renamed" if moved_to else "ok"
    return RepositoryRow(
        repository=url,
        observed_on=day_observed(facts.raw_headers),
        source=_SOURCE,
        status="empty" if is_empty else status,
        moved_to=moved_to,
        stars=facts.stargazers_count,
        created_on=_day(facts.created_at),
        last_push=_day(facts.pushed_at),
    )


def _lacks_commits(repository: Repository) -> bool:
    try:
        repository.get_commits().get_page(0)
    except GithubException as refusal:
        return refusal.status == HTTPStatus.CONFLICT
    return False


def _issue_rows(repository: Repository, url: str, observed_on: str) -> tuple[list[IssueRow], bool]:
    """Users' issues, each with a maintainer's first reply, and whether the issues or the comments were cut."""
    listed = read_pages(repository.get_issues(state="all", sort="created", direction="asc"), MOST_PAGES)
    issues = {issue.number: issue for issue in listed.items if _is_users_issue(issue)}
    comments = Listing[IssueComment]([], cut=False)
    if any(issue.comments for issue in issues.values()):
        comments = read_pages(repository.get_issues_comments(sort="created", direction="asc"), MOST_PAGES)
    if comments.cut:  # nothing is known past the last comment that was read
        last_read = max((comment.created_at for comment in comments.items), default=None)
        issues = {number: issue for number, issue in issues.items() if last_read and issue.created_at <= last_read}
        observed_on = _day(last_read)
    replied_at = _first_replies(issues, comments.items)
    rows = [
        IssueRow(
            repository=url,
            observed_on=observed_on,
            source=_SOURCE,
            number=number,
            opened_at=_moment(issue.created_at),
            replied_at=replied_at.get(number),
        )
        for number, issue in issues.items()
    ]
    return rows, listed.cut or comments.cut


def _first_replies(issues: dict[int, Issue], comments: Iterable[IssueComment]) -> dict[int, str]:
    """When a maintainer first replied to each issue, by its number. Bots and self-replies do not count."""
    replied_at: dict[int, str] = {}
    for comment in sorted(comments, key=lambda comment: comment.created_at):
        number = int(comment.issue_url.rpartition("/")[2])
        is_by_maintainer = comment.author_association in _MAINTAINERS and not _is_by_bot(comment)
        if is_by_maintainer and number in issues and _login(comment) != _login(issues[number]):
            replied_at.setdefault(number, _moment(comment.created_at))
    return replied_at


def _is_users_issue(issue: Issue) -> bool:
    return issue.pull_request is None and not _is_by_bot(issue) and issue.author_association not in _MAINTAINERS


def _is_by_bot(post: Issue | IssueComment) -> bool:
    return post.user is not None and (post.user.type == "Bot" or _login(post).endswith("[bot]"))


def _login(post: Issue | IssueComment) -> str:
    """Who wrote it; empty if the account was deleted."""
    return post.user.login if post.user else ""


def _day(time: datetime | None) -> str:
    return f"{time:%Y-%m-%d}" if time else ""


def _moment(time: datetime) -> str:
    return f"{time:%Y-%m-%dT%H:%M:%SZ}"
