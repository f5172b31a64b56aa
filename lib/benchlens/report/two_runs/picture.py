"""Two runs' estimates on the left, and their differences on the right."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from benchlens.analysis.two_runs.estimates import NO_DIFFERENCE, Conclusion, Contrast
from benchlens.analysis.two_runs.stored_run import SIDES
from benchlens.report.figures.chart import Chart, in_words
from benchlens.report.figures.guides import name_rows, offset_in_row, stripe_rows
from benchlens.report.figures.palette import GREY, STRIPE, VERMILION, colour_of, marker_of
from benchlens.report.figures.style import SMALL_TEXT, THIN_LINE
from benchlens.report.two_runs.answer import readable_table
from benchlens.report.two_runs.names import estimate_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

TITLE = "The primary estimates of two runs, side by side"
_AXIS_LABELS = {
    Contrast.DIFFERENCE: ("each run, with 95% interval", "second minus first, with 95% interval"),
    Contrast.RATIO: ("each run (log scale)", "second over first (log scale)"),
}
_DIFFERENCE_MARKS = {Conclusion.DIFFERS: (VERMILION, VERMILION), Conclusion.UNCLEAR: (GREY, "white")}  # line, filling
_TIGHT_LEGEND: dict[str, Any] = {"handletextpad": 0, "columnspacing": 0.5}
_MARGIN = 1.15  # of the furthest end of an interval
_LEAST_REACH = 0.1
# Lengths in letters.
_NOTE_LINE = 134
_NAME_LINE = 40
# Heights in inches.
_ROW = 0.48
_AXIS = 0.6
_LINE = 0.14
_TITLE = 0.4


def comparison_chart(estimates: pd.DataFrame, notes: list[str]) -> Chart:
    """The estimates and their differences, over the notes. Ratios have panels of their own, with a log scale."""
    rows = estimates.assign(label=[_row_name(row) for _, row in readable_table(estimates).iterrows()])
    groups = dict(list(rows.groupby("contrast", sort=False)))
    note = "\n".join(textwrap.fill(paragraph, _NOTE_LINE) for paragraph in notes)

    def draw(figure: Figure) -> None:
        heights = list(map(len, groups.values()))
        panels = figure.subplots(len(groups), 2, sharey="row", squeeze=False, height_ratios=heights)
        for (left, right), (contrast, group) in zip(panels, groups.items(), strict=True):
            _draw_runs(left, group)
            _draw_differences(right, group)
            for axes, label in zip((left, right), _AXIS_LABELS[contrast], strict=True):
                _frame(axes, len(group), contrast, label)
            name_rows(left, list(group.label))
        for axes in panels[0]:
            axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, fontsize=SMALL_TEXT, **_TIGHT_LEGEND)
        figure.supxlabel(note, x=0.01, ha="left", fontsize=SMALL_TEXT)

    height = _TITLE + _ROW * len(rows) + _AXIS * len(groups) + _LINE * (note.count("\n") + 3)
    told = map(", ".join, zip(estimate_labels(estimates), estimates.conclusion, strict=True))
    return Chart(estimates, height, draw, alt=in_words("Two runs' estimates and their differences", told))


def _row_name(row: pd.Series) -> str:
    sizes = f"n = {row['first n'] or '–'} and {row['second n'] or '–'}"
    return f"{textwrap.fill(row.estimate, _NAME_LINE)}\n{', '.join(filter(None, (row.statistic, sizes)))}"


def _draw_runs(axes: Axes, rows: pd.DataFrame) -> None:
    for series, side in enumerate(SIDES):
        places = np.arange(len(rows)) + offset_in_row(series, of=len(SIDES), gap=0.36)
        colour = colour_of(series)
        axes.hlines(places, rows[f"{side}_ci_low"], rows[f"{side}_ci_high"], color=colour)
        axes.plot(rows[f"{side}_estimate"], places, marker_of(series), color=colour, label=f"{side} run")
        for place in places[rows[f"{side}_estimate"].isna()]:
            _write_at(axes, place, f"no estimate in the {side} run")


def _draw_differences(axes: Axes, rows: pd.DataFrame) -> None:
    placed = rows.assign(place=np.arange(len(rows)))
    for conclusion, (colour, filling) in _DIFFERENCE_MARKS.items():
        group = placed[placed.conclusion == conclusion]
        axes.hlines(group.place, group.ci_low, group.ci_high, color=colour)
        axes.plot(group.difference, group.place, "D", color=colour, mfc=filling, label=conclusion)
    for row in placed[placed.conclusion == Conclusion.UNKNOWN].itertuples():
        has_both = pd.notna(row.first_estimate) and pd.notna(row.second_estimate)
        _write_at(axes, row.place, "unknown: not to be compared" if has_both else "unknown")


def _write_at(axes: Axes, place: float, words: str) -> None:
    """Write in the middle of a row, over the line of no difference."""
    backing = {"facecolor": "white" if round(place) % 2 else STRIPE, "edgecolor": "none", "pad": 1}
    text = axes.text(0.5, place, words, transform=axes.get_yaxis_transform(), ha="center", va="center")
    text.set(fontsize=SMALL_TEXT, fontstyle="italic", bbox=backing)


def _frame(axes: Axes, row_count: int, contrast: Contrast, label: str) -> None:
    """Stripe the rows, and centre the scale on no difference."""
    from matplotlib.ticker import NullLocator

    drawn = [end for end in axes.dataLim.intervalx if np.isfinite(end)]
    if contrast == Contrast.RATIO:
        reach = max([2, *(max(end, 1 / end) ** _MARGIN for end in drawn if end > 0)])
        tick = 2 ** np.floor(np.log2(reach))
        axes.set(xscale="log", xlim=(1 / reach, reach))
        axes.set_xticks([1 / tick, 1, tick], [f"{value:.3g}" for value in (1 / tick, 1, tick)])
        axes.xaxis.set_minor_locator(NullLocator())
    else:
        reach = _MARGIN * max([_LEAST_REACH, *map(abs, drawn)])
        axes.set_xlim(-reach, reach)
    stripe_rows(axes, row_count)
    axes.axvline(NO_DIFFERENCE[contrast], color=GREY, linewidth=THIN_LINE, zorder=1)
    axes.set_xlabel(label, fontsize=SMALL_TEXT)
    axes.tick_params(labelsize=SMALL_TEXT)
    axes.tick_params(axis="y", length=0)
