"""Every link in the README, the manual and the notebooks leads to a file, and to a heading that it has."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from benchlens.run.site_links import with_anchors
from helpers import PROJECT, write

PAGES = [
    PROJECT / "README.md",
    *sorted(PROJECT.glob("docs/*.md")),
    *sorted(PROJECT.glob("data/*/*.md")),
    *sorted(path for path in PROJECT.glob("notebooks/**/*.ipynb") if ".ipynb_checkpoints" not in path.parts),
]


def rendered(page: Path) -> BeautifulSoup:
    """A page of Markdown, or a notebook's prose, with GitHub's anchors on its headings."""
    if page.suffix == ".ipynb":
        text = "\n\n".join(cell.source for cell in nbformat.read(page, 4).cells if cell.cell_type == "markdown")
    else:
        text = page.read_text(encoding="utf-8")
    return BeautifulSoup(with_anchors(MarkdownIt().enable("table").render(text)), "html.parser")


def local_links(page: Path) -> list[str]:
    addresses = [tag.get("href") or tag["src"] for tag in rendered(page).select("a[href], img[src]")]
    return [address for address in addresses if not urlsplit(address).scheme]


def is_dead(link: str, page: Path) -> bool:
    """Whether a link on that page leads to no file, or to no heading in it."""
    path, _, anchor = unquote(link).partition("#")
    # A starter notebook is read once it has been copied up a folder.
    folder = page.parents[1] if page.parent.name == "starters" else page.parent
    target = folder / path if path else page
    return not target.exists() or bool(anchor and rendered(target).find(id=anchor) is None)


def dead_links(page: Path) -> list[str]:
    return [link for link in local_links(page) if is_dead(link, page)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(PROJECT).as_posix())
def test_no_link_is_dead(page):
    assert dead_links(page) == []


def test_a_missing_file_and_a_missing_heading_are_noticed(tmp_path):
    links = "[a](b.md#the-rule) [b](b.md#rule) [c](c.md) [d](#top) [e](#end) ![f](f.png) [g](https://example.org/g)"
    write(tmp_path, {"a.md": f"# Top\n\n{links}", "b.md": "## The `rule`\n\n```bash\n# rule\n```"})
    assert dead_links(tmp_path / "a.md") == ["b.md#rule", "c.md", "#end", "f.png"]


def test_the_readme_leads_to_every_page_of_the_manual():
    linked = {link.partition("#")[0] for link in local_links(PROJECT / "README.md")}
    assert {f"docs/{page.name}" for page in PROJECT.glob("docs/*.md")} - linked == set()


def test_the_pages_that_the_code_names_exist():
    sources = [*PROJECT.glob("lib/**/*.py"), *PROJECT.glob("tools/**/*.py"), PROJECT / "study.toml"]
    named = {name for file in sources for name in re.findall(r"docs/\w+\.md(?:#[\w-]+)?", file.read_text("utf-8"))}
    assert "docs/steps.md" in named
    assert [name for name in named if is_dead(name, PROJECT / "README.md")] == []
