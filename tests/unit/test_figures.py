"""Charts put their marks where the values are, give the same bytes twice, and bear with few rows."""

import warnings
from datetime import date
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from matplotlib.colors import to_hex
from matplotlib.dates import num2date
from matplotlib.figure import Figure

from benchlens.report import content_figures, figures
from benchlens.report.figures.narrow import make_narrow
from benchlens.report.figures.style import STYLE
from benchlens.stats.horizons import Curve

pytestmark = pytest.mark.filterwarnings("error")

LABELS = {"citations": "citations", "score": "Pylint score"}
PAPERS = pd.DataFrame(
    {
        "paper_id": list("abcdef"),
        "kind": ["control", "control", "benchmark", "benchmark", "benchmark", "benchmark"],
        "citations": pd.array([3, None, 0, 2, 10, 400], "Int64"),
        "score": [1.0, 2.0, 3.0, 4.0, 5.0, 6.0],
        "day": pd.to_datetime(["2024-01-05", "2024-01-20", "2024-03-01", "2024-03-02", "2024-03-03", "2024-03-04"]),
        "topic": ["jailbreak"] * 5 + ["prompt_injection"],
    }
)
RESULTS = pd.DataFrame(
    {
        "outcome": "citations",
        "factor": ["stars", "authors", "region", "venue"],
        "subset": "",
        "method": ["Spearman's rho", "Spearman's rho", "Kruskal-Wallis, eta squared", "Spearman's rho"],
        "n": 40,
        "estimate": [0.5, -0.1, 0.2, np.nan],
        "ci_low": [0.2, -0.4, 0.1, np.nan],
        "ci_high": [0.7, 0.3, 0.3, np.nan],
        "verdict": ["effect", "inconclusive", "effect", "not observed"],
    }
)
SHARES = pd.DataFrame(
    {
        "check": ["has_licence", "has_licence", "has_tests"],
        "kind": ["benchmark", "control", "control"],
        "n_yes": [3, 1, 0],
        "n": [4, 2, 0],
        "estimate": [0.75, 0.5, np.nan],
        "ci_low": [0.3, 0.1, np.nan],
        "ci_high": [0.95, 0.9, np.nan],
    }
)
WINDOW = (date(2024, 1, 1), date(2024, 2, 1))


def drawn(chart):
    """The chart's figure with its marks on it. Rendering it would take most of the time."""
    figure = Figure(layout="constrained")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module=r"seaborn\.")
        chart.draw(figure)
    return figure


def marks_by_label(axes):
    return {line.get_label(): line.get_xydata().tolist() for line in axes.lines}


def row_names(axes):
    return [label.get_text() for label in axes.get_yticklabels()]


def legend(figure):
    return [text.get_text() for text in figure.legends[0].texts]


