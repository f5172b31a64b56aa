"""The findings, the executed notebooks and each paper's evidence, as a site that works from disk with no network."""

import base64
import html
import posixpath
import re
import shutil
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import nbformat
import pandas as pd
from jinja2 import Environment, FileSystemLoader
from markdown_it import MarkdownIt
from nbconvert import HTMLExporter
from pygments.formatters import HtmlFormatter

from benchlens.corpus.sample import Sample
from benchlens.report import answers
from benchlens.report.answers.rows import FOLDER as ROWS
from benchlens.report.answers.rows import IN_THE_PROJECT
from benchlens.run.bundle import code_version
from benchlens.run.evidence import evidence
from benchlens.run.formulas import with_mathml as _formulas
from benchlens.run.outputs import APPENDICES
from benchlens.run.paper_table import searchable_table
from benchlens.run.row_pages import row_page
from benchlens.tables.writer import write_table

_TEMPLATES = Path(__file__).with_name("templates")
_OVERVIEW = "00"
_LOCAL_LINK = re.compile(r'<a href="(?!https?:|#)(?P<path>[^"#]*)[^"]*">(?P<text>.*?)</a>', re.DOTALL)
_BARE_HEADING = re.compile(r"<h2>(.*?)</h2>")
_SECTION = re.compile(r'<h2 id="([^"]*)">(.*?)</h2>')
_TABLE = re.compile(r"<table\b.*?</table>", re.DOTALL)
_FIGURE = re.compile(r"<figure>.*?</figure>", re.DOTALL)


@dataclass(frozen=True)
class _Chapter:
    page: str  # its file in the site, less `.html`
    source: str  # its file in the project
    notebook: nbformat.NotebookNode

    @property
    def title(self) -> str:
        """The heading that the notebook begins with, or else its file's name."""
        opening = self.notebook.cells[:1]
        headings = [cell.source.partition("\n")[0].lstrip("# ") for cell in opening if cell.cell_type == "markdown"]
        return "".join(headings) or self.page


def write_site(
    folder: Path,
    notebooks: list[Path],
    headlines: list[str],
    sample: Sample | None = None,
    results: pd.DataFrame | None = None,
) -> None:
    """Write every page under `folder`. Without `sample`, the site has no table of papers and no appendices.

    With `results` too, its front page begins with the plain answers.
    """
    chapters = [_Chapter(path.stem, f"notebooks/{path.name}", nbformat.read(path, as_version=4)) for path in notebooks]
    if sample:
        chapters += _appendices(sample.study.project)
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
        write("chapter.html", chapter.page, body=body, sections=_SECTION.findall(body), is_notebook=is_notebook)
        if chapter.page.startswith(_OVERVIEW):
            overview_figures += _FIGURE.findall(body)
    markdown = MarkdownIt(options_update={"html": False})
    findings = [markdown.renderInline(line) for line in headlines]
    plain = _plain_answers(sample, results) if sample and results is not None else {}
    plain = {name: _with_site_links(markdown.render(text), "README.md", pages) for name, text in plain.items()}
    write("index.html", "index", findings=findings, figures=overview_figures[:1], version=code_version(), **plain)
    if sample:
        write("papers.html", "papers", table=searchable_table(sample))
        for paper in evidence(sample):
            write("evidence.html", paper["page"], root="../", **paper)
        for name, rows in rows_behind.items():
            write("rows.html", f"{ROWS}/{name}", root="../", file=f"{name}.csv", **row_page(rows, sample))
            write_table(folder / ROWS / f"{name}.csv", rows.table)
    style = (_TEMPLATES / "style.css").read_text(encoding="utf-8")
    _write_text(folder / "style.css", f"{style}{HtmlFormatter().get_style_defs('.highlight')}\n")


def _plain_answers(sample: Sample, results: pd.DataFrame) -> dict[str, str]:
    """The front page's Markdown, by its name in the template. There is none for results with no primary estimates."""
    if in_plain_words := answers.in_plain_words(sample, results, IN_THE_PROJECT):
        return {"answers": in_plain_words, "counts": answers.benchmark_counts(sample, IN_THE_PROJECT)}
    return {}


def _write_text(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8", newline="\n")


def _appendices(project: Path) -> list[_Chapter]:
    """The pages of the manual that a reader needs, each as a notebook of one cell."""
    chapters = []
    for source, page in APPENDICES.items():
        if (project / source).is_file():
            cell = nbformat.v4.new_markdown_cell((project / source).read_text(encoding="utf-8"), id=page)
            chapters.append(_Chapter(page, source, nbformat.v4.new_notebook(cells=[cell])))
    return chapters


def _exporter(folder: Path, earlier_run: Path) -> HTMLExporter:
    exporter = HTMLExporter(
        template_name="basic",
        template_file=str(_TEMPLATES / "cells.html.j2"),
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
    )
    exporter.register_filter("formulas", _formulas)
    exporter.register_filter("saved", partial(_save_figure, folder, earlier_run))
    return exporter


def _body(chapter: _Chapter, pages: dict[str, str], exporter: HTMLExporter) -> str:
    """The chapter's HTML, with links that work in the site, headings to jump to, and tables that scroll."""
    body, _ = exporter.from_notebook_node(chapter.notebook)
    body = _with_site_links(body, chapter.source, pages)
    body = _BARE_HEADING.sub(_heading_with_anchor, body)
    return _TABLE.sub(r'<div class="scroll">\g<0></div>', body)


def _heading_with_anchor(heading: re.Match[str]) -> str:
    anchor = "-".join(re.findall(r"\w+", html.unescape(heading[1]).lower()))
    return f'<h2 id="{anchor}">{heading[1]}</h2>'


def _with_site_links(markup: str, source: str, pages: dict[str, str]) -> str:
    """The HTML of the project's file `source`, with its links led to `pages`, which has the page for each file."""
    return _LOCAL_LINK.sub(partial(_link_within_site, source=source, pages=pages), markup)


def _link_within_site(link: re.Match[str], source: str, pages: dict[str, str]) -> str:
    """A link to the page that shows the target or, where the site has none, the link's text and the file's name."""
    target = posixpath.normpath(posixpath.join(posixpath.dirname(source), html.unescape(link["path"])))
    if target in pages:
        return f'<a href="{pages[target]}.html">{link["text"]}</a>'
    if target.endswith(".ipynb"):
        return link["text"]
    return f"{link['text']} (<code>{html.escape(target)}</code>)"


def _save_figure(folder: Path, earlier_run: Path, png: str, name: str) -> bool:
    """Whether the figure has a table. Both are copied into the site, so that its folder can be sent on alone."""
    figures = folder / "figures"
    figures.mkdir(parents=True, exist_ok=True)
    (figures / f"{name}.png").write_bytes(base64.b64decode(png))
    for run in (folder.parent, earlier_run):  # a chapter that was not run again has its table in the earlier run
        table = run / "figures" / f"{name}.csv"
        if table.is_file():
            shutil.copyfile(table, figures / table.name)
            return True
    return False
