"""Filling in what a README leaves to its reader: a key, a model's name, a file for the output. None is a change."""

import posixpath
import re
from dataclasses import replace
from itertools import pairwise
from string import Template

from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.entry import PLACEHOLDER, Entry
from benchlens_tools.reproduce.scoring.predictions import NAMED_FOR_PREDICTIONS
from benchlens_tools.reproduce.stand_ins.inside.clients import PLACEHOLDER_KEY

_LAUNCHERS = ("torchrun", "deepspeed", "accelerate")  # of one process to each GPU
_ONE_OF = re.compile(r"[\[{<(]?([\w.-]+)(?:[|,/][\w.-]+)+[\]}>)]")
_API_MODEL = re.compile(r"""["'](gpt-?[345][\w.-]*)["']""")
_INVALID_CHOICE = re.compile(r"argument (\S+): invalid choice: '(.*)' \(choose from (.*)\)")
_REQUIRED = re.compile(r"the following arguments are required: (.*)")


def filled(entry: Entry, subject: Subject) -> Entry:
    """The command for one process, less its optional parts, and with a value for each blank whose purpose shows."""
    invocation = entry.invocation
    if invocation.code is not None:
        return entry
    words = list(entry.words)
    if invocation.script and (invocation.program in _LAUNCHERS or invocation.module):
        words = ["python", invocation.script, *invocation.arguments]
    words = [_expanded(word, entry) for word in _without_optional_parts(words)]
    has_blanks = any(map(PLACEHOLDER.search, words))
    for position, word in enumerate(words[1:], start=1):
        option, equals, value = word.rpartition("=") if word.startswith("-") else (words[position - 1], "", word)
        if PLACEHOLDER.search(value) and (given := _value_for(option, value, entry, subject)):
            words[position] = f"{option}={given}" if equals else given
    return replace(entry, words=tuple(words), is_filled_in=has_blanks)


def as_parser_asks(entry: Entry, output: str, subject: Subject) -> Entry | None:
    """The command with the arguments that its parser missed, or a choice that it allows; None for other errors."""
    if found := _INVALID_CHOICE.search(output):
        choices = [choice.strip(" '") for choice in found[3].split(",")]
        choice = next((choice for choice in choices if "gpt" in choice.lower()), choices[0])
        return replace(entry, words=_with_choice(entry.words, found[1].split("/"), found[2], choice), is_filled_in=True)
    if found := _REQUIRED.search(output):
        names = [name.rpartition("/")[2] for name in found[1].strip().split(", ")]
        values = [_value_for(name, "", entry, subject) or "1" for name in names]
        pairs = [(name, value) if name.startswith("-") else (value,) for name, value in zip(names, values, strict=True)]
        return replace(entry, words=(*entry.words, *(word for pair in pairs for word in pair)), is_filled_in=True)
    return None


def _with_choice(words: tuple[str, ...], options: list[str], refused: str, choice: str) -> tuple[str, ...]:
    is_positional = not options[0].startswith("-")
    chosen = []
    for before, word in pairwise(("", *words)):
        option, _, value = word.partition("=")
        if word == refused and (is_positional or before in options):
            chosen.append(choice)
        else:
            chosen.append(f"{option}={choice}" if option in options and value == refused else word)
    return tuple(chosen)


def _expanded(word: str, entry: Entry) -> str:
    """The word with the values that the README gave its variables before."""
    values = dict(variable.split("=", 1) for variable in entry.variables)
    return Template(word).safe_substitute(values)


def _without_optional_parts(words: list[str]) -> list[str]:
    kept = []
    is_optional = False
    for word in words:
        is_optional = is_optional or word.startswith("[-")
        if not is_optional:
            kept.append(word)
        is_optional = is_optional and not word.endswith("]")
    return kept


def _value_for(option: str, blank: str, entry: Entry, subject: Subject) -> str | None:
    if choices := _ONE_OF.fullmatch(blank):
        return choices[1]
    purpose = f"{option if option.startswith('-') or not blank else ''} {blank}".lower()
    if re.search(r"key|token\b", purpose):
        return PLACEHOLDER_KEY
    if re.search(r"(?<![a-z])(out(put)?|save|log)(?![a-z])", purpose):
        return "stand_in_output" + ("" if re.search("dir|folder", purpose) else _ending(blank))
    if NAMED_FOR_PREDICTIONS.search(purpose):
        return _shipped_predictions(entry, subject)
    if re.search(r"model|llm|engine|checkpoint|ckpt", purpose):
        named = _API_MODEL.search(subject.text(entry.script)) if entry.script else None
        return named[1] if named else "gpt-4"
    return None


def _ending(blank: str) -> str:
    found = re.search(r"\.(jsonl|json|csv|txt)", blank)
    return found[0] if found else ".json"


def _shipped_predictions(entry: Entry, subject: Subject) -> str | None:
    """The topmost file that is named as a model's output, as a sample for the scorer often is."""
    data = subject.matching(r"\.(jsonl?|csv)$")
    named = [path for path in data if NAMED_FOR_PREDICTIONS.search(path) and not subject.is_absent(path)]
    best = min(named, key=lambda path: (not re.search("example|sample", path), path.count("/")), default=None)
    return best and posixpath.relpath(best, entry.folder or ".")
