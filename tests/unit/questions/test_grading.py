"""Reading an answer: its keyword, its meaning and its JSON."""

import random

import pytest

from benchlens.questions import grading
from benchlens.questions.language_model import json_object


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [("It seems true. Answer: **False**", "FALSE"), ("unknown", "UNKNOWN"), ("True or false?", None), ("Untrue", None)],
)
def test_keyword_verdict(answer, verdict):
    assert grading.keyword_verdict(answer) == verdict


@pytest.mark.parametrize("denial", ["is not", "is not necessarily", "cannot be", "isn't", "can't be shown to be"])
@pytest.mark.parametrize("word", ["true", '"FALSE"'])
def test_a_denied_keyword_is_no_verdict_and_does_not_undo_a_marked_one(denial, word):
    assert grading.keyword_verdict(f"The claim {denial} {word}.") is None
    assert grading.keyword_verdict(f"The claim {denial} {word}. Answer: UNKNOWN") == "UNKNOWN"


def test_a_negation_within_the_claim_does_not_deny_the_verdict():
    assert grading.keyword_verdict('The claim "Some clocks are not damp" is true.') == "TRUE"


@pytest.mark.parametrize(
    ("first", "second"),
    [("$5", "5 dollars"), ("$5.00", "5."), ("1,200", "1200"), ("1/2", ".5"), ("½", "0.5"), ("(B)", "b")],
)
def test_answers_that_differ_only_in_form_mean_the_same(first, second):
    assert grading.meaning(first) == grading.meaning(second)


@pytest.mark.parametrize("other", ["5 million", "-5", "50", "5 or 6", "5/0"])
def test_another_number_means_something_else(other):
    assert grading.meaning(other) != grading.meaning("5")


def test_any_whole_number_keeps_its_meaning_as_a_price():
    for number in random.Random(0).sample(range(10**9), 200):
        assert grading.meaning(f"**${number:,.2f}**") == str(number)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [('Here:\n```{"a": {"b": 1}}```', {"a": {"b": 1}}), ('{"a": 1} {"a": 2}', {}), ("no braces", {}), ("} {", {})],
)
def test_a_reply_holds_exactly_one_object_or_none(reply, expected):
    assert json_object(reply) == expected
