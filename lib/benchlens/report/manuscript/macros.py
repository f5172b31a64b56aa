"""Numbers under names, and those names as LaTeX macros."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

import pandas as pd

from benchlens.report.manuscript.escaping import latex, with_fallbacks
from benchlens.report.sentences.wording import SMALLEST_P
from benchlens.tables.writer import as_rows

_COUNTS = ("n", "n_dropped", "n_yes")
_DIGITS = ("Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")
_OTHER_SCRIPT = re.compile(r"[^\W\u0000-\u024f]")  # a letter or digit beyond the Latin blocks


def named(table: pd.DataFrame, key: str, prefix: str = "") -> dict[str, Any]:
    """Every known number and verdict of a table, under the name `prefix.key.column`."""
    columns = list(table.select_dtypes("number").columns)
    if "verdict" in table.columns:
        columns.append("verdict")
    values = {}
    for row in as_rows(table):
        for column in columns:
            if row[column] is not None:
                values[_dotted(prefix, row[key], column)] = int(row[column]) if column in _COUNTS else row[column]
    return values


def _dotted(*parts: str) -> str:
    return re.sub(r"\s+", "_", ".".join(filter(None, parts)))


def macro_name(name: str) -> str:
    """The name as a LaTeX command, which holds letters alone: `rq1.citations.n` becomes RqOneCitationsN.

    A letter of another script is spelt by its code point, so 幻 (U+5E7B) becomes UFiveESevenB.
    """
    latin = _OTHER_SCRIPT.sub(lambda letter: ".".join(f".U{ord(letter[0]):X}."), name)
    spelt = re.sub(r"[0-9]", lambda digit: f".{_DIGITS[int(digit[0])]}.", latin)
    return "".join(word.capitalize() for word in re.findall("[A-Za-z]+", spelt))


def macro_source(numbers: Mapping[str, Any]) -> str:
    """The LaTeX that defines a macro for each number."""
    lines = []
    for name, macro in distinct(numbers, macro_name, taken=set()).items():
        is_evident = name.isascii() and macro == macro_name(name)
        remark = "" if is_evident else f" % {json.dumps(name, ensure_ascii=False)}"
        lines.append(rf"\newcommand{{\{macro}}}{{{_macro_text(name, numbers[name])}}}{remark}")
    return with_fallbacks("\n".join(lines))


def distinct(names: Collection[str], spell: Callable[[str], str], taken: set[str]) -> dict[str, str]:
    """Each name's spelling. Of those spelt alike, the name with the fewest parts keeps it, and the others gain Bis."""
    spellings = {}
    for name in sorted(names, key=lambda name: (name.count("."), name)):
        spelling = spell(name)
        while spelling in taken:
            spelling += "Bis"
        taken.add(spelling)
        spellings[name] = spelling
    return {name: spellings[name] for name in names}


def _macro_text(name: str, value: Any) -> str:
    if name.endswith((".p", ".p_adjusted")):
        return latex(f"<{SMALLEST_P}" if value < SMALLEST_P else f"{value:.3f}")
    return latex(value)
