"""The few kinds of chart that the notebooks draw: plain, labelled and safe for colour-blind readers."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
import seaborn as sns
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from benchlens.report.sentences import number
from benchlens.report.tables import result_names
from benchlens.tables.writer import write_table

# Okabe and Ito's colours. Each has its own marker or line style too, for print in grey.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00"]
MARKERS = "os^Dv"
GREY = "#777777"
WIDTH = 8
_MOST_TOLD = 8
_STYLE = {
    **sns.axes_style("ticks"),
    "font.family": "DejaVu Sans",
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": 10,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "benchlens",
    "text.parse_math": False,
}


@dataclass(frozen=True)
class Chart:
    """A table, how to draw it, and what it shows in words. Nothing is drawn for a table with no rows."""

    table: pd.DataFrame
    height: float
    draw: Callable[[Figure], object]
    alt: str = ""

    @contextmanager
    def _drawn(self, title: str) -> Iterator[tuple[Figure, bytes]]:
        with mpl.rc_context(_STYLE):
            figure = Figure((WIDTH, self.height), layout="constrained")
            self.draw(figure)
            figure.suptitle(title, x=0.01, ha="left", fontweight="bold", fontsize=11, wrap=True)
            figure.savefig(png := io.BytesIO(), format="png", dpi=120, metadata={"Software": None})
            figure.set_layout_engine("none")  # it is laid out now, and doing so again is half the cost
            yield figure, png.getvalue()

    def png(self, title: str = "") -> bytes:
        with self._drawn(title) as (_, png):
            return png

    def save(self, out: Path, name: str, title: str) -> bytes | None:
        """Write the PNG, the SVG, the table and a PDF for LaTeX, and return the PNG."""
        files = [out / "figures" / f"{name}.{suffix}" for suffix in ("png", "svg", "csv")]
        files.append(out / "report" / "manuscript" / f"{name}.pdf")
        if self.table.empty:
            for file in files:
                file.unlink(missing_ok=True)
            return None
        write_table(files[2], self.table)
        with self._drawn(title) as (figure, png):
            figure.savefig(files[1], metadata={"Date": None, "Creator": None})
            files[3].parent.mkdir(parents=True, exist_ok=True)
            figure.savefig(files[3], metadata={"CreationDate": None})
        files[0].write_bytes(png)
        return png


def in_words(kind: str, marks: Iterable[str]) -> str:
    """Alt text: the kind of chart, then its first marks."""
    first = list(marks)
    more = f"; and {len(first) - _MOST_TOLD} more" if len(first) > _MOST_TOLD else ""
    return f"{kind}: {'; '.join(first[:_MOST_TOLD]) or 'none'}{more}."


def _colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def name_rows(axes: Axes, names: list[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0, pad=7)


def legend_below(figure: Figure, axes: Axes) -> None:
    handles, names = axes.get_legend_handles_labels()
    figure.legend(handles, names, loc="outside lower center", ncols=4 if len(names) == 4 else 3)


def timeline(papers: pd.DataFrame, start: Any, end: Any) -> Chart:
    """Papers per month and topic, with the window shaded."""
    months = papers.day.dt.to_period("M").dt.to_timestamp().rename("month")
    table = pd.crosstab(months, papers.topic.str.replace("_", " "))
    table = table.asfreq("MS", fill_value=0) if len(table) else table

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for index, topic in enumerate(table):
            axes.plot(table[topic], color=_colour(index), linestyle=["-", "--", ":", "-."][index % 4], label=topic)
        limits = axes.get_xlim()
        axes.axvspan(start, end, color="#eeeeee", zorder=0, label="the window")
        axes.set(xlim=limits, ylim=(0, None), xlabel="month first public", ylabel="candidate papers")
        legend_below(figure, axes)

    peaks = (f"{topic} peaks at {table[topic].max()} in {table[topic].idxmax():%Y-%m}" for topic in table)
    return Chart(table.reset_index(), 3.6, draw, in_words("Lines of papers per month", peaks))


def bars(table: pd.DataFrame, unit: str, colours: list[str] = COLOURS) -> Chart:
    """The first column names the rows; the others are counts, stacked."""
    names, counts = table.iloc[:, 0].astype(str), table.iloc[:, 1:]

    def draw(figure: Figure) -> None:
        axes, left = figure.subplots(), np.zeros(len(table))
        for column, colour in zip(counts, colours, strict=False):
            drawn = axes.barh(
                range(len(table)), counts[column], left=left, color=colour, label=column, edgecolor="white"
            )
            labels = [f"{value:,.0f}" if value or counts.shape[1] == 1 else "" for value in counts[column]]
            if counts.shape[1] == 1:
                axes.bar_label(drawn, labels, padding=3)
            else:
                axes.bar_label(drawn, labels, label_type="center", color="white" if colour == COLOURS[0] else "black")
            left += counts[column].to_numpy(float)
        name_rows(axes, list(names))
        axes.set(xlabel=unit, xlim=(0, left.max() * 1.08))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        if counts.shape[1] > 1:
            legend_below(figure, axes)

    told = (f"{row[0]}, {' / '.join(f'{n:,.0f}' for n in row[1:])}" for row in table.to_numpy())
    alt = in_words(f"Bars of {' / '.join(map(str, counts))}", told)
    return Chart(table if counts.to_numpy().any() else table[:0], 1.4 + 0.3 * len(table), draw, alt)


def _count_scale(axes: Axes, axis: str, values: pd.Series) -> str:
    """Skewed counts get an axis that is logarithmic above 1, so that zeros stay in sight."""
    if values.min() < 0 or values.max() <= max(25, 5 * values.median()):
        return ""
    getattr(axes, f"set_{axis}scale")("symlog", linthresh=1, linscale=0.4)
    getattr(axes, f"set_{axis}lim")(-0.3 if values.min() < 1 else 0.6, values.max() * 1.5)
    getattr(axes, f"{axis}axis").set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return " (log scale)"


def distributions(table: pd.DataFrame, labels: Mapping[str, str]) -> Chart:
    """Every value of each variable by kind of paper, under a box of its quartiles."""
    labels = {name: text for name, text in labels.items() if table[name].notna().any()}
    data = table[["paper_id", "kind", *labels]].dropna(subset=list(labels), how="all")
    columns = min(len(labels), 2) or 1
    rows = -(-len(labels) // columns)

    def draw(figure: Figure) -> None:
        jitter = np.random.default_rng(0)  # seaborn's strip plot would use the global generator
        for place, (name, text) in enumerate(labels.items(), 1):
            axes = figure.add_subplot(rows, columns, place)
            groups = {kind: data[name][data.kind == kind].dropna() for kind in ("benchmark", "control")}
            for index, values in enumerate(groups.values()):
                heights = index + jitter.uniform(-0.3, 0.3, len(values))
                axes.scatter(values, heights, s=9, color=_colour(index), alpha=0.5, linewidths=0)
            axes.boxplot(
                list(groups.values()), positions=[0, 1], orientation="horizontal", widths=0.7, whis=0, showfliers=False,
                showcaps=False, medianprops={"color": "black", "linewidth": 2},
            )  # fmt: skip
            name_rows(axes, [f"{kind}s\n(n = {len(values)})" for kind, values in groups.items()])
            axes.set_xlabel(text + _count_scale(axes, "x", data[name].dropna()))

    medians = (
        f"{text}, "
        + " and ".join(f"{m:.3g} for {kind}s" for kind, m in data.groupby("kind")[name].median().dropna().items())
        for name, text in labels.items()
    )
    return Chart(data, 0.6 + 1.9 * rows, draw, in_words("A dot for each value, with these medians", medians))


def scatter(table: pd.DataFrame, x: str, y: str, labels: Mapping[str, str]) -> Chart:
    data = table[["paper_id", "kind", x, y]].dropna()

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for kind, group in data.groupby("kind"):
            index, name = int(kind == "control"), f"{kind}s (n = {len(group)})"
            axes.scatter(group[x], group[y], s=22, color=_colour(index), marker=MARKERS[index], alpha=0.7, label=name)
        axes.set_xlabel(labels[x] + _count_scale(axes, "x", data[x]))
        axes.set_ylabel(labels[y] + _count_scale(axes, "y", data[y]))
        legend_below(figure, axes)

    ranges = (f"{labels[name]} from {data[name].min():,.0f} to {data[name].max():,.0f}" for name in (x, y))
    return Chart(data, 4.2, draw, in_words(f"A scatter plot of {len(data)} points", ranges))


def forest(results: pd.DataFrame, axis: str, smallest_effect: float) -> Chart:
    """Estimates and their intervals, over the band of effects too small to matter."""
    rows = results[results.estimate.notna() & ~results.method.str.contains("eta squared")]
    table = rows[["n", "estimate", "ci_low", "ci_high", "verdict"]].assign(test=result_names(rows))

    def draw(figure: Figure) -> None:
        axes, place = figure.subplots(), np.arange(len(table))
        axes.axvspan(-smallest_effect, smallest_effect, color="#eeeeee", label="too small to matter")
        axes.axvline(0, color=GREY, linewidth=0.8)
        for verdict, colour, face, marker in (
            ("effect", COLOURS[0], COLOURS[0], "o"), ("equivalent", COLOURS[2], COLOURS[2], "s"),
            ("inconclusive", GREY, "white", "o"),
        ):  # fmt: skip
            if (chosen := (table.verdict == verdict).to_numpy()).any():
                axes.hlines(place[chosen], table.ci_low[chosen], table.ci_high[chosen], color=colour)
                axes.plot(table.estimate[chosen], place[chosen], marker, color=colour, mfc=face, label=verdict)
        name_rows(axes, [f"{name} (n = {n:,.0f})" for name, n in zip(table.test, table.n, strict=True)])
        axes.set(xlim=(-1, 1), xticks=[-1, -0.5, 0, 0.5, 1], xlabel=f"{axis},\nwith 95% interval")
        legend_below(figure, axes)

    told = (f"{row.test} {number(row.estimate)}, {row.verdict}" for row in table.itertuples())
    return Chart(table, 1.6 + 0.28 * len(table), draw, in_words("Estimates with intervals", told))


def shares(table: pd.DataFrame, rows: str, groups: str, axis: str, plural: str = "s") -> Chart:
    """Shares with their intervals, numerators and denominators."""
    data = table.loc[table.n > 0, [rows, groups, "n_yes", "n", "estimate", "ci_low", "ci_high"]]
    names, kinds = list(data[rows].unique()), sorted(data[groups].unique())

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        for index, kind in enumerate(kinds):
            group, style = data[data[groups] == kind], 1 if kind == "control" else index
            place = group[rows].map(names.index).astype(float) + (index - (len(kinds) - 1) / 2) * 0.8 / len(kinds)
            axes.hlines(place, group.ci_low, group.ci_high, color=_colour(style))
            axes.plot(
                group.estimate, place, MARKERS[style % 5], color=_colour(style), label=kind + plural, clip_on=False
            )
            for height, yes, n in zip(place, group.n_yes, group.n, strict=True):
                axes.text(1.03, height, f"{yes:.0f}/{n:.0f}", va="center", fontsize=8)
        for row in range(0, len(names), 2):
            axes.axhspan(row - 0.5, row + 0.5, color="#f4f4f4", zorder=0)
        name_rows(axes, [name.replace("_", " ") for name in names])
        axes.set(xlim=(0, 1), xlabel=f"{axis}, with 95% interval")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        legend_below(figure, axes)

    told = (f"{name}, {kind}, {yes:.0f} of {n:.0f}" for name, kind, yes, n, *_ in data.to_numpy())
    return Chart(data, 1.6 + len(names) * (0.12 + 0.14 * len(kinds)), draw, in_words("Shares with intervals", told))


def grid(results: pd.DataFrame) -> Chart:
    """Signed estimates of outcomes against factors. A star marks an effect after correction."""
    rows = results[results.estimate.notna() & ~results.method.str.contains("eta squared")]
    table = rows[["outcome", "factor", "n", "estimate", "ci_low", "ci_high", "verdict"]]

    def draw(figure: Figure) -> None:
        notes = table.estimate.map(number) + np.where(table.verdict == "effect", "*", "")
        values, texts = (
            table.assign(cell=cell).pivot(index="factor", columns="outcome", values="cell")
            .reindex(index=table.factor.unique(), columns=table.outcome.unique())
            for cell in (table.estimate.astype(float), notes)
        )  # fmt: skip
        axes, scale = figure.subplots(), {"label": "Spearman's rho or Cliff's delta (* an effect)"}
        sns.heatmap(
            values, annot=texts, fmt="", cmap="PuOr", vmin=-1, vmax=1, linewidths=1, ax=axes, cbar_kws=scale,
            annot_kws={"fontsize": 8}, xticklabels=True, yticklabels=True,
        )  # fmt: skip
        axes.set(xlabel="", ylabel="")
        axes.set_xticklabels(values.columns, rotation=30, ha="right", rotation_mode="anchor")
        axes.tick_params(length=0, axis="both")
        axes.tick_params(axis="y", rotation=0)

    effects = (f"{r.outcome} and {r.factor}, {number(r.estimate)}" for r in table.itertuples() if r.verdict == "effect")
    alt = in_words(f"A heat map of {len(table)} estimates, with these effects", effects)
    return Chart(table, max(4.0, 2 + 0.32 * table.factor.nunique()), draw, alt)


def beside_published(replication: pd.DataFrame) -> Chart:
    """Each published value with ours below it."""
    table = replication[
        replication.published.notna() & replication.estimate.notna() & (replication.statistic != "minutes")
    ]
    table = table[
        ["claim_id", "published", "published_low", "published_high", "estimate", "ci_low", "ci_high", "verdict"]
    ]

    def draw(figure: Figure) -> None:
        axes, place = figure.subplots(), np.arange(len(table))
        axes.axvline(0, color=GREY, linewidth=0.8)
        axes.hlines(place - 0.17, table.published_low, table.published_high, color=COLOURS[1])
        axes.plot(table.published, place - 0.17, "s", color=COLOURS[1], label="Chu et al.")
        axes.hlines(place + 0.17, table.ci_low, table.ci_high, color=COLOURS[0])
        stand_in = (table.verdict == "measured differently").to_numpy()
        for chosen, face, name in ((~stand_in, COLOURS[0], "ours"), (stand_in, "white", "ours, measured differently")):
            axes.plot(table.estimate[chosen], place[chosen] + 0.17, "o", color=COLOURS[0], mfc=face, label=name)
        name_rows(axes, list(replication.claim[table.index]))
        axes.tick_params(axis="y", labelsize=8)
        axes.set_xlabel("delta, rho or share, with 95% interval")
        legend_below(figure, axes)

    told = (f"{replication.claim[r.Index]}, {number(r.published)} and {number(r.estimate)}" for r in table.itertuples())
    return Chart(table, 1.5 + 0.36 * len(table), draw, in_words("Their estimate and ours, with intervals", told))


def steps(table: pd.DataFrame, x: str, y: str) -> Chart:
    """A share that rises in steps from zero: the first column against the second."""

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.step([0, *table.iloc[:, 0]], [0, *table.iloc[:, 1]], where="post", color=COLOURS[0], clip_on=False)
        axes.set(xlabel=x, ylabel=y, xlim=(0, None), ylim=(0, 1))
        axes.yaxis.set_major_formatter(PercentFormatter(1))

    told = (f"{share:.0%} by {time:.1f}" for time, share in table.iloc[:, :2].to_numpy())
    return Chart(table, 3.2, draw, in_words(f"Steps over {x}", told))


def flow_chart(flow: pd.DataFrame, included: str) -> Chart:
    """A PRISMA flow: what is left down the middle, and what each phase removes to its right."""

    def draw(figure: Figure) -> None:
        axes = figure.subplots()
        axes.set(xlim=(0, 1), ylim=(flow.phase.nunique() + 0.3, -0.3))
        axes.axis("off")
        box, arrow = {"boxstyle": "round,pad=0.5", "fc": "white", "ec": GREY}, {"arrowstyle": "->", "color": GREY}
        phases = list(flow.groupby("phase", sort=False))
        stages = [f"{name}\n{rows.left.iloc[0] + rows.removed.iloc[0]:,}" for name, rows in phases]
        for row, text in enumerate([*stages, f"Included: {flow.left.iloc[-1]:,}\n{included}"]):
            axes.text(0.22, row, text, ha="center", va="center", bbox=box | {"fc": "#dcebf5"})
        for row, (_, rows) in enumerate(phases):
            axes.annotate("", (0.22, row + 0.74), (0.22, row + 0.26), arrowprops=arrow)
            axes.annotate("", (0.53, row + 0.5), (0.22, row + 0.5), arrowprops=arrow)
            reasons = "\n".join(f"{name}: {n:,}" for name, n in zip(rows.exclusion, rows.removed, strict=True))
            axes.text(0.55, row + 0.5, reasons, va="center", bbox=box)

    removed = (f"{row.exclusion}, {row.removed:,}" for row in flow.itertuples())
    return Chart(flow, 4.6, draw, in_words(f"A flow chart down to {flow.left.iloc[-1]:,} papers, less", removed))


def specification_curve(curve: pd.DataFrame, choices: list[str], axis: str) -> Chart:
    """Every specification's estimate in rising order, above a mark for each choice that it made."""
    table = curve.sort_values("estimate", kind="stable", key=lambda values: values.round(9))
    options = [(name, value) for name in choices if curve[name].nunique() > 1 for value in curve[name].unique()]

    def draw(figure: Figure) -> None:
        top, marks = figure.subplots(2, sharex=True, height_ratios=[2.2, 0.19 * len(options) + 0.1])
        place, clear = np.arange(len(table)), ((table.ci_low > 0) | (table.ci_high < 0)).to_numpy()
        top.axhline(0, color="black", linewidth=0.8)
        for chosen, colour, name in ((clear, COLOURS[0], "interval excludes 0"), (~clear, "#aaaaaa", "includes 0")):
            top.vlines(place[chosen], table.ci_low[chosen], table.ci_high[chosen], color=colour, linewidth=0.8)
            top.plot(place[chosen], table.estimate[chosen], ".", color=colour, label=name)
        main = table.is_main.to_numpy(bool)
        top.plot(place[main], table.estimate[main], "D", color=COLOURS[5], label="main analysis")
        top.set_ylabel(f"{axis}\nwith 95% interval")
        for row, (name, value) in enumerate(options):
            made = (table[name] == value).to_numpy()
            marks.scatter(place[made], [row] * made.sum(), 22, np.where(clear[made], COLOURS[0], GREY), marker="|")
            if choices.index(name) % 2 == 0:
                marks.axhspan(row - 0.5, row + 0.5, color="#f4f4f4", zorder=0, linewidth=0)
        name_rows(marks, [f"{name}: {value.replace('_', ' ')}" for name, value in options] or [""])
        marks.tick_params(axis="y", labelsize=8)
        marks.set(xticks=[], xlabel="specifications, ordered by estimate")
        legend_below(figure, top)

    span = f"from {number(table.estimate.min())} to {number(table.estimate.max())}"
    alt = f"{len(table)} estimates in rising order, {span}, above the choices behind each."
    return Chart(table, 3.4 + 0.19 * len(options), draw, alt)
