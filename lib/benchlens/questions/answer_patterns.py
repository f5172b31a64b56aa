"""Who gave the key, who gave its chief rival, and who gave something else. The key itself need not be known."""

from enum import IntEnum

import numpy as np
import pandas as pd

from benchlens.questions.equivalence import meaning

_FEWEST_OPTIONS = 2
_OPTIONS_QUANTILE = 0.99  # not the most, which a few garbled answers would decide
_PLACEHOLDER_SHARE = 0.05  # of the questions
_PLACEHOLDER_QUESTIONS = 20


class Choice(IntEnum):
    """What one model did with one question."""

    KEY = 0
    RIVAL = 1
    OTHER = 2
    UNREAD = 3  # it was wrong, and we do not know what it said
    NOT_ASKED = 4


def choices(responses: pd.DataFrame, answers: pd.DataFrame, rivals: pd.Series) -> np.ndarray:
    """The `Choice` in each cell. `rivals` has a wrong answer for each question, or is missing."""
    grades = responses.to_numpy(float)
    meanings = _meanings(answers)
    is_rival = meanings == _meanings(rivals.fillna("").to_frame())
    conditions = [np.isnan(grades), grades == 1, meanings == "", is_rival]
    return np.select(conditions, [Choice.NOT_ASKED, Choice.KEY, Choice.UNREAD, Choice.RIVAL], Choice.OTHER)


def option_count(responses: pd.DataFrame, answers: pd.DataFrame) -> float:
    """How many answers a question seems to allow: the key, and as many wrong ones as the most varied questions drew."""
    wrong = _wrong_answers(responses, answers)
    counts = [len(given) + 1 for given in wrong]
    return max(float(np.quantile(counts, _OPTIONS_QUANTILE)), _FEWEST_OPTIONS)


def placeholders(responses: pd.DataFrame, answers: pd.DataFrame) -> list[str]:
    """The texts that stand for no answer, such as `[invalid]`: those given to many questions, and never right.

    Where they would be as many as the keys, they are the distractors of a benchmark that does not shuffle its options.
    """
    meanings = _meanings(answers)
    keys = set(meanings[responses.to_numpy(float) == 1]) - {""}
    questions_given = pd.Series(list(map(list, _wrong_answers(responses, answers)))).explode().value_counts()
    is_common = questions_given >= max(_PLACEHOLDER_SHARE * len(responses), _PLACEHOLDER_QUESTIONS)
    never_right = set(questions_given.index[is_common]) - keys
    if len(never_right) >= len(keys):
        return []
    return list(pd.unique(answers.to_numpy()[np.isin(meanings, list(never_right))]))


def _wrong_answers(responses: pd.DataFrame, answers: pd.DataFrame) -> list[set[str]]:
    """For each question, what its wrong answers mean."""
    return [set(row) - {""} for row in np.where(responses.to_numpy(float) == 0, _meanings(answers), "")]


def _meanings(answers: pd.DataFrame) -> np.ndarray:
    codes, texts = pd.factorize(answers.to_numpy(object).ravel())
    return np.array([meaning(text) for text in texts], object)[codes].reshape(answers.shape)
