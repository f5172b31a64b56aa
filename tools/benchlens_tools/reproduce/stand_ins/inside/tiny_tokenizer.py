"""The tiny model's tokenizer, which has a token for each byte and so needs no download."""

from __future__ import annotations

from typing import Any

SPECIAL_TOKENS = {"pad_token": "<pad>", "bos_token": "<s>", "eos_token": "</s>", "unk_token": "<unk>"}
PAD, BEGINNING, END = range(3)
VOCABULARY_SIZE = len(SPECIAL_TOKENS) + 256
LONGEST_TEXT = 2**17  # tokens
_CHAT = "{% for message in messages %}{{ message['role'] }}: {{ message['content'] }}\n{% endfor %}assistant: "
_PASSED_ON = ("padding_side", "truncation_side", "model_max_length")


def tiny_tokenizer(**options: Any) -> Any:
    """A new tokenizer of Transformers' own kind, with those of the caller's options that suit any tokenizer."""
    from transformers import PreTrainedTokenizerFast

    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=_by_bytes(),
        model_input_names=["input_ids", "attention_mask"],
        clean_up_tokenization_spaces=False,
        **{"model_max_length": LONGEST_TEXT, **{name: options[name] for name in _PASSED_ON if name in options}},
        **SPECIAL_TOKENS,
    )
    tokenizer.chat_template = _CHAT
    return tokenizer


def tokens_of(text: str) -> list[int]:
    """The ids of a text's tokens."""
    return _by_bytes().encode(text).ids


def _by_bytes() -> Any:
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers

    tokens = [*SPECIAL_TOKENS.values(), *sorted(pre_tokenizers.ByteLevel.alphabet())]
    tokenizer = Tokenizer(models.BPE({token: number for number, token in enumerate(tokens)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    return tokenizer
