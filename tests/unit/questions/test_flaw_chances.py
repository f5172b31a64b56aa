"""The answers given tell a wrong key from a hard question."""

import numpy as np
import pandas as pd
import pytest

from benchlens.questions import ranking
from benchlens.questions.answer_patterns import Choice, choices, option_count, placeholders
from benchlens.questions.simulated_choices import Scenario, simulate

SMALL = Scenario(questions=400)


def scores(responses, answers=None):
    return ranking.rank_questions(responses, answers).set_index("item_id").score.sort_index()


def with_planted(*rows, scenario=SMALL):
    """The scores of questions whose key is A, with these answers from the best model down, among simulated ones."""
    responses, answers, _ = simulate(scenario, seed=0)
    best_first = responses.mean().sort_values(ascending=False).index
    for place, row in enumerate(rows):
        answers.loc[place, best_first] = list(row)
        responses.loc[place, best_first] = [float(answer == "A") for answer in row]
    return list(scores(responses, answers).head(len(rows)))


def test_where_nobody_is_right_agreement_decides():
    agreed, scattered = with_planted("B" * 40, "BCD" * 13 + "B")
    assert agreed > 0.5 > scattered


def test_a_distractor_that_the_best_see_through_is_no_flaw():
    wrong_key, trap = with_planted("B" * 35 + "A" * 5, "A" * 5 + "B" * 35)
    assert wrong_key > 0.5
    assert trap < 0.05


def test_the_best_models_splitting_between_two_answers_is_suspect():
    split, weak_err = with_planted("BA" * 20, "A" * 20 + "BCD" * 6 + "BC")
    assert split > 0.5 > weak_err


def test_agreement_counts_for_less_where_lures_are_common():
    lured = Scenario(questions=400, traps=0.6, shared_taste=2.5)
    assert with_planted("B" * 40, scenario=lured) < with_planted("B" * 40)


def test_blank_answers_count_neither_as_agreed_nor_as_scattered():
    agreed, blank, scattered = with_planted("B" * 40, [""] * 40, "BCD" * 13 + "B")
    assert agreed > blank > scattered


@pytest.mark.parametrize("options", [4, 10])
def test_answers_beat_grades_and_the_baseline_in_a_simulation(options):
    responses, answers, flawed = simulate(Scenario(questions=1000, options=options), seed=0)
    suspicions = scores(responses, answers), scores(responses), ranking.best_models_error(responses)
    from_answers, *others = (ranking.precision(suspicion, flawed, top=50).average for suspicion in suspicions)
    assert from_answers > max(others)


def test_the_score_does_not_depend_on_the_order_or_the_letters():
    responses, answers, _ = simulate(SMALL, seed=0)
    shuffled = responses.sample(frac=1, random_state=0).sample(frac=1, axis=1, random_state=0)
    spelt_out = answers.replace({"A": "red", "B": "green", "C": "blue", "D": "grey"})
    assert list(scores(shuffled, spelt_out)) == pytest.approx(list(scores(responses, answers)), abs=1e-8)


def test_with_no_wrong_answer_known_the_score_is_that_from_grades():
    responses, answers, _ = simulate(SMALL, seed=0)
    pd.testing.assert_series_equal(scores(responses, answers.where(responses == 1)), scores(responses))


@pytest.mark.parametrize("seed", range(10))
def test_every_question_that_was_asked_has_a_chance(seed):
    random = np.random.default_rng(seed)
    shape = random.integers(2, 30), random.choice([3, 300])
    responses = pd.DataFrame(random.choice([0, 1, np.nan], shape, p=[0.5, 0.4, 0.1]))
    responses.loc[len(responses)] = np.nan
    answers = pd.DataFrame(random.choice(["x", "y", ""][: 1 + seed % 3], responses.shape)).mask(responses == 1, "key")
    assert scores(responses, answers).between(0, 1).equals(responses.notna().any(axis=1))


def test_a_placeholder_is_as_good_as_a_blank():
    responses, answers, _ = simulate(SMALL, seed=0)
    marked = ranking.rank_questions(responses, answers.replace("", "[invalid]"))
    pd.testing.assert_frame_equal(marked, ranking.rank_questions(responses, answers))


def test_distractors_are_no_placeholders_where_the_key_is_always_first():
    answers = pd.DataFrame([["A", "B", "C"]] * 30)
    assert placeholders((answers == "A").astype(float), answers) == []


def test_choices_and_options_by_hand():
    responses = pd.DataFrame([[1, 0, 0, 0, np.nan]])
    answers = pd.DataFrame([["5", "$7.00", "8", "", "7"]])
    expected = [Choice.KEY, Choice.RIVAL, Choice.OTHER, Choice.UNREAD, Choice.NOT_ASKED]
    assert choices(responses, answers, rivals=pd.Series(["7"])).tolist() == [expected]
    assert option_count(responses, answers) == 3
