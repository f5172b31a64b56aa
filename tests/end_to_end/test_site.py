"""The report as a reader gets it: from disk, in a browser with no network."""

import re
import shutil
from functools import cache
from urllib.parse import unquote

import pandas as pd
import pytest
from playwright.sync_api import expect

from benchlens.corpus.sample import Sample
from benchlens.run.site import write_site
from benchlens.run.working_copy import make_working_copy
from benchlens.study import load_study
from helpers import PROJECT, invoke, one_worker, write

HOSTILE = """</script><script>window.ran = 1</script><img src=x onerror="window.ran = 1"> $5 and $x^2$ {{ 7*7 }} &lt;"""
PHONE = 360
SNAKE_CASE = re.compile(r"\b[a-z0-9]+(?:_[a-z0-9]+)+\b")
# Matplotlib draws letters at a size of 100, and scales them.
WORDS_OF_A_PICTURE = """() => {
    const whole = document.documentElement.getBoundingClientRect();
    return [...document.querySelectorAll('g[id^=text_] > g[transform]')].map(words => {
        const scale = words.getScreenCTM(), box = words.getBoundingClientRect();
        return {
            share_of_width: 100 * Math.hypot(scale.a, scale.b) / whole.width,
            cut_off: Math.max(-box.left, -box.top, box.right - whole.right, box.bottom - whole.bottom) > 1,
        };
    });
}"""


def dead_links(report):
    """Each link, with its page, that leads out of the site, or to no file or heading."""

    @cache
    def is_alive(target, anchor):
        is_there = target.is_file() and target.resolve().is_relative_to(report.resolve())
        return is_there and (not anchor or f'id="{anchor}"' in target.read_text(encoding="utf-8"))

    dead = []
    for file in report.rglob("*.html"):
        for link in set(re.findall(r'(?:href|srcset)="(?!https?:)([^"]*)"', without_scripts(file))):
            name, _, anchor = link.partition("#")
            if not is_alive(file.parent / unquote(name) if name else file, anchor):
                dead.append((file.name, link))
    return dead


def shorten_window(folder):
    """To one month, so that the site has few papers' pages to write."""
    study = (folder / "study.toml").read_text(encoding="utf-8")
    assert "start = 2022-11-30" in study
    write(folder, {"study.toml": study.replace("start = 2022-11-30", "start = 2024-10-01")})


def without_scripts(file):
    return re.sub(r"(?s)<script.*?</script>", "", file.read_text(encoding="utf-8"))


def open_unfolded(page, file, width=1366):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(file.as_uri())
    page.evaluate("document.querySelectorAll('details:not(.code)').forEach(folded => folded.open = true)")


@one_worker
def test_no_link_is_dead_and_every_picture_is_described(bundled):
    report = bundled[0] / "report"
    assert len(list(report.glob("papers/*.html"))) == len(pd.read_csv(PROJECT / "data/processed/papers.csv"))
    assert dead_links(report) == []
    for file in report.rglob("*.html"):
        text = without_scripts(file)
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
    for evidence in (paper.commit, "coder_b", "no dependencies are declared", f"All {paper.citations:.0f} rows"):
        expect(page.locator("main")).to_contain_text(evidence)


@one_worker
def test_on_a_phone_figures_can_be_read_without_zooming(bundled, page):
    report = bundled[0] / "report"
    widths = {}
    for file in [report / "index.html", *report.glob("[0-9]*.html")]:
        open_unfolded(page, file, PHONE)
        widths |= dict(page.locator("main img").evaluate_all("all => all.map(img => [img.currentSrc, img.width])"))
    (of_the_widgets,) = (picture for picture in widths if picture.startswith("data:"))
    assert widths.pop(of_the_widgets) == 800  # its full size
    assert len(widths) == len(list(bundled[0].glob("figures/*.png")))
    for picture, width in widths.items():
        page.goto(picture)
        words = page.evaluate(WORDS_OF_A_PICTURE)
        assert min(word["share_of_width"] for word in words) * width >= 10, picture
        assert not any(word["cut_off"] for word in words), picture
    open_unfolded(page, report / "index.html")
    assert page.locator("main img").evaluate("img => img.currentSrc").startswith("data:image/png")


