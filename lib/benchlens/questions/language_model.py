"""A language model behind any OpenAI-compatible endpoint. Answers are kept, so a stopped run resumes."""

import json
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http import HTTPStatus
from typing import TYPE_CHECKING

from benchlens.questions import model_needs
from benchlens.questions.model_needs import JsonObject, Need
from benchlens.questions.notices import warn
from benchlens_tools.support.disk_cache import keep, recall
from benchlens_tools.support.errors import InputError, RunError
from benchlens_tools.support.progress import counting
from benchlens_tools.support.server_messages import relayed

if TYPE_CHECKING:
    from openai import APIStatusError, OpenAI

AT_ONCE = 4
_RETRIES = 3
_KEY_VARIABLE = "OPENAI_API_KEY"
_MEND_BY_STATUS: dict[int, str] = {
    HTTPStatus.BAD_REQUEST: "Mend that at the server, or choose another model",
    HTTPStatus.UNAUTHORIZED: f"Check {_KEY_VARIABLE}",
    HTTPStatus.FORBIDDEN: f"Check that {_KEY_VARIABLE} may use this model",
    HTTPStatus.NOT_FOUND: "Check the model's name and --base-url",
    HTTPStatus.TOO_MANY_REQUESTS: "Check your quota, or wait",
}
_USUAL_MEND = "Check --base-url"


@dataclass(frozen=True)
class LanguageModel:
    """A model's name, and the address of the endpoint that serves it."""

    name: str
    base_url: str

    def ask_all(
        self, prompts: Sequence[str], most_tokens: int, system: str = "", schema: JsonObject | None = None
    ) -> list[str]:
        """One answer to each prompt, greedy if the model allows that.

        With `schema`, the server is asked to keep to that JSON. A model that thinks first gets tokens for that too.
        """
        asker = _Asker(self.name, self._client())
        requests = [self._request(prompt, most_tokens, system, schema) for prompt in prompts]
        with ThreadPoolExecutor(AT_ONCE) as pool:
            pending = [pool.submit(self._answer, asker, request) for request in requests]
            try:
                return [answer.result() for answer in counting(pending, "answers")]
            finally:
                pool.shutdown(cancel_futures=True)

    def _client(self) -> "OpenAI":
        try:
            from openai import OpenAI
        except ImportError:
            raise InputError("This needs the llm extra: pip install '.[llm]' in the project's folder.") from None
        key = os.environ.get(_KEY_VARIABLE) or "none"  # the client wants one, though a local server does not
        return OpenAI(base_url=self.base_url, api_key=key, max_retries=_RETRIES)

    def _request(self, prompt: str, most_tokens: int, system: str, schema: JsonObject | None) -> JsonObject:
        messages = [{"role": "user", "content": prompt}]
        if system:
            messages.insert(0, {"role": "system", "content": system})
        request: JsonObject = {"model": self.name, "messages": messages, "temperature": 0, "max_tokens": most_tokens}
        if schema:
            request["response_format"] = {"type": "json_schema", "json_schema": {"name": "verdict", "schema": schema}}
        return request

    def _answer(self, asker: "_Asker", request: JsonObject) -> str:
        """The answer that is kept for this request, or else a new one. An empty one is always asked for again."""
        cache_key = json.dumps([self.base_url, request])
        if kept := recall("answers", cache_key):
            return kept
        if answer := asker.ask(request):
            keep("answers", cache_key, answer)
        return answer


class _Asker:
    """Sends one model its requests. A need that one of them shows is met in all that follow."""

    def __init__(self, name: str, client: "OpenAI") -> None:
        self._name = name
        self._client = client
        self._needs: frozenset[Need] = frozenset()
        self._lock = threading.Lock()

    def ask(self, request: JsonObject) -> str:
        """The model's answer, after as many tries as it shows new needs."""
        from openai import OpenAIError

        try:
            while isinstance(outcome := self._try(request, self._needs), Need):
                self._learn(outcome)
        except (OpenAIError, AttributeError, IndexError, TypeError) as error:  # the last three: a misshapen reply
            raise self._failure(type(error).__name__, _USUAL_MEND) from None  # its text may quote the key
        return outcome

    def _try(self, request: JsonObject, met: frozenset[Need]) -> str | Need:
        """The answer, or a need that is not among those `met`."""
        from openai import APIStatusError

        try:
            completion = self._client.chat.completions.create(**model_needs.fitted(request, met))
        except APIStatusError as refusal:
            need = model_needs.need_behind(refusal)
            if need is None or need in met:
                raise self._refused(refusal) from None
            return need
        content = completion.choices[0].message.content or ""
        if model_needs.was_cut_by_thinking(completion):
            if Need.ROOM_TO_THINK not in met:
                return Need.ROOM_TO_THINK
            if model_needs.is_only_thoughts(content):
                trouble = f"it was still thinking after {model_needs.TOKENS_TO_THINK:,} tokens"
                raise self._failure(trouble, "Have the server limit its thinking")
        return content

    def _learn(self, need: Need) -> None:
        with self._lock:
            if need not in self._needs:
                warn(f"{self._name} {need.value}.")
                self._needs |= {need}

    def _refused(self, refusal: "APIStatusError") -> RunError:
        status = refusal.status_code
        # The complaint of a wrong key quotes a part of it.
        message = "" if status == HTTPStatus.UNAUTHORIZED else model_needs.server_message(refusal)
        trouble = f"{status}: {relayed(message, os.environ.get(_KEY_VARIABLE, ''))}" if message else str(status)
        return self._failure(trouble, _MEND_BY_STATUS.get(status, _USUAL_MEND))

    def _failure(self, trouble: str, mend: str) -> RunError:
        return RunError(f"{self._name} gave no answer ({trouble}). {mend}, then run this again to resume.")


def json_object(answer: str) -> JsonObject:
    """The answer's JSON object, perhaps within prose or a fence; empty if it has not exactly one."""
    try:
        start = answer.index("{")
        end = answer.rindex("}") + 1
        return json.loads(answer[start:end])
    except (ValueError, RecursionError):
        return {}
