"""The columns that a paper's reader needs, of the report's wide tables. Those left out are in results.csv."""

import pandas as pd

REMARK = "remark"  # a last column of this name is set under each row, across the table

_ESTIMATE = "estimate (95% CI)"
_OF_TESTS = {"test", "n", "dropped", "adjusted p", "detectable", "verdict"}
_OF_CLAIMS = {"claim", "verdict", "ours alone", "why"}


def for_a_paper(table: pd.DataFrame) -> pd.DataFrame:
    """A table of tests or of claims in fewer columns, and any other as it is."""
    if _OF_TESTS.issubset(table.columns):
        return _tests(table)
    if _OF_CLAIMS.issubset(table.columns):
        return _claims(table)
    return table


def _tests(tests: pd.DataFrame) -> pd.DataFrame:
    verdicts = [verdict.partition(": ") for verdict in tests.verdict]
    table = tests.drop(columns=["dropped", "p", "detectable"], errors="ignore")
    table = table.rename(columns={"adjusted p": "adj.\N{NO-BREAK SPACE}p"})
    table["verdict"] = [verdict for verdict, _, _ in verdicts]
    table[REMARK] = [reason for _, _, reason in verdicts]
    return _without_statistic_column(table) if "statistic" in table else table


def _without_statistic_column(tests: pd.DataFrame) -> pd.DataFrame:
    """The one statistic goes in the estimates' heading, and each of several after its test's name."""
    table = tests.drop(columns="statistic")
    if tests.statistic.nunique() == 1:
        return table.rename(columns={_ESTIMATE: f"{tests.statistic.iloc[0]} (95% CI)"})
    table["test"] = [f"{row.test} ({row.statistic})" for row in tests.itertuples()]
    return table


def _claims(claims: pd.DataFrame) -> pd.DataFrame:
    table = claims.drop(columns=["ours alone", "why"]).rename(columns={"verdict": "agreement"})
    table[REMARK] = [
        why if pd.isna(alone) else f"ours alone: {alone}; {why}"
        for alone, why in zip(claims["ours alone"], claims.why, strict=True)
    ]
    return table
