"""One outside service: its address, its key and its pace. Every request to it goes through `Service.call`."""

import json
import os
import socket
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit
from urllib.request import getproxies

import requests

from benchlens.collect.services.patience import USUAL_BACKOFF, Backoff, Busy, keep_asking
from benchlens.collect.services.replies import Reply, as_reply
from benchlens.collect.services.reply_cache import recall_or_ask
from benchlens_tools.support.errors import InputError, RunError
from benchlens_tools.support.progress import notify
from benchlens_tools.support.server_messages import relayed

T = TypeVar("T")

FRESH_DAYS = 7  # a reply this old is reused; after that, a run makes a new dated observation
MOST_TRIES = 10
LONGEST_WAIT = 3700  # seconds: GitHub's hour
SECONDS_TO_CONNECT = 5
_SECONDS_TO_ANSWER = 60
_QUICKEST_REQUEST = 0.3  # seconds, for estimates
_THIS_MACHINE = ("127.0.0.1", "localhost")
_RESUME = "Nothing is lost: run the same command again to resume."
# These say something of the thing asked for, so asking again would not help.
_ANSWERS = (
    HTTPStatus.OK,
    HTTPStatus.BAD_REQUEST,
    HTTPStatus.NOT_FOUND,
    HTTPStatus.CONFLICT,
    HTTPStatus.GONE,
    HTTPStatus.UNAVAILABLE_FOR_LEGAL_REASONS,
)


class Refused(RunError):
    """A service withholds one thing, and says why. That may hold for this key alone, so it is never kept."""


class Pace(NamedTuple):
    """The seconds that a service wants between requests."""

    with_key: float
    without_key: float


@dataclass
class Service:
    """An outside service. Its key, and any other address than the default, come from the environment."""

    name: str
    default_url: str
    key_variable: str
    pace: Pace
    key_header: str = "Authorization"
    _last: float = 0  # when the last request was sent
    bad_key_statuses: tuple[int, ...] = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN)
    limit_backoff: Backoff = USUAL_BACKOFF  # for a rate limit that names no wait

    @property
    def url(self) -> str:
        """The address in BENCHLENS_<NAME>_URL, or else the default one."""
        variable = f"BENCHLENS_{self.name.upper().replace(' ', '_')}_URL"
        return os.environ.get(variable, self.default_url).rstrip("/")

    @property
    def key(self) -> str:
        """The user's key; empty if there is none."""
        key = os.environ.get(self.key_variable, "").strip()
        if not (key.isascii() and key.isprintable()):  # the HTTP library's complaint would quote it
            raise InputError(f"{self.key_variable} holds a character that no key has. Set it again, or unset it.")
        return key

    @property
    def seconds_wanted(self) -> float:
        """The time that the real service wants between requests, given the key at hand."""
        with_key, without_key = self.pace
        return with_key if self.key else without_key

    @property
    def seconds_each(self) -> float:
        """The time that is left between requests: none for a server on this machine."""
        return 0 if urlsplit(self.url).hostname in _THIS_MACHINE else self.seconds_wanted

    def announce(self, requests_left: int, what: str) -> None:
        """Say what is about to be asked for, and how long it should take."""
        seconds = requests_left * max(self.seconds_each, _QUICKEST_REQUEST)
        minutes = max(1, round(seconds / 60))
        notify(f"{self.name}: {what}, about {requests_left:,} request(s) and {minutes:,} minute(s) unless cached")

    def require_network(self) -> None:
        """Fail at once if the service cannot be reached. Behind a proxy, only a request could tell."""
        address = urlsplit(self.url)
        if getproxies().get(address.scheme):
            return
        try:
            port = address.port or socket.getservbyname(address.scheme)
            socket.create_connection((address.hostname, port), SECONDS_TO_CONNECT).close()
        except OSError:
            raise RunError(f"No network: {self.name} cannot be reached. Nothing was changed.") from None

    def request(self, url: str, parameters: Mapping[str, Any] | str | None = None, payload: Any = None) -> Reply:
        """The answer to a GET, or to a POST of `payload` as JSON, sent with the key."""

        def send() -> Reply:
            response = requests.request(
                "POST" if payload else "GET",
                url,
                params=parameters,
                json=payload,
                headers=self._key_headers(),
                timeout=(SECONDS_TO_CONNECT, _SECONDS_TO_ANSWER),
            )
            return as_reply(response.status_code, response.headers, response.text)

        return self.call([url, parameters, payload], send)

    def call(self, identity: Sequence[Any], send: Callable[[], Reply]) -> Reply:
        """An answer about the thing asked for: the one kept under `identity`, or else one from `send`.

        An outage, a rate limit or a refusal is never returned, so never stored.
        """
        question = json.dumps([self.url, *identity])
        return recall_or_ask(question, lambda: self._ask(send), FRESH_DAYS)

    def _key_headers(self) -> dict[str, str]:
        if not self.key:
            return {}
        return {self.key_header: f"Bearer {self.key}" if self.key_header == "Authorization" else self.key}

    def _ask(self, send: Callable[[], Reply]) -> Reply:
        try:
            reply = keep_asking(
                lambda: self._send_in_turn(send), self.name, MOST_TRIES, LONGEST_WAIT, self.limit_backoff
            )
        except Busy as busy:
            advice = "" if self.key or busy.unreachable else f" A key in {self.key_variable} raises the limit."
            raise RunError(f"{self.name} {busy}. {_RESUME}{advice}") from None
        self._require_answer(reply)
        return reply

    def _send_in_turn(self, send: Callable[[], Reply]) -> Reply:
        our_turn = self._last + self.seconds_each
        time.sleep(max(0, our_turn - time.monotonic()))
        self._last = time.monotonic()
        return send()

    def _require_answer(self, reply: Reply) -> None:
        if reply.status in _ANSWERS or "block" in reply.complaint:  # a block is about the repository, not about us
            return
        message = reply.complaint.get("message") or reply.complaint.get("error")
        reason = f" ({relayed(str(message), self.key)})" if message else ""
        if reply.status in self.bad_key_statuses:
            if self.key:
                raise InputError(f"{self.name} refuses the key in {self.key_variable}{reason}. Renew it, or unset it.")
            raise RunError(f"{self.name} refuses requests without a key in {self.key_variable}{reason}. {_RESUME}")
        if reply.status == HTTPStatus.FORBIDDEN and reason:  # with none it is a proxy's, which would refuse everything
            raise Refused(f"{self.name} refuses a request{reason}.")
        raise RunError(f"{self.name} gave the unexpected status {reply.status}{reason}. {_RESUME}")


def batches(items: Sequence[T], size: int) -> Iterator[list[T]]:
    """The items in order, at most `size` to a list."""
    return (list(items[start : start + size]) for start in range(0, len(items), size))
