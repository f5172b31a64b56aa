"""A variable of a user's own: from a sheet or a table, through its raw table, to a column of the sample."""

import csv

import pandas as pd
import pytest

from benchlens.corpus.sample import Sample
from benchlens.study import load_study
from helpers import invoke, rows_of, write

STUDY = 'start = 2024-01-01\nend = 2024-12-31\ncitation_providers = ["panel"]\nseed = 1\nraw_data = "tables"\n'
STUDY += '[topics.jailbreak]\nkeywords = ["jailbreak"]\n'
PAPERS = """\
paper_id,title,first_public,topic,other_ids
arxiv:2401.00010,Alpha: a jailbreak benchmark for language models,2024-01,jailbreak,doi:10.1000/alpha
arxiv:2402.00002,Beta: a jailbreak of language models,2024-02,jailbreak,
title:0123,Gamma: another jailbreak of language models,2024-03,jailbreak,
"""
IDS = ["arxiv:2401.00010", "arxiv:2402.00002", "title:0123"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"mine.toml": STUDY, "tables/papers.csv": PAPERS}))
    return tmp_path


def sheets(*arguments):
    return invoke("sheets", *arguments, "--study", "mine.toml")


def bring(values, *options, coder="ann"):
    """Import a table with these values of `mine`, for the first papers."""
    pd.DataFrame({"paper_id": IDS[: len(values)], "mine": values}).to_csv("table.csv", index=False)
    return sheets("import", "table.csv", "--variable", "mine", "--coder", coder, *options)


def column(name="mine"):
    values = Sample(load_study("mine.toml")).papers_with(name)[name]
    return [None if pd.isna(value) else value for value in values]


def fill(file, **columns):
    rows = sorted(rows_of(file), key=lambda row: row["paper_id"])
    with open(file, "w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, list({**rows[0], **columns}))
        writer.writeheader()
        writer.writerows(
            row | {name: cells[place] for name, cells in columns.items()} for place, row in enumerate(rows)
        )


@pytest.mark.parametrize(
    ("cells", "values", "words"),
    [
        (["Yes", "n", ""], [True, False, None], "known for 2 papers: yes for 1 and no for 1."),
        (["1", "0", "unknown"], [True, False, None], "yes for 1 and no for 1."),
        (["0,5", "12", "n/a"], [0.5, 12, None], "as numbers from 0.5 to 12."),
        (["Open. ", "ｏｐｅｎ", "none"], ["open", "open", "none"], "in the categories open (2) and none (1)."),
    ],
)
def test_values_take_the_kind_that_they_show(cells, values, words):
    assert words in bring(cells).stdout
    assert column() == values


def test_a_count_may_begin_with_noughts_and_ones():
    bring(["1", "0"])
    bring(["1", "0", "3"])

    assert column() == [1, 0, 3]


@pytest.mark.parametrize(("cells", "mend"), [(["yes", "no", "yse"], "yes or no"), (["3", "4", "about 5"], "a number")])
def test_a_slip_is_refused_by_its_row_and_makes_no_category(folder, cells, mend):
    done = bring(cells)

    assert done.returncode == 2
    assert f"table.csv, row 4: mine is '{cells[2]}', unlike most of its values: write {mend}" in done.stderr
    assert not (folder / "tables/own_variables.csv").exists()


def test_a_dispute_is_unknown_until_a_coder_gives_way():
    bring(["yes", "no"])
    assert "That is 1 paper: arxiv:2402.00002." in bring(["1", "yes", "no"], coder="bo").stdout
    assert column() == [True, None, False]

    bring(["yes", "unknown"], coder="Bo")
    assert column() == [True, False, False]


def test_a_model_counts_only_where_no_person_has_answered():
    bring(["yes"])
    bring(["no", "no"], "--by-model", coder="m")

    assert column() == [True, False, None]


def test_her_own_table_may_name_a_paper_by_any_id_or_by_its_title(folder):
    table = """\
Title,DOI,arXiv,kind,Human study?
,https://doi.org/10.1000/ALPHA,,survey,yes
,,2402.00002v2,survey,no
GAMMA - another jailbreak of language models,,,survey,yes
A paper from elsewhere,,,survey,no
"""
    write(folder, {"table.csv": table})

    done = sheets("import", "table.csv", "--variable", "Human study", "--coder", "ann")

    assert column("human_study") == [True, False, True]
    assert "table.csv, row 5: the study has no such paper" in done.stderr
    assert not (folder / "tables/screening.csv").exists()


def test_an_exported_sheet_comes_back_and_the_next_holds_what_is_left(folder):
    sheets("export", "variables", "a.csv", "--variable", "mine", "--coder", "ann")
    fill("a.csv", mine=["yes", "", "unknown"])
    assert "--variable NAME" in sheets("import", "a.csv").stderr

    sheets("import", "a.csv", "--variable", "mine")
    sheets("export", "variables", "b.csv", "--variable", "mine", "--coder", "ann")

    assert column() == [True, None, None]
    assert [row["link"] for row in rows_of("b.csv")] == ["https://arxiv.org/abs/2402.00002"]


def test_a_column_that_she_adds_to_a_screening_sheet_is_stored_with_its_labels(folder):
    sheets("export", "screening", "a.csv", "--coder", "ann")
    fill("a.csv", kind=["control", "control", "benchmark"], mine=["2", "3", "4"])

    done = sheets("import", "a.csv", "--variable", "mine")

    assert done.stderr == ""
    assert column() == [2, 3, 4]
    assert column("is_benchmark") == [False, False, True]


@pytest.mark.parametrize(
    ("table", "name", "message"),
    [
        ("paper_id,citations\ntitle:0123,1\n", "citations", "benchlens has a column `citations` already"),
        ("paper_id,a.b\ntitle:0123,1\n", "a.b", "Name it with letters, digits and _"),
        ("paper_id,mien\ntitle:0123,1\n", "mine", "no value under `mine`. Its filled columns are paper_id, mien."),
        ("paper_id,mine\narxiv:2001.00001,1\n", "mine", "no filled row names a paper of mine.toml"),
        ("paper_id,mine\ntitle:0123,1\ntitle:0123,2\n", "mine", "row 3: it answers row 2 again, differently"),
        ("paper_id,title,mine\ntitle:0123,Beta: a jailbreak of language models,1\n", "mine", "disagree"),
    ],
)
def test_what_is_unclear_is_refused(folder, table, name, message):
    write(folder, {"table.csv": table})

    done = sheets("import", "table.csv", "--variable", name, "--coder", "ann")

    assert done.returncode == 2
    assert message in done.stderr


def test_a_stored_name_that_benchlens_has_since_taken_hides_neither_column(folder):
    stored = "paper_id,variable,value,coder,coder_type\ntitle:0123,is_benchmark,yes,ann,person\n"
    write(folder, {"tables/own_variables.csv": stored})

    assert column("is_benchmark") == [True, False, False]
    assert column("is_benchmark_own") == [None, None, True]
