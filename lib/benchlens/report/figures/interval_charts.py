"""Estimates in rows, each with its interval."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from benchlens.analysis.replication import with_all_columns
from benchlens.analysis.verdicts import ClaimVerdict, Verdict, signed
from benchlens.report.figures.chart import Chart, in_words
from benchlens.report.figures.guides import AS_PERCENT, legend_below, name_rows, offset_in_row, stripe_rows
from benchlens.report.figures.palette import (
    BAND,
    BLUE,
    COLOURS,
    GREEN,
    GREY,
    ORANGE,
    SKY_BLUE,
    colour_of,
    marker_of,
)
from benchlens.report.figures.style import SMALL_TEXT, THIN_LINE
from benchlens.report.sentences import number
from benchlens.report.tables import result_names

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class _Mark(NamedTuple):
    marker: str
    colour: str
    filling: str


_VERDICT_MARKS = {
    Verdict.EFFECT: _Mark("o", BLUE, BLUE),
    Verdict.EQUIVALENT: _Mark("s", GREEN, GREEN),
    Verdict.INCONCLUSIVE: _Mark("o", GREY, "white"),
}
_CONTROL_SERIES = COLOURS.index(ORANGE)  # controls keep their look when no benchmark is beside them


def forest(results: pd.DataFrame, axis: str, smallest_effect: float) -> Chart:
    """Signed estimates and their intervals, over the band of effects too small to matter."""
    rows = signed(results)
    table = rows[["n", "estimate", "ci_low", "ci_high", "verdict"]].assign(test=result_names(rows))

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.axvspan(-smallest_effect, smallest_effect, color=BAND, label="too small to matter")
        axes.axvline(0, color=GREY, linewidth=THIN_LINE)
        placed = table.assign(place=np.arange(len(table)))
        for verdict, mark in _VERDICT_MARKS.items():
            group = placed[placed.verdict == verdict]
            if group.empty:
                continue
            axes.hlines(group.place, group.ci_low, group.ci_high, color=mark.colour)
            axes.plot(group.estimate, group.place, mark.marker, color=mark.colour, mfc=mark.filling, label=verdict)
        name_rows(axes, [f"{row.test} (n = {row.n:,.0f})" for row in table.itertuples()])
        axes.set(xlim=(-1, 1), xticks=[-1, -0.5, 0, 0.5, 1], xlabel=f"{axis},\nwith 95% interval")
        legend_below(figure, axes)

    told = (f"{row.test} {number(row.estimate)}, {row.verdict}" for row in table.itertuples())
    return Chart(table, height=1.6 + 0.28 * len(table), draw=draw, alt=in_words("Estimates with intervals", told))


def shares(table: pd.DataFrame, rows: str, groups: str, axis: str, plural: str = "s") -> Chart:
    """Shares with their intervals, numerators and denominators.

    `rows` and `groups` are the columns that say which row a share goes in, and which mark it gets. The legend adds
    `plural` to each group's name.
    """
    observed = table.loc[table.n > 0, [rows, groups, "n_yes", "n", "estimate", "ci_low", "ci_high"]]
    row_names = list(observed[rows].unique())
    group_names = sorted(observed[groups].unique())

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for index, group_name in enumerate(group_names):
            group = observed[observed[groups] == group_name]
            offset = offset_in_row(index, of=len(group_names), gap=0.8 / len(group_names))
            places = group[rows].map(row_names.index).astype(float) + offset
            series = _CONTROL_SERIES if group_name == "control" else index
            colour = colour_of(series)
            axes.hlines(places, group.ci_low, group.ci_high, color=colour)
            name = group_name.replace("_", " ") + plural
            axes.plot(group.estimate, places, marker_of(series), color=colour, label=name, clip_on=False)
            for place, n_yes, n in zip(places, group.n_yes, group.n, strict=True):
                axes.text(1.03, place, f"{n_yes:.0f}/{n:.0f}", va="center", fontsize=SMALL_TEXT)
        stripe_rows(axes, len(row_names))
        name_rows(axes, [name.replace("_", " ") for name in row_names])
        axes.set(xlim=(0, 1), xlabel=f"{axis}, with 95% interval")
        axes.xaxis.set_major_formatter(AS_PERCENT)
        legend_below(figure, axes)

    told = (f"{row}, {group}, {n_yes:.0f} of {n:.0f}" for row, group, n_yes, n, *_ in observed.to_numpy())
    row_height = 0.12 + 0.14 * len(group_names)
    alt = in_words("Shares with intervals", told)
    return Chart(observed, height=1.6 + len(row_names) * row_height, draw=draw, alt=alt)


def beside_published(replication: pd.DataFrame) -> Chart:
    """Each published value with our estimate or bounds below it, and no test twice.

    Times are left out, since the axis is for values from -1 to 1.
    """
    replication = with_all_columns(replication)
    has_both = replication.published.notna() & replication[["estimate", "at_least", "at_most"]].notna().any(axis=1)
    claims = replication[has_both & replication.repeats.isna() & (replication.statistic != "minutes")]
    theirs = ["published", "published_low", "published_high"]
    table = claims[
        ["claim_id", *theirs, "estimate", "ci_low", "ci_high", "verdict", "at_least", "at_most", "agreement"]
    ]

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.axvline(0, color=GREY, linewidth=THIN_LINE)

        above = np.arange(len(claims)) - 0.17
        axes.hlines(above, claims.published_low, claims.published_high, color=ORANGE)
        axes.plot(claims.published, above, "s", color=ORANGE, label="Chu et al.")

        below = np.arange(len(claims)) + 0.17
        axes.hlines(below, claims.ci_low, claims.ci_high, color=BLUE)
        is_bounded = claims.estimate.isna().to_numpy()
        is_theirs = (claims.verdict != ClaimVerdict.MEASURED_DIFFERENTLY).to_numpy()
        for chosen, filling, name in ((is_theirs, BLUE, "ours"), (~is_theirs, "white", "ours, measured differently")):
            shown = chosen & ~is_bounded
            axes.plot(claims.estimate[shown], below[shown], "o", color=BLUE, mfc=filling, label=name)
        least, most = claims.at_least[is_bounded].fillna(0), claims.at_most[is_bounded].fillna(1)
        if is_bounded.any():
            axes.hlines(below[is_bounded], least, most, color=SKY_BLUE, linewidth=6, label="ours, as bounds")

        marks = np.where(claims.agreement == ClaimVerdict.DIFFERS, " (differs)", "")
        name_rows(axes, [claim + mark for claim, mark in zip(claims.claim, marks, strict=True)])
        axes.tick_params(axis="y", labelsize=SMALL_TEXT)
        axes.set_xlabel("delta, rho or share, with 95% interval")
        legend_below(figure, axes)

    told = (f"{row.claim}, {number(row.published)}, {row.agreement}" for row in claims.itertuples())
    alt = in_words("Their estimates, and how ours compare", told)
    return Chart(table, height=1.5 + 0.36 * len(table), draw=draw, alt=alt)
