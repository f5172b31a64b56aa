"""The chance that a question is flawed, by Bayes' rule, from the answers that the models gave.

A model *solves* a question with a chance that rises with its ability. If it does not, it takes the question's lure, or
guesses among the options. Each `_Account` says what solving leads to: in a sound question, always to the key. So a
hard question and a wrong key differ in whether the able models agree by more than this benchmark's lures explain.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from benchlens.questions.answer_patterns import Choice, choices, option_count
from benchlens.questions.flaw_signs import model_abilities
from benchlens.questions.sizes import row_blocks, sampled_places


class _Account(NamedTuple):
    """What may be true of a question: the shares of those who solve it that give the key, and its rival."""

    to_key: float
    to_rival: float
    prior: float


_SOUND = _Account(to_key=1, to_rival=0, prior=0.95)
_WRONG_KEY = _Account(to_key=0, to_rival=1, prior=0.015)
_TWO_ANSWERS = [_Account(to_key=share, to_rival=1 - share, prior=0.005) for share in (0.25, 0.5, 0.75)]
_UNCLEAR = [_Account(to_key=share, to_rival=0, prior=0.005) for share in (0, 0.25, 0.5, 0.75)]  # the rest must guess
_ACCOUNTS = [_SOUND, _WRONG_KEY, *_TWO_ANSWERS, *_UNCLEAR]

# A question's traits. How common each value is, is learned from the benchmark.
_LEVELS = np.arange(-4, 13, 1.5)  # the best model's log odds of solving it
_SLOPES = np.array([1, 2, 4])  # how fast those fall with ability
_LURES = np.array([0, 0.2, 0.45, 0.7, 0.9])  # the share of those who do not solve it that take its lure
_TRAITS = (_LEVELS, _SLOPES, _LURES)
_LEARNING_ROUNDS = 5  # with many more, hard questions with strong lures would explain the flaws away
_EVEN_QUESTIONS = 10  # imagined ones, spread over all values, so that a small benchmark rules none out

_CHOICES = (Choice.KEY, Choice.RIVAL, Choice.OTHER, Choice.UNREAD)
_SLIP = 0.01  # the chance of not solving even the easiest question
_LEAST_CHANCE = 1e-4
_WEIGHT_PER_LOGIT = 0.5
_MOST_WITNESSES = 25  # models err together, so a crowd of them counts as no more independent ones than this


def flaw_chances(responses: pd.DataFrame, answers: pd.DataFrame, rivals: pd.Series) -> pd.Series:
    """The chance that each question has a wrong key, has two answers, or is unclear. Missing if no model was asked.

    `rivals` has each question's likeliest other answer. A wrong answer that is blank may have been any.
    """
    abilities = model_abilities(responses)
    below_best = abilities - abilities.max()
    sample = sampled_places(responses.index)
    options = option_count(responses.iloc[sample], answers.iloc[sample])
    evidence = {account: _evidence(account, below_best, options) for account in _ACCOUNTS}

    sample_marks = _marks(responses.iloc[sample], answers.iloc[sample], rivals)
    likelihoods = [account.prior * np.exp(sample_marks @ evidence[account]) for account in _ACCOUNTS]
    trait_shares = _learn_trait_shares(np.sum(likelihoods, axis=0))

    def chances(grades: pd.DataFrame, texts: pd.DataFrame) -> pd.Series:
        marks = _marks(grades, texts, rivals)
        sound, *flaws = (account.prior * np.exp(marks @ evidence[account]) @ trait_shares for account in _ACCOUNTS)
        chance = pd.Series(sum(flaws) / (sound + sum(flaws)), grades.index)
        return chance.where(marks.any(axis=1))

    return pd.concat(map(chances, row_blocks(responses), row_blocks(answers)))


def _marks(responses: pd.DataFrame, answers: pd.DataFrame, rivals: pd.Series) -> np.ndarray:
    """A row for each question, and a column for each choice and model, with 1 where the model made that choice."""
    chosen = choices(responses, answers, rivals.loc[responses.index])
    return np.hstack([chosen == choice for choice in _CHOICES]).astype(float)


def _evidence(account: _Account, below_best: np.ndarray, options: float) -> np.ndarray:
    """The weighted log chance of each column of `_marks`, with a column for each combination of traits."""
    level, slope, lure = (grid.reshape(-1, 1) for grid in np.meshgrid(*_TRAITS, indexing="ij"))
    solves = (1 - _SLIP) * special.expit(level + slope * below_best)
    is_lost = 1 - solves * (account.to_key + account.to_rival)
    guesses_one = is_lost * (1 - lure) / options
    key = solves * account.to_key + guesses_one
    rival = solves * account.to_rival + guesses_one
    if account.to_rival:  # then the lure is any other option, perhaps the key
        key += is_lost * lure / (options - 1)
    else:
        rival += is_lost * lure
    chances = {Choice.KEY: key, Choice.RIVAL: rival, Choice.OTHER: 1 - key - rival, Choice.UNREAD: 1 - key}
    weights = _weights(below_best)
    return np.hstack([weights * np.log(np.maximum(chances[choice], _LEAST_CHANCE)) for choice in _CHOICES]).T


def _weights(below_best: np.ndarray) -> np.ndarray:
    """How much each model's answer counts. A weak one says less about what an able one would do."""
    weights = np.exp(_WEIGHT_PER_LOGIT * below_best)
    return weights * min(1, _MOST_WITNESSES / weights.sum())


def _learn_trait_shares(likelihoods: np.ndarray) -> np.ndarray:
    """How common each combination of traits is, by expectation-maximisation. The traits are taken as independent."""
    shape = [len(values) for values in _TRAITS]
    shares = np.full(likelihoods.shape[1], 1 / likelihoods.shape[1])
    for _ in range(_LEARNING_ROUNDS):
        posteriors = likelihoods * shares / (likelihoods @ shares)[:, np.newaxis]
        counts = (posteriors.sum(axis=0) + _EVEN_QUESTIONS / len(shares)).reshape(shape)
        levels, slopes, lures = counts.sum(axis=(1, 2)), counts.sum(axis=(0, 2)), counts.sum(axis=(0, 1))
        shares = np.einsum("i,j,k->ijk", levels, slopes, lures).ravel() / counts.sum() ** len(_TRAITS)
    return shares
