"""The three statistics of Truong et al. Each should be positive for a sound question."""

from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special

from benchlens.questions.sizes import right_and_asked, row_blocks, sampled_places

NAMES = ["tetrachoric", "scalability", "item_total"]
MOST_EXACT = 20_000  # questions on which models differ; the pairs among more would take too long
PARTNERS = 2_048  # then each is paired with a sample of so many
_BLOCK = 512  # questions at a time, so that memory does not grow with their square
_SURE_DECIMALS = 5  # single precision knows no more, and ranks must not turn on noise
_NO_SPREAD = 1e-20


class _Block(NamedTuple):
    """Some questions: their places, and 1 for each model that was right, or asked. Single precision is for speed."""

    places: np.ndarray
    right: np.ndarray
    asked: np.ndarray


class _PairCounts(NamedTuple):
    """For each pair of questions, of the models that were asked both: those right on both, on each, and all."""

    both: np.ndarray
    first: np.ndarray
    second: np.ndarray
    n: np.ndarray


class _PairTerms(NamedTuple):
    """What each pair of questions adds to the sums of both. It is zero for a pair that does not count."""

    pairs: np.ndarray
    tetrachoric: np.ndarray
    covariance: np.ndarray
    greatest_covariance: np.ndarray


def paper_statistics(responses: pd.DataFrame) -> pd.DataFrame:
    """The three statistics of each question, and their `ensemble`. Low is suspect in all four.

    - `tetrachoric`: the mean of its tetrachoric correlations with the other questions.
    - `scalability`: Loevinger's H, the sum of its covariances with the others over the greatest sum that their
      accuracies allow. It is 1 if no model passes a harder question and fails an easier one.
    - `item_total`: its Pearson correlation with the models' mean score on the others.
    - `ensemble`: the mean of the three Gaussian ranks, each the normal quantile of rank / (questions + 1).

    Below 0, one of the three says that models which do well elsewhere do badly here. A question on which all models
    agree has no variance, and so none of them. Where `is_sampled` holds, the others in the first two are a
    seeded sample of `PARTNERS` questions.
    """
    varies = _varies(responses)
    table = pd.DataFrame(np.nan, responses.index, NAMES)
    if varies.any():
        grades = responses.to_numpy(np.float32)[varies]
        if len(grades) > MOST_EXACT:
            sums = _sums_over_partners(grades, sampled_places(responses.index[varies], PARTNERS))
        else:
            sums = _sums_over_pairs(grades)
        with np.errstate(invalid="ignore", divide="ignore"):
            table.loc[varies, "tetrachoric"] = sums.tetrachoric / sums.pairs
            table.loc[varies, "scalability"] = sums.covariance / sums.greatest_covariance
        table["item_total"] = _item_totals(responses)
    table = table.round(_SURE_DECIMALS)
    gaussian_ranks = special.ndtri(table.rank() / (table.count() + 1))
    return table.assign(ensemble=gaussian_ranks.mean(axis=1))


def is_sampled(responses: pd.DataFrame) -> bool:
    """Whether `tetrachoric` and `scalability` rest on a sample of the other questions, and not on all."""
    return bool(_varies(responses).sum() > MOST_EXACT)


def tetrachoric(both: np.ndarray, first: np.ndarray, second: np.ndarray, n: np.ndarray | float) -> np.ndarray:
    """The correlation of the normal traits behind two questions, from the numbers right on both, on each, and asked.

    It is Bonett and Price's closed form, cos(pi / (1 + odds ratio ** power)), where the power depends on the two
    accuracies. Above 0, a model that passes one question is likelier to pass the other.

    Half is added to each cell, or an easy question with one empty cell would get -1.
    """
    neither = n - first - second + both
    odds_ratio = (both + 0.5) * (neither + 0.5) / ((first - both + 0.5) * (second - both + 0.5))
    p = (first + 1) / (n + 2)
    q = (second + 1) / (n + 2)
    power = (1 - np.abs(p - q) / 5 - np.maximum(np.abs(p - 0.5), np.abs(q - 0.5)) ** 2) / 2
    return np.cos(np.float32(np.pi) / (1 + np.exp(power * np.log(odds_ratio))))