def files_under(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


def test_jitter_gives_the_same_files_twice_and_leaves_the_global_generator_alone(tmp_path):
    chart = figures.Chart(PAPERS, 2, lambda figure: sns.stripplot(PAPERS, x="score", ax=figure.subplots()))
    for seed in (1, 2):
        np.random.seed(seed)
        png = chart.save(tmp_path / str(seed), "dots", "Dots")
        assert np.random.random() == np.random.RandomState(seed).random()
    files = files_under(tmp_path / "1")
    assert files == files_under(tmp_path / "2")
    assert set(files) == {
        "figures/dots.png",
        "figures/dots.svg",
        "figures/dots.csv",
        "report/manuscript/dots.pdf",
        "report/narrow/dots.svg",
    }
    assert files["figures/dots.png"] == png


def test_each_format_is_drawn_once(tmp_path):
    drawings = []
    chart = figures.Chart(PAPERS, 1, lambda figure: figure.canvas.mpl_connect("draw_event", drawings.append))
    chart.save(tmp_path, "blank", "Blank")
    assert len(drawings) == 4


def test_a_chart_of_a_users_own_is_stacked_and_wrapped_for_a_phone():
    figure = Figure((8, 2))
    left, right = figure.subplots(1, 2)
    names = [f"a name that is far too long for a phone, number {number}" for number in range(8)]
    left.barh(range(8), range(8), label="bars")
    figures.name_rows(left, names)
    right.plot([1, 2], label="a line")
    left.legend()
    right.legend()

    make_narrow(figure)

    boxes = [label.get_window_extent() for label in left.get_yticklabels()]
    assert [name.replace("\n", " ") for name in row_names(left)] == names
    assert all(above.y0 >= below.y1 for above, below in pairwise(boxes))
    assert min(box.x0 for box in boxes) >= 0
    assert left.bbox.y0 > right.bbox.y1
    assert legend(figure) == ["bars", "a line"]


def test_a_chart_with_no_rows_removes_its_earlier_files(tmp_path):
    figures.Chart(PAPERS, 1, lambda figure: None).save(tmp_path, "dots", "Dots")
    assert figures.distributions(PAPERS.head(0), LABELS).save(tmp_path, "dots", "Dots") is None
    assert files_under(tmp_path) == {}


def test_the_style_is_seaborns_ticks_but_for_the_font_and_the_frame():
    differing = {name for name, value in sns.axes_style("ticks").items() if STYLE.get(name) != value}
    assert differing == {"font.family", "font.sans-serif", "axes.spines.top", "axes.spines.right", "image.cmap"}


@pytest.mark.parametrize("rows", [0, 1, 2], ids=["no rows", "one row", "controls alone"])
@pytest.mark.parametrize(
    "chart_of",
    [
        pytest.param(lambda papers: figures.distributions(papers, {"citations": "citations"}), id="distributions"),
        pytest.param(lambda papers: figures.scatter(papers, "score", "citations", LABELS), id="scatter"),
        pytest.param(lambda papers: figures.timeline(papers, *WINDOW), id="timeline"),
    ],
)
def test_few_papers_are_drawn_without_a_warning(chart_of, rows):
    chart = chart_of(PAPERS.head(rows))
    assert chart.table.empty == (rows == 0)
    assert chart.png().startswith(b"\x89PNG")


def test_a_distribution_shows_each_value_and_the_quartiles_of_the_counts_themselves():
    chart = figures.distributions(PAPERS, {"citations": "citations"})
    (axes,) = drawn(chart).axes
    benchmarks, controls = (dots.get_offsets() for dots in axes.collections)
    assert list(benchmarks[:, 0]) == [0, 2, 10, 400]
    assert controls.tolist() == [[3, 1]]
    assert list(axes.containers[0].medians[0].get_xdata()) == [6, 6]
    assert set(axes.containers[0].boxes[0].get_xdata()) == {1.5, 107.5}
    assert row_names(axes) == ["benchmarks\n(n = 4)", "controls\n(n = 1)"]
    assert chart.alt == "A dot for each value, with these medians: citations, 6 for benchmarks and 3 for controls."


def test_an_absent_kind_keeps_its_row_and_the_other_its_colour():
    (axes,) = drawn(figures.distributions(PAPERS.head(1), {"score": "Pylint score"})).axes
    (dots,) = (dots for dots in axes.collections if len(dots.get_offsets()))
    assert dots.get_offsets().tolist() == [[1, 1]]
    assert to_hex(dots.get_facecolor()[0]).upper() == figures.KIND_COLOURS["control"]
    assert row_names(axes) == ["benchmarks\n(n = 0)", "controls\n(n = 1)"]


def test_a_scatter_plot_keeps_zeros_in_sight_on_a_logarithmic_axis():
    figure = drawn(figures.scatter(PAPERS, "score", "citations", LABELS))
    (axes,) = figure.axes
    assert axes.collections[0].get_offsets().tolist() == [[3, 0], [4, 2], [5, 10], [6, 400]]
    assert axes.get_ylim()[0] < 0
    assert axes.get_yscale() == "symlog"
    assert axes.get_ylabel() == "citations (log scale)"
    assert axes.get_xlabel() == "Pylint score"
    assert legend(figure) == ["benchmarks (n = 4)", "controls (n = 1)"]


def test_a_timeline_counts_a_month_with_no_paper_as_zero():
    figure = drawn(figures.timeline(PAPERS, *WINDOW))
    (axes,) = figure.axes
    jailbreak = axes.lines[0]
    assert [num2date(day).month for day in jailbreak.get_xdata()] == [1, 2, 3]
    assert list(jailbreak.get_ydata()) == [2, 0, 3]
    assert legend(figure) == ["jailbreak", "prompt injection", "the window"]
    assert axes.get_legend() is None


def test_steps_rise_from_zero_and_equal_times_are_not_averaged():
    finished = pd.DataFrame({"minutes": [0.0, 4.0], "share": [0.25, 0.5]})
    chart = figures.steps(finished, "minutes", "share")
    (line,) = drawn(chart).axes[0].lines
    assert line.get_xydata().tolist() == [[0, 0], [0, 0.25], [4, 0.5]]
    assert line.get_drawstyle() == "steps-post"
    assert chart.alt == "Steps over minutes: 25% by 0.0; 50% by 4.0."


def test_bars_are_stacked_and_all_zeros_are_nothing_to_draw():
    counts = pd.DataFrame({"stage": ["installed", "ran"], "passed": [5, 0], "failed": [2, 7]})
    (axes,) = drawn(figures.bars(counts, "attempts")).axes
    assert [(bar.get_x(), bar.get_width()) for bar in axes.patches] == [(0, 5), (0, 0), (5, 2), (0, 7)]
    assert figures.bars(counts.assign(passed=0, failed=0), "attempts").table.empty


def test_a_forest_marks_each_signed_estimate_by_its_verdict():
    (axes,) = drawn(figures.forest(RESULTS, "rho", 0.1)).axes
    assert marks_by_label(axes)["effect"] == [[0.5, 0]]
    assert marks_by_label(axes)["inconclusive"] == [[-0.1, 1]]
    assert axes.collections[0].get_segments()[0].tolist() == [[0.2, 0], [0.7, 0]]
    assert row_names(axes) == ["stars (n = 40)", "authors (n = 40)"]


def test_a_grid_stars_the_effects():
    chart = figures.grid(RESULTS)
    axes = drawn(chart).axes[0]
    assert row_names(axes) == ["stars", "authors"]
    assert [text.get_text() for text in axes.texts] == ["0.50*", "−0.10"]
    assert chart.alt == "A heat map of 2 estimates, with these effects: citations and stars, 0.50."


def test_shares_show_their_counts_and_leave_out_what_was_not_observed():
    (axes,) = drawn(figures.shares(SHARES, "check", "kind", "share")).axes
    assert marks_by_label(axes) == {"benchmarks": [[0.75, -0.2]], "controls": [[0.5, 0.2]]}
    assert [text.get_text() for text in axes.texts] == ["3/4", "1/2"]
    assert row_names(axes) == ["has licence"]


def test_a_value_measured_differently_has_its_own_mark_and_times_are_left_out():
    replication = pd.DataFrame(
        {
            "claim_id": ["cited", "runs", "time"],
            "claim": ["More cited", "Code runs", "Time to run"],
            "statistic": ["delta", "share", "minutes"],
            "published": [0.1, 0.4, 90],
            "estimate": [0.2, 0.3, 5],
            "verdict": ["replicates", "measured differently", "measured differently"],
        }
    ).assign(published_low=np.nan, published_high=np.nan, ci_low=0, ci_high=1)
    marks = marks_by_label(drawn(figures.beside_published(replication)).axes[0])
    assert marks["Chu et al."] == [[0.1, -0.17], [0.4, 0.83]]
    assert marks["ours"] == [[0.2, 0.17]]
    assert marks["ours, measured differently"] == [[0.3, 1.17]]


def test_a_flow_chart_starts_from_all_the_records():
    flow = pd.DataFrame(
        {"phase": "Records", "exclusion": ["twice", "undated"], "removed": [200, 5], "left": [905, 900]}
    )
    (axes,) = drawn(figures.flow_chart(flow, "all controls")).axes
    boxes = [text.get_text() for text in axes.texts if text.get_text()]
    assert boxes == ["Records\n1,105", "twice: 200\nundated: 5", "Included: 900\nall controls"]


def test_a_specification_curve_rises_above_the_choices_that_vary():
    curve = pd.DataFrame({"estimate": [0.4, 0.1], "ci_low": [0.2, -0.1], "ci_high": 0.6, "is_main": [True, False]})
    curve = curve.assign(topic=["all", "prompt_injection"], window="whole")
    above, below = drawn(figures.specification_curve(curve, ["topic", "window"], "delta")).axes
    assert marks_by_label(above)["includes 0"] == [[0, 0.1]]
    assert marks_by_label(above)["main analysis"] == [[1, 0.4]]
    assert row_names(below) == ["topic: all", "topic: prompt injection"]
    assert [ticks.get_offsets().tolist() for ticks in below.collections] == [[[1, 0]], [[0, 1]]]


def test_a_count_grid_names_each_rows_peak():
    chart = content_figures.count_grid(pd.DataFrame({2023: [1, 0], 2024: [4, 0]}, ["privacy", "refusal"]), "sets")
    assert [text.get_text() for text in drawn(chart).axes[0].texts] == ["1", "4", "0", "0"]
    assert chart.alt == "A heat map of sets: privacy, most in 2024 (4)."


def test_the_groups_of_one_name_share_its_row():
    ranks = pd.DataFrame({"name": "model", "group": ["before", "after"], "value": [1, 3], "low": 1, "high": 4})
    (axes,) = drawn(content_figures.intervals(ranks, "rank")).axes
    assert marks_by_label(axes) == {"before": [[1, -0.175]], "after": [[3, 0.175]]}


def test_a_success_curve_spans_the_lengths():
    solved = pd.DataFrame({"model": "small", "length": [1, 4], "estimate": [0.6, 0.2], "ci_low": 0.1, "ci_high": 0.9})
    (axes,) = drawn(content_figures.success_curves(solved, {"small": Curve(0, -1)}, 1 / 3)).axes
    assert marks_by_label(axes)["small"] == [[1, 0.6], [4, 0.2]]
    assert axes.lines[-1].get_xydata()[0].tolist() == [1, 0.5]


def test_a_model_without_a_curve_has_only_its_marks():
    solved = pd.DataFrame({"model": "small", "length": [1, 4], "estimate": [0.6, 0.2], "ci_low": 0.1, "ci_high": 0.9})
    (axes,) = drawn(content_figures.success_curves(solved, {}, 1 / 3)).axes
    assert [line.get_label() for line in axes.lines] == ["guessing", "small"]


def test_alt_text_tells_the_first_eight_marks():
    assert figures.in_words("Dots", "abcdefghij") == "Dots: a; b; c; d; e; f; g; h; and 2 more."
    assert figures.in_words("Dots", []) == "Dots: none."


def test_a_last_digit_that_varies_by_processor_leaves_the_svg_as_it_is(tmp_path):
    def saved(left):
        def draw(figure):
            figure.add_subplot().set_position((left, 0.2, 0.5, 0.5))
            figure.axes[0].plot([1, 2])

        figures.Chart(pd.DataFrame({"a": [1]}), 2, draw).save(tmp_path, "a", "A")
        return (tmp_path / "figures/a.svg").read_text()

    assert saved(0.2) == saved(0.2 + 1e-15) != saved(0.21)
