"""The three statistics of Truong et al. Each should be positive for a sound question."""

import numpy as np
import pandas as pd
from scipy import stats

NAMES = ["tetrachoric", "scalability", "item_total"]
_BLOCK = 512


def tetrachoric(both: np.ndarray, first: np.ndarray, second: np.ndarray, n: np.ndarray | float) -> np.ndarray:
    """From the numbers right on both, on each, and asked both: Bonett and Price's closed form.

    Half is added to each cell, or an easy question with one empty cell would get -1.
    """
    odds = (both + 0.5) * (n - first - second + both + 0.5) / ((first - both + 0.5) * (second - both + 0.5))
    p, q = (first + 1) / (n + 2), (second + 1) / (n + 2)
    power = (1 - np.abs(p - q) / 5 - np.maximum(np.abs(p - 0.5), np.abs(q - 0.5)) ** 2) / 2
    return np.cos(np.float32(np.pi) / (1 + np.exp(power * np.log(odds))))


def _pairwise(responses: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Mean tetrachoric and scalability, over the models that met both questions. Blocks keep memory flat."""
    right, asked = np.nan_to_num(responses).astype(np.float32), (~np.isnan(responses)).astype(np.float32)
    complete, totals, sums = asked.all(), right.sum(axis=1), np.zeros((4, len(right)))
    for start in range(0, len(right), _BLOCK):
        for other in range(start, len(right), _BLOCK):
            a, b = slice(start, start + _BLOCK), slice(other, other + _BLOCK)
            both = right[a] @ right[b].T
            if complete:
                first, second, n = totals[a, None], totals[None, b], np.float32(right.shape[1])
            else:
                first, second, n = right[a] @ asked[b].T, asked[a] @ right[b].T, asked[a] @ asked[b].T
            counted = np.broadcast_to(n > 0, both.shape) & (start != other or ~np.eye(len(both), dtype=bool))
            n = np.maximum(n, 1)
            chance = first * second / n
            terms = (
                tetrachoric(both, first, second, n),
                1,
                (both - chance) / n,
                (np.minimum(first, second) - chance) / n,
            )
            for total, term in zip(sums, terms, strict=True):
                kept = counted * np.asarray(term, np.float32)
                total[a] += kept.sum(axis=1)
                total[b] += kept.sum(axis=0) * (start != other)
    with np.errstate(invalid="ignore", divide="ignore"):
        return sums[0] / sums[1], sums[2] / sums[3]


def _item_total(responses: np.ndarray) -> np.ndarray:
    """Each question's correlation with the models' mean score on all the others."""
    items = np.ma.masked_invalid(responses)
    rest = (items.sum(axis=0) - items) / (items.count(axis=0) - 1)
    x, y = (values - values.mean(axis=1, keepdims=True) for values in (np.ma.array(items, mask=rest.mask), rest))
    spread = np.ma.masked_less((x**2).sum(axis=1) * (y**2).sum(axis=1), 1e-20)
    return ((x * y).sum(axis=1) / np.ma.sqrt(spread)).filled(np.nan)


def paper_statistics(responses: pd.DataFrame) -> pd.DataFrame:
    """The three, and their `ensemble`: the mean of their Gaussian ranks, low for a suspect question.

    A question on which all models agree has no variance, and so none of them.
    """
    varies = responses.max(axis=1) > responses.min(axis=1)
    table = pd.DataFrame(np.nan, responses.index, NAMES)
    if varies.any():
        table.loc[varies, NAMES[:2]] = np.column_stack(_pairwise(responses[varies].to_numpy(float)))
        table["item_total"] = _item_total(responses.to_numpy(float))
    table = table.round(5)  # single precision knows no more, and ranks must not turn on noise
    gaussian = pd.DataFrame(stats.norm.ppf(table.rank() / (table.count() + 1)), responses.index)
    return table.assign(ensemble=gaussian.mean(axis=1))
