"""Estimates that compare like with like: only rows of one stratum meet, and the strata are then pooled.

A stratum is the rows that agree in every column of `alike`, such as topic and half-year.
"""

from dataclasses import replace
from math import sqrt, tanh

import numpy as np
import pandas as pd
from scipy import stats

from benchlens.stats.estimate import Z_POWER, Estimate, Interval, Statistic, Z
from benchlens.stats.rank_intervals import cliffs_interval, rho_interval

SMALLEST_GROUP = 5  # under it, the normal approximation is too rough
FEWEST_PAIRS = 10  # beyond one for each stratum


def stratified_delta(values: pd.Series, in_first: pd.Series, alike: pd.DataFrame) -> Estimate:
    """Cliff's delta within strata, with van Elteren's test and a jackknife interval.

    It is the mean of the strata's deltas, each weighted by m n / (m + n) for its groups of m and n rows. A stratum that
    lacks a group has no pairs, so its rows are dropped and counted.

    The first group wins within each stratum here, though its values are the lower ones overall:

    >>> values = pd.Series([2, 2, 2, 2, 1] + [9, 8, 8, 8, 8])
    >>> in_first = pd.Series([True] * 4 + [False] + [True] + [False] * 4)
    >>> stratified_delta(values, in_first, pd.DataFrame({"topic": list("aaaaabbbbb")})).estimate
    1.0
    """
    rows = _contests(values, in_first, alike)
    result = _tested(rows, len(values), "van Elteren's test, Cliff's delta within strata", Statistic.CLIFFS_DELTA)
    if pd.isna(result.estimate):
        return result
    smaller = int(min(result.n_yes, result.n - result.n_yes))
    low, high = cliffs_interval(result.estimate, _jackknife_variance(rows), smaller)
    return replace(result, ci_low=low, ci_high=high)


def mantel_haenszel(flags: pd.Series, in_first: pd.Series, alike: pd.DataFrame) -> Estimate:
    """The difference between two groups' shares of true within strata, with Klingenberg's interval.

    The estimate and the test are those of `stratified_delta`, which for a flag go by Mantel and Haenszel's names.
    """
    rows = _contests(flags, in_first, alike)
    method = "Cochran-Mantel-Haenszel test, difference in shares within strata"
    result = _tested(rows, len(flags), method, Statistic.SHARE_DIFFERENCE)
    if pd.isna(result.estimate):
        return result
    smaller = int(min(result.n_yes, result.n - result.n_yes))
    is_constant = rows.lead.eq(0).all()  # the formula would then claim certainty
    low, high = cliffs_interval(0, 0, smaller) if is_constant else _klingenberg_interval(rows, result.estimate)
    return replace(result, ci_low=low, ci_high=high)


def partial_spearman(values: pd.Series, factor: pd.Series, alike: pd.DataFrame) -> Estimate:
    """Spearman's rho within strata: the correlation of the ranks, each less its stratum's mean rank.

    Each stratum costs one degree of freedom. A stratum of one row says nothing, so it is dropped and counted.
    """
    rows = _in_strata(values, factor, alike)
    rows = rows[rows.duplicated("stratum", keep=False)]
    result = Estimate("Spearman's rho within strata", len(rows), len(values) - len(rows), statistic=Statistic.SPEARMAN)
    pairs = len(rows) - rows.stratum.nunique()
    if pairs < FEWEST_PAIRS:
        return replace(result, reason=f"needs {FEWEST_PAIRS} rows beyond one for each stratum, has {pairs}")
    if (rows.groupby("stratum")[["value", "factor"]].nunique().max() == 1).any():
        return replace(result, reason="needs both variables to vary within a stratum")

    rho = float(ranks_within(rows.value, rows.stratum).corr(ranks_within(rows.factor, rows.stratum)))
    n = pairs + 1  # as many rows of one stratum would tell as much
    p = float(2 * stats.beta.cdf((1 - abs(rho)) / 2, n / 2 - 1, n / 2 - 1))  # Student's t test, also at rho = 1
    low, high = rho_interval(rho, n)
    return replace(result, estimate=rho, ci_low=low, ci_high=high, p=p, detectable=tanh(Z_POWER / sqrt(n - 3)))


def ranks_within(values: pd.Series, stratum: pd.Series) -> pd.Series:
    """Each value's rank among all, less the mean rank of its stratum."""
    ranks = values.astype(float).rank()
    return ranks - ranks.groupby(stratum).transform("mean")


