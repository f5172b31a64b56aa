"""The charts that only the notebooks on benchmarks' content draw."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from benchlens.report.figures import COLOURS, GREY, MARKERS, Chart, in_words, legend_below, name_rows
from benchlens.stats.horizons import Curve


def count_grid(counts: pd.DataFrame, unit: str) -> Chart:
    def draw(figure: Figure) -> None:
        axes = sns.heatmap(
            counts, annot=True, fmt="d", cmap="Blues", linewidths=1, ax=figure.subplots(), cbar_kws={"label": unit}
        )
        axes.set(xlabel="", ylabel="")
        axes.tick_params(length=0, rotation=0)

    told = (f"{name}, most in {row.idxmax()} ({row.max()})" for name, row in counts.iterrows() if row.any())
    return Chart(counts.reset_index(), 3.2, draw, in_words(f"A heat map of {unit}", told))


def intervals(table: pd.DataFrame, axis: str, log: bool = False) -> Chart:
    """Columns `name`, `group`, `value`, `low` and `high`: a row for each name, and a mark for each group."""
    names, groups = list(table.name.unique()), list(table.group.unique())

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for index, group in enumerate(groups):
            rows = table[table.group == group]
            place = rows.name.map(names.index).astype(float) + (index - (len(groups) - 1) / 2) * 0.35
            axes.hlines(place, rows.low, rows.high, color=COLOURS[index])
            axes.plot(rows.value, place, MARKERS[index], color=COLOURS[index], label=group, markersize=5)
        name_rows(axes, names)
        axes.tick_params(axis="y", labelsize=8)
        axes.set(xlabel=axis, xscale="log" if log else "linear")
        if not log:
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        legend_below(figure, axes)

    told = (f"{name}, {' / '.join(f'{v:.3g}' for v in table.value[table.name == name])}" for name in names)
    return Chart(table, 1.5 + 0.3 * len(names), draw, in_words(f"Marks for {' / '.join(groups)}", told))


def success_curves(shares: pd.DataFrame, curves: Mapping[str, Curve], chance: float) -> Chart:
    """Each model's share solved at each length, with its interval and its fitted curve."""

    def draw(figure: Figure) -> None:
        axes, lengths = figure.subplots(), np.linspace(shares.length.min(), shares.length.max())
        axes.axhline(chance, color=GREY, linestyle=":", label="guessing")
        for index, (model, rows) in enumerate(shares.groupby("model")):
            colour, place = COLOURS[index % len(COLOURS)], rows.length + 0.06 * (index - len(curves) / 2 + 0.5)
            axes.vlines(place, rows.ci_low, rows.ci_high, color=colour, linewidth=0.8)
            axes.plot(place, rows.estimate, MARKERS[index % len(MARKERS)], color=colour, label=model)
            axes.plot(lengths, curves[model].at(lengths), color=colour)
        axes.set(xlabel="links in the chain", ylabel="share solved, with 95% interval", ylim=(0, 1))
        axes.set_xticks(shares.length.unique())
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        legend_below(figure, axes)

    told = (f"{model}, {' / '.join(f'{s:.0%}' for s in rows.estimate)}" for model, rows in shares.groupby("model"))
    return Chart(shares, 4, draw, in_words("Share solved, from the shortest chain to the longest", told))
