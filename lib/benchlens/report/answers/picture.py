"""The primary estimates and their repeats as one chart, on everyday scales."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from benchlens.corpus.sample import Sample
from benchlens.report.answers.findings import Finding, all_findings, plain_size, scale_of
from benchlens.report.figures.chart import Chart, in_words
from benchlens.report.figures.guides import legend_below
from benchlens.report.figures.palette import BLUE, GREY, ORANGE
from benchlens.report.figures.style import SMALL_TEXT, THIN_LINE

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_COLUMNS = ["measure", "papers", "n", "estimate", "ci_low", "ci_high", "no_difference"]
_MARGIN = 1.15  # of the furthest end of a range, around the line of no difference


def answers_chart(sample: Sample, results: pd.DataFrame) -> Chart:
    """A panel for each primary estimate, two to a question, with the second sample's estimate under the first's."""
    findings = all_findings(sample, results)
    names = ("the study's papers", f"papers of {sample.next_year.study.end.year}")
    table = pd.DataFrame([row for finding in findings for row in _on_its_scale(finding, names)], columns=_COLUMNS)

    def draw(figure: Figure) -> None:
        panels = figure.subplots(len(findings) // 2, 2, squeeze=False).flatten()
        for axes, finding in zip(panels, findings, strict=True):
            _draw_panel(axes, finding.wording.axis, table[table.measure == finding.wording.axis], names)
        legend_below(figure, max(panels, key=lambda axes: len(axes.lines)))

    told = (
        f"{one.wording.axis}: {plain_size(one.row, one.row.estimate)}" for one in findings if pd.notna(one.row.estimate)
    )
    return Chart(table, height=0.9 + 0.62 * len(findings), draw=draw, alt=in_words("Estimates with ranges", told))


def _on_its_scale(finding: Finding, names: tuple[str, str]) -> list[tuple[object, ...]]:
    scale = scale_of(finding.row)
    return [
        (finding.wording.axis, name, row.n, *map(scale.convert, (row.estimate, row.ci_low, row.ci_high, scale.level)))
        for name, row in zip(names, (finding.row, finding.repeat), strict=True)
        if pd.notna(row.estimate)
    ]


def _draw_panel(axes: Axes, title: str, rows: pd.DataFrame, names: tuple[str, str]) -> None:
    axes.set_title(title, fontsize=SMALL_TEXT, loc="left", fontweight="normal")
    axes.set(yticks=[], ylim=(1.7, -0.7))
    axes.spines["left"].set_visible(False)
    if rows.empty:
        axes.set(xticks=[], xlabel="too few papers")
        return
    for place, (name, marker, colour) in enumerate(zip(names, "os", (BLUE, ORANGE), strict=True)):
        for row in rows[rows.papers == name].itertuples():
            axes.hlines(place, row.ci_low, row.ci_high, color=colour)
            axes.plot(row.estimate, place, marker, color=colour, label=name)
    level = rows.no_difference.iloc[0]
    axes.axvline(level, color=GREY, linewidth=THIN_LINE, linestyle="--", label="no difference")
    reach = _MARGIN * (rows[["ci_low", "ci_high"]] - level).abs().max(axis=None)
    axes.set_xlim(max(level - reach, 0) if level else -reach, level + reach)
