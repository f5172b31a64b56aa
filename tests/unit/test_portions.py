"""Screening a portion at a time, with a link to each paper, and settling the disputes of named coders."""

from pathlib import Path

import openpyxl
import pytest

from helpers import invoke, rows_of, write

STUDY = 'start = 2024-01-01\nend = 2024-12-31\ncitation_providers = ["a"]\nseed = {}\n[topics.jailbreak]\n'
OLD_HEADER = "paper_id,title,abstract,topics,on_topic,kind,unsure,coder"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """A compendium of thirty papers, as the working directory."""
    write(tmp_path, {"study.toml": STUDY.format(1), "notebooks/00_overview.ipynb": ""})
    monkeypatch.chdir(tmp_path)
    store_papers(30)


def store_papers(count, *others):
    """Store that many plain papers, and others given as `paper_id,title,other_ids`."""
    rows = [*(f"p:{number},Paper {number}," for number in range(count)), *others]
    lines = ["paper_id,title,other_ids,first_public,topic", *(f"{row},2024-03,jailbreak" for row in rows)]
    write(Path("data/raw"), {"papers.csv": "\n".join(lines)})


def export(kind, *options):
    """The rows of a new sheet, and what the command said."""
    Path("out.csv").unlink(missing_ok=True)
    done = invoke("sheets", "export", kind, "out.csv", *options)
    assert done.returncode == 0, done.stderr
    return rows_of("out.csv"), done.stdout


def portion(coder, size, *options):
    rows, _ = export("screening", "--coder", coder, "--sample", str(size), *options)
    return [row["paper_id"] for row in rows]


def import_lines(*lines):
    write(Path(), {"filled.csv": "\n".join(lines)})
    return invoke("sheets", "import", "filled.csv")


def label(coder, paper_ids, kind="control"):
    assert import_lines("paper_id,kind,coder", *(f"{paper},{kind},{coder}" for paper in paper_ids)).returncode == 0


def test_both_coders_get_the_same_portions_whoever_is_ahead():
    first = portion("ann", 12)
    assert portion("bo", 12) == first
    label("ann", first)
    second = portion("ann", 12)
    label("ann", second)
    assert portion("bo", 12) == first
    label("bo", first)
    assert portion("bo", 12) == second
    assert sorted(first + second + portion("ann", 12)) == sorted(f"p:{number}" for number in range(30))


def test_the_second_coder_gets_the_first_ones_papers_after_the_study_has_grown():
    first = portion("ann", 10)
    label("ann", first)
    store_papers(300)
    assert portion("bo", 10) == first


def test_what_a_coder_left_blank_is_in_their_next_portion():
    first = portion("ann", 10)
    label("ann", first[:6])
    assert set(portion("ann", 10)) & set(first) == set(first[6:])
    assert portion("bo", 10) == first


def test_another_seed_draws_other_papers():
    first = portion("ann", 10)
    write(Path(), {"study.toml": STUDY.format(2)})
    assert set(portion("ann", 10)) != set(first)


@pytest.mark.parametrize(("done", "held", "left"), [(0, 10, 20), (5, 10, 15), (26, 4, 0), (30, 0, 0)])
def test_the_command_counts_the_papers_in_the_sheet_and_those_left(done, held, left):
    if done:
        label("ann", [f"p:{number}" for number in range(done)])
    rows, said = export("screening", "--coder", "ann", "--sample", "10", "--likely-first")
    assert len(rows) == held
    assert f"{held} paper(s) are in the sheet, and {left} more are left" in said


def test_likely_benchmarks_come_first_only_on_request():
    store_papers(30, "b:1,JailBench,", "b:2,A benchmark of jailbreaks,")
    assert set(portion("ann", 2, "--likely-first")) == {"b:1", "b:2"}
    assert set(portion("ann", 32, "--likely-first")[:2]) == {"b:1", "b:2"}
    assert set(portion("ann", 32)[:2]) != {"b:1", "b:2"}


