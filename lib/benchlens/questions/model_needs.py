"""What a reasoning model needs changed in a request, and how its refusals and replies show that."""

import re
from collections.abc import Collection
from enum import Enum
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from openai import APIStatusError
    from openai.types.chat import ChatCompletion

JsonObject = dict[str, Any]

TOKENS_TO_THINK = 8000
_THOUGHTS = re.compile(r"<think>.*?(?:</think>|\Z)", re.DOTALL)
_UNSUPPORTED = re.compile(r"Unsupported (?:parameter|value): '(\w+)'")  # a gateway may pass on the message alone
_OUT_OF_TOKENS = "Could not finish the message"  # OpenAI's refusal, in place of a reply that is cut


class Need(Enum):
    """One change to every request. Its value tells the user, after the model's name."""

    OTHER_NAME_FOR_LIMIT = "refuses max_tokens, so it is given max_completion_tokens"
    OWN_TEMPERATURE = "refuses temperature 0, so its answers are sampled and may differ another time"
    NO_SCHEMA = "refuses a JSON schema, so only the prompt asks for JSON"
    ROOM_TO_THINK = f"thinks before it answers, so each answer may take {TOKENS_TO_THINK:,} tokens more"


_NEED_BY_PARAMETER = {
    "max_tokens": Need.OTHER_NAME_FOR_LIMIT,
    "temperature": Need.OWN_TEMPERATURE,
    "response_format": Need.NO_SCHEMA,
}


def fitted(request: JsonObject, needs: Collection[Need]) -> JsonObject:
    """A copy of the request that meets these needs."""
    changed = dict(request)
    if Need.ROOM_TO_THINK in needs:
        changed["max_tokens"] += TOKENS_TO_THINK
    if Need.OTHER_NAME_FOR_LIMIT in needs:
        changed["max_completion_tokens"] = changed.pop("max_tokens")
    if Need.OWN_TEMPERATURE in needs:
        del changed["temperature"]
    if Need.NO_SCHEMA in needs:
        changed.pop("response_format", None)
    return changed


def need_behind(refusal: "APIStatusError") -> Need | None:
    """The need that a refusal shows; None if no change of ours would help."""
    if _OUT_OF_TOKENS in refusal.message:
        return Need.ROOM_TO_THINK
    named = _UNSUPPORTED.search(server_message(refusal))
    return _NEED_BY_PARAMETER.get(named[1] if named else str(refusal.param))


def server_message(refusal: "APIStatusError") -> str:
    """What the server said of a refusal; empty unless it said so in JSON."""
    return str(refusal.body.get("message") or "") if isinstance(refusal.body, dict) else ""


def was_cut_by_thinking(completion: "ChatCompletion") -> bool:
    """Whether the reply reached its limit with tokens spent on thoughts, shown or hidden."""
    choice = completion.choices[0]
    content = choice.message.content
    details = completion.usage and completion.usage.completion_tokens_details
    beside_content = choice.message.model_extra or {}
    signs = (
        not content,
        _THOUGHTS.search(content or ""),
        details and details.reasoning_tokens,
        beside_content.get("reasoning_content") or beside_content.get("reasoning"),
    )
    return choice.finish_reason == "length" and any(signs)


def is_only_thoughts(content: str) -> bool:
    """Whether a reply says nothing outside its thoughts."""
    return not _THOUGHTS.sub("", content).strip()
