"""A researcher's way from a .bib file to her manuscript, as docs/own_study.md gives it. Her papers are simulated."""

import re
import shlex
import subprocess
from typing import NamedTuple

import nbformat
import openpyxl
import pytest

from helpers import PROJECT, invoke, rows_of, write
from typesetting import NEEDS_TEX, typeset

PAGE = (PROJECT / "docs/own_study.md").read_text(encoding="utf-8")
# To save time. Notebook 09 brings those that make results, hers among them.
ONLY_WHAT_SHE_USES = ["--only", "03", "--only", "09"]
HER_TEST = "own.human_study.benchmark_vs_control.like_with_like"


class Paper(NamedTuple):
    title: str
    arxiv: str
    kind: str
    citations: int
    human_study: bool


def papers_of(year, benchmarks, lead):
    """Those benchmarks and 20 controls, all of one month. Three in four benchmarks have a study, and one control."""
    papers = []
    for kind, size, first_number in (("benchmark", benchmarks, 100), ("control", 20, 200)):
        for place in range(size):
            is_benchmark = kind == "benchmark"
            papers.append(
                Paper(
                    title=f"Simulated {kind} {place} of {year} on hallucination in language models",
                    arxiv=f"{year % 100}03.00{first_number + place}",
                    kind=kind,
                    citations=50 + place + (lead if is_benchmark else 0),
                    human_study=(place % 4 > 0) == is_benchmark,
                )
            )
    return papers


# In 2023 every benchmark is cited more than every control. In 2024 the two groups have the same counts.
PAPERS = {paper.title: paper for paper in papers_of(2023, 12, lead=100) + papers_of(2024, 20, lead=0)}
DISPUTED = next(iter(PAPERS.values()))
# What each coder writes, by the sheet's file: the column, and its cell for a paper.
CODING = {
    "ann.xlsx": ("kind", lambda paper: paper.kind),
    "bo.xlsx": ("kind", lambda paper: "survey" if paper == DISPUTED else paper.kind),
    "disputes.xlsx": ("kind", lambda paper: paper.kind),
    "people.xlsx": ("human_study", lambda paper: "yes" if paper.human_study else "no"),
}


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def her_files():
    entries = [f"@misc{{{p.arxiv}, title={{{p.title}}}, eprint={{{p.arxiv}}}}}\n" for p in PAPERS.values()]
    counts = [f"{paper.title},{paper.citations},Scopus\n" for paper in PAPERS.values()]
    return {
        "mine.toml": blocks("toml")[0],
        "paper.tex": blocks("latex")[0],
        "mine.bib": "".join(entries) + "@article{x, title={A simulated paper with no month}, year=2024}\n",
        "scopus.csv": "Title,Cited by,Source\n" + "".join(counts),
    }


def fill_in(file, column, answer):
    workbook = openpyxl.load_workbook(file)
    headings, *rows = workbook.worksheets[0].rows
    place = {heading.value: number for number, heading in enumerate(headings)}
    for row in rows:
        row[place[column]].value = answer(PAPERS[row[place["title"]].value])
    workbook.save(file)


def follow_the_page(folder):
    """What the commands printed. She fills in each sheet as soon as it is exported."""
    printed = ""
    for line in "".join(blocks("bash")).splitlines():
        program, *arguments = shlex.split(line)
        if program == "benchlens":
            done = invoke(*arguments, *(ONLY_WHAT_SHE_USES if arguments[0] == "run" else []), cwd=folder)
            assert done.returncode == 0, f"{line}\n{done.stderr}"
            printed += done.stdout
        elif program != "pdflatex":  # left to `typeset`, which reads its log
            subprocess.run([program, *arguments], cwd=folder, check=True)
        if arguments[:2] == ["sheets", "export"]:
            fill_in(folder / arguments[3], *CODING[arguments[3]])
    return printed


def test_the_page_shows_the_starters_own_cell():
    starter = nbformat.read(PROJECT / "notebooks/starters/20_own_test.ipynb", 4)
    assert blocks("python")[0].strip() in [cell.source for cell in starter.cells]


@NEEDS_TEX
def test_she_gets_from_her_files_to_a_comparison_in_latex(tmp_path, warm_kernels):
    folder = tmp_path / "thesis"
    assert invoke("init", folder).returncode == 0
    bundled = {path: path.read_bytes() for path in folder.glob("data/raw/*")}

    printed = follow_the_page(write(folder, her_files()))
    paper = typeset(folder / "paper.tex")

    assert "mine.bib: 73 entries: 73 added." in printed
    assert "  A simulated paper with no month\n" in printed
    assert "1 paper(s) are in the sheet" in printed
    assert {path: path.read_bytes() for path in folder.glob("data/raw/*")} == bundled

    results = {row["result_id"]: row for row in rows_of(folder / "runs/early/data/processed/results.csv")}
    assert float(results[HER_TEST]["estimate"]) == pytest.approx(9 / 12 - 5 / 20)
    assert (results[HER_TEST]["n"], results[HER_TEST]["provisional"]) == ("32", "no")
    assert "20_own_test.html" in (folder / "runs/early/report/index.html").read_text(encoding="utf-8")
    assert "0.50" in (folder / "runs/early/report/20_own_test.html").read_text(encoding="utf-8")

    by_rank = rows_of(folder / "runs/comparison/comparison.csv")[0]
    assert float(by_rank["difference"]) == pytest.approx(0 - 1)
    assert float(by_rank["ci_high"]) < 0

    assert paper.overflows == []
    assert "We found 12 benchmarks in 2023, and 20 in 2024." in paper.text
    assert "by 0.50." in paper.text
