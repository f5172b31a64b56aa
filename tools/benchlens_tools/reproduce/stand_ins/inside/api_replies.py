"""The stand-in's reply, in the shape of each model API."""

from __future__ import annotations

import hashlib
from typing import Any, Callable, Dict

from .mailbox import ask

Json = Dict[str, Any]

_USAGE = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2, "input_tokens": 1, "output_tokens": 1}
_MODELS = ("gpt-4o", "gpt-4o-mini", "gpt-4", "gpt-3.5-turbo")


def answer(path: str, request: Json) -> Json | list[Json] | None:
    """The body that answers a request; a list of them if it is to be streamed; None for a path of no model API."""
    for ending, shape in _SHAPES.items():
        if path.rstrip("/").endswith(ending):
            body = {"id": "stand-in", "created": 0, "model": request.get("model", ""), "usage": _USAGE}
            body.update(shape(request))
            return _STREAMS[ending](body) if request.get("stream") and ending in _STREAMS else body
    return None


def _chat(request: Json) -> Json:
    reply = ask(request.get("messages"))
    token = {"token": reply, "logprob": 0.0, "bytes": None}
    choice = {
        "message": {"role": "assistant", "content": reply},
        "finish_reason": "stop",
        "logprobs": {"content": [{**token, "top_logprobs": [token]}]} if request.get("logprobs") else None,
    }
    return {"object": "chat.completion", "choices": _numbered([choice] * (request.get("n") or 1))}


def _completion(request: Json) -> Json:
    choices: list[Json] = []
    for reply in map(ask, _as_batch(request.get("prompt"))):
        logprobs = {"tokens": [reply], "token_logprobs": [0.0], "top_logprobs": [{reply: 0.0}], "text_offset": [0]}
        choices += [{"text": reply, "finish_reason": "stop", "logprobs": logprobs}] * (request.get("n") or 1)
    return {"object": "text_completion", "choices": _numbered(choices)}


def _response(request: Json) -> Json:
    text = {"type": "output_text", "text": ask(request.get("input")), "annotations": []}
    message = {"type": "message", "id": "stand-in", "role": "assistant", "status": "completed", "content": [text]}
    return {"object": "response", "status": "completed", "output": [message]}


def _embeddings(request: Json) -> Json:
    digests = [hashlib.sha256(str(text).encode()).digest() for text in _as_batch(request.get("input"))]
    vectors = [{"object": "embedding", "embedding": [byte / 255 - 0.5 for byte in digest]} for digest in digests]
    return {"object": "list", "data": _numbered(vectors)}


def _models(request: Json) -> Json:
    return {"object": "list", "data": [{"object": "model", "id": name} for name in _MODELS]}


def _anthropic_message(request: Json) -> Json:
    text = {"type": "text", "text": ask(request.get("messages"))}
    return {"type": "message", "role": "assistant", "content": [text], "stop_reason": "end_turn"}


def _anthropic_completion(request: Json) -> Json:
    return {"type": "completion", "completion": ask(request.get("prompt")), "stop_reason": "stop_sequence"}


def _chat_stream(body: Json) -> list[Json]:
    choices = [{**choice, "delta": choice["message"]} for choice in body["choices"]]
    return [{**body, "object": "chat.completion.chunk", "choices": choices}]


def _anthropic_stream(body: Json) -> list[Json]:
    text = body["content"][0]["text"]
    return [
        {"type": "message_start", "message": {**body, "content": []}},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": text}},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": _USAGE},
        {"type": "message_stop"},
    ]


def _as_batch(given: Any) -> list[Any]:
    """A list of numbers is the tokens of one text."""
    return given if isinstance(given, list) and given and not isinstance(given[0], int) else [given]


def _numbered(items: list[Json]) -> list[Json]:
    return [{**item, "index": index} for index, item in enumerate(items)]


_SHAPES: dict[str, Callable[[Json], Json]] = {
    "/chat/completions": _chat,
    "/completions": _completion,
    "/responses": _response,
    "/embeddings": _embeddings,
    "/models": _models,
    "/messages": _anthropic_message,
    "/complete": _anthropic_completion,
}
_STREAMS: dict[str, Callable[[Json], list[Json]]] = {
    "/chat/completions": _chat_stream,
    "/completions": lambda body: [body],
    "/messages": _anthropic_stream,
}
