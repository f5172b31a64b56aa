"""How far the repositories that could not be had could move an estimate."""

from dataclasses import replace

import pandas as pd

from benchlens.analysis.families import Test
from benchlens.corpus.code import is_missing
from benchlens.stats.estimate import Interval
from benchlens.stats.strata import ranks_within, strata_of


def bounds(test: Test) -> Interval:
    """The estimates of a like-with-like test if all missing repositories went against it, and if all went with it.

    They are bounds on the estimate, and have no margin for chance. Nothing is tested with them.
    """
    table = test.table
    missing = is_missing(table)
    is_outcome_unknown = table[test.outcome][missing].isna().all()
    unknown, known = (test.outcome, test.factor) if is_outcome_unknown else (test.factor, test.outcome)
    standing = ranks_within(table[known], strata_of(table[list(test.adjust_for)]))

    def estimate(following: pd.Series) -> float:
        filled = table[unknown].mask(missing, _extremes(table[unknown], following))
        return replace(test, table=table.assign(**{unknown: filled})).run(seed=0).estimate

    return Interval(estimate(-standing), estimate(standing))


def _extremes(observed: pd.Series, following: pd.Series) -> pd.Series:
    """Values beyond all observed ones: above them where `following` is positive, else below, and in its order."""
    if pd.api.types.is_bool_dtype(observed):
        return following > 0
    numbers = observed.astype(float)
    return (numbers.max() + following).where(following > 0, numbers.min() + following)
