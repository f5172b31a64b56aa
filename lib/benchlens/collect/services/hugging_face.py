"""Code links from Hugging Face: its paper records, and the archive of Papers with Code that it hosts."""

import gzip
import json
from collections import Counter
from http import HTTPStatus
from typing import Any, NamedTuple

import requests

from benchlens.collect.services.replies import Reply
from benchlens.collect.services.service import SECONDS_TO_CONNECT, Pace, Service
from benchlens.corpus.record import code_url
from benchlens_tools.support.progress import notify

SERVICE = Service("Hugging Face", "https://huggingface.co", "HF_TOKEN", Pace(with_key=0.35, without_key=0.7))
ARCHIVE = "/datasets/pwc-archive/files/resolve/main/jul-28-links-between-papers-and-code.json.gz"
_SECONDS_TO_DOWNLOAD = 300


class PaperLink(NamedTuple):
    """The repository that a paper's page names; empty if it names none."""

    repo_url: str
    observed_on: str


class ArchivedLinks(NamedTuple):
    """One repository for each arXiv id in the archive."""

    repo_urls: dict[str, str]
    observed_on: str


class OfficialLinks(NamedTuple):
    """Every official repository of each arXiv id in the archive, the likeliest to be the paper's own first."""

    repo_urls: dict[str, list[str]]
    observed_on: str


def paper_link(arxiv: str) -> PaperLink:
    """The repository on the page of the paper with this arXiv id, and the day that it was seen."""
    reply = SERVICE.request(f"{SERVICE.url}/api/papers/{arxiv}")
    named = reply.body.get("githubRepo") if reply.status == HTTPStatus.OK else None
    return PaperLink(code_url(named or ""), reply.observed_on)


def official_links() -> OfficialLinks:
    """The official repositories of each arXiv id when Papers with Code closed, in July 2025."""
    reply = SERVICE.call([ARCHIVE, "every official link"], _download_archive)
    if reply.status != HTTPStatus.OK:
        notify("The Papers with Code archive is not where it was; going on without its links")
    return OfficialLinks(reply.body, reply.observed_on)


def archived_links() -> ArchivedLinks:
    """The likeliest of each arXiv id's `official_links`."""
    repo_urls, observed_on = official_links()
    return ArchivedLinks({arxiv: urls[0] for arxiv, urls in repo_urls.items()}, observed_on)


def _download_archive() -> Reply:
    """A reply whose body holds the official links alone, so that the cache need not keep the whole archive."""
    response = requests.get(SERVICE.url + ARCHIVE, timeout=(SECONDS_TO_CONNECT, _SECONDS_TO_DOWNLOAD))
    headers = {name.lower(): value for name, value in response.headers.items()}
    if response.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):  # no key was sent, so none is at fault
        return Reply(HTTPStatus.NOT_FOUND, headers, {})
    links = _read_archive(response.content) if response.status_code == HTTPStatus.OK else {}
    return Reply(response.status_code, headers, links)


def _read_archive(archive: bytes) -> dict[str, list[str]] | None:
    """The official repositories of each arXiv id; None if the download was garbled."""
    try:
        rows = json.loads(gzip.decompress(archive))
    except (OSError, EOFError, ValueError):
        return None
    official = [row for row in rows if row.get("is_official") and row.get("paper_arxiv_id")]
    links: dict[str, list[str]] = {}
    for row in _likeliest_first(official):
        if url := code_url(row.get("repo_url") or ""):
            links.setdefault(row["paper_arxiv_id"], []).append(url)
    return links


def _likeliest_first(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The rows by how few papers their repository serves, as a toolkit serves many; then those that the paper names."""
    papers_served = Counter(row.get("repo_url") for row in rows)
    return sorted(rows, key=lambda row: (papers_served[row.get("repo_url")], not row.get("mentioned_in_paper")))
