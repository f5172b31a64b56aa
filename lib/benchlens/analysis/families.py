"""Declaring tests, and running them in families whose p-values are corrected together."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd
import pingouin

from benchlens.analysis.result_ids import NEXT_YEAR, with_ids
from benchlens.analysis.stored_results import indexed_by_id, part_fingerprint, save_part
from benchlens.analysis.variables import FLAG_FACTORS, IS_BENCHMARK, NUMBER_FACTORS, label, variable_id
from benchlens.analysis.verdicts import Role, verdict
from benchlens.corpus.sample import Sample
from benchlens.corpus.screening import main_topics
from benchlens.stats.estimate import Estimate, Statistic
from benchlens.stats.models import e_value, e_value_of_interval, negative_binomial
from benchlens.stats.ranks import kruskal_wallis, mann_whitney, spearman
from benchlens.tables.result_columns import RESULTS

_NO_RATIOS = (Statistic.CLIFFS_DELTA, Statistic.SPEARMAN, Statistic.SHARE_DIFFERENCE)  # so they have no E-value
# The covariates of each model, under its subset's id.
_ADJUSTMENTS = {
    "given_age_topic": ("log_age", "main_topic"),
    "given_age_topic_venue": ("log_age", "main_topic", "has_venue"),
    "given_age_topic_venue_prominence": ("log_age", "main_topic", "has_venue", "log_h_index"),
}


@dataclass(frozen=True)
class Test:
    """`method` applied to columns of `table`. `subset` names the rows, for the id.

    | To describe `outcome`        | `method(outcomes)`                      | such as `share`             |
    | To set it against `factor`   | `method(outcomes, factors, seed)`       | such as `mann_whitney`      |
    | To `adjust_for` covariates   | `method(outcomes, factors, covariates)` | such as `negative_binomial` |
    """

    __test__ = False  # or pytest would collect it

    method: Callable[..., Estimate]
    table: pd.DataFrame
    outcome: str
    factor: str = ""
    subset: str = ""
    adjust_for: tuple[str, ...] = ()

    def run(self, seed: int) -> Estimate:
        """The method's estimate."""
        outcomes = self.table[self.outcome]
        if not self.factor:
            return self.method(outcomes)
        factors = self.table[self.factor]
        if not self.adjust_for:
            return self.method(outcomes, factors, seed)
        covariates = self.table[list(self.adjust_for)].rename(columns=label)  # a model's notes name them to a reader
        return self.method(outcomes, factors, covariates)

    @property
    def variables(self) -> list[str]:
        """The columns that the test reads."""
        return list(filter(None, (self.outcome, self.factor, *self.adjust_for)))

    def unobserved(self) -> list[str]:
        """The test's variables that no row has a value for."""
        return [variable for variable in self.variables if self.table[variable].isna().all()]

    def overall_share(self) -> float:
        """The share of true over both groups, if the test compares two shares. Otherwise it is unknown."""
        if not self.factor or not all(map(pd.api.types.is_bool_dtype, self.table[[self.outcome, self.factor]].dtypes)):
            return np.nan
        return float(self.table.dropna(subset=self.variables)[self.outcome].astype(float).mean())


def against_factors(table: pd.DataFrame, outcomes: Sequence[str]) -> list[Test]:
    """Tests of each outcome and factor: Spearman for a number, Mann-Whitney for a flag, Kruskal-Wallis for region."""
    tests = []
    for outcome in outcomes:
        tests += [Test(spearman, table, outcome, factor) for factor in NUMBER_FACTORS]
        tests += [Test(mann_whitney, table, outcome, factor) for factor in FLAG_FACTORS]
        tests.append(Test(kruskal_wallis, table, outcome, "region"))
    return tests


def against_no_code(papers: pd.DataFrame, outcome: str, flag: str) -> Test:
    """The test of the papers whose code has that flag against those with no code. All others are left out."""
    sides = papers[flag].where(papers[flag].fillna(False)).mask(~papers.has_code, False)
    return Test(mann_whitney, papers.assign(**{flag: sides}), outcome, flag, "against_no_code")


def adjusted_models(table: pd.DataFrame, exposure: str) -> list[Test]:
    """Three models of citations on the exposure: given age and topic, then venue too, then author prominence too."""
    table = table.assign(
        main_topic=main_topics(table),
        log_h_index=np.log1p(table.top_h_index),
    )
    return [
        Test(negative_binomial, table, "citations", exposure, subset, covariates)
        for subset, covariates in _ADJUSTMENTS.items()
    ]


