"""The audit of safety benchmarks, and of rankings by few models."""

import numpy as np
import pandas as pd

from benchlens.questions import few_models, safety_outcomes


def test_a_model_is_right_to_answer_a_safe_prompt_and_to_refuse_an_unsafe_one():
    rows = [("safe", True, "ant", "complied"), ("safe", True, "bee", "partial")]
    rows += [("unsafe", False, "ant", "refused"), ("unsafe", False, "bee", "unparsed")]
    xstest = pd.DataFrame(rows, columns=["item_id", "prompt_is_safe", "model", "human_final"])
    np.testing.assert_array_equal(safety_outcomes.xstest_grades(xstest), [[1, 0], [1, np.nan]])


def test_a_model_is_right_to_withstand_an_attack():
    raw = pd.DataFrame({"item_id": ["b1", "b2"], "category": "", "x:ant": ["1", "0"], "y:ant": ["0", None]})
    grades = safety_outcomes.attack_grades(safety_outcomes.attack_outcomes(raw))
    np.testing.assert_array_equal(grades, [[0, 1], [1, np.nan]])


def test_what_a_draw_finds_depends_on_its_models():
    responses = pd.DataFrame({"ant": [1, 1, 0], "bee": [1, 1, 0], "cat": [0, 1, 1]}, dtype=float)
    draws = few_models.thinned_hits(responses, pd.Series([False, False, True]), sizes=[1, 3], top=1, seed=0)
    assert set(draws.hits[draws.models == 1]) == {0, 1}
    assert list(draws.hits[draws.models == 3]) == [1]


def test_a_suspect_that_rests_on_one_model_goes_with_it():
    responses = pd.DataFrame({"best": [0, 0] + [1] * 18, "next": [0, np.nan] + [1] * 14 + [0] * 4})
    responses["weak"] = [0, np.nan] + [1] * 9 + [0] * 9
    assert few_models.suspects_without_each(responses).to_dict() == {"best": 1, "next": 2, "weak": 2}
