"""The manuscript's files, compiled by a real TeX."""

import json
import random
import re
import shutil
import subprocess

import pandas as pd
import pytest

from benchlens.report.manuscript import FIXED_FILES, write_manuscript
from helpers import one_worker, rows_of, write
from typesetting import NEEDS_TEX, document, typeset

pytestmark = NEEDS_TEX

ONE_COLUMN = [f"{size}pt,{paper}paper" for size in (10, 11, 12) for paper in ("letter", "a4")]
OWN_FLOAT = r"\begin{table}\centering\caption{Mine}TABLE\end{table}"
ESTIMATE = "rq1.citations.benchmark_vs_control.estimate"
COMPARISON = pd.DataFrame(
    {
        "estimate": ["panel citations · Pylint score without import errors · like with like (Spearman's rho)"] * 6,
        "2022-11-30_2024-11-01": "−0.13 (−0.22 to −0.03), n = 1,834",
        "2025-01-01_2025-12-31": "−0.06 (−0.16 to 0.17), n = 918",
        "difference (95% CI)": "−0.07 (−0.22 to 0.09)",
        "reading": "no clear difference between the two runs",
    }
)


@pytest.fixture
def folder(bundled, tmp_path):
    """A copy of the bundled study's manuscript folder."""
    return shutil.copytree(bundled[0] / "report" / "manuscript", tmp_path / "runs" / "2022-11-30_2024-11-01")


def table_names(folder):
    return sorted(path.stem for path in folder.glob("*.tex") if path.name not in FIXED_FILES)


def every_table(folder, setting="TABLE"):
    return "\n".join(setting.replace("TABLE", rf"\input{{{name}}}") for name in table_names(folder))


def paper(folder, body, preamble="", options="10pt", passes=1):
    write(folder, {"paper.ltx": document(body, preamble, options)})
    return typeset(folder / "paper.ltx", passes)


def numbered_rows(count):
    return pd.DataFrame({"name": [f"row{number}" for number in range(count)], "n": 1})


@one_worker
def test_the_ready_document_shows_every_table_and_figure(folder):
    done = typeset(folder / "all_results.tex")

    assert done.overflows == []
    assert len(re.findall(r"Table \d+:", done.text)) == len(table_names(folder)) > 30
    assert len(re.findall(r"Figure \d+:", done.text)) == len(list(folder.glob("[0-9]*.pdf"))) > 30


@one_worker
@pytest.mark.parametrize("options", [*ONE_COLUMN, "10pt,twocolumn", "12pt,twocolumn"])
def test_every_table_fits_with_booktabs_alone(folder, options):
    assert paper(folder, every_table(folder), r"\input{numbers}", options).overflows == []


@one_worker
@pytest.mark.parametrize(
    ("setting", "options"), [(OWN_FLOAT, "12pt"), (OWN_FLOAT.replace("{table}", "{table*}"), "10pt,twocolumn")]
)
def test_every_table_fits_in_an_authors_own_float(folder, setting, options):
    done = paper(folder, every_table(folder, setting + r"\clearpage"), options=options)

    assert done.overflows == []
    assert re.findall(r"Table \d+: (\w+)", done.text) == ["Mine"] * len(table_names(folder))


@one_worker
def test_the_primary_estimates_are_printed_as_results_csv_has_them(folder, bundled):
    primary = [row for row in rows_of(bundled[0] / "data/processed/results.csv") if row["role"] == "primary"]

    text = paper(folder, r"\input{primary_estimates}").text.replace("−", "-")

    assert len(primary) == 6
    for row in primary:
        estimate, low, high, p = (float(row[column]) for column in ("estimate", "ci_low", "ci_high", "p_adjusted"))
        assert f"{row['n']} {estimate:.2f} ({low:.2f} to {high:.2f}) {p:.3f} {row['verdict']}" in text


@one_worker
def test_two_runs_and_their_comparison_share_a_document(folder, tmp_path):
    early = json.loads((folder / "numbers.json").read_text())[ESTIMATE]
    write_manuscript(tmp_path / "late", {ESTIMATE: 0.99}, {"primary estimates": numbered_rows(1)})
    write_manuscript(tmp_path / "both", {"comparison.shared": 7}, {"comparison": COMPARISON})
    preamble = r"""
        \usepackage{runs/2022-11-30_2024-11-01/benchlens}\loadrun{Early}{runs/2022-11-30_2024-11-01}
        \usepackage{late/benchlens}\loadrun{Late}{late}
        \input{late/numbers}\input{both/numbers}"""
    body = r"""
        From \EarlyRqOneCitationsBenchmarkVsControlEstimate{} to \LateRqOneCitationsBenchmarkVsControlEstimate{},
        or \RqOneCitationsBenchmarkVsControlEstimate{}, with \ComparisonShared{} shared.
        See \ref{tab:Early:primary_estimates}, \ref{tab:Late:primary_estimates} and \ref{tab:comparison}.
        \EarlyTable{primary_estimates}\LateTable[A year on]{primary_estimates}\input{both/comparison}
        \begin{figure}\EarlyFigure{00_answers}\end{figure}"""

    done = paper(tmp_path, body, preamble, "12pt", passes=2)

    assert done.overflows == []
    assert "Warning" not in done.log
    assert f"From {early:.2f} to 0.99, or 0.99, with 7 shared. See 1, 2 and 3." in done.text
    assert "Table 1: Primary estimates (Early)" in done.text
    assert "Table 2: A year on name n row0 1" in done.text
    assert "The six estimates" in done.text
    assert "continued" not in done.text