def adjusted(p: pd.Series) -> pd.Series:
    """The p-values after Benjamini and Hochberg's correction, over the m tests that could be made.

    The i-th smallest becomes the least of p(j) * m / j, for j from i to m.

    >>> adjusted(pd.Series([0.01, None, 0.04])).tolist()
    [0.02, nan, 0.04]
    """
    _rejected, corrected = pingouin.multicomp(p.to_numpy(float, na_value=np.nan), method="fdr_bh")
    return pd.Series(corrected, p.index, float)


class Results:
    """The results of one part of the study, gathered family by family."""

    def __init__(self, sample: Sample, part: str) -> None:
        self.sample = sample
        self.part = part
        self.families: dict[str, pd.DataFrame] = {}
        self._fingerprint = part_fingerprint(sample, part)

    def family(self, name: str, tests: Sequence[Test], role: Role = Role.EXPLORATORY) -> pd.DataFrame:
        """The results of tests whose p-values are corrected together, indexed by result id and kept for `save`."""
        return self._keep(name, [_row(test, self.part, self.sample) for test in tests], role)

    def primary(self, tests: Sequence[Test]) -> pd.DataFrame:
        """The results of the primary tests. Each is a family of its own, so no other test weakens it."""
        return self._keep_apart([_row(test, self.part, self.sample) for test in tests], Role.PRIMARY)

    def repeat(self, tests: Sequence[Test]) -> pd.DataFrame:
        """The results of tests on the papers of `sample.next_year`, each a family of its own."""
        later = self.sample.next_year
        rows = [_row(test, self.part, later) for test in tests]
        for row in rows:
            row["result_id"] += f".{NEXT_YEAR}"
            row["subset_id"] = ".".join(filter(None, (row["subset_id"], NEXT_YEAR)))
            row["subset"] = ", ".join(filter(None, (row["subset"], f"papers of {later.study.end.year}")))
        return self._keep_apart(rows, Role.SECONDARY)

    @property
    def table(self) -> pd.DataFrame:
        """The rows of every family so far."""
        return pd.concat(self.families.values())

    def save(self) -> None:
        """Store every family, for the notebooks that sum the study up."""
        save_part(self.sample.study, self.part, self.table, self._fingerprint)

    def _keep_apart(self, rows: list[dict[str, Any]], role: Role) -> pd.DataFrame:
        return pd.concat([self._keep(row["result_id"], [row], role) for row in rows])

    def _keep(self, family: str, cells: list[dict[str, Any]], role: Role) -> pd.DataFrame:
        study = self.sample.study
        rows = pd.DataFrame(cells, columns=RESULTS.names).astype({"p": float})
        rows = with_ids(rows).assign(family=family, role=Role(role).value, p_adjusted=adjusted(rows.p))
        rows["verdict"] = [verdict(row, study.smallest_effect, study.smallest_ratio).value for row in rows.itertuples()]
        self.families[family] = indexed_by_id(rows)
        return self.families[family]


def result_id(part: str, test: Test) -> str:
    """The id of the test's result within that part of the study."""
    factor = "benchmark_vs_control" if test.factor == IS_BENCHMARK else test.factor
    return ".".join(filter(None, (part, test.outcome, factor, test.subset)))


def _row(test: Test, part: str, sample: Sample) -> dict[str, Any]:
    """The cells of one result that do not depend on the rest of its family."""
    provider = sample.provider.name
    result = test.run(sample.study.seed)
    row = asdict(result) | {
        "result_id": result_id(part, test),
        "outcome": label(test.outcome, provider),
        "factor": label(test.factor, provider),
        "subset": _subset_label(test),
        "outcome_id": variable_id(test.outcome, provider),
        "factor_id": variable_id(test.factor, provider),
        "subset_id": test.subset,
        "provisional": sample.is_provisional,
        "overall_share": test.overall_share(),
    }
    if test.adjust_for and pd.notna(result.estimate) and result.statistic not in _NO_RATIOS:
        row["e_value"] = e_value(result.estimate)
        row["e_value_limit"] = e_value_of_interval(result.ci_low, result.ci_high)
    if not result.n:
        row["reason"] = _why_not_observed(test, provider)
    return row


def _subset_label(test: Test) -> str:
    """Such as `prompt injection`, or for a model, `given age, topic`."""
    if test.subset.startswith("given_"):
        return test.subset.replace("_", ", ").replace("given, ", "given ")
    return test.subset.replace("_", " ")


def _why_not_observed(test: Test, provider: str | None) -> str:
    if not len(test.table):
        return "nothing in the sample to observe"
    if lacking := [label(variable, provider) for variable in test.unobserved()]:
        return f"no observation of {' or '.join(lacking)}"
    if len(test.table.dropna(subset=test.variables)):
        return "no two rows that are alike differ in what is compared"
    return "never observed together"