def strata_of(alike: pd.DataFrame) -> pd.Series:
    """A number for each row's stratum. It is unknown where any of the columns is."""
    return alike.groupby([column for _, column in alike.items()]).ngroup()


def _in_strata(values: pd.Series, factor: pd.Series, alike: pd.DataFrame) -> pd.DataFrame:
    """The rows of which all is known."""
    rows = pd.DataFrame({"value": values.astype(float), "factor": factor.astype(float), "stratum": strata_of(alike)})
    return rows.dropna().reset_index(drop=True)


def _contests(values: pd.Series, in_first: pd.Series, alike: pd.DataFrame) -> pd.DataFrame:
    """The rows whose stratum has both groups, with its sizes `m` and `n`.

    `lead` is how many of its stratum a row beats, less how many it loses to. `net_wins` is the same against the other
    group alone, and counted for the first group whichever the row is in.
    """
    rows = _in_strata(values, in_first, alike)
    by_stratum = rows.groupby("stratum").factor
    rows = rows.assign(m=by_stratum.transform("sum"), n=by_stratum.transform("size") - by_stratum.transform("sum"))
    rows = rows[(rows.m > 0) & (rows.n > 0)]
    lead = _lead(rows, ["stratum"])
    over_the_other_group = lead - _lead(rows, ["stratum", "factor"])
    return rows.assign(lead=lead, net_wins=over_the_other_group * (2 * rows.factor - 1))


def _lead(rows: pd.DataFrame, within: list[str]) -> pd.Series:
    values = rows.groupby(within).value
    return 2 * values.rank() - values.transform("size") - 1


def _tested(rows: pd.DataFrame, offered: int, method: str, statistic: Statistic) -> Estimate:
    """The pooled delta and its p, from the variance that shuffling the groups within each stratum would give."""
    in_first = int(rows.factor.sum())
    in_second = len(rows) - in_first
    result = Estimate(method, len(rows), offered - len(rows), n_yes=in_first, statistic=statistic)
    if min(in_first, in_second) < SMALLEST_GROUP:
        return replace(
            result, reason=f"needs {SMALLEST_GROUP} comparable rows in each group, has {in_first} and {in_second}"
        )

    size = rows.m + rows.n
    weight = (rows.factor * rows.n / size).sum()
    delta = float((rows.factor * rows.net_wins / size).sum() / weight)
    null_error = sqrt((rows.m * rows.n * rows.lead**2 / (size**3 * (size - 1))).sum()) / weight
    if not null_error:
        return replace(result, estimate=0.0, p=1.0, reason="all values are equal")
    p = float(2 * stats.norm.sf(abs(delta) / null_error))
    return replace(result, estimate=float(np.clip(delta, -1, 1)), p=p, detectable=min(1.0, Z_POWER * null_error))


def _jackknife_variance(rows: pd.DataFrame) -> float:
    """The variance of the pooled delta, from how it moves as each row in turn is left out."""
    size = rows.m + rows.n
    net_wins = (rows.factor * rows.net_wins).groupby(rows.stratum).transform("sum")
    score = net_wins / size
    weight = rows.m * rows.n / size
    score_without = (net_wins - rows.net_wins) / (size - 1)
    weight_without = (rows.m - rows.factor) * (rows.n - 1 + rows.factor) / (size - 1)

    one_of_each = ~rows.stratum.duplicated()
    scores = score[one_of_each].sum() - score + score_without
    weights = weight[one_of_each].sum() - weight + weight_without
    return float((len(rows) - 1) * np.var(scores / weights))


def _klingenberg_interval(rows: pd.DataFrame, difference: float) -> Interval:
    """The differences d within Z standard errors of the estimate, by Sato's variance (d P + Q) / W^2."""
    strata = rows.assign(a=rows.value * rows.factor, b=rows.value * (1 - rows.factor)).groupby("stratum")
    a, b, m, n = strata.a.sum(), strata.b.sum(), strata.m.first(), strata.n.first()
    size = m + n
    w = (m * n / size).sum()
    p = ((m**2 * b - n**2 * a + m * n * (n - m) / 2) / size**2).sum()
    q = ((a * (n - b) + b * (m - a)) / (2 * size)).sum()
    centre = difference + Z**2 * p / (2 * w**2)
    half = sqrt(max(centre**2 - difference**2 + Z**2 * q / w**2, 0))
    return Interval(max(centre - half, -1.0), min(centre + half, 1.0))
