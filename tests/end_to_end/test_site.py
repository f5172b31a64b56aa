"""The report as a reader gets it: from disk, in a browser with no network."""

import os
import re
import shutil

import pandas as pd
import pytest
from playwright.sync_api import expect, sync_playwright

from benchlens.corpus.sample import Sample
from benchlens.run.site import write_site
from benchlens.study import load_study
from helpers import PROJECT, invoke, one_worker

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
HOSTILE = """</script><script>window.ran = 1</script><img src=x onerror="window.ran = 1"> $5 and $x^2$ {{ 7*7 }} &lt;"""


@pytest.fixture
def page():
    """Fails the test if a page raises an error, or asks for anything that is not on disk."""
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("needs Chromium on the path")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        tab = browser.new_context(offline=True).new_page()
        faults = []
        tab.on("pageerror", faults.append)
        tab.on("requestfailed", lambda request: faults.append(request.url))
        yield tab
        browser.close()
    # Leaving a page cuts off a script that it is loading from its own memory.
    assert [fault for fault in faults if not str(fault).startswith("blob:")] == []


@one_worker
def test_no_link_is_dead_and_every_picture_is_described(bundled):
    report = bundled[0] / "report"
    assert len(list(report.glob("papers/*.html"))) == len(pd.read_csv(PROJECT / "data/processed/papers.csv"))
    for file in report.rglob("*.html"):
        text = re.sub(r"(?s)<script.*?</script>", "", file.read_text(encoding="utf-8"))
        for link in set(re.findall(r'href="(?!https?:)([^"]*)"', text)):
            name, _, anchor = link.partition("#")
            target = file.parent / name if name else file
            assert target.is_file() and target.resolve().is_relative_to(report.resolve()), (file.name, link)
            assert not anchor or f'id="{anchor}"' in target.read_text(encoding="utf-8"), (file.name, link)
        for image in re.findall(r"<img[^>]*>", text):
            assert re.search(r'src="data:', image) and re.search(r'alt="[^"]{20,}\d', image), file.name
        assert "keys in source" not in text


@one_worker
@pytest.mark.parametrize("width", [1366, 360])
def test_every_page_fits_and_leads_to_the_others(bundled, page, width):
    report = bundled[0] / "report"
    page.set_viewport_size({"width": width, "height": 800})
    pages = sorted(report.glob("*.html"))
    for file in [*pages, max(report.glob("papers/*.html"), key=lambda path: path.stat().st_size)]:
        page.goto(file.as_uri())
        assert page.locator("details.code[open]").count() == 0
        assert page.locator("nav a:not(.section)").count() == len(pages)
        assert not re.search(r"\$\$|\\frac", page.inner_text("main")), file.name
        page.evaluate("document.querySelectorAll('details').forEach(folded => folded.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, file.name


@one_worker
def test_findings_come_first_and_formulas_are_drawn(bundled, page):
    page.goto((bundled[0] / "report/index.html").as_uri())
    expect(page.locator("main p").first).to_contain_text("153 benchmarks")
    page.click("nav >> text=06 Are")
    page.click("nav >> text=Like with like")
    expect(page.locator("h2", has_text="Like with like")).to_be_in_viewport()
    above, below = (part.bounding_box() for part in page.locator("mfrac > *").all()[:2])
    assert above["y"] + above["height"] <= below["y"]
    expect(page.locator("main")).to_contain_text("153 benchmarks against 686 controls")  # the widgets' default
    expect(page.locator("details.code pre").first).to_be_hidden()
    page.click("details.code summary")
    expect(page.locator("details.code pre").first).to_contain_text("study_file")


@one_worker
def test_a_laptops_first_screen_has_every_answer_and_each_number_leads_to_its_rows(bundled, page):
    page.set_viewport_size({"width": 1366, "height": 700})
    page.goto((bundled[0] / "report/index.html").as_uri())
    expect(page.locator(".answers li", has_text="Largest caveat").nth(2)).to_be_in_viewport(ratio=1)
    page.locator(".answers li", has_text="no copy").first.locator("a").click()
    expect(page.locator("main")).to_contain_text("Rows: 14 benchmarks and")
    expect(page.locator("main td", has_text=re.compile("^benchmark$"))).to_have_count(14)
    page.locator("main td a").first.click()
    expect(page.locator("main")).to_contain_text("no copy at hand")


@one_worker
def test_the_table_sorts_searches_and_leads_to_evidence(bundled, page):
    papers = pd.read_csv(bundled[0] / "data/processed/papers.csv")
    page.goto((bundled[0] / "report/papers.html").as_uri())
    first = page.locator("#papers tbody tr").first
    expect(first).to_contain_text(papers.title[papers.citations.idxmax()])
    page.click("#papers th >> text=Pylint score")
    expect(first).to_contain_text(papers.title[papers.pylint_score.idxmax()])
    page.fill("input[type=search]", "RUCAIBox/HaluEval 2305.11747")
    expect(page.locator("#papers tbody tr")).to_have_count(1)
    first.locator("a").click()
    paper = papers.set_index("paper_id").loc["arxiv:2305.11747"]
    for evidence in (paper.commit, "coder_b", "no_environment", f"All {paper.citations:.0f} rows"):
        expect(page.locator("main")).to_contain_text(evidence)


def test_a_title_stays_text_on_every_page(compendium, page):
    file = compendium / "data/raw/papers.csv"
    pd.read_csv(file, dtype=str).assign(title=HOSTILE).to_csv(file, index=False)
    done = invoke("run", "--only", "02")
    assert done.returncode == 0, done.stderr
    report = compendium / "report"
    pages = [report / name for name in ("02_screen_papers.html", "papers.html", "answers/sample.html")]
    for file in (*pages, next(report.glob("papers/*.html"))):
        page.goto(file.as_uri())
        expect(page.locator("main :is(h1, td):visible", has_text=HOSTILE).first).to_be_visible()
        assert page.evaluate("window.ran") is None and page.locator("td math, td img, h1 *").count() == 0
    assert page.title().startswith(HOSTILE)


def test_an_empty_window_has_an_empty_table(tmp_path, page):
    write_site(tmp_path, [], [], Sample(load_study(start="2030-01-01", end="2030-12-31")))
    page.goto((tmp_path / "papers.html").as_uri())
    expect(page.locator("#papers tbody")).to_contain_text("No data")
