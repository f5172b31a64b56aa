"""What all services share: keys, pace, patience and the cache. The replies are handed in, so nothing is sent."""

from datetime import date, timedelta

import pytest
import requests

from benchlens.collect.readiness import expected_time, get_ready
from benchlens.collect.services import reply_cache, service
from benchlens.collect.services.replies import Reply
from benchlens.collect.services.service import Pace, Service
from benchlens_tools.support.errors import InputError, RunError

NOW = 2_000_000_000  # 18 May 2033, 03:33:20 UTC
ANSWER = Reply(200, {}, {"answer": 42})
SPENT = {"x-ratelimit-remaining": "0"}
DOUBLING = [1, 2, 4, 8, 16, 32, 60, 60, 60]


@pytest.fixture
def index(monkeypatch):
    monkeypatch.setenv("INDEX_KEY", "secret")
    return Service("Index", "http://127.0.0.1", "INDEX_KEY", Pace(with_key=1, without_key=3))


def sending(*replies):
    """A `send` that gives, or raises, each of these in turn."""
    remaining = iter(replies)

    def send():
        reply = next(remaining)
        if isinstance(reply, Exception):
            raise reply
        return reply

    return send


@pytest.mark.parametrize(
    ("trouble", "seconds"),
    [
        (Reply(429, {}, None), 1),
        (Reply(429, {"retry-after": "7"}, None), 7),
        (Reply(503, {"retry-after": "Wed, 18 May 2033 03:34:00 GMT"}, None), 40),
        (Reply(503, {"retry-after": "soon"}, None), 1),
        (Reply(403, SPENT | {"x-ratelimit-reset": str(NOW + 99)}, None), 100),
        (Reply(429, SPENT | {"x-ratelimit-reset": "99"}, None), 99),
        (Reply(429, {"ratelimit": '"api";r=0;t=189'}, None), 190),
        (Reply(429, {"ratelimit": '"burst";r=0;t=3, "api";r=0;t=40, "day";r=10;t=9000'}, None), 41),
        (Reply(429, {"ratelimit": '"api";r=0;t=189', "retry-after": "7"}, None), 7),
        (Reply(429, {"ratelimit": "soon"}, None), 1),
    ],
)
def test_it_waits_as_long_as_asked_and_says_so(index, waits, monkeypatch, capsys, trouble, seconds):
    monkeypatch.setattr("time.time", lambda: NOW)
    assert index.call(["q"], sending(trouble, ANSWER)).body == ANSWER.body
    assert waits == [seconds]
    assert f"; waiting {seconds} s" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("trouble", "expected_waits"),
    [
        (Reply(429, {"retry-after": "1"}, None), [1] * 9),
        (Reply(429, {"retry-after": "86400"}, None), []),
        (Reply(502, {}, None), DOUBLING),
        (Reply(200, {}, None), DOUBLING),
        (Reply(418, {}, None), []),
        (requests.ReadTimeout("secret"), DOUBLING),
        (requests.ConnectionError("secret"), [1, 2]),
    ],
)
def test_a_lasting_outage_is_an_error_and_is_not_remembered(index, waits, trouble, expected_waits):
    with pytest.raises(RunError, match="resume") as error:
        index.call(["q"], sending(*[trouble] * service.MOST_TRIES))
    assert waits == expected_waits
    assert "secret" not in str(error.value)
    assert index.call(["q"], sending(ANSWER)).body == ANSWER.body


def test_without_a_key_a_limit_suggests_one(index, monkeypatch):
    monkeypatch.delenv("INDEX_KEY")
    monkeypatch.setattr(service, "MOST_TRIES", 1)
    with pytest.raises(RunError, match="A key in INDEX_KEY raises the limit"):
        index.call(["q"], sending(Reply(429, {}, None)))


@pytest.mark.parametrize("status", [401, 403])
def test_a_wrong_key_is_named_but_not_shown(index, status):
    with pytest.raises(InputError) as error:
        index.call(["q"], sending(Reply(status, {}, {"message": "Bad\x1b\ncredentials: secret"})))
    assert 'refuses the key in INDEX_KEY ("Bad credentials: ...").' in str(error.value)


def test_a_key_that_cannot_be_sent_is_named_but_not_shown(index, monkeypatch):
    monkeypatch.setenv("INDEX_KEY", "secret\nkey")
    with pytest.raises(InputError, match="INDEX_KEY holds a character") as error:
        index.key  # noqa: B018
    assert "secret" not in str(error.value)


@pytest.mark.parametrize(("days_later", "expected"), [(7, "first"), (8, "second")])
def test_a_reply_is_reused_for_a_week(index, monkeypatch, days_later, expected):
    class Later(date):
        @classmethod
        def today(cls):
            return date.today() + timedelta(days_later)

    send = sending(Reply(200, {}, "first"), Reply(200, {}, "second"))
    index.call(["q"], send)
    monkeypatch.setattr(reply_cache, "date", Later)
    assert index.call(["q"], send).body == expected


@pytest.mark.parametrize(("key", "seconds"), [("secret", 1), ("", 3)])
def test_requests_to_another_machine_are_paced(index, waits, monkeypatch, key, seconds):
    monkeypatch.setenv("BENCHLENS_INDEX_URL", "https://index.invalid")
    monkeypatch.setenv("INDEX_KEY", key)
    monkeypatch.setattr("time.monotonic", lambda: 1000)
    for question in ("first", "second", "second"):
        index.call([question], sending(ANSWER))
    assert waits == [seconds]


def test_the_estimate_says_what_a_missing_key_costs(services, monkeypatch, capsys):
    monkeypatch.delenv("GITHUB_TOKEN")
    get_ready()
    assert "No key in GITHUB_TOKEN." in capsys.readouterr().out
    assert "3 hours of requests (5 minute(s) with every key)" in expected_time(100)  # 200 requests at one a minute
