"""A comparison as plain text."""

import textwrap

import pandas as pd

from benchlens.report.two_runs.comparison import Comparison
from benchlens.report.two_runs.warning import ComparisonWarning

_WIDTH = 104
_GAP = "  "
_ASCII = str.maketrans({"−": "-", "×": "x"})  # which any terminal can show


def as_text(comparison: Comparison) -> str:
    """The plain answer, then the table with its notes, then the warnings."""
    blocks = [
        *map(_wrapped, comparison.answer),
        _table(comparison.table),
        "\n".join(map(_wrapped, comparison.notes)),
    ]
    if comparison.warnings:
        blocks.append("Warnings")
        blocks += [_warning(place, warning) for place, warning in enumerate(comparison.warnings, 1)]
    return "\n\n".join(blocks).translate(_ASCII)


def _warning(place: int, warning: ComparisonWarning) -> str:
    number = f"{place}. "
    evidence = (_wrapped(sentence, " " * len(number) + "- ") for sentence in warning.evidence)
    return "\n".join([_wrapped(f"{warning.brief} {warning.detail}", number), *evidence])


def _wrapped(text: str, bullet: str = "") -> str:
    wrapper = textwrap.TextWrapper(_WIDTH, bullet, " " * len(bullet), break_long_words=False, break_on_hyphens=False)
    return wrapper.fill(text)


def _table(table: pd.DataFrame) -> str:
    """Two lines for each estimate, so that the runs fit beside each other."""
    lines = [["Estimate", "First run", "Second run", "Difference"]]
    for _, row in table.iterrows():
        sizes = [f"n = {n}" if n else "" for n in (row["first n"], row["second n"])]
        lines.append([row.estimate, row["first run"], row["second run"], row.difference or row.conclusion])
        lines.append([f"{_GAP}{row.statistic}", *sizes, row.conclusion if row.difference else ""])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(_GAP.join(map(str.ljust, line, widths)).rstrip() for line in lines)
