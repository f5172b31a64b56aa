"""The executed notebooks as a small site that works from disk, with no network."""

import html
import re
from pathlib import Path

import nbformat
from jinja2 import Environment, PackageLoader
from markdown_it import MarkdownIt
from nbconvert import HTMLExporter

_TEMPLATES = Path(__file__).with_name("templates")


def write_site(folder: Path, notebooks: list[Path], headlines: list[str]) -> None:
    page = Environment(loader=PackageLoader("benchlens.report"), autoescape=True).get_template("page.html")
    exporter = HTMLExporter(template_name="basic", template_file=str(_TEMPLATES / "cells.html.j2"))
    exporter.exclude_input_prompt = exporter.exclude_output_prompt = exporter.exclude_anchor_links = True
    contents = {path.stem: nbformat.read(path, as_version=4) for path in notebooks}
    titles = {name: book.cells[0].source.partition("\n")[0].lstrip("# ") for name, book in contents.items()}
    for name, book in contents.items():
        body = _link_pages(exporter.from_notebook_node(book)[0], set(titles))
        (folder / f"{name}.html").write_text(page.render(titles=titles, current=name, body=body), "utf-8")
    findings = [MarkdownIt(options_update={"html": False}).renderInline(line) for line in headlines]
    (folder / "index.html").write_text(page.render(titles=titles, current=None, findings=findings), "utf-8")


def _link_pages(body: str, pages: set[str]) -> str:
    """Links to notebooks lead to their pages. Those to anything outside the site become the file's name."""

    def relink(link: re.Match[str]) -> str:
        target, text = html.unescape(link[1]), link[2]
        if (name := target.removesuffix(".ipynb")) in pages:
            return f'<a href="{name}.html">{text}</a>'
        return f"{text} (<code>{html.escape(target.removeprefix('../'))}</code>)" if target.startswith("../") else text

    return re.sub(r'<a href="(?!https?:|#)([^"]*)">(.*?)</a>', relink, body, flags=re.DOTALL)
