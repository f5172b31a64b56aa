"""The columns of `results.csv`, which holds one row for each estimate."""

from benchlens_tools.support.columns import Column, Table

RESULTS = Table("results.csv", "an estimate", (
    Column("result_id", "Part, outcome, factor and subset, joined by dots", filled=True),
    Column("method", "The test and the statistic", filled=True),
    Column("n", "Rows used", "count", filled=True),
    Column("n_dropped", "Rows left out for a missing value", "count", filled=True),
    Column("estimate", "The statistic; a delta is positive when benchmarks, or rows with yes, are higher", "number"),
    Column("ci_low", "Lower end of the 95% interval", "number"),
    Column("ci_high", "Upper end of the 95% interval", "number"),
    Column("p", "Two-sided p-value", "number"),
    Column("p_adjusted", "The p-value after Benjamini-Hochberg correction within its family", "number"),
    Column("verdict", "`effect`, `equivalent`, `inconclusive`, `not observed` or `descriptive`", filled=True),
    Column("reason", "Why there is no estimate, or what to know of a model"),
    Column("family", "The tests that it is corrected with"),
    Column("outcome", "What was measured, by its name in the prose"),
    Column("factor", "What it was set against"),
    Column("subset", "Which rows, where not all"),
    Column("n_yes", "Of n, the size of the first group, or a share's numerator", "count"),
    Column("detectable", "The smallest effect that one unadjusted test finds 80% of the time", "number"),
    Column("e_value", "For a model, how strong a confounder would have to be to explain the estimate", "number"),
    Column("e_value_limit", "The same, to bring the interval to 1", "number"),
    Column("provisional", "Whether the sample holds papers that no coder has screened", "flag"),
    Column("statistic", "What the estimate is, such as `cliffs_delta` or `rate_ratio`; blank for a method of your own"),
    Column("outcome_id", "The outcome's variable; `panel_citations` where a panel's counts replace `citations`"),
    Column("factor_id", "The factor's variable, such as `is_benchmark`"),
    Column("subset_id", "The subset, as `result_id` spells it"),
    Column("role", "How much weight it can bear", choices=("primary", "secondary", "exploratory")),
    Column("overall_share", "For two shares, that of both groups together, which narrows `equivalent`", "number"),
), ("result_id",))  # fmt: skip
