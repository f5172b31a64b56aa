"""How wide a table's columns must be. Widths are in ems, so they hold at any size of type."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase, digits

import numpy as np

from benchlens.report.manuscript.escaping import as_printed

GAP = 0.9  # between columns
_LINE = 38.5  # the shortest line of a one-column article, at 10 to 12 pt, in the type of our tables
_LONGEST_WORD = 9.0  # a longer one may break
_LONGEST_PHRASE = 19.0  # a column that is no wider, such as one of intervals, should not wrap
_LEAST_FOR_PROSE = 11.0  # a wider one should have this much
_LEAST_TABLE = _LONGEST_WORD + 2  # for a remark, which is indented and in italics
_STEP = 0.25

# A little more than in Computer Modern, Times and Palatino.
_OTHER_CHARACTER = 0.85
_CHARACTERS = {
    **dict.fromkeys(ascii_uppercase, 0.82),
    **dict.fromkeys("bdghknpquvxyo", 0.6),
    **dict.fromkeys(f"{digits}ace/", 0.52),
    **dict.fromkeys("frstz()", 0.44),
    **dict.fromkeys("ijl .,:;'![]-·\N{NO-BREAK SPACE}", 0.33),
    **dict.fromkeys("mMW@ÆŒ—←→↔⇒∞", 1.05),
}
_JOINT = re.compile(r"(?<=[_/-])")


@dataclass(frozen=True)
class Span:
    """The widths between which a column is set: the least that its words need, and the most that it can use."""

    least: float
    most: float


def width_of(text: str) -> float:
    """The most that the text takes on one line."""
    printed = "".join(map(as_printed, text))
    return sum(_CHARACTERS.get(character, _OTHER_CHARACTER) for character in printed)


def pieces_of(word: str) -> list[str]:
    """The parts between which a line may break: none in a usual word, and a long one's joints or else its letters."""
    if width_of(word) <= _LONGEST_WORD:
        return [word]
    parts = _JOINT.split(word)
    return [piece for part in parts for piece in ([part] if width_of(part) <= _LONGEST_WORD else part)]


def span_of(heading: str, cells: Sequence[str]) -> Span:
    """From the column's widest word to its widest cell. A heading wraps before it widens its column."""
    words = [word for text in (heading, *cells) for word in text.split(" ")]
    least = max(width_of(piece) for word in words for piece in pieces_of(word))
    most = max([least, *map(width_of, (*heading.split(" "), *cells))])
    return Span(least, min(most, _LINE))


def total_width(columns: Sequence[float]) -> float:
    """That of a table with columns of these widths."""
    return sum(columns) + GAP * (len(columns) - 1)


def side_by_side(spans: Sequence[Span]) -> list[list[int]]:
    """The columns' places, in as many groups as it takes for each to fit a line. Each begins with the first column."""
    groups = [[0]]
    for place in range(1, len(spans)):
        if total_width([spans[member].least for member in (*groups[-1], place)]) > _LINE:
            groups.append([0])
        groups[-1].append(place)
    return groups


def with_room_for_remarks(spans: Sequence[Span]) -> list[Span]:
    """The spans, with the first made wider if the table would be too narrow for a line across it."""
    first, *others = spans
    least = first.least + max(0, _LEAST_TABLE - total_width([span.least for span in spans]))
    return [Span(least, max(least, first.most)), *others]


def usual_widths(spans: Sequence[Span]) -> list[float]:
    """The columns' widths on the shortest usual line, where as few short phrases wrap as can be."""
    for phrase in np.arange(_LONGEST_PHRASE, 0, -_STEP):
        columns = [_with_room_for(float(phrase), span) for span in spans]
        if total_width(columns) <= _LINE:
            return columns
    return [span.least for span in spans]


def _with_room_for(phrase: float, span: Span) -> float:
    wanted = span.most if span.most <= phrase else min(phrase, _LEAST_FOR_PROSE)
    return max(span.least, wanted)