def test_each_paper_with_an_id_has_a_link_and_nothing_else_can_be_clicked():
    links = {
        "arxiv:2403.00001,A,doi:10.1000/a": "https://arxiv.org/abs/2403.00001",
        "doi:10.1000/a<b>#c,B,": "https://doi.org/10.1000/a%3Cb%3E%23c",
        "s2:abc,C,acl:2024.acl-long.1": "https://aclanthology.org/2024.acl-long.1",
        "openreview:x&y,D,": "https://openreview.net/forum?id=x%26y",
        "title:abc,https://example.org,": "",
    }
    store_papers(0, *links)
    assert sorted(row["link"] for row in export("screening")[0]) == sorted(links.values())

    invoke("sheets", "export", "screening", "a.xlsx")
    cells = [cell for row in openpyxl.load_workbook("a.xlsx").active for cell in row]
    clickable = {cell.value: cell.hyperlink.target for cell in cells if cell.hyperlink}
    assert clickable == {link: link for link in links.values() if link}


def test_a_filled_workbook_with_links_imports_without_a_warning():
    store_papers(0, "arxiv:2403.00001,A,")
    invoke("sheets", "export", "screening", "a.xlsx", "--coder", "ann")
    book = openpyxl.load_workbook("a.xlsx")
    cells = {heading.value: cell for heading, cell in book.active.columns}
    cells["kind"].value = "survey"
    book.save("a.xlsx")
    done = invoke("sheets", "import", "a.xlsx")
    assert (done.stdout, done.stderr) == ("a.xlsx: 1 filled row(s), 1 new in screening.csv.\n", "")


def test_a_sheet_without_the_link_column_is_a_whole_export():
    whole = import_lines(OLD_HEADER, "p:1,,,,yes,control,,ann")
    assert (whole.returncode, whole.stderr) == (0, "")
    assert "no column `unsure`" in import_lines(OLD_HEADER.replace("unsure,", ""), "p:2,,,,yes,control,ann").stderr
    assert "lost its column `on_topic`" in import_lines(OLD_HEADER.replace("on_topic,", ""), "p:3,,,,survey,,a").stderr


def disputes(*coders):
    rows, said = export("adjudication", *(word for coder in coders for word in ("--between", coder)))
    return {row["paper_id"]: row["labels_given"] for row in rows}, said


def test_only_the_named_coders_open_disputes_are_offered():
    label("ann", ["p:1", "p:2", "p:3", "p:4"])
    label("bo", ["p:1", "p:4"], "benchmark")
    label("bo", ["p:2"])
    label("cy", ["p:1", "p:2", "p:3"], "survey")
    import_lines("paper_id,labels_given,kind,coder", "p:4,,control,cy")

    offered, said = disputes("Ann ", "bo")
    assert offered == {"p:1": "ann: control; bo: benchmark"}
    assert "1 paper(s) are in the sheet, and 2 more are left" in said
    assert list(disputes()[0]) == ["p:1", "p:2", "p:3"]


def test_an_adjudication_of_models_does_not_settle_a_dispute_of_people():
    header = "paper_id,coder,coder_type,adjudicates,on_topic,kind,topics_found"
    write(Path("data/raw"), {"abstract_labels.csv": f"{header}\np:1,m,model,yes,yes,control,jailbreak"})
    label("ann", ["p:1"])
    label("bo", ["p:1"], "survey")
    assert list(disputes("ann", "bo")[0]) == ["p:1"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("adjudication --between ann --between bob", "no paper of this study. Choose from ann, bo."),
        ("adjudication --between ann --between ANN", "needs two coders"),
        ("adjudication --sample 5", "--sample is only for screening"),
        ("links --sample 0", "--sample is only for screening"),
        ("attempts --likely-first", "--likely-first is only for screening"),
        ("screening --between ann --between bo", "--between is only for adjudication"),
        ("screening --sample 0", "--sample is 0"),
        ("screening --sample -3", "--sample is -3"),
    ],
)
def test_an_unfit_option_is_refused_and_nothing_is_written(arguments, message):
    label("ann", ["p:1"])
    label("bo", ["p:1"])
    done = invoke("sheets", "export", *arguments.split(), "a.csv")
    assert done.returncode == 2
    assert message in done.stderr
    assert not Path("a.csv").exists()
