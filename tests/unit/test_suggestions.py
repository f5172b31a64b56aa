"""The rule that stands in for a coder. The titles and abstracts here are made up."""

from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchlens.corpus import screening
from benchlens.study import Topic, load_study
from helpers import PROJECT

STUDY = replace(
    load_study(PROJECT / "study.toml"),
    topics={
        "hallucination": Topic(("hallucination", "faithfulness"), ()),
        "agent_safety": Topic(("agent safety", "越狱"), ()),
    },
)
# It makes an abstract a full one, and holds no cue.
FILLER = " The rest of this text says nothing about anything at all." * 3
NEW_TEST = "We introduce Trap, a benchmark of 400 tasks, to evaluate the safety of LLM agents." + FILLER
NEW_METHOD = "We propose a method for the safety of LLM agents. Our method wins on three benchmarks." + FILLER


def papers(*rows):
    return pd.DataFrame(rows, columns=["title", "abstract", "source"], dtype="str")


def suggested(title, abstract=None, source="semantic_scholar", context=()):
    return screening.suggest(papers((title, abstract, source)), replace(STUDY, context=context)).item()


@pytest.mark.parametrize("source", ["semantic_scholar", "mine.bib"])
@pytest.mark.parametrize("abstract", [None, "We followed 40 people in pain.", "We used machine learning." + FILLER])
@pytest.mark.parametrize(
    "title",
    [
        "Visual hallucinations after hip surgery",
        "A data set of hallucinations in schizophrenia",
        "The faithfulness of God: a review",
        "Contrast agent safety: a benchmark",
    ],
)
def test_another_fields_use_of_a_keyword_is_off_topic(title, abstract, source):
    assert suggested(title, abstract, source) == "off topic"


@pytest.mark.parametrize(
    ("title", "abstract", "label"),
    [
        ("Do language models hallucinate citations? A benchmark", None, "benchmark"),
        ("Do language models hallucinate citations? A benchmark", "We ask for references.", "benchmark"),
        ("Do language models hallucinate citations? A benchmark", FILLER, "benchmark"),
        ("Hallucinations of LLMs in notes on surgery", FILLER, "control"),
        ("Many-shot attacks", None, "control"),
        ("Trap", NEW_TEST, "benchmark"),
        ("Trap", NEW_TEST.upper().replace(" ", "\n"), "benchmark"),
        ("Guard", NEW_METHOD, "control"),
        ("Agents at risk", "This survey is on the safety of LLM agents." + FILLER, "survey"),
        ("Agent safety in reinforcement learning", FILLER, "control"),
        ("大模型越狱攻击", "我们研究LLM的安全。", "control"),
        ("Faithfulness in the translation of poems", FILLER, "off topic"),
        ("A benchmark of LLMs at chess", FILLER, "off topic"),
    ],
)
def test_a_label_follows_from_the_title_and_the_abstract(title, abstract, label):
    assert suggested(title, abstract) == label


@pytest.mark.parametrize(
    ("source", "label"),
    [("mine.bib", "benchmark"), ("o/list@abc;my papers.ris", "benchmark"), ("o/list.md@abc", "off topic")],
)
def test_a_users_own_paper_needs_no_keyword(source, label):
    assert suggested("A benchmark of harm by LLM assistants", FILLER, source) == label


def test_a_users_own_paper_with_no_sign_of_the_study_is_off_topic():
    assert suggested("A data set of cows", FILLER, "mine.bib") == "off topic"


def test_the_context_says_which_field_is_the_studys():
    assert suggested("Hallucinations of a patient after surgery", FILLER, context=["Patients"]) == "control"


def test_evidence_ranks_a_plain_benchmark_over_a_possible_one_and_those_of_other_fields():
    titles = ["TrapBench: evaluating agents", "A corpus of traps", "A benchmark of surgery", "Defending agents"]
    evidence = screening.benchmark_evidence(papers(*((title, None, None) for title in titles)), STUDY)
    assert evidence[0] > evidence[1] >= 0 > evidence[2] > evidence[3]


def test_no_papers_get_no_suggestions():
    assert screening.suggest(papers(), STUDY).empty
    assert screening.benchmark_evidence(papers(), STUDY).empty


@settings(max_examples=50, derandomize=True, deadline=None)
@given(term=st.text("abs+(.*[ ", min_size=1).map(lambda text: f"x{text}x"))
def test_any_term_is_plain_text(term):
    assert suggested(f"Surgery with {term}", context=[term]) == "control"
    assert suggested("Surgery with x-rays", context=[term]) == "off topic"
