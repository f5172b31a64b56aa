"""The findings, the executed notebooks and each paper's evidence, as a site that works from disk with no network."""

import re
from functools import partial
from pathlib import Path

import nbformat
import pandas as pd
from jinja2 import Environment, FileSystemLoader
from markdown_it import MarkdownIt
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

from benchlens.corpus.benchmarks import benchmark_table
from benchlens.corpus.sample import Sample
from benchlens.report import answers
from benchlens.report.answers.rows import FOLDER as ROWS
from benchlens.report.answers.rows import IN_THE_PROJECT
from benchlens.run.bundle import code_version
from benchlens.run.chapters import Chapter, manual_chapters
from benchlens.run.chooser import chooser
from benchlens.run.evidence import evidence
from benchlens.run.formulas import with_mathml as _formulas
from benchlens.run.paper_table import searchable_table
from benchlens.run.row_pages import row_page
from benchlens.run.site_figures import save_figure
from benchlens.run.site_links import way_to_root, with_anchors, with_site_links
from benchlens.run.site_tables import with_fitted_tables
from benchlens.tables.writer import write_table

_TEMPLATES = Path(__file__).with_name("templates")
_OVERVIEW = "00"
_SECTION = re.compile(r'<h2 id="([^"]*)">(.*?)</h2>')
_FIGURE = re.compile(r"<figure>.*?</figure>", re.DOTALL)


def write_site(
    folder: Path,
    notebooks: list[Path],
    headlines: list[str],
    sample: Sample | None = None,
    results: pd.DataFrame | None = None,
) -> None:
    """Write every page under `folder`. Without `sample`, the site has no chooser, table of papers or manual.

    With `results` too, its front page begins with the plain answers.
    """
    chapters = [Chapter(path.stem, f"notebooks/{path.name}", nbformat.read(path, as_version=4)) for path in notebooks]
    if sample:
        chapters += manual_chapters(sample.study.project)
    rows_behind = answers.rows_behind(sample) if sample else {}
    pages = {chapter.source: chapter.page for chapter in chapters}
    pages |= {f"{IN_THE_PROJECT}/{name}.csv": f"{ROWS}/{name}" for name in rows_behind}
    templates = Environment(loader=FileSystemLoader(_TEMPLATES), autoescape=True, trim_blocks=True)
    templates.globals.update(titles={chapter.page: chapter.title for chapter in chapters}, sample=sample)

    def write(template: str, name: str, **content: object) -> None:
        _write_text(folder / f"{name}.html", templates.get_template(template).render(current=name, **content))

    exporter = _exporter(folder, earlier_run=sample.study.out if sample else folder.parent)
    overview_figures = []
    for chapter in chapters:
        body = _body(chapter, pages, exporter)
        is_notebook = chapter.source.endswith(".ipynb")
        root, sections = way_to_root(chapter.page), _SECTION.findall(body)
        write("chapter.html", chapter.page, root=root, body=body, sections=sections, is_notebook=is_notebook)
        if chapter.page.startswith(_OVERVIEW):
            overview_figures += _FIGURE.findall(body)
    markdown = MarkdownIt(options_update={"html": False})
    findings = [markdown.renderInline(line) for line in headlines]
    plain = _plain_answers(sample, results) if sample and results is not None else {}
    plain = {name: with_site_links(markdown.render(text), "README.md", pages) for name, text in plain.items()}
    write("index.html", "index", findings=findings, figures=overview_figures[:1], version=code_version(), **plain)
    if sample:
        write("papers.html", "papers", table=searchable_table(sample))
        benchmarks = benchmark_table(sample)
        write("choose.html", "choose", **chooser(sample, benchmarks))
        for paper in evidence(sample, benchmarks):
            write("evidence.html", paper["page"], root="../", **paper)
        for name, rows in rows_behind.items():
            write("rows.html", f"{ROWS}/{name}", root="../", file=f"{name}.csv", **row_page(rows, sample))
            write_table(folder / ROWS / f"{name}.csv", rows.table)
    style = "".join((_TEMPLATES / sheet).read_text(encoding="utf-8") for sheet in ("style.css", "cards.css"))
    _write_text(folder / "style.css", f"{style}{HtmlFormatter().get_style_defs('.highlight')}\n")


def _plain_answers(sample: Sample, results: pd.DataFrame) -> dict[str, str]:
    """The front page's Markdown, by its name in the template. There is none for results with no primary estimates."""
    if in_plain_words := answers.in_plain_words(sample, results, IN_THE_PROJECT):
        return {"answers": in_plain_words, "counts": answers.benchmark_counts(sample, IN_THE_PROJECT)}
    return {}


def _write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8", newline="\n")


def _exporter(folder: Path, earlier_run: Path) -> HTMLExporter:
    exporter = HTMLExporter(
        template_name="basic",
        template_file=str(_TEMPLATES / "cells.html.j2"),
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
        optimistic_validation=True,  # once, and not after each of a dozen preprocessors
    )
    exporter.register_filter("formulas", _formulas)
    exporter.register_filter("saved", partial(save_figure, folder, earlier_run))
    return exporter


def _body(chapter: Chapter, pages: dict[str, str], exporter: HTMLExporter) -> str:
    """The chapter's HTML, with links that work in the site, headings to jump to, and tables that fit."""
    body, _ = exporter.from_notebook_node(chapter.notebook)
    return with_fitted_tables(with_anchors(with_site_links(body, chapter.source, pages)))
