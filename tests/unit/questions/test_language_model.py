"""Asking models that refuse parameters or think first, on a loopback server."""

import json
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler

import pytest

from benchlens.questions import language_model
from benchlens.questions.language_model import LanguageModel
from benchlens_tools.support.errors import RunError
from helpers import serving

ANSWER = "Answer: TRUE"
PROMPTS = [f"Puzzle {n}" for n in range(6)]


def completion(content, finish_reason="stop", usage=None, **beside_content):
    choice = {"message": {"content": content} | beside_content, "finish_reason": finish_reason}
    return 200, {"choices": [choice], "usage": usage}


def refusal(message, parameter=None, status=400):
    return status, {"error": {"message": message, "param": parameter}}


CUT_BY_THINKING = [
    completion(None, "length"),
    completion("", "length", reasoning_content="Let me see"),
    completion("Ans", "length", reasoning="Let me see."),
    completion("Ans", "length", usage={"completion_tokens_details": {"reasoning_tokens": 158}}),
    completion("<think>Let me", "length"),
    refusal("Could not finish the message because max_tokens or model output limit was reached."),
]


@pytest.fixture
def requests():
    return []


@pytest.fixture
def model_that(requests, monkeypatch):
    """A model whose server gives the status and body that a function makes of each request."""
    monkeypatch.setenv("OPENAI_API_KEY", "secret")

    def model(reply_to):
        class Endpoint(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                requests.append(request)
                status, body = reply_to(request)
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

        return LanguageModel("thinker", servers.enter_context(serving(Endpoint)))

    with ExitStack() as servers:
        yield model


@pytest.mark.parametrize(
    "refuse",
    [lambda name: refusal("Not with this model.", name), lambda name: refusal(f"Unsupported parameter: '{name}'.")],
)
def test_refused_parameters_are_replaced_or_left_out_and_the_user_is_told_once(model_that, requests, capsys, refuse):
    def reply_to(request):
        refused = [name for name in ("max_tokens", "temperature", "response_format") if name in request]
        return refuse(refused[0]) if refused else completion(ANSWER)

    model = model_that(reply_to)
    assert model.ask_all(PROMPTS, 160, schema={"type": "object"}) == [ANSWER] * 6
    assert requests[-1]["max_completion_tokens"] == 160
    assert capsys.readouterr().err.count("thinker refuses temperature 0") == 1

    requests.clear()
    assert model.ask_all(PROMPTS, 160, schema={"type": "object"}) == [ANSWER] * 6
    assert requests == []


@pytest.mark.parametrize("cut", CUT_BY_THINKING)
def test_a_model_that_thinks_gets_room_for_it_from_then_on(model_that, requests, monkeypatch, cut):
    monkeypatch.setattr(language_model, "AT_ONCE", 1)
    model = model_that(lambda request: completion(ANSWER) if request["max_tokens"] > 1000 else cut)
    assert model.ask_all(PROMPTS[:2], 160) == [ANSWER] * 2
    assert [request["max_tokens"] for request in requests] == [160, 8160, 8160]


def test_a_model_that_only_rambles_is_cut_at_the_limit(model_that, requests):
    assert model_that(lambda request: completion("And so", "length")).ask_all(["Puzzle"], 160) == ["And so"]
    assert [(request["max_tokens"], request["temperature"]) for request in requests] == [(160, 0)]


@pytest.mark.parametrize("content", [None, "<think>Let me"])
def test_thinking_without_end_is_an_error_and_is_not_kept(model_that, content):
    replies = [completion(content, "length"), completion(content, "length"), completion(ANSWER)]
    model = model_that(lambda request: replies.pop(0))
    with pytest.raises(RunError, match="still thinking after 8,000 tokens"):
        model.ask_all(["Puzzle"], 160)
    assert model.ask_all(["Puzzle"], 160) == [ANSWER]


@pytest.mark.parametrize(("kept", "expected"), [("", ANSWER), ("Answer: FALSE", "Answer: FALSE")])
def test_of_the_answers_that_are_kept_only_an_empty_one_is_asked_for_again(model_that, kept, expected):
    model = model_that(lambda request: completion(ANSWER))
    messages = [{"role": "user", "content": "Puzzle"}]
    request = {"model": "thinker", "messages": messages, "temperature": 0, "max_tokens": 160}
    language_model.keep("answers", json.dumps([model.base_url, request]), kept)
    assert model.ask_all(["Puzzle"], 160) == [expected]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (refusal("Too long for secret.", "messages"), '(400: "Too long for ...."). Mend that at the server'),
        (refusal("Never.", "temperature"), '(400: "Never."). Mend that at the server'),
        (refusal("Incorrect key: sec***", status=401), "(401). Check OPENAI_API_KEY,"),
        ((200, {"choices": []}), "(IndexError). Check --base-url,"),
    ],
)
def test_any_other_failure_gives_its_reason_and_its_own_mend(model_that, reply, expected):
    with pytest.raises(RunError) as error:
        model_that(lambda request: reply).ask_all(["Puzzle"], 160)
    assert expected in str(error.value)
