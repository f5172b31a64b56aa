"""Ranking questions for review without any label.

Notebooks also reach the signs behind the score, its evaluation and the leaderboard through this module.
"""

import pandas as pd

from benchlens.questions.answer_patterns import placeholders
from benchlens.questions.evaluation import average_precision_gain, best_models_error, halves, precision, suspicions
from benchlens.questions.flaw_chances import flaw_chances
from benchlens.questions.flaw_signs import SURE_DECIMALS, answer_signs, beyond_reach
from benchlens.questions.leaderboards import leaderboard
from benchlens.questions.notices import listed
from benchlens.questions.sizes import row_blocks, sampled_places
from benchlens.questions.statistics import paper_statistics
from benchlens_tools.support.errors import InputError

__all__ = [
    "ADVISED_MODELS",
    "FEWEST_MODELS",
    "answer_signs",
    "average_precision_gain",
    "best_models_error",
    "beyond_reach",
    "halves",
    "leaderboard",
    "precision",
    "rank_questions",
    "suspicions",
]

FEWEST_MODELS = 2
ADVISED_MODELS = 60
_FEWEST_QUESTIONS = 2
_MISGRADING_WEIGHT = 2.0  # one answer graded both ways is no suspicion but a proof, so it goes to the top
_NOTE_OF_ACCURACY = {
    0: "every model fails it, so it has no statistic",
    1: "every model passes it, so it has no statistic",
}


def rank_questions(responses: pd.DataFrame, answers: pd.DataFrame | None = None) -> pd.DataFrame:
    """A row for each question, the most suspect first.

    Its `score` is `beyond_reach`. With `answers` it is `flaw_chances`, and 2 more if an answer was graded both ways.
    The paper's statistics are shown beside it, and play no part in it.
    """
    responses = responses.dropna(axis=1, how="all").sort_index(axis=1)
    _refuse_too_few(responses)
    accuracy = pd.concat(block.mean(axis=1) for block in row_blocks(responses))
    table = pd.DataFrame({"score": beyond_reach(responses), "models": responses.count(axis=1), "accuracy": accuracy})
    table = table.join(paper_statistics(responses))
    table["note"] = accuracy.map(_NOTE_OF_ACCURACY).mask(accuracy.isna(), "no model was asked")
    if answers is not None:
        answers = _real_answers(responses, answers)
        table = table.join(answer_signs(responses, answers))
        if table.common_wrong_answer.notna().any():
            table["score"] = flaw_chances(responses, answers, table.common_wrong_answer)
        table["score"] += _MISGRADING_WEIGHT * table.equivalent_marked_wrong.notna()
    return _in_order_of_score(table)


def _real_answers(responses: pd.DataFrame, answers: pd.DataFrame) -> pd.DataFrame:
    """The answers in the shape of the responses, blank where there is none or only a placeholder."""
    answers = answers.reindex_like(responses).astype(object).fillna("")
    sample = sampled_places(responses.index)
    return answers.mask(answers.isin(placeholders(responses.iloc[sample], answers.iloc[sample])), "")


def _refuse_too_few(responses: pd.DataFrame) -> None:
    questions, models = responses.shape
    if models < FEWEST_MODELS:
        found = f"only one model has results ({listed(responses.columns)})" if models else "no model has results"
        raise InputError(f"Too few models: {found}, and ranking needs two. Give all the models' results at once.")
    if questions < _FEWEST_QUESTIONS:
        raise InputError(f"Too few questions: there is {questions} for {models} models, and ranking needs two.")


def _in_order_of_score(table: pd.DataFrame) -> pd.DataFrame:
    rows = table.round({"score": SURE_DECIMALS}).rename_axis("item_id").reset_index()
    ranked = rows.sort_values(["score", "item_id"], ascending=[False, True], ignore_index=True)
    ranked.insert(1, "rank", range(1, len(ranked) + 1))
    return ranked
