"""Reading a study file: its keys as typed values, or a message that names the key and its mend."""

import re
import tomllib
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any

from benchlens_tools.support.errors import InputError
from benchlens_tools.support.spelling import refuse_unknown
from benchlens_tools.support.text import decode

LARGEST_SEARCH = 2000  # hits, unless a study allows more
# Semantic Scholar's. A misspelt one would cost a search its papers.
_FIELDS = (
    "Agricultural and Food Sciences", "Art", "Biology", "Business", "Chemistry", "Computer Science", "Economics",
    "Education", "Engineering", "Environmental Science", "Geography", "Geology", "History", "Law", "Linguistics",
    "Materials Science", "Mathematics", "Medicine", "Philosophy", "Physics", "Political Science", "Psychology",
    "Sociology",
)  # fmt: skip
_REQUIRED = ("start", "end", "topics", "citation_providers", "seed")
_OPTIONAL = ("name", "raw_data", "smallest_effect", "smallest_ratio", "context", "fields", "largest_search")
_TOPIC_KEYS = ("keywords", "reading_lists", "imports")
_ENCODINGS = ("cp1252", "gb18030")  # besides Unicode
_ONE_WORD = re.compile(r"\w[\w.-]*")
_ESCAPED_LETTER = re.compile(r"[\b\t\n\f\r]")  # what TOML makes of the backslash in "refs\new.bib"

Keys = dict[str, Any]  # as TOML gives them


@dataclass(frozen=True)
class Topic:
    """Where a topic's papers are looked for."""

    keywords: tuple[str, ...]
    reading_lists: tuple[str, ...]
    imports: tuple[str, ...] = ()


@dataclass(frozen=True)
class StudyFile:
    """What a study file says. docs/study_file.md explains each key."""

    start: date
    end: date
    topics: dict[str, Topic]
    citation_providers: tuple[str, ...]
    seed: int
    smallest_effect: float
    smallest_ratio: float
    name: str | None
    raw_data: str | None
    context: tuple[str, ...]
    fields: tuple[str, ...]
    largest_search: int


class _BadKey(Exception):
    def __init__(self, key: str, wanted: str, mend: str = "") -> None:
        super().__init__(f"`{key}` must be {wanted}. {mend}".strip())


def read_study_file(path: Path) -> StudyFile:
    keys = _read_toml(path)
    refuse_unknown(keys, _REQUIRED + _OPTIONAL, f"{path.name}: unknown key")
    try:
        _refuse_keys_below_topics(keys)
        if missing := [key for key in _REQUIRED if key not in keys]:
            raise _BadKey(missing[0], "given")
        return StudyFile(
            topics=_topics(keys["topics"], path),
            citation_providers=_providers(keys),
            seed=_seed(keys["seed"]),
            smallest_effect=_smallest_effect(keys.get("smallest_effect", 0.2)),
            smallest_ratio=_smallest_ratio(keys.get("smallest_ratio", 1.5)),
            name=_name(keys["name"]) if "name" in keys else None,
            raw_data=_unescaped(str(keys["raw_data"]), "raw_data") if "raw_data" in keys else None,
            context=_context(keys),
            fields=_fields(keys, path),
            largest_search=_largest_search(keys.get("largest_search", LARGEST_SEARCH)),
            start=read_date(keys["start"], f"{path.name}: start"),
            end=read_date(keys["end"], f"{path.name}: end"),
        )
    except _BadKey as fault:
        raise InputError(f"{path.name}: {fault}") from None


def read_date(value: object, where: str) -> date:
    """The day that the value spells. `where` names its key or option, for the message."""
    try:
        return date.fromisoformat(str(value).strip())  # str: Papermill turns 20241101 into a number
    except ValueError:
        raise InputError(f"{where}: cannot read '{value}' as a date. Write a real day as YYYY-MM-DD.") from None


def _read_toml(path: Path) -> Keys:
    try:
        text = decode(path.read_bytes(), _ENCODINGS)
    except OSError as error:
        raise InputError(f"Cannot read the study file {path}: {error.strerror}.") from None
    except UnicodeError:
        raise InputError(f"{path.name} is not plain text in a known encoding. Save it in UTF-8.") from None
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path.name} is not valid TOML: {error}. {_advice(text, str(error))}") from None


def _refuse_keys_below_topics(keys: Keys) -> None:
    """A line added at the end of the file belongs to the last topic."""
    topics = keys.get("topics")
    for name, table in topics.items() if isinstance(topics, dict) else ():
        for key in _REQUIRED + _OPTIONAL:
            if isinstance(table, dict) and key in table:
                raise _BadKey(key, f"above the first topic, and not below [topics.{name}]")


def _topics(tables: object, path: Path) -> dict[str, Topic]:
    if not isinstance(tables, dict) or not tables:
        raise _BadKey("topics", "one or more [topics.NAME] tables")
    topics = {}
    for name, table in tables.items():
        if not isinstance(table, dict) or not _ONE_WORD.fullmatch(name):
            raise _BadKey(f"topics.{name}", "a table with a one-word name")
        refuse_unknown(table, _TOPIC_KEYS, f"{path.name}, [topics.{name}]: unknown key")
        topics[name] = Topic(**{key: _texts(table, key) for key in _TOPIC_KEYS})
    return topics


def _texts(table: Keys, key: str) -> tuple[str, ...]:
    texts = table.get(key, [])
    if not isinstance(texts, list) or not all(isinstance(text, str) and text for text in texts):
        raise _BadKey(key, 'a list like ["a", "b"]')
    return tuple(_unescaped(text, key) for text in texts)


