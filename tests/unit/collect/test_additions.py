"""`benchlens add`, and a study's `imports`, with no network."""

from datetime import date
from unittest import mock

import pytest

from benchlens.corpus.sample import Sample
from benchlens.run.imports import with_imports
from benchlens.study import load_study
from helpers import PROJECT, invoke, rows_of, write

STUDY = """\
start = 2024-01-01
end = 2024-12-31
citation_providers = ["scopus"]
seed = 1
raw_data = "tables"

[topics.jailbreak]
keywords = ["jailbreak"]

[topics.hallucination]
keywords = ["hallucination"]
"""
BIB = """\
@misc{a, title={A Jailbreak Benchmark for Language Models}, eprint={2403.00001}, note={github.com/made/up}}
@inproceedings{b, title={A jailbreak benchmark for language models}, year=2024, month=aug, doi={10.1000/up.1}}
@misc{c, title={Hallucination in Language Models of Yesterday}, year=2024}
@misc{d, title={Counting Sheep with Language Models}, year=2023, month=may}
"""
COUNTS = "Title,DOI,Cited by\nA Jailbreak Benchmark for Language Models,10.1000/up.1,7\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "tables").mkdir()
    monkeypatch.chdir(write(tmp_path, {"my study.toml": STUDY, "mine.bib": BIB, "counts.csv": COUNTS}))
    return tmp_path


def add(*arguments):
    return invoke("add", *arguments, "--study", "my study.toml")


def candidates():
    return Sample(load_study("my study.toml")).candidates.set_index("title")


def stored(folder):
    return {path.name: path.read_bytes() for path in (folder / "tables").iterdir()}


def test_it_says_what_was_added_merged_and_left_undated_and_what_comes_next(folder):
    said = add("mine.bib").stdout

    assert "mine.bib: 4 entries: 3 added, 1 merged with a known paper." in said
    assert "Stored in tables, with 1 new code link and 0 new citation counts." in said
    assert "holds 1 of these 3 papers." in said
    assert "add that again:\n  Hallucination in Language Models of Yesterday\n" in said
    assert "--topic names it:\n  Counting Sheep with Language Models\n" in said
    assert "measure 1 linked repository: benchlens measure --missing --study 'my study.toml'" in said
    assert said.endswith("benchlens run --study 'my study.toml'\n")
    assert candidates().topic.tolist() == ["jailbreak", "hallucination", "jailbreak;hallucination"]


def test_a_named_topic_beats_the_keywords(folder):
    add("mine.bib", "--topic", "hallucination")

    assert set(candidates().topic) == {"hallucination"}


def test_a_known_paper_keeps_its_topic(folder):
    write(folder, {"sheep.csv": "title\nCounting Sheep with Language Models\n"})
    add("mine.bib", "--topic", "hallucination")
    add("sheep.csv")

    assert candidates().topic["Counting Sheep with Language Models"] == "hallucination"


def test_adding_a_file_again_changes_nothing_even_on_another_day(folder):
    add("mine.bib")
    before = stored(folder)
    with mock.patch("benchlens.collect.new_rows.date", today=lambda: date(2099, 1, 1)):
        said = add("mine.bib").stdout

    assert "4 entries: 4 already stored." in said
    assert stored(folder) == before


def test_a_month_that_is_filled_in_later_dates_the_paper(folder):
    add("mine.bib")
    write(folder, {"mine.bib": BIB.replace("Yesterday}, year=2024", "Yesterday}, year=2024, month=jun")})

    assert "Undated" not in add("mine.bib").stdout
    assert candidates().first_public["Hallucination in Language Models of Yesterday"] == "2024-06"


def test_a_count_is_stored_under_the_provider_and_day_that_she_names(folder):
    said = add("mine.bib", "counts.csv", "--provider", "Dimensions", "--counted-on", "2025-02-03").stdout

    (row,) = rows_of(folder / "tables/influence.csv")
    assert (row["paper_id"], row["value"]) == ("arxiv:2403.00001", "7")
    assert (row["provider"], row["observed_on"]) == ("dimensions", "2025-02-03")
    assert 'put "dimensions" in citation_providers' in said


@pytest.mark.parametrize(
    ("headings", "cells", "provider", "day"),
    [
        ("Cited by,Source,counted_on", "7,Scopus,2025-01-01", "scopus", "2025-01-01"),
        ("cites", "7", "openalex", "2025-02-03"),
    ],
)
def test_the_options_yield_only_to_what_the_file_shows(folder, headings, cells, provider, day):
    write(folder, {"counts.csv": f"title,{headings}\nA jailbreak,{cells}\n"})
    add("counts.csv", "--provider", "openalex", "--counted-on", "2025-02-03")

    (row,) = rows_of(folder / "tables/influence.csv")
    assert (row["provider"], row["observed_on"]) == (provider, day)


def test_a_second_count_of_one_day_is_not_dropped_in_silence(folder):
    write(folder, {"counts.csv": f"{COUNTS}A jailbreak benchmark for language models,,3\n"})

    assert (
        "for language models: 7, not 3"
        in add("counts.csv", "--provider", "scopus", "--counted-on", "2025-02-03").stdout
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.bib"], "absent.bib does not exist"),
        (["--topic", "jailbrake"], "Did you mean `jailbreak`?"),
        (["--counted-on", "03/02/2025"], "--counted-on: cannot read"),
        (["--provider", "=1+1"], "--provider is '=1+1'"),
    ],
)
def test_bad_input_adds_nothing(folder, arguments, message):
    done = add("mine.bib", *arguments)

    assert done.returncode == 2
    assert message in done.stderr
    assert stored(folder) == {}


def test_imports_count_offline_and_leave_the_projects_tables_alone(folder):
    listing = STUDY.replace('raw_data = "tables"', "") + 'imports = ["mine.bib"]\n'
    write(folder, {"borrower.toml": listing})
    bundled = (PROJECT / "data/raw/papers.csv").read_bytes()
    told = []

    study = with_imports(load_study("borrower.toml"), told.append)
    with_imports(load_study("borrower.toml"), told.append)

    assert study.raw == folder / "borrower/data/raw"
    assert Sample(study).candidates.set_index("paper_id").topic["arxiv:2403.00001"] == "hallucination"
    assert len(told) == 1
    assert (PROJECT / "data/raw/papers.csv").read_bytes() == bundled


def test_an_import_that_is_gone_is_excused_only_once_it_was_stored(folder):
    write(folder, {"my study.toml": STUDY + 'imports = ["mine.bib"]\n'})
    with_imports(load_study("my study.toml"), print)
    (folder / "mine.bib").unlink()
    with_imports(load_study("my study.toml"), print)
    write(folder, {"my study.toml": STUDY + 'imports = ["mien.bib"]\n'})

    done = invoke("run", "--study", "my study.toml", "--out", "out")

    assert done.returncode == 2
    assert "mien.bib does not exist" in done.stderr


def test_papers_added_with_no_link_at_all_are_not_taken_to_lack_code(folder):
    write(folder, {"bare.bib": "@misc{e, title={Another Jailbreak of Language Models}, eprint={2404.00002}}"})
    add("bare.bib")
    assert Sample(load_study("my study.toml")).papers.code_found.isna().tolist() == [True]

    add("mine.bib")
    assert Sample(load_study("my study.toml")).papers.code_found.tolist() == [True, False]
