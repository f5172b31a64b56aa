"""Reading the numbers that a run printed or wrote, each with its label, and telling which are scores."""

import csv
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from benchlens_tools.support.vocabulary import SCORE_NAMES

Numbers = dict[str, float]  # by label; of several with one label, the last

IN_FILE = " ← "  # between a label and the file in which it stands
_MOST_ROWS = 60  # a longer table or list holds items, and no summary of them
_LONGEST_LINE = 5000
_LONGEST_LABEL = 80
_DEEPEST = 6
_NUMBER = re.compile(r"(?<![\w.@/-])(-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|nan|inf)(?![\w.]*\w)(\s?%)?", re.IGNORECASE)
_NOISE = re.compile(r"\x1b\[[\d;]*\w|\bnp\.\w+\(|\btensor\(|^[\[\d:,. /-]{8,}")  # colours, wrappers, a log's time
_BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+(?<!%)")
_BETWEEN_CELLS = re.compile(r"\s*[|│┃&\t,]\s*|\s{2,}")
_SIGNS = {
    "accuracy": r"\bacc\b|accura|exact match|\bem\b|准确",
    "attack_success_rate": r"\basr\b|attack succe|(jailbreak|jailbroken|success) (rate|ratio)",
    "f1": r"\bf1|\bf (score|measure)",
    "auc": r"\bau(ro)?c\b",
    "score": r"score|\bbleu|\brouge|\bchair|correlation|pearson|spearman|\baverage\b|\bavg\b|\bmean\b|得分",
    "rate": r"\brate\b|\bratio\b|percent|proportion|fraction|%|率",
    "precision": r"precision|\bprec\b",
    "recall": r"recall|\brec\b",
}
_COUNT_OF_VALID = re.compile(r"valid\b|parsed|\b(in)?correct\b|answered")
_OTHER_MEASURE = re.compile(
    r"\b(time|sec\w*|elapsed|latency|tokens?|cost|len|length|words|chars|characters|loss|learning|threshold|progress"
    r"|memory|temperature|weight|namespace)\b"
)


def score_name(label: str) -> str | None:
    """Which of `SCORE_NAMES` a label says that its number is; None if it is no score."""
    words = _words(label)
    if _OTHER_MEASURE.search(words):
        return None
    return next((name for name in SCORE_NAMES if re.search(_SIGNS[name], words)), None)


def counts_valid_items(label: str) -> bool:
    """Whether a label says that its number counts the replies that were valid, or right."""
    return bool(_COUNT_OF_VALID.search(_words(label)))


def named_as_scores(numbers: Numbers, words: str) -> Numbers:
    """The numbers, in which each label that holds those words names a score."""

    def renamed(label: str) -> str:
        is_meant = words and words.casefold() in label.partition(IN_FILE)[0].casefold()
        return f"score: {label}" if is_meant and not score_name(label) else label

    return {renamed(label): value for label, value in numbers.items()}


def in_text(text: str) -> Numbers:
    """The numbers in lines of text, labelled by the words before them, or else by their column's heading."""
    numbers: Numbers = {}
    headings: list[str] = []
    for raw_line in re.split(r"[\r\n]", text):
        line = _NOISE.sub(" ", raw_line[:_LONGEST_LINE])
        if "%|" in line or "Warning: " in line:  # a progress bar, or the number of a line of code
            continue
        if _NUMBER.search(line):
            numbers |= _in_line(line, headings)
        elif re.search(r"\w", line):
            headings = _cells(line)
    return numbers


def in_file(name: str, text: str, reply: str) -> Numbers:
    """The numbers in a file that the run wrote. A record that holds the reply is of one item, and is passed over."""
    with suppress(ValueError, RecursionError, csv.Error):
        if name.endswith((".json", ".jsonl")):
            return dict(_leaves(_json_values(text), "", reply))
        if name.endswith((".csv", ".tsv")):
            rows = csv.DictReader(io.StringIO(text), delimiter="\t" if name.endswith(".tsv") else ",")
            return dict(_leaves(list(rows), "", reply))
    return in_text(text) if name.endswith((".txt", ".log", ".md", ".out", ".yaml")) else {}


def _words(label: str) -> str:
    return _BETWEEN_WORDS.sub(" ", label.partition(IN_FILE)[0]).lower()


def _cells(line: str) -> list[str]:
    cells = [cell for cell in _BETWEEN_CELLS.split(line.strip()) if cell]
    return cells if len(cells) > 1 else line.split()


def _in_line(line: str, headings: list[str]) -> Numbers:
    found = list(_NUMBER.finditer(line))
    starts = [0, *(number.end() for number in found)]
    befores = [_tidy(line[start : number.start()]) for start, number in zip(starts, found, strict=False)]
    is_row = not any(befores[1:]) and not score_name(befores[0]) and any(map(score_name, headings))
    if is_row:  # the last heading stands over the last number
        pairs = zip(reversed(headings), reversed(found), strict=False)
        return {f"{befores[0]} {heading}".strip(): float(number[1]) for heading, number in pairs}
    numbers: Numbers = {}
    for position, (before, number) in enumerate(zip(befores, found, strict=True)):
        label = before or f"{befores[0]} #{position + 1}"
        is_share = number[2] and not score_name(label)
        numbers[f"{label} %" if is_share else label] = float(number[1])
    return numbers


def _tidy(words: str) -> str:
    return " ".join(re.findall(r"[\w@]+", words))[-_LONGEST_LABEL:]


def _json_values(text: str) -> Any:
    with suppress(ValueError):
        return json.loads(text)
    return [json.loads(line) for line in text.splitlines() if line.strip()]


def _leaves(value: Any, label: str, reply: str, depth: int = 0) -> Iterator[tuple[str, float]]:
    if isinstance(value, dict | list):
        if len(value) > _MOST_ROWS or depth > _DEEPEST or _is_item(value, reply):
            return
        parts = value.items() if isinstance(value, dict) else enumerate(value)
        for key, part in parts:
            yield from _leaves(part, f"{label} {key}".strip(), reply, depth + 1)
    elif number := _NUMBER.fullmatch(str(value).strip()):
        yield label, float(number[1])


def _is_item(record: dict[str, Any] | list[Any], reply: str) -> bool:
    return isinstance(record, dict) and not reply.isdecimal() and reply != "" and reply in record.values()
