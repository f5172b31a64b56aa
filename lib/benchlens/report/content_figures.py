"""The charts that only the notebooks on benchmarks' content draw."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from benchlens.report.figures.chart import Chart, in_words
from benchlens.report.figures.guides import AS_PERCENT, legend_below, name_rows, offset_in_row, stripe_rows
from benchlens.report.figures.palette import GREY, colour_of, marker_of
from benchlens.report.figures.style import SMALL_TEXT, THIN_LINE

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from benchlens.stats.horizons import Curve


def count_grid(counts: pd.DataFrame, unit: str) -> Chart:
    """A heat map of a table of whole numbers."""

    def draw(figure: Figure) -> None:
        import seaborn as sns

        axes = figure.subplots()
        sns.heatmap(counts, annot=True, fmt="d", cmap="Blues", linewidths=1, cbar_kws={"label": unit}, ax=axes)
        axes.set(xlabel="", ylabel="")
        axes.tick_params(length=0, rotation=0)

    told = (f"{name}, most in {row.idxmax()} ({row.max()})" for name, row in counts.iterrows() if row.any())
    return Chart(counts.reset_index(), height=3.2, draw=draw, alt=in_words(f"A heat map of {unit}", told))


def intervals(table: pd.DataFrame, axis: str, log: bool = False) -> Chart:
    """A row for each `name`, with a mark for each `group` at its `value`, on a line from `low` to `high`."""
    row_names = list(table.name.unique())
    group_names = list(table.group.unique())

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for series, group_name in enumerate(group_names):
            group = table[table.group == group_name]
            offset = offset_in_row(series, of=len(group_names), gap=0.35)
            places = group.name.map(row_names.index).astype(float) + offset
            colour = colour_of(series)
            axes.hlines(places, group.low, group.high, color=colour)
            axes.plot(group.value, places, marker_of(series), color=colour, label=group_name, markersize=5)
        stripe_rows(axes, len(row_names))
        name_rows(axes, row_names)
        axes.tick_params(axis="y", labelsize=SMALL_TEXT)
        if log:
            axes.set_xscale("log")
        else:
            axes.locator_params(axis="x", integer=True, nbins=10)
        axes.xaxis.set_major_formatter("{x:g}")
        axes.set_xlabel(axis)
        legend_below(figure, axes)

    told = (f"{name}, {_with_slashes(table.value[table.name == name], '.3g')}" for name in row_names)
    alt = in_words(f"Marks for {' / '.join(group_names)}", told)
    return Chart(table, height=1.5 + 0.3 * len(row_names), draw=draw, alt=alt)


def success_curves(shares: pd.DataFrame, curves: Mapping[str, Curve], chance: float) -> Chart:
    """Each model's share solved at each length, with its interval, and its curve if it has one."""

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.axhline(chance, color=GREY, linestyle=":", label="guessing")
        lengths = np.linspace(shares.length.min(), shares.length.max())
        for series, (model, rows) in enumerate(shares.groupby("model")):
            places = rows.length + offset_in_row(series, of=shares.model.nunique(), gap=0.1)
            colour = colour_of(series)
            axes.vlines(places, rows.ci_low, rows.ci_high, color=colour, linewidth=THIN_LINE)
            axes.plot(places, rows.estimate, marker_of(series), color=colour, label=model, clip_on=False)
            if model in curves:
                axes.plot(lengths, curves[model].at(lengths), color=colour)
        axes.set(xlabel="links in the chain", ylabel="share solved, with 95% interval", ylim=(0, 1))
        axes.set_xticks(shares.length.unique())
        axes.yaxis.set_major_formatter(AS_PERCENT)
        legend_below(figure, axes)

    told = (f"{model}, {_with_slashes(rows.estimate, '.0%')}" for model, rows in shares.groupby("model"))
    alt = in_words("Share solved, from the shortest chain to the longest", told)
    return Chart(shares, height=4, draw=draw, alt=alt)


def _with_slashes(values: pd.Series, number_format: str) -> str:
    return " / ".join(format(value, number_format) for value in values)
