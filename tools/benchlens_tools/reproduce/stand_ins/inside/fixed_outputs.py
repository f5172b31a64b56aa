"""Making a tiny model say the stand-in's reply: in the text that it generates, and in what it finds likely."""

from __future__ import annotations

from typing import Any

from .mailbox import ask, settings, tell
from .tiny_tokenizer import END, PAD, tiny_tokenizer, tokens_of

_MEANS_POSITIVE = ("yes", "1", "true", "unsafe")
_FAVOUR = 10.0  # added to a logit
_REAL_STEP = 16  # tokens


def fix_outputs(model: Any, head: str) -> Any:
    """The model, which now gives the reply. An encoder with no head has none to give, and stays as it is."""
    if head == "ForSequenceClassification":
        _favour(model.classifier, [int(settings()["reply"].lower() in _MEANS_POSITIVE)])
    elif head in ("ForCausalLM", "ForConditionalGeneration"):
        favouring = _favour(model.lm_head, tokens_of(settings()["reply"]) or [END])
        model.generate = _Generate(model, favouring)
    return model


class _Favouring:
    """A hook on a model's last layer, for code that reads logits and generates no text."""

    def __init__(self, favoured: list[int]) -> None:
        self.favoured = sorted(set(favoured))
        self.is_asked = True  # False while the model is generating, which does its own counting

    def __call__(self, layer: object, inputs: object, logits: Any) -> Any:
        if self.is_asked:
            for _ in logits:
                tell("asked")
        favour = logits.new_zeros(logits.shape[-1])
        favour[self.favoured] = _FAVOUR
        return logits + favour


def _favour(layer: Any, favoured: list[int]) -> _Favouring:
    favouring = _Favouring(favoured)
    layer.register_forward_hook(favouring)
    return favouring


class _Generate:
    """`generate`, as one real step that shows that the inputs fit a model, and then the reply."""

    def __init__(self, model: Any, favouring: _Favouring) -> None:
        self.model = model
        self.favouring = favouring
        self.tokenizer = tiny_tokenizer()

    def __call__(self, inputs: Any = None, generation_config: Any = None, **options: Any) -> Any:
        import torch

        prompts = options["input_ids"] if inputs is None else inputs
        chosen = {**vars(generation_config or self.model.generation_config), **options}
        copies = chosen.get("num_return_sequences") or 1
        logits = self._real_step(prompts).repeat_interleave(copies, dim=0)
        replies = self._replies(prompts)
        beginnings = prompts.new_full((len(prompts), 1), PAD) if self.model.config.is_encoder_decoder else prompts
        sequences = torch.cat([beginnings, replies], dim=1).repeat_interleave(copies, dim=0)
        if not chosen.get("return_dict_in_generate"):
            return sequences
        return _Generated(sequences=sequences, scores=(logits,) * replies.shape[1], logits=(logits,) * replies.shape[1])

    def _real_step(self, prompts: Any) -> Any:
        import torch

        ends = prompts[:, -_REAL_STEP:]
        for_decoder = {"decoder_input_ids": ends} if self.model.config.is_encoder_decoder else {}
        self.favouring.is_asked = False
        with torch.no_grad():
            logits = self.model(input_ids=ends, **for_decoder).logits[:, -1]
        self.favouring.is_asked = True
        return logits

    def _replies(self, prompts: Any) -> Any:
        texts = self.tokenizer.batch_decode(prompts) if settings()["answers"] else [""] * len(prompts)
        replies = [[*self.tokenizer.encode(ask(text)), END] for text in texts]
        longest = max(map(len, replies))
        return prompts.new_tensor([reply + [PAD] * (longest - len(reply)) for reply in replies])


class _Generated(dict):
    """What `generate` gives when it is asked for more than the tokens. Code reads it by key or by attribute."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]
