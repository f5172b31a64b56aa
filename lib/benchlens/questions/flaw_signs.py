"""Signs that a question is flawed, which need no label: ability does not help, or able models agree against the key."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from benchlens.questions.equivalence import meaning
from benchlens.questions.sizes import right_and_asked, row_blocks

SURE_DECIMALS = 9  # of a score; later ones differ between machines, and must not decide an order

# The grid of curves that `beyond_reach` averages over, in logits.
_LEVELS = np.linspace(-4, 8, 25)
_SLOPES = np.linspace(-1, 3, 9)
_SLIP = 1e-3  # the least chance of either outcome, so that one surprise rules out no curve


class _WrongReply(NamedTuple):
    """One model's wrong answer to one question."""

    text: str
    meaning: str
    share_of_ability: float  # of all the models that were asked the question


class _Signs(NamedTuple):
    common_wrong_answer: str | None
    wrong_agreement: float
    equivalent_marked_wrong: str | None


def beyond_reach(responses: pd.DataFrame) -> pd.Series:
    """The chance that a model one logit abler than the best would still fail each question. Higher is more suspect.

    A hard question yields to ability, and a flawed one does not. Each gets the curve
    P(right) = expit(level + slope * ability). The chance is averaged over a grid of levels and slopes by their
    likelihood, so that a question which all models fail has a value too. One that no model fails gets 0.
    """
    abilities = model_abilities(responses)
    levels, slopes = (grid.reshape(-1, 1) for grid in np.meshgrid(_LEVELS, _SLOPES))  # a row for each curve
    success = np.clip(special.expit(levels + slopes * abilities), _SLIP, 1 - _SLIP)
    abler_model_fails = special.expit(-levels - slopes * (abilities.max() + 1)).ravel()

    def chances(block: pd.DataFrame) -> pd.Series:
        grades = block.to_numpy(float)
        log_likelihood = (grades == 1) @ np.log(success).T + (grades == 0) @ np.log(1 - success).T
        chance = pd.Series(special.softmax(log_likelihood, axis=1) @ abler_model_fails, block.index)
        was_failed = (block == 0).any(axis=1)
        was_asked = block.notna().any(axis=1)
        return chance.where(was_failed, 0).where(was_asked)

    return pd.concat(map(chances, row_blocks(responses)))


def answer_signs(responses: pd.DataFrame, answers: pd.DataFrame) -> pd.DataFrame:
    """What the models' answers say of each question.

    `common_wrong_answer` is the wrong answer with most ability behind it, where a model counts as exp(ability).
    `wrong_agreement` is that answer's share of all the ability that was asked, from 0 to 1; higher is more suspect.
    `equivalent_marked_wrong` lists the answers graded wrong that mean the same as one graded right.
    """
    weights = np.exp(model_abilities(responses))
    blocks = zip(row_blocks(responses), row_blocks(answers), strict=True)
    signs = [sign for grades, texts in blocks for sign in _signs_of_each(grades, texts, weights)]
    return pd.DataFrame(signs, responses.index, list(_Signs._fields))


def _signs_of_each(responses: pd.DataFrame, answers: pd.DataFrame, weights: np.ndarray) -> Iterator[_Signs]:
    meanings = {text: meaning(text) for text in pd.unique(answers.to_numpy().ravel())}
    for grades, texts in zip(responses.to_numpy(float), answers.to_numpy(), strict=True):
        is_wrong = grades == 0
        shares = weights[is_wrong] / weights[~np.isnan(grades)].sum()
        replies = zip(texts[is_wrong], shares.tolist(), strict=True)
        wrong = [_WrongReply(text, meanings[text], share) for text, share in replies if text]
        yield _signs_in(wrong, accepted={meanings[text] for text in set(texts[grades == 1])})


def _signs_in(wrong: list[_WrongReply], accepted: set[str]) -> _Signs:
    if not wrong:
        return _Signs(common_wrong_answer=None, wrong_agreement=0.0, equivalent_marked_wrong=None)

    support: dict[str, float] = defaultdict(float)
    for reply in wrong:
        support[reply.meaning] += reply.share_of_ability
    commonest = max(wrong, key=lambda reply: support[reply.meaning])

    misgraded = dict.fromkeys(reply.text for reply in wrong if reply.meaning in accepted)
    return _Signs(commonest.text, support[commonest.meaning], "; ".join(misgraded) or None)


def model_abilities(responses: pd.DataFrame) -> np.ndarray:
    """Each model's logit((right + 1/2) / (asked + 1)), less the mean of all models. Above 0 is abler than that."""
    right, asked = right_and_asked(responses)
    logits = special.logit((right + 0.5) / (asked + 1)).to_numpy(float)
    return logits - logits.mean()
