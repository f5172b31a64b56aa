"""PyGithub, with its requests sent through a `Service` and none made behind our back.

Its own retries wait in silence, and it keeps nothing. A service shows its waits and keeps every page, so a run that
stops within a long list resumes at that page.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from http import HTTPStatus
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from github import Auth, Github, GithubException
from github.GithubObject import CompletableGithubObject
from github.PaginatedList import PaginatedList
from github.Requester import Requester

from benchlens.collect.services.replies import Reply, as_reply
from benchlens.collect.services.service import Pace, Refused, Service
from benchlens_tools.support.errors import RunError
from benchlens_tools.support.progress import notify

Item = TypeVar("Item", bound=CompletableGithubObject)

_LARGEST_PAGE = 100
_DAY_HEADER = "observed-on"  # ours: it carries a kept reply's day through PyGithub's objects and exceptions
_notify_once = cache(notify)  # an organisation gives the same reason for each of its pages


class Listing(NamedTuple, Generic[Item]):
    """The items of a list that were read, and whether there may be more."""

    items: list[Item]
    cut: bool


def connect(service: Service) -> Github:
    """A client for the service. It is lazy: naming a repository costs no request."""
    client = Github(
        base_url=service.url,
        auth=Auth.Token(service.key) if service.key else None,
        per_page=_LARGEST_PAGE,
        lazy=True,
        retry=None,
        seconds_between_requests=None,
    )
    requester = client.requester

    def request(
        verb: str, url: str, parameters: dict[str, Any] | None = None, headers: dict[str, str] | None = None
    ) -> tuple[dict[str, str], Any]:
        def send_by(sender: Requester) -> Reply:
            own_headers = dict(headers or {})  # PyGithub writes the token into those that it is given
            return as_reply(*sender.requestJson(verb, url, parameters, own_headers))

        reply = _answer(service, [url, parameters], send_by, requester)
        reply_headers = {_DAY_HEADER: reply.observed_on}
        if link := reply.headers.get("link"):  # PyGithub cannot read an empty one
            reply_headers["link"] = link
        if reply.status != HTTPStatus.OK:
            raise requester.createException(reply.status, reply_headers, reply.complaint)
        return reply_headers, reply.body

    requester.requestJsonAndCheck = request  # type: ignore[assignment]
    return client


def _answer(
    service: Service, identity: Sequence[Any], send_by: Callable[[Requester], Reply], requester: Requester
) -> Reply:
    """GitHub's answer, got without the token where an organisation refuses that. A 403 if there is none either way."""
    try:
        return service.call(identity, lambda: send_by(requester))
    except Refused as refusal:
        if not service.key:
            _notify_once(str(refusal))
            return Reply(HTTPStatus.FORBIDDEN, {}, {})
        _notify_once(f"{refusal} Asking again without {service.key_variable}, which allows 60 requests an hour.")
    # A few repositories fit within that allowance, so it is spent at once and then waited for.
    keyless = replace(service, key_variable="", pace=Pace(with_key=0, without_key=0))
    with suppress(RunError):  # if GitHub itself is down, the next request with the token stops the run
        return keyless.call(identity, lambda: send_by(requester.withAuth(None)))
    return Reply(HTTPStatus.FORBIDDEN, {}, {})


def day_observed(headers: Mapping[str, Any] | None) -> str:
    """The day on which GitHub sent the object, or the exception, that has these headers."""
    assert headers is not None
    return headers[_DAY_HEADER]


def read_pages(paginated: PaginatedList[Item], most_pages: int) -> Listing[Item]:
    """The items on a list's first pages. A list that breaks off is cut; one that is switched off is empty."""
    items: list[Item] = []
    try:
        for page in islice(paginated.pages(), most_pages):
            items += page
    except GithubException as refusal:
        is_switched_off = refusal.status == HTTPStatus.GONE and not items
        cut = not is_switched_off
    else:
        cut = paginated.has_unfetched_pages
    for item in items:
        # Otherwise a field that the list leaves out, such as a true issue's `pull_request`, costs a request each time.
        item._set_complete()
    return Listing(items, cut)
