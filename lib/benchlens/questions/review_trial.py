"""A trial of the second stage: what a review of the flagged questions gains and loses, against fixed labels."""

from collections.abc import Iterable

import pandas as pd

from benchlens.stats.estimate import Estimate
from benchlens.stats.shares import share

FLAGGED = 100
_OTHERS = 100
_SEED = 0  # not the study's: the stored review is of this one sample


def unflagged(rankings: Iterable[pd.DataFrame]) -> pd.Index:
    """The ids that no ranking flags, in order. Each ranking is indexed by id."""
    best_ranks = pd.concat([ranked["rank"] for ranked in rankings], axis=1).min(axis=1).sort_index()
    return best_ranks.index[best_ranks > FLAGGED]


def unflagged_sample(rankings: Iterable[pd.DataFrame]) -> pd.Index:
    """A seeded sample of the ids that no ranking flags."""
    ids = unflagged(rankings)
    return ids.to_series().sample(min(_OTHERS, len(ids)), random_state=_SEED).index


def finds_fault(kinds: pd.Series, ids: pd.Index) -> pd.Series:
    """Whether the reviewer found each of these questions flawed. It is unknown for one that was not reviewed."""
    return (kinds != "sound").astype("boolean").reindex(ids)


def reading_lists(ranked: pd.DataFrame, kinds: pd.Series) -> dict[str, pd.Index]:
    """What a person would read with no help, after the ranking, and after the review too.

    Only a review that calls a question sound takes it off the list.
    """
    flagged = ranked.index[ranked["rank"] <= FLAGGED]
    is_kept = finds_fault(kinds, flagged).fillna(value=True)
    return {"every question": ranked.index, "flagged": flagged, "flagged and upheld": flagged[is_kept]}


def precision_and_recall(read: pd.Index, flawed: pd.Series) -> tuple[Estimate, Estimate]:
    """The share of the questions `read` that are flawed, and the share of all the flawed ones that are read."""
    flawed_ids = flawed.index[flawed.astype(bool)]
    return share(flawed[read]), share(flawed_ids.to_series().isin(read))
