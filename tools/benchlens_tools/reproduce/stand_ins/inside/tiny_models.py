"""A tiny text model with random weights, wherever the code loads one from Hugging Face or from its author's disk."""

from __future__ import annotations

import glob
import os
import re
from typing import Any, Callable

from .fixed_outputs import fix_outputs
from .imports import after_import
from .mailbox import tell, unfit
from .tiny_tokenizer import BEGINNING, END, LONGEST_TEXT, PAD, VOCABULARY_SIZE, tiny_tokenizer

_TOKENS = {"vocab_size": VOCABULARY_SIZE, "pad_token_id": PAD, "bos_token_id": BEGINNING, "eos_token_id": END}
_LAYERS = {
    "hidden_size": 16,
    "intermediate_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 1,
    "max_position_embeddings": LONGEST_TEXT,
}
_T5_LAYERS = {"d_model": 16, "d_kv": 16, "d_ff": 16, "num_layers": 1, "num_heads": 1, "decoder_start_token_id": PAD}
_BLOOM_LAYERS = {"hidden_size": 16, "n_layer": 1, "n_head": 1}
_SIZES = {"Llama": _LAYERS, "Bloom": _BLOOM_LAYERS, "Bert": _LAYERS, "T5": _T5_LAYERS}
# The names of the classes that are asked for, and the tiny model's architecture and head.
_IN_PLACE_OF = {
    r"ForCausalLM$|LMHead": ("Llama", "ForCausalLM"),
    r"ForSeq2SeqLM$|(T5|Bart|Pegasus)ForConditionalGeneration$": ("T5", "ForConditionalGeneration"),
    r"ForSequenceClassification$": ("Bert", "ForSequenceClassification"),
    r"ForMaskedLM$": ("Bert", "ForMaskedLM"),
    r"^(Auto|\w*(Bert|berta)\w*)Model$": ("Bert", "Model"),
}
_CLASS_FOR_TASK = {
    "text-generation": "AutoModelForCausalLM",
    "text2text-generation": "AutoModelForSeq2SeqLM",
    "summarization": "AutoModelForSeq2SeqLM",
    "text-classification": "AutoModelForSequenceClassification",
    "sentiment-analysis": "AutoModelForSequenceClassification",
}
_PLACEMENT = ("device", "device_map", "torch_dtype", "dtype", "model_kwargs", "revision", "trust_remote_code")


def supply() -> None:
    """Redirect each of Transformers' loaders as its module is imported."""
    _redirect("modeling_utils", "PreTrainedModel", _tiny_model)
    _redirect("models.auto.auto_factory", "_BaseAutoModelClass", _tiny_model)
    _redirect("tokenization_utils_base", "PreTrainedTokenizerBase", _any_tokenizer)
    _redirect("models.auto.tokenization_auto", "AutoTokenizer", _any_tokenizer)
    _redirect("models.auto.configuration_auto", "AutoConfig", lambda asked, options: _tiny_config("Llama"))
    _redirect("generation.configuration_utils", "GenerationConfig", lambda asked, options: asked())
    _redirect("models.auto.processing_auto", "AutoProcessor", _no_processor)
    after_import("transformers.pipelines", _redirect_pipelines)
    after_import("transformers.utils.quantization_config", _skip_quantisation)
    after_import("peft.peft_model", _skip_adapters)


def _redirect(module: str, loader: str, make: Callable[[Any, dict[str, Any]], Any]) -> None:
    def patch(imported: Any) -> None:
        kind = getattr(imported, loader)
        load = kind.from_pretrained.__func__

        def from_pretrained(asked: Any, *arguments: Any, **options: Any) -> Any:
            name = arguments[0] if arguments else options.get("pretrained_model_name_or_path")
            if _is_shipped(name):
                return load(asked, *arguments, **options)
            tell("loaded")
            return make(asked, options)

        from_pretrained.__doc__ = load.__doc__  # Transformers rewrites it for each subclass
        kind.from_pretrained = classmethod(from_pretrained)

    after_import(f"transformers.{module}", patch)


def _is_shipped(name: object) -> bool:
    weights = [os.path.join(glob.escape(str(name)), pattern) for pattern in ("*.safetensors", "pytorch_model*.bin")]
    return any(map(glob.glob, weights))


def _tiny_config(architecture: str, **more: Any) -> Any:
    import transformers

    architecture = _at_hand(architecture)
    return getattr(transformers, f"{architecture}Config")(**_TOKENS, **_SIZES[architecture], **more)


def _at_hand(architecture: str) -> str:
    import transformers

    is_too_new = architecture == "Llama" and not hasattr(transformers, "LlamaConfig")  # before version 4.28
    return "Bloom" if is_too_new else architecture


def _tiny_model(asked: Any, options: dict[str, Any]) -> Any:
    import transformers

    is_plain = asked.__module__.startswith("transformers.")  # a repository's own class has parts that ours lacks
    for pattern, (architecture, head) in _IN_PLACE_OF.items():
        if is_plain and re.search(pattern, asked.__name__):
            config = _tiny_config(architecture, num_labels=options.get("num_labels", 2))
            return fix_outputs(getattr(transformers, _at_hand(architecture) + head)(config).eval(), head)
    raise unfit(f"the tiny text model cannot stand in for {asked.__name__}")


def _any_tokenizer(asked: Any, options: dict[str, Any]) -> Any:
    return tiny_tokenizer(**options)


def _no_processor(asked: Any, options: dict[str, Any]) -> Any:
    raise unfit("the tiny text model takes no images or sound")


def _redirect_pipelines(pipelines: Any) -> None:
    build = pipelines.pipeline

    def pipeline(task: str = "text-generation", model: Any = None, **options: Any) -> Any:
        import transformers

        if model is None or isinstance(model, (str, os.PathLike)):
            if task not in _CLASS_FOR_TASK:
                raise unfit(f"the tiny text model cannot stand in for the task {task}")
            model = getattr(transformers, _CLASS_FOR_TASK[task]).from_pretrained(model)
        if not callable(options.get("tokenizer")):
            options["tokenizer"] = tiny_tokenizer()
        return build(task, model, **{name: value for name, value in options.items() if name not in _PLACEMENT})

    pipelines.pipeline = pipeline


def _skip_quantisation(module: Any) -> None:
    module.BitsAndBytesConfig.post_init = lambda self: None  # it looks for a package that needs a GPU


def _skip_adapters(module: Any) -> None:
    module.PeftModel.from_pretrained = staticmethod(lambda model, *arguments, **options: model)
