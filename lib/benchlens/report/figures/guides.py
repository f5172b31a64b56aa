"""What helps a reader to read the marks: axes, the names of rows, and legends."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

import pandas as pd

from benchlens.report.figures.palette import STRIPE

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

AS_PERCENT = "{x:.0%}"
_AS_COUNT = "{x:,.0f}"
# Counts are skewed when the largest is above both of these.
_SMALL_COUNT = 25
_TIMES_THE_MEDIAN = 5


def name_rows(axes: Axes, names: list[str]) -> None:
    """Put the names at heights 0, 1, 2 and so on, from the top down."""
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0, pad=7)


def stripe_rows(axes: Axes, row_count: int) -> None:
    """Shade every other row, so that the eye can follow one from its name to its marks."""
    for row in range(0, row_count, 2):
        axes.axhspan(row - 0.5, row + 0.5, color=STRIPE, zorder=0)


def offset_in_row(series: int, of: int, gap: float) -> float:
    """How far from their shared place to draw one of several series, so that neighbours are `gap` apart."""
    middle = (of - 1) / 2
    return (series - middle) * gap


def legend_below(figure: Figure, axes: Axes) -> None:
    """Put the legend of the axes under the figure, in place of any that seaborn put inside them."""
    if inside := axes.get_legend():
        inside.remove()
    handles, names = axes.get_legend_handles_labels()
    columns = 4 if len(names) == 4 else 3  # a fourth name is not left alone on a line
    figure.legend(handles, names, loc="outside lower center", ncols=columns)


def fit_count_axis(axes: Axes, axis: Literal["x", "y"], values: pd.Series, label: str) -> None:
    """Label an axis, and for skewed counts make it logarithmic above 1, so that zeros stay in sight.

    Call it after drawing. On an axis that is logarithmic already, seaborn takes the quartiles of the logarithms.
    """
    ruler = axes.xaxis if axis == "x" else axes.yaxis
    if not _are_skewed_counts(values):
        ruler.set_label_text(label)
        return
    set_scale = axes.set_xscale if axis == "x" else axes.set_yscale
    set_limits = axes.set_xlim if axis == "x" else axes.set_ylim
    just_below_the_least = -0.3 if values.min() < 1 else 0.6
    set_scale("symlog", linthresh=1, linscale=0.4)
    set_limits(just_below_the_least, values.max() * 1.5)
    ruler.set_major_formatter(_AS_COUNT)
    ruler.set_label_text(f"{label} (log scale)")


def _are_skewed_counts(values: pd.Series) -> bool:
    known = values.dropna()
    if known.empty or known.min() < 0:
        return False
    return known.max() > max(_SMALL_COUNT, _TIMES_THE_MEDIAN * known.median())
