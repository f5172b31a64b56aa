"""Flawed questions rise in the ranking, and its evaluation and the leaderboard equal sums done by hand."""

import numpy as np
import pandas as pd
import pytest
from scipy import special

from benchlens.questions import ranking, sizes
from benchlens_tools.support.errors import InputError

ALL_FAIL, ONLY_THE_WEAK_PASS, ALL_PASS = range(3)


@pytest.fixture(scope="module")
def ranked():
    """The ranking of 100 simulated questions, of which the first three are planted."""
    abilities = np.linspace(-2, 2, 40)
    difficulties = np.linspace(-3, 1.5, 100).reshape(-1, 1)
    grades = np.random.default_rng(0).random((100, 40)) < special.expit(2 * (abilities - difficulties))
    grades[ALL_FAIL] = False
    grades[ONLY_THE_WEAK_PASS] = abilities < -1
    grades[ALL_PASS] = True
    return ranking.rank_questions(pd.DataFrame(grades, dtype=float)).set_index("item_id")


def test_planted_flaws_outrank_hard_questions(ranked):
    assert set(ranked.head(2).index) == {ALL_FAIL, ONLY_THE_WEAK_PASS}
    assert ranked.loc[ALL_PASS, "rank"] > 70
    assert ranked.ensemble.idxmin() == ONLY_THE_WEAK_PASS


def test_a_question_that_all_fail_has_no_statistic_and_goes_first(ranked):
    assert "every model fails" in ranked.note[ALL_FAIL]
    assert np.isnan(ranked.ensemble[ALL_FAIL])
    suspicion = ranking.suspicions(ranked)["item-total"]
    assert suspicion.idxmax() == ALL_FAIL
    assert suspicion[ALL_PASS] == -np.inf


def test_the_ranking_is_the_same_when_worked_out_a_few_questions_at_a_time(monkeypatch):
    random = np.random.default_rng(0)
    grades = pd.DataFrame(random.choice([0, 1, np.nan], (20, 8)))
    answers = pd.DataFrame(random.choice(["1", "1.0", "2", ""], grades.shape))
    at_once = ranking.rank_questions(grades, answers)
    monkeypatch.setattr(sizes, "_MOST_ROWS_AT_ONCE", 3)
    pd.testing.assert_frame_equal(ranking.rank_questions(grades, answers), at_once)


def test_one_model_is_too_few():
    with pytest.raises(InputError, match="Too few models"):
        ranking.rank_questions(pd.DataFrame({"one": [1.0, 0]}))


def test_equal_models_share_the_support_for_a_wrong_answer_equally():
    grades = pd.DataFrame([[1, 0, 0, 0], [0, 1, 1, 1]], dtype=float)
    answers = pd.DataFrame([["5", "$5", "7", "7.0"], ["", "1", "1", "1"]])
    signs = ranking.answer_signs(grades, answers)
    assert signs.loc[0].to_dict() == {
        "common_wrong_answer": "7",
        "wrong_agreement": 0.5,
        "equivalent_marked_wrong": "$5",
    }
    assert signs.wrong_agreement[1] == 0  # a blank is no answer


def test_an_ids_last_digit_decides_its_half():
    halves = ranking.halves(pd.DataFrame({"score": 0}, ["q10", "q21", "q32"]))
    assert list(halves["even (chosen on)"].questions.index) == ["q10", "q32"]
    assert list(halves["odd (held out)"].questions.index) == ["q21"]
    assert [half.flags for half in halves.values()] == [25, 25, 50]


def test_precision_by_hand():
    hits, average = ranking.precision(pd.Series([4, 3, 2, 1]), pd.Series([True, False, True, False]), top=2)
    assert list(hits) == [True, False]
    assert average == pytest.approx((1 + 2 / 3) / 2)


def test_close_models_share_their_range_of_ranks():
    grades = pd.DataFrame({"a": [1] * 99 + [0], "b": [0, 0] + [1] * 98, "c": [0] * 100})
    board = ranking.leaderboard(grades, seed=1)
    assert list(board["rank"]) == [1, 2, 3]
    assert list(board.rank_low) == [1, 1, 3]
    assert list(board.rank_high) == [2, 2, 3]


def test_the_baseline_heeds_only_the_five_best_models_that_were_asked():
    grades = pd.DataFrame([[0, 0, 1, 1, np.nan, 1], [1, 1, 1, 1, 1, 0], [1, 1, 1, 1, 1, 0]])
    assert list(ranking.best_models_error(grades)) == [0.5, 0, 0]


def test_the_gain_of_a_perfect_order_over_its_reverse():
    flawed = pd.Series([True] * 20 + [False] * 20)
    perfect = flawed.astype(float)
    gain = ranking.average_precision_gain(perfect, -perfect, flawed, seed=0)
    assert gain.estimate == pytest.approx(1 - np.mean([found / (20 + found) for found in range(1, 21)]))
    assert 0 < gain.ci_low < gain.estimate < gain.ci_high
    same = ranking.average_precision_gain(perfect, perfect, flawed, seed=0)
    assert (same.ci_low, same.ci_high) == (0, 0)
