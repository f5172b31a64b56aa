"""The lists of fields that the documents give: in a sentence, item by item, or as an example in JSON."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from benchlens_tools.repository.data_files.table import Table
from benchlens_tools.repository.documents import INLINE, Piece, Section
from benchlens_tools.support.names import letters_and_digits

_NAME = r"[A-Za-z_][\w-]{0,40}"
_OF_FIELDS = re.compile(r"\b(fields?|columns?|keys|attributes)\b|字段", re.IGNORECASE)
_QUOTED_NAME = rf"""['"]?{_NAME}['"]?"""
_ENUMERATION = re.compile(
    rf"\b(?:fields|columns|keys)(?: are)?:? ({_QUOTED_NAME}(?:(?:,? and |, ){_QUOTED_NAME}){{1,40}})"
)
_ITEM = re.compile(rf"""['"]?({_NAME})['"]?(?: ?\([^()]{{1,30}}\))?(?: ?[:：]| [-–—] |$)""")
_JSON_KEY = re.compile(rf'"({_NAME})" ?:')
_OF_OTHER_ROWS = re.compile(
    r"\b(outputs?|results?|predict\w*|your|own|custom\w*|add(ed|s)?|after|should|must|will|config\w*|submi\w+|saved?)\b"
    r"|结果|输出|保存|您|自己",
    re.IGNORECASE,
)
_OPTIONAL = re.compile(r"\b(optional\w*|only|if|when|not)\b", re.IGNORECASE)
_REQUIRED = re.compile(r"(^|[(,] ?)required([),.]|$)", re.IGNORECASE)  # as a mark, and not as a verb


class StatedField(NamedTuple):
    """A field's name, and the line that gives it."""

    name: str
    line: int


def stated_fields(section: Section) -> Iterator[list[StatedField]]:
    """Each list of fields in the section, unless it is said to be that of results, or of a user's own data."""
    if _OF_OTHER_ROWS.search(section.heading):
        return
    firsts = [next(pieces) for _, pieces in groupby(section.prose, key=lambda piece: piece.line)]  # a row's first cell
    required_lines = {piece.line for piece in section.prose if _REQUIRED.search(piece.text)}
    yield from _itemised(section.heading, firsts, required_lines)
    yield from _enumerated(section)
    for block in section.code:
        if block.language != INLINE and block.text.lstrip().startswith(("{", "[")):
            above = bisect_left(firsts, block.line, key=lambda piece: piece.line)
            if not (above and _OF_OTHER_ROWS.search(firsts[above - 1].text)):
                yield _keys(block)


def names_in(table: Table) -> set[str]:
    """The names of the table's fields at any depth, each by its letters and digits."""
    names = set(table.fields)
    waiting: list[Any] = [[table.document or table.records]]
    while waiting:
        value = waiting.pop()
        if isinstance(value, dict):
            names.update(value)
            value = value.values()
        waiting.extend(part for part in value if isinstance(part, dict | list))
    return set(map(letters_and_digits, names))


def _enumerated(section: Section) -> Iterator[list[StatedField]]:
    """Each list within a sentence. Only a word in code or in quotation marks is taken for a name."""
    in_code = {piece.text for piece in section.code if piece.language == INLINE}
    for paragraph in section.prose:
        for sentence in paragraph.text.split(". "):
            if (found := _ENUMERATION.search(sentence)) and not _OF_OTHER_ROWS.search(sentence):
                words = [word for word in re.findall(_QUOTED_NAME, found[1]) if word in in_code or word[0] in "'\""]
                yield [StatedField(word.strip("'\""), paragraph.line) for word in words]


def _itemised(heading: str, paragraphs: list[Piece], required_lines: set[int]) -> Iterator[list[StatedField]]:
    """Each run of items that begin with a name, below words that announce fields."""
    lead = heading
    for is_item, group in groupby(paragraphs, key=lambda paragraph: bool(_ITEM.match(paragraph.text))):
        run = list(group)
        if not is_item:
            lead = run[-1].text
            continue
        is_announced = _OF_FIELDS.search(lead)
        if _OF_FIELDS.fullmatch(run[0].text.rstrip(":")):  # as the heading of a table's first column does
            is_announced = _OF_FIELDS.search(run.pop(0).text)
        if is_announced and not _OF_OTHER_ROWS.search(lead):
            items = [(_ITEM.match(piece.text), piece.line) for piece in _promised(run, required_lines)]
            yield [StatedField(item[1], line) for item, line in items if item]


def _promised(items: list[Piece], required_lines: set[int]) -> list[Piece]:
    """The items that are not optional. Where some are called required, the others are optional."""
    required = [item for item in items if item.line in required_lines]
    return [item for item in required or items if not _OPTIONAL.search(item.text)]


def _keys(block: Piece) -> list[StatedField]:
    """The keys of an example, less those that stand in for others or may be missing."""
    lines = enumerate(block.text.split("\n"), block.line)
    keys = {name: number for number, line in lines if not _is_remarked_on(line) for name in _JSON_KEY.findall(line)}
    return [StatedField(name, line) for name, line in keys.items() if not name[-1].isdecimal()]  # as in "object1"


def _is_remarked_on(line: str) -> bool:
    """Whether a comment says that the line's field may be missing."""
    comment = re.search(r"\s(#|//).*", line)
    return bool(comment and _OPTIONAL.search(comment[0]))