@pytest.mark.parametrize(
    ("loading", "complaint"),
    [(r"\loadrun{Run2}{.}", "use letters alone"), (r"\loadrun{A}{.}\loadrun{A}{.}", "is taken")],
)
def test_an_unfit_prefix_is_named(tmp_path, loading, complaint):
    write_manuscript(tmp_path, {"n": 1}, {})

    with pytest.raises(AssertionError, match=complaint):
        paper(tmp_path, "text", r"\usepackage{benchlens}" + loading)


@pytest.mark.parametrize("setting", ["TABLE", OWN_FLOAT, r"\begin{table}TABLE\caption{Below}\end{table}"])
def test_a_long_table_goes_on_under_its_headings_and_loses_no_row(tmp_path, setting):
    write_manuscript(tmp_path, {"provisional": "yes"}, {"long": numbered_rows(130)})

    done = paper(tmp_path, every_table(tmp_path, setting))

    assert done.overflows == []
    assert re.findall(r"row(\d+)", done.text) == [str(number) for number in range(130)]
    pieces = done.text.count("Table 1 (continued)") + 1
    assert done.text.count("name n") == done.text.count("some papers are unscreened") == pieces > 2


@pytest.mark.parametrize(
    "setting",
    [
        r"\noindent\resizebox{0.5\textwidth}{!}{TABLE}",
        r"\begin{table}\begin{center}Text before TABLE\end{center}\end{table}",
        r"\begin{minipage}{0.4\textwidth}TABLE\end{minipage}",
    ],
)
def test_in_a_box_a_table_is_a_bare_tabular(tmp_path, setting):
    write_manuscript(tmp_path, {}, {"short": numbered_rows(2)})

    done = paper(tmp_path, every_table(tmp_path, setting), r"\usepackage{graphicx}")

    assert done.overflows == []
    assert "name n row0 1 row1 1" in done.text
    assert "Table" not in done.text


def test_a_table_with_too_many_columns_is_split_and_loses_none(tmp_path):
    wide = pd.DataFrame({"name": ["only"]} | {f"measure{number}": [1000 + number] for number in range(20)})
    write_manuscript(tmp_path, {}, {"wide": wide})

    done = paper(tmp_path, r"\input{wide}", options="11pt")

    assert done.overflows == []
    assert re.findall(r"\b10\d\d\b", done.text) == [str(1000 + number) for number in range(20)]
    assert done.text.count("only") == done.text.count("continued") + 1 > 1


def test_anybodys_text_is_printed(tmp_path):
    cells = ["δ ≥ ρ", "幻觉", "tiếng", r"a&b 5% #1 {x} \input", "[first]", "two\n\nlines", "a|b", None]
    write_manuscript(tmp_path, {"rq1.幻觉.note": "越狱"}, {"my_flag & 幻觉 100%": pd.DataFrame({"é_%": cells})})
    (name,) = table_names(tmp_path)
    body = rf"\RqOneUFiveESevenBUEightNineCNineNote{{}} in \ref{{tab:{name}}}. \input{{{name}}}"

    done = paper(tmp_path, body, r"\input{numbers}", passes=2)

    assert "[U+8D8A][U+72F1] in 1." in done.text
    assert r"δ ≥ ρ [U+5E7B][U+89C9] tieng a&b 5% #1 {x} \input [first] two lines a|b" in done.text
    assert "None" not in done.text
    assert typeset(tmp_path / "all_results.tex").overflows == done.overflows == []


def test_an_authors_own_spelling_of_a_character_wins(tmp_path):
    write_manuscript(tmp_path, {}, {"topics": pd.DataFrame({"topic": ["幻"]})})

    assert "topic huan" in paper(tmp_path, r"\input{topics}", r"\DeclareUnicodeCharacter{5E7B}{huan}").text


def test_no_character_that_latex_has_heard_of_stops_it(tmp_path):
    known = subprocess.check_output(["kpsewhich", "utf8enc.dfu"], text=True).strip()
    with open(known, encoding="utf-8") as stream:
        points = {int(point, 16) for point in re.findall(r"DeclareUnicodeCharacter\{(\w+)\}", stream.read())}
    characters = sorted(map(chr, {*points, *range(0x400), *range(0x2190, 0x2270), 0x1F600}))
    lines = ["".join(characters[start : start + 20]) for start in range(0, len(characters), 20)]
    write_manuscript(tmp_path, {}, {"characters": pd.DataFrame({"line": lines})})

    assert len(points) > 300
    assert paper(tmp_path, r"\input{characters}").overflows == []


def test_tables_of_any_shape_fit(tmp_path):
    chance = random.Random(1)
    alphabets = ["abcdefghijklmnopqrstuvwxyz", "mwMWGOH", "0123456789.−", 'ab_/-%&#=+<>?"', "éñßœ幻δ≥×«"]

    def text(most_words):
        letters = chance.choice(alphabets)
        lengths = chance.choices([1, 4, 8, 14, 30], [4, 8, 8, 2, 1], k=chance.randint(0, most_words))
        return " ".join("".join(chance.choices(letters, k=length)) for length in lengths)

    def table():
        rows = range(chance.randint(0, 12))
        return pd.DataFrame({text(2): [text(3) for _ in rows] for _ in range(chance.randint(0, 9))})

    write_manuscript(tmp_path, {}, {f"table {number}": table() for number in range(25)})

    assert paper(tmp_path, every_table(tmp_path), options="11pt").overflows == []


def test_an_overflow_is_noticed(tmp_path):
    body = r"\noindent\rule{2\textwidth}{1pt}\begin{table}\rule{1pt}{2\textheight}\end{table}"

    assert len(paper(tmp_path, body).overflows) == 2
