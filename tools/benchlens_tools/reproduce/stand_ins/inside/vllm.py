"""What stands in for vLLM, which needs a GPU: its `LLM`, with the stand-in's replies."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

from .mailbox import ask, tell
from .tiny_tokenizer import tiny_tokenizer


class SamplingParams(SimpleNamespace):
    """Any settings. Only `n`, the number of replies to a prompt, is heeded."""

    n = 1


class LLM:
    """Any model."""

    def __init__(self, *arguments: object, **options: object) -> None:
        tell("loaded")

    def get_tokenizer(self) -> Any:
        """The tiny model's tokenizer."""
        return tiny_tokenizer()

    def generate(self, prompts: Any = None, sampling_params: Any = None, *more: object, **options: Any) -> list[Any]:
        """One output for each prompt."""
        prompts = options["prompt_token_ids"] if prompts is None else prompts
        batch = [prompts] if isinstance(prompts, (str, dict)) else prompts
        return [_output(prompt, getattr(sampling_params, "n", 1)) for prompt in batch]

    def chat(self, messages: list[Any], sampling_params: Any = None, **options: object) -> list[Any]:
        """One output for each conversation."""
        return self.generate([messages] if isinstance(messages[0], dict) else messages, sampling_params)


def _output(prompt: object, count: int) -> SimpleNamespace:
    reply = ask(prompt)
    completions = [
        SimpleNamespace(index=index, text=reply, token_ids=list(reply.encode()), finish_reason="stop")
        for index in range(count)
    ]
    return SimpleNamespace(prompt=prompt, outputs=completions, finished=True)
