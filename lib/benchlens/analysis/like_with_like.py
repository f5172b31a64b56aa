"""Tests in which a paper meets only papers of its own topic and age."""

from collections.abc import Sequence

import pandas as pd

from benchlens.analysis.families import Test
from benchlens.analysis.variables import IS_BENCHMARK
from benchlens.stats.strata import mantel_haenszel, partial_spearman, stratified_delta

SUBSET = "like_with_like"
TOPIC_AND_AGE = ("main_topic", "half_year")
KIND_TOPIC_AND_AGE = ("kind", *TOPIC_AND_AGE)


def like_with_like(
    table: pd.DataFrame,
    outcome: str,
    factor: str = IS_BENCHMARK,
    subset: str = SUBSET,
    alike: Sequence[str] = TOPIC_AND_AGE,
) -> Test:
    """The test of the outcome against the factor, among rows that agree in the columns of `alike`.

    Two flags give a difference in shares, a number against a flag Cliff's delta, and two numbers Spearman's rho.
    """
    is_flag = pd.api.types.is_bool_dtype
    if not is_flag(table[factor]):
        return Test(partial_spearman, table, outcome, factor, subset, tuple(alike))
    method = mantel_haenszel if is_flag(table[outcome]) else stratified_delta
    return Test(method, table, outcome, factor, subset, tuple(alike))
