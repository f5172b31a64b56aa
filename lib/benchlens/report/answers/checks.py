"""How far the primary estimates hold: on the second sample, and whatever the missing repositories are like."""

import pandas as pd

from benchlens.analysis.bounds import bounds
from benchlens.analysis.families import Test
from benchlens.corpus.code import is_missing
from benchlens.corpus.sample import Sample
from benchlens.report import sentences, tables
from benchlens.report.answers.findings import Finding, all_findings
from benchlens.report.sentences.on_estimates import statistic_name
from benchlens.report.sentences.wording import count, number, paragraph


def missing_bounds(test: Test) -> str:
    """How far the missing repositories could move a like-with-like estimate. It is blank if they cannot."""
    lacking = int(is_missing(test.table).sum())
    low, high = bounds(test)
    if not lacking or pd.isna(low) or pd.isna(high):
        return ""
    return (
        f"With the {count(lacking, 'missing repository')} at their most extreme, "
        f"the estimate could be as low as {number(low)} or as high as {number(high)}."
    )


def how_it_holds(sample: Sample, repeats: pd.DataFrame) -> str:
    """What the second sample holds, any warning about its citations, and what each repeated test shows."""
    later = sample.next_year
    if later.papers.empty:
        return f"The data has no paper of {later.study.end.year}, so there is no second sample."
    counts_citations = repeats.outcome_id.str.endswith("citations").any()
    warning = sentences.weak_provider(later) if counts_citations else ""
    opening = paragraph(sentences.scope(later), sentences.provisional(later), warning)
    return "\n".join([opening, "", *(f"- {sentences.finding(row)}" for _, row in repeats.iterrows())])


def primary_table(sample: Sample, results: pd.DataFrame) -> pd.DataFrame:
    """Each primary estimate for a reader, beside its repeat and the bounds that the missing repositories set."""
    return pd.DataFrame([_table_row(finding, sample) for finding in all_findings(sample, results)])


def _table_row(finding: Finding, sample: Sample) -> dict[str, object]:
    first, again = tables.with_interval(pd.DataFrame([finding.row, finding.repeat]))
    low, high = finding.bounds()
    return {
        "about": finding.wording.name,
        "statistic": statistic_name(finding.row),
        "estimate (95% CI)": first or None,
        "n": finding.row.n,
        "verdict": finding.row.verdict,
        f"papers of {sample.next_year.study.end.year}": f"{again}, n = {finding.repeat.n:,.0f}" if again else None,
        "bounds, for the missing": f"{number(low)} to {number(high)}" if low < high else None,
    }