@one_worker
def test_on_a_phone_tables_show_their_values(bundled, page):
    report = bundled[0] / "report"
    for file in [*report.glob("[0-9]*.html"), *report.glob("answers/*.html"), *report.glob("manual/*.html")]:
        open_unfolded(page, file, PHONE)
        hidden = (
            "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).map(box => box.innerText.slice(0, 60))"
        )
        assert page.locator(".scroll").evaluate_all(hidden) == [], file.name
    open_unfolded(page, report / "05_reproduction_logs.html", PHONE)
    minutes = page.locator("table", has_text="why it stopped").first.locator("td").nth(3)
    assert minutes.evaluate("cell => getComputedStyle(cell, '::before').content") == '"minutes: "'


@one_worker
@pytest.mark.parametrize(("width", "most_lines"), [(1366, 4), (PHONE, 8)])
def test_the_long_tables_of_attempts_keep_their_rows_short(bundled, page, width, most_lines):
    open_unfolded(page, bundled[0] / "report/05_reproduction_logs.html", width)
    for heading in ("unparsable", "why it stopped"):
        table = page.locator("table", has_text=heading).first
        box = table.bounding_box()
        assert box["height"] / table.locator("tbody tr").count() < most_lines * 20, heading
        assert box["x"] + box["width"] <= width


@one_worker
def test_references_to_the_manual_are_links_that_work(bundled, page):
    report = bundled[0] / "report"
    for file in [*report.glob("*.html"), *report.glob("manual/*.html")]:
        assert not re.search(r"<code>docs/\w+\.md</code>", without_scripts(file)), file.name
    page.goto((report / "03_collect_influence.html").as_uri())
    page.click("main >> text=each provider")
    expect(page.locator("h2", has_text="Panel citations")).to_be_in_viewport()
    page.click("nav >> text=The manual")
    assert page.locator("main li a").count() == len(list(PROJECT.glob("docs/*.md"))) + 1  # and the data's credits
    assert page.locator("nav a").count() <= 24
    page.click("main >> text=Rerunning the study")
    page.click("main >> text=provider is weak")
    expect(page.locator("h2", has_text="Panel citations")).to_be_in_viewport()


@pytest.mark.parametrize("has_docs", [True, False], ids=["made by init", "old, with no docs"])
def test_a_working_copy_has_no_dead_link(tmp_path, monkeypatch, page, warm_kernels, has_docs):
    make_working_copy(tmp_path)
    shorten_window(tmp_path)
    if not has_docs:
        shutil.rmtree(tmp_path / "docs")
    monkeypatch.chdir(tmp_path)
    for only in ("02", "01"):  # the second run must keep the first one's pictures
        done = invoke("run", "--only", only)
        assert done.returncode == 0, done.stderr
    assert dead_links(tmp_path / "report") == []
    open_unfolded(page, tmp_path / "report/02_screen_papers.html", PHONE)
    expect(page.locator("main")).to_contain_text("blinded sheets")
    expect(page.locator("main a", has_text="blinded sheets")).to_have_count(int(has_docs))
    assert page.locator("main img").first.evaluate("img => img.currentSrc").endswith("narrow/02_flow.svg")


@one_worker
def test_no_raw_code_appears_without_its_meaning(bundled, page):
    report = bundled[0] / "report"
    terms_of_a_formula = {"is_benchmark", "main_topic", "prompt_injection", "log_age"}  # notebook 06 explains each
    for file in [
        report / "index.html",
        report / "papers.html",
        *report.glob("[0-9]*.html"),
        *report.glob("answers/*.html"),
    ]:
        open_unfolded(page, file)
        page.evaluate("document.querySelectorAll('main :is(code, pre)').forEach(code => code.remove())")
        prose = re.sub(r"\S+/\S+", "", page.locator("main").evaluate("main => main.innerText"))  # less repositories
        explained = terms_of_a_formula if file.name.startswith("06") else set()
        assert set(SNAKE_CASE.findall(prose)) <= explained, file.name
    page.goto((report / "papers.html").as_uri())
    page.fill("input[type=search]", "RUCAIBox/HaluEval 2305.11747")
    expect(page.locator("#papers tbody")).to_contain_text("failed: no dependencies are declared")
    page.goto((report / "05_reproduction_logs.html").as_uri())
    expect(page.locator("tr", has_text="AtsuMiyai/UPD").first).to_contain_text("cannot parse leave the denominator")
    page.goto((report / "07_rq2_code_quality.html").as_uri())
    expect(page.locator("td", has_text="the official link on Papers with Code")).to_have_count(1)


def test_a_title_stays_text_on_every_page(compendium, page, warm_kernels):
    shorten_window(compendium)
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