def _unescaped(text: str, key: str) -> str:
    """The text, unless TOML took one of its backslashes for an escape."""
    if _ESCAPED_LETTER.search(text):
        raise _BadKey(key, f"free of tabs and line breaks, unlike {text!r}", _BACKSLASH_ADVICE)
    return text


def _providers(keys: Keys) -> tuple[str, ...]:
    providers = _texts(keys, "citation_providers")
    if not providers or not all(map(_ONE_WORD.fullmatch, providers)):
        raise _BadKey("citation_providers", "a list of providers' names")
    return providers


def _context(keys: Keys) -> tuple[str, ...]:
    terms = _texts(keys, "context")
    if not all(map(_ONE_WORD.search, terms)):
        raise _BadKey("context", 'a list of words or phrases, like ["language model", "LLM"]')
    return terms


def _fields(keys: Keys, path: Path) -> tuple[str, ...]:
    fields = _texts(keys, "fields")
    refuse_unknown(fields, _FIELDS, f"{path.name}, `fields`: Semantic Scholar has no field")
    return fields


def _largest_search(value: object) -> int:
    if type(value) is not int or value < 1:
        raise _BadKey("largest_search", "a whole number, 1 or more")
    return value


def _seed(value: object) -> int:
    if type(value) is not int or value < 0:  # isinstance would take `true`
        raise _BadKey("seed", "a whole number, 0 or more")
    return value


def _smallest_effect(value: object) -> float:
    if not isinstance(value, float) or not 0 < value < 1:
        raise _BadKey("smallest_effect", "a number between 0 and 1")
    return value


def _smallest_ratio(value: object) -> float:
    if not isinstance(value, int | float) or not 1 < value < 1000:
        raise _BadKey("smallest_ratio", "a number above 1")
    return value


def _name(value: object) -> str:
    if not isinstance(value, str) or not _ONE_WORD.fullmatch(value):
        raise _BadKey("name", "one word of letters, digits, _ and -")
    return value


# Advice. The parser says where it stopped, but seldom why.

_BACKSLASH_ADVICE = 'TOML reads a backslash as an escape, so write a path with slashes, as in "C:/refs/papers.csv".'
_LIST_ADVICE = 'A list has commas and square brackets, as in ["a", "b"].'
_GENERAL_ADVICE = 'A line is a heading such as [topics.safety], or a key with its value, such as name = "mine".'

_LINE_NUMBER = re.compile(r"at line (\d+)")
_STRING_OR_COMMENT = re.compile(r"""(?P<string>"[^"]*(?<!\\)"|'[^']*')|#.*""")
_ANY_STRING = "§"

_ADVICE_BY_ERROR = {
    "Unescaped '\\'": _BACKSLASH_ADVICE,
    "Invalid hex value": _BACKSLASH_ADVICE,
    "Escaped character": _BACKSLASH_ADVICE,
    "Cannot overwrite": "Give each key once.",
    "Cannot declare": "Give each topic once.",
}
# Signs in the line's outline, where § is a string. The surest come first.
_ADVICE_BY_SIGN = {
    r"^\{\\rtf": "This is a word processor's file. Save it as plain text.",
    r"\\": _BACKSLASH_ADVICE,
    r"[“”„‘’«»]": 'Replace the curly quotation marks with straight ones, as in "text".',
    r"[\u00a0\u200b\u3000\ufeff]": "The line holds an invisible character or an unusual space. Type it again.",
    r"[，＝［］【】]": "Replace the full-width punctuation with , = [ and ].",
    r"[\"']": "A quotation mark lacks its partner.",
    r"^[;%]|(^|\s)//": "A comment begins with #.",
    r"^\w+\s*:": "Write = after a key, and no colon.",
    r"^\[.*\w\s+\w": "A topic's name is one word, as in [topics.agent_safety].",
    r"^\[.*[^\x00-\x7f§]": 'A name with letters outside English needs quotation marks, as in [topics."sécurité"].',
    r"^(start|end)\s*=": "Dates are written 2024-11-01.",
    r"=\s*(\d+,|\.)\d": "Write a fraction with a point and a digit before it, as in 0.2.",
    r"[=\[,]\s*(?!topics)([^\W\d]|[./~])|^[^=§]+,$|^[\w./-]+$": 'Text needs quotation marks, as in "text".',
    r"^§|§\s*[;§]|=\s*§\s*,|=\s*[({]|^- ": _LIST_ADVICE,
}


def _advice(text: str, error: str) -> str:
    """The mend for the slip that `tomllib` reported in those words."""
    for words, mend in _ADVICE_BY_ERROR.items():
        if words in error:
            return mend
    outline = _outline(_faulty_line(text, error))
    for sign, mend in _ADVICE_BY_SIGN.items():
        if re.search(sign, outline):
            return mend
    return _LIST_ADVICE if "Unclosed array" in error else _GENERAL_ADVICE


def _faulty_line(text: str, error: str) -> str:
    """The line that the error names. At the end of the document it names none."""
    if found := _LINE_NUMBER.search(error):
        return text.split("\n")[int(found[1]) - 1].rstrip("\r")
    return text.rstrip().rpartition("\n")[2]


def _outline(line: str) -> str:
    """The line without its comment, and with one sign for each string, since these may hold anything."""
    return _STRING_OR_COMMENT.sub(lambda found: _ANY_STRING if found["string"] else "", line).strip(" \t")
