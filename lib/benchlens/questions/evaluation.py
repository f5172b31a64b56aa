"""How well an order of questions finds those that people have labelled flawed."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from benchlens.questions.flaw_signs import SURE_DECIMALS
from benchlens.questions.statistics import NAMES
from benchlens.stats.estimate import ALPHA, Estimate

_FLAGS_IN_A_HALF = 25
_BEST_MODELS = 5
_RESAMPLES = 1000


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
    is_flawed = flawed[_order(suspicion)].astype(bool)
    return Precision(is_flawed.head(top), _average_precision(is_flawed.to_numpy()))


def average_precision_gain(suspicion: pd.Series, baseline: pd.Series, flawed: pd.Series, seed: int) -> Estimate:
    """By how much `suspicion` has the higher average precision, with an interval from resampling its questions."""
    ids = suspicion.index.sort_values()
    is_flawed = flawed[ids].to_numpy(bool)
    orders = [ids.get_indexer(_order(method[ids])) for method in (suspicion, baseline)]

    def gain(times_drawn: np.ndarray) -> float:
        ours, theirs = (_average_precision(is_flawed[order].repeat(times_drawn[order])) for order in orders)
        return ours - theirs

    resamples = np.random.default_rng(seed).multinomial(len(ids), np.full(len(ids), 1 / len(ids)), _RESAMPLES)
    low, high = np.nanquantile([gain(times_drawn) for times_drawn in resamples], [ALPHA / 2, 1 - ALPHA / 2])
    observed = gain(np.ones(len(ids), int))
    return Estimate("gain in average precision, paired bootstrap", len(ids), 0, observed, low, high)


def _order(suspicion: pd.Series) -> pd.Index:
    return suspicion.round(SURE_DECIMALS).sort_index().sort_values(ascending=False, kind="stable").index


def _average_precision(is_flawed: np.ndarray) -> float:
    precision_so_far = is_flawed.cumsum() / np.arange(1, len(is_flawed) + 1)
    return float(precision_so_far[is_flawed].mean()) if is_flawed.any() else np.nan
