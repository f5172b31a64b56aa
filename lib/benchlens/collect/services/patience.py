"""Telling an outage or a rate limit from an answer, and waiting it out in plain sight."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from typing import NamedTuple

import requests
import tenacity

from benchlens.collect.services.replies import Reply
from benchlens_tools.support.progress import notify

_MOST_TRIES_IF_UNREACHABLE = 3
_EARLIEST_TIMESTAMP = 10**9  # in 2001; a smaller number is a count of seconds
_SPENT_WINDOW = re.compile(r";\s*r=0\s*;\s*t=(\d+)")  # as in `RateLimit: "api";r=0;t=189`


class Backoff(NamedTuple):
    """The seconds to wait where a service names none. They double from the first to the longest."""

    first: float
    longest: float


USUAL_BACKOFF = Backoff(first=1, longest=60)


class Busy(Exception):
    """A service gives no answer for now. The message follows its name, as in "is limiting our requests"."""

    def __init__(
        self, message: str, asked_wait: float | None = None, unreachable: bool = False, backoff: Backoff = USUAL_BACKOFF
    ) -> None:
        super().__init__(message)
        self.asked_wait = asked_wait
        self.unreachable = unreachable
        self.backoff = backoff


def keep_asking(
    send: Callable[[], Reply], service_name: str, most_tries: int, longest_wait: float, limit_backoff: Backoff
) -> Reply:
    """The first reply that is an answer. Each wait is shown, and `Busy` is raised when patience runs out."""

    def is_hopeless(state: tenacity.RetryCallState) -> bool:
        tries = _MOST_TRIES_IF_UNREACHABLE if _last_trouble(state).unreachable else most_tries
        return state.attempt_number >= tries or state.upcoming_sleep > longest_wait

    def show_wait(state: tenacity.RetryCallState) -> None:
        notify(f"{service_name} {_last_trouble(state)}; waiting {state.upcoming_sleep:.0f} s")

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(Busy),
        wait=_seconds_to_wait,
        stop=is_hopeless,
        before_sleep=show_wait,
        reraise=True,
    )
    return retrying(_ask_once, send, limit_backoff)


def _last_trouble(state: tenacity.RetryCallState) -> Busy:
    busy = state.outcome and state.outcome.exception()
    assert isinstance(busy, Busy)
    return busy


def _seconds_to_wait(state: tenacity.RetryCallState) -> float:
    busy = _last_trouble(state)
    doubling = tenacity.wait_exponential(multiplier=busy.backoff.first, max=busy.backoff.longest)
    return doubling(state) if busy.asked_wait is None else busy.asked_wait


def _ask_once(send: Callable[[], Reply], limit_backoff: Backoff) -> Reply:
    # The HTTP library's own error is dropped, since it holds the request, and so the key.
    try:
        reply = send()
    except requests.ReadTimeout:
        raise Busy("cannot be reached") from None
    except requests.RequestException:
        raise Busy("cannot be reached", unreachable=True) from None
    if _is_rate_limit(reply):
        raise Busy("is limiting our requests", _wait_for_limit(reply), backoff=limit_backoff)
    if _is_outage(reply):
        raise Busy(f"is not answering properly (status {reply.status})", _retry_after(reply))
    return reply


def _is_rate_limit(reply: Reply) -> bool:
    if reply.status == HTTPStatus.FORBIDDEN:  # which GitHub also says of a blocked repository
        message = str(reply.complaint.get("message")).lower()
        return _is_allowance_spent(reply) or "retry-after" in reply.headers or "rate limit" in message
    return reply.status == HTTPStatus.TOO_MANY_REQUESTS


def _is_outage(reply: Reply) -> bool:
    is_garbled = reply.status == HTTPStatus.OK and reply.body is None  # such as a captive portal's page
    return is_garbled or reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR


def _is_allowance_spent(reply: Reply) -> bool:
    return reply.headers.get("x-ratelimit-remaining") == "0"


def _wait_for_limit(reply: Reply) -> float | None:
    """The wait that a rate limit asks for, by the first of the three kinds of header that names one."""
    waits = (_retry_after(reply), _until_reset(reply), _until_next_window(reply))
    return next((wait for wait in waits if wait is not None), None)


def _retry_after(reply: Reply) -> float | None:
    """The wait that the Retry-After header asks for, by a number of seconds or by a date."""
    after = reply.headers.get("retry-after", "")
    with suppress(ValueError):
        return float(after) if after.isdigit() else _seconds_until(parsedate_to_datetime(after).timestamp())
    return None


def _until_reset(reply: Reply) -> float | None:
    """The wait until a spent allowance is renewed. GitHub gives a time, and OpenAlex the seconds left."""
    reset = reply.headers.get("x-ratelimit-reset", "")
    if not (_is_allowance_spent(reply) and reset.isdigit()):
        return None
    if int(reset) > _EARLIEST_TIMESTAMP:
        return _seconds_until(int(reset)) + 1
    return int(reset)


def _until_next_window(reply: Reply) -> float | None:
    """The wait that Hugging Face's RateLimit header asks for, and a second more for its rounding."""
    seconds_left = _SPENT_WINDOW.findall(reply.headers.get("ratelimit", ""))
    return max(map(int, seconds_left)) + 1 if seconds_left else None


def _seconds_until(timestamp: float) -> float:
    return max(0, timestamp - time.time())
