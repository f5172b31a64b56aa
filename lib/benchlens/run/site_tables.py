"""Marking each table of a page by its shape, so that the style sheet can fit it to any screen."""

import re
from statistics import median

from bs4 import BeautifulSoup, Tag

_TABLE = re.compile(r"<table\b.*?</table>", re.DOTALL)
_AFTER_A_SLASH = re.compile(r"(?<=\w/)(?=\w)")
_LEAST_CROWDED_COLUMNS = 6
# Lengths in letters.
_SHORT_CELL = 24
_SENTENCE = 40
_PHONE_LINE = 40


def with_fitted_tables(markup: str) -> str:
    """The HTML with each table marked, and in a box that scrolls if it is still too wide."""
    return _TABLE.sub(lambda found: f'<div class="scroll">{_fitted(found[0])}</div>', markup)


def _fitted(markup: str) -> str:
    soup = BeautifulSoup(markup, "html.parser")
    rows = [row.find_all(["th", "td"]) for row in soup.find_all("tr")]
    is_regular = len(rows) > 1 and rows[0] and len({len(row) for row in rows}) == 1
    if not (soup.table and is_regular):
        return markup
    columns = [list(column) for column in zip(*rows, strict=True)]
    shapes = _shapes(columns)
    soup.table["class"] = " ".join(shapes)
    soup.table["style"] = f"--columns: {len(columns)}"
    for heading, *cells in columns:
        is_long = _is_long(cells)
        for cell in cells:
            if "cards" in shapes:
                cell["data-label"] = heading.get_text()
            if is_long:
                cell["class"] = "long"
                _allow_breaks_after_slashes(cell, soup)
    return str(soup)


def _shapes(columns: list[list[Tag]]) -> list[str]:
    """The table's classes, each of which style.css explains."""
    ends_in_sentences = median(len(cell.get_text()) for cell in columns[-1][1:]) > _SENTENCE
    if _fits_a_phone(columns, ends_in_sentences):
        return ["narrow"]
    if len(columns) < _LEAST_CROWDED_COLUMNS:
        return ["cards"]
    return ["cards", "crowded", "noted"] if ends_in_sentences else ["cards", "crowded"]


def _fits_a_phone(columns: list[list[Tag]], ends_in_sentences: bool) -> bool:
    if len(columns) <= (2 if ends_in_sentences else 3):
        return True
    has_long_cells = any(_is_long(cells) for _, *cells in columns)
    is_crowded = len(columns) >= _LEAST_CROWDED_COLUMNS  # then the gaps between them take up the line
    return not has_long_cells and not is_crowded and sum(map(_longest_word, columns)) <= _PHONE_LINE


def _is_long(cells: list[Tag]) -> bool:
    return any(len(cell.get_text()) > _SHORT_CELL for cell in cells)


def _longest_word(cells: list[Tag]) -> int:
    return max((len(word) for cell in cells for word in cell.get_text().split()), default=0)


def _allow_breaks_after_slashes(cell: Tag, soup: BeautifulSoup) -> None:
    """Or the longest `owner/name` would set its column's width."""
    for text in cell.find_all(string=_AFTER_A_SLASH):
        first, *others = _AFTER_A_SLASH.split(str(text))
        text.replace_with(first, *(piece for other in others for piece in (soup.new_tag("wbr"), other)))
