"""How well an order of questions finds those that people have labelled flawed."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from benchlens.questions.statistics import NAMES

_FLAGS_IN_A_HALF = 25
_BEST_MODELS = 5


class Portion(NamedTuple):
    """Some of the ranked questions, and how many of them to flag."""

    questions: pd.DataFrame
    flags: int


class Precision(NamedTuple):
    """Whether each flagged question is flawed, and the average precision of the whole order."""

    hits: pd.Series
    average: float


def suspicions(ranked: pd.DataFrame) -> dict[str, pd.Series]:
    """How suspect each method finds each question, where higher is more so.

    Without a statistic, a question that all models fail goes first, and any other last.
    """
    without_statistic = (ranked.accuracy == 0).map({True: np.inf, False: -np.inf})
    methods = {"our score": ranked.score, "low accuracy": -ranked.accuracy}
    for statistic in ("ensemble", *NAMES):
        methods[statistic.replace("_", "-")] = (-ranked[statistic]).fillna(without_statistic)
    return methods


def best_models_error(responses: pd.DataFrame) -> pd.Series:
    """The baseline: the share of the five most accurate models that fail each question, of those that were asked."""
    best = responses.mean().sort_index().nlargest(_BEST_MODELS).index
    return 1 - responses[best].mean(axis=1)


def halves(ranked: pd.DataFrame) -> dict[str, Portion]:
    """The questions on which the score was chosen, the others, and all. An id's last digit decides its half."""
    is_even = ranked.index.str.endswith(tuple("02468"))
    return {
        "even (chosen on)": Portion(ranked[is_even], _FLAGS_IN_A_HALF),
        "odd (held out)": Portion(ranked[~is_even], _FLAGS_IN_A_HALF),
        "all": Portion(ranked, 2 * _FLAGS_IN_A_HALF),
    }


def precision(suspicion: pd.Series, flawed: pd.Series, top: int) -> Precision:
    """Whether each of the `top` most suspect is flawed, and the average precision of the whole order.

    That is the mean, over the flawed questions, of (flawed ones so far) / (questions so far). It is 1 when they all
    come first, and near their share of all questions for a random order. Ties go by id.
    """
    order = suspicion.sort_index().sort_values(ascending=False, kind="stable").index
    is_flawed = flawed[order].astype(bool)
    precision_so_far = is_flawed.cumsum() / np.arange(1, len(is_flawed) + 1)
    return Precision(is_flawed.head(top), float(precision_so_far[is_flawed].mean()))
