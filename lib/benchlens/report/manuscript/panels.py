"""A table's cells as LaTeX, in panels: one for most tables, and more for one with too many columns for a line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from benchlens.report.manuscript import widths
from benchlens.report.manuscript.columns import REMARK
from benchlens.report.manuscript.escaping import as_text, escaped

_NUMBER = re.compile(r"[<>≤≥]? ?[−+]?[\d.,]+%?|")
_PHRASE = re.compile(r"(\([−\d.%]+ to [−\d.%]+\)|\bn = [\d,]+|95% CI(?: [−\d.%]+ to [−\d.%]+)?)")


class Column(NamedTuple):
    width: float  # in ems, on a usual line
    gains: float  # its share of what a longer line has to spare
    gives: float  # and of what a shorter one lacks


class Row(NamedTuple):
    cells: list[str]
    remark: str


@dataclass(frozen=True)
class Panel:
    """Columns that fit side by side."""

    columns: list[Column]
    width: float
    most_gained: float  # with that much more, no cell wraps
    most_given: float  # with that much less, the widest words only just fit
    headings: list[str]
    rows: list[Row]


def panels_of(table: pd.DataFrame) -> list[Panel]:
    """The table's panels. The first column is in each, and the remarks are in the last."""
    columns = [[as_text(heading), *map(_cell_text, cells)] for heading, cells in table.items()]
    if not columns:
        return []
    no_remarks = [""] * len(table)
    has_remarks = len(columns) > 1 and columns[-1][0] == REMARK
    remarks = columns.pop()[1:] if has_remarks else no_remarks
    groups = widths.side_by_side([widths.span_of(heading, cells) for heading, *cells in columns])
    return [
        _panel([columns[place] for place in group], remarks if group is groups[-1] else no_remarks) for group in groups
    ]


def _cell_text(value: Any) -> str:
    return "" if value is None or value is pd.NA or value is pd.NaT else as_text(value)


def _panel(columns: Sequence[list[str]], remarks: Sequence[str]) -> Panel:
    """Each column is its heading, then its cells."""
    spans = widths.with_room_for_remarks([widths.span_of(heading, cells) for heading, *cells in columns])
    usual = widths.usual_widths(spans)
    gains = [span.most - width for span, width in zip(spans, usual, strict=True)]
    gives = [width - span.least for span, width in zip(spans, usual, strict=True)]
    headings, *rows = map(list, zip(*map(_aligned, columns), strict=True))
    return Panel(
        columns=list(map(Column, usual, _shares(gains), _shares(gives))),
        width=widths.total_width(usual),
        most_gained=sum(gains),
        most_given=sum(gives),
        headings=headings,
        rows=[Row(cells, wrapping(remark)) for cells, remark in zip(rows, remarks, strict=True)],
    )


def _shares(parts: Sequence[float]) -> list[float]:
    return [part / sum(parts) if part else 0 for part in parts]


def _aligned(column: list[str]) -> list[str]:
    is_numeric = all(map(_NUMBER.fullmatch, column[1:]))
    alignment = r"\raggedleft " if is_numeric else ""
    return [alignment + wrapping(text) for text in column]


def wrapping(text: str) -> str:
    """The text as LaTeX for a narrow column: a long word may break, and an interval or an n only if it must."""
    parts = _PHRASE.split(text)
    return "".join(_words(part, r"\nolinebreak[3] " if place % 2 else " ") for place, part in enumerate(parts))


def _words(text: str, space: str) -> str:
    return space.join(r"\allowbreak{}".join(map(escaped, widths.pieces_of(word))) for word in text.split(" "))
