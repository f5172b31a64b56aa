"""The files from which a manuscript takes its numbers and tables."""

import json
import re
from math import nan

import pandas as pd
import pytest

from benchlens.report.manuscript import named, write_manuscript
from benchlens.report.manuscript.columns import for_a_paper


def test_known_numbers_get_valid_names(tmp_path):
    table = pd.DataFrame([{"id": "rq1.a_b", "n": 1234.0, "estimate": -0.126, "p": 1e-9, "ci_low": nan}])

    write_manuscript(tmp_path, named(table, "id"), {})

    numbers = json.loads((tmp_path / "numbers.json").read_text())
    assert numbers == {"rq1.a_b.n": 1234, "rq1.a_b.estimate": -0.126, "rq1.a_b.p": 1e-9}
    assert (tmp_path / "numbers.tex").read_text().splitlines() == [
        r"\newcommand{\RqOneABN}{1234}",
        r"\newcommand{\RqOneABEstimate}{$-$0.13}",
        r"\newcommand{\RqOneABP}{\textless{}0.001}",
    ]


def test_a_tables_text_is_escaped(tmp_path):
    write_manuscript(tmp_path, {}, {"my table": pd.DataFrame({"a_b": [r"5% & \input{x}"]})})

    text = (tmp_path / "my_table.tex").read_text()
    assert r"a\_b" in text
    assert r"5\% \& \textbackslash{}input\{x\}" in text


def test_a_provisional_study_says_so_on_every_table(tmp_path):
    write_manuscript(tmp_path, {"provisional": "yes"}, {"table": pd.DataFrame({"n": [1]})})

    assert r"\caption{Provisional" in (tmp_path / "table.tex").read_text()


def macros_of(folder, numbers):
    write_manuscript(folder, numbers, {})
    return re.findall(r"\\newcommand\{\\([A-Za-z]+)\}\{(.*?)\}", (folder / "numbers.tex").read_text(encoding="utf-8"))


def test_topics_in_another_script_get_macros_of_their_own(tmp_path):
    numbers = {"rq1.n": 750, "rq1.幻觉.n": 1, "rq1.越狱.n": 2}

    assert macros_of(tmp_path, numbers) == [
        ("RqOneN", "750"),
        ("RqOneUFiveESevenBUEightNineCNineN", "1"),  # U+5E7B U+89C9
        ("RqOneUEightDEightAUSevenTwoFOneN", "2"),  # U+8D8A U+72F1
    ]


@pytest.mark.parametrize("topics", [("é", "ñ"), ("_", "__"), ("gpt4", "gpt-four", "GPT_4"), ("a.b", "a-b", "a_b")])
def test_no_topic_takes_the_macro_of_another_or_of_the_headline(tmp_path, topics):
    numbers = {f"rq1.{topic}.n": place for place, topic in enumerate(topics)} | {"rq1.n": 750}

    macros = dict(macros_of(tmp_path, numbers))

    assert len(macros) == len(numbers)
    assert macros["RqOneN"] == "750"


def test_no_table_takes_the_file_of_another_or_a_fixed_one(tmp_path):
    tables = {name: pd.DataFrame({name: [1]}) for name in ("numbers", "all results", "a b", "a, b")}

    write_manuscript(tmp_path, {"n": 1}, tables)

    assert len(list(tmp_path.glob("*.tex"))) == 6
    assert (tmp_path / "numbers.tex").read_text() == "\\newcommand{\\N}{1}\n"


def test_a_table_of_tests_keeps_what_a_reader_needs():
    test = {"test": "stars", "statistic": "Cliff's delta", "n": 9, "dropped": 1, "estimate (95% CI)": "0.10"}
    test |= {"p": "0.010", "adjusted p": "0.020", "detectable": 0.3, "verdict": "inconclusive: needs two: has 1"}

    alike = for_a_paper(pd.DataFrame([test]))
    mixed = for_a_paper(pd.DataFrame([test, test | {"statistic": "rate ratio"}]))

    assert list(alike.iloc[0]) == ["stars", 9, "0.10", "0.020", "inconclusive", "needs two: has 1"]
    assert alike.columns[2] == "Cliff's delta (95% CI)"
    assert list(mixed.test) == ["stars (Cliff's delta)", "stars (rate ratio)"]


def test_a_claim_keeps_its_caveat_and_our_own_verdict():
    claims = pd.DataFrame({"claim": "c", "verdict": "agrees", "ours alone": ["effect", nan], "why": "a substitute"})

    assert list(for_a_paper(claims).remark) == ["ours alone: effect; a substitute", "a substitute"]