def _varies(responses: pd.DataFrame) -> np.ndarray:
    return np.concatenate([block.max(axis=1) > block.min(axis=1) for block in row_blocks(responses)])


def _sums_over_pairs(grades: np.ndarray) -> _PairTerms:
    """Each question's sums over all the others. Every pair is worked out once."""
    sums = _no_sums(len(grades))
    for rows, columns in combinations_with_replacement(_blocks(grades, np.arange(len(grades))), 2):
        for total, term in zip(sums, _pair_terms(rows, columns), strict=True):
            total[rows.places] += term.sum(axis=1)
            if rows is not columns:
                total[columns.places] += term.sum(axis=0)
    return sums


def _sums_over_partners(grades: np.ndarray, partners: np.ndarray) -> _PairTerms:
    """Each question's sums over the partners."""
    sums = _no_sums(len(grades))
    partner_blocks = list(_blocks(grades, partners))
    for rows in _blocks(grades, np.arange(len(grades))):
        for columns in partner_blocks:
            for total, term in zip(sums, _pair_terms(rows, columns), strict=True):
                total[rows.places] += term.sum(axis=1)
    return sums


def _no_sums(questions: int) -> _PairTerms:
    return _PairTerms(*(np.zeros(questions) for _ in _PairTerms._fields))


def _blocks(grades: np.ndarray, places: np.ndarray) -> Iterator[_Block]:
    for start in range(0, len(places), _BLOCK):
        some = places[start : start + _BLOCK]
        block = grades[some]
        yield _Block(some, right=np.nan_to_num(block), asked=(~np.isnan(block)).astype(np.float32))


def _pair_counts(rows: _Block, columns: _Block) -> _PairCounts:
    """The counts for each question of one block with each of another."""
    both = rows.right @ columns.right.T
    if rows.asked.all() and columns.asked.all():  # then a total holds for every pair, which spares three products
        return _PairCounts(
            both,
            first=rows.right.sum(axis=1)[:, np.newaxis],
            second=columns.right.sum(axis=1)[np.newaxis, :],
            n=np.array(rows.right.shape[1], np.float32),
        )
    return _PairCounts(
        both,
        first=rows.right @ columns.asked.T,
        second=rows.asked @ columns.right.T,
        n=rows.asked @ columns.asked.T,
    )


def _pair_terms(rows: _Block, columns: _Block) -> _PairTerms:
    both, first, second, n = _pair_counts(rows, columns)
    is_another = rows.places[:, np.newaxis] != columns.places
    weight = (is_another & (n > 0)).astype(np.float32)  # a pair that no model met does not count
    n = np.maximum(n, 1)
    both_by_chance = first * second / n
    return _PairTerms(
        pairs=weight,
        tetrachoric=weight * tetrachoric(both, first, second, n),
        covariance=weight * ((both - both_by_chance) / n),
        greatest_covariance=weight * ((np.minimum(first, second) - both_by_chance) / n),
    )


def _item_totals(responses: pd.DataFrame) -> np.ndarray:
    """Each question's correlation with the models' mean score on all the others."""
    right, asked = (counts.to_numpy(float) for counts in right_and_asked(responses))
    return np.concatenate([_item_total(block.to_numpy(float), right, asked) for block in row_blocks(responses)])


def _item_total(grades: np.ndarray, right: np.ndarray, asked: np.ndarray) -> np.ndarray:
    own = np.ma.masked_invalid(grades)
    rest = (right - own) / (asked - 1)
    x = _centred(np.ma.array(own, mask=rest.mask))
    y = _centred(rest)
    spread = np.ma.masked_less((x**2).sum(axis=1) * (y**2).sum(axis=1), _NO_SPREAD)
    return ((x * y).sum(axis=1) / np.ma.sqrt(spread)).filled(np.nan)


def _centred(rows: np.ma.MaskedArray) -> np.ma.MaskedArray:
    return rows - rows.mean(axis=1, keepdims=True)
