"""Telling an address from a folder, and one spelling for each repository's address."""

import re
from pathlib import Path

GITHUB_LINK = re.compile(
    r"(?:https?://)?(?:www\.)?github\.com"
    r"/(?P<owner>[\w.-]+)/(?P<name>[\w.-]+?)(?:\.git)?"
    r"(?:[/#?].*)?",  # a page within the repository
    re.IGNORECASE,
)
_REMOTE = re.compile(r"(https?|ssh|git|file)://|\w[\w.-]*@[\w.-]+:")  # a scheme, or user@host:
_CREDENTIALS = re.compile(r"(?<=://)[^/]*@")


def is_url(source: str) -> bool:
    """Whether the source is an address. `github.com/owner/name` is one, unless a folder has that path."""
    if _REMOTE.match(source):
        return True
    return bool(GITHUB_LINK.fullmatch(source)) and not Path(source).exists()


def repository_url(url: str) -> str:
    """The address of the repository that a link leads to, without a page path or credentials."""
    link = url.strip()
    if url.startswith("http"):
        link = _CREDENTIALS.sub("", link)
    if github := GITHUB_LINK.fullmatch(link):
        return f"https://github.com/{github['owner']}/{github['name']}"
    without_query, _, _ = link.partition("?")
    return without_query.rstrip("/")


def owner_of(url: str) -> str:
    """The address of whoever owns the repository, in lower case, such as `https://github.com/someone`."""
    return repository_url(url).casefold().rpartition("/")[0]
