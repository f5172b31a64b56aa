"""Sentences that sum up many estimates: a family of tests, a curve of specifications, or the published claims."""

import pandas as pd

from benchlens.analysis.replication import Precision, with_all_columns
from benchlens.analysis.result_ids import with_ids
from benchlens.analysis.verdicts import ClaimVerdict, Verdict, signed
from benchlens.report.sentences.on_estimates import finding
from benchlens.report.sentences.wording import count, number, paragraph, percent, plain

_TALLIED = {
    Verdict.EFFECT: "with an effect after correction",
    Verdict.EQUIVALENT: "equivalent to none",
    Verdict.INCONCLUSIVE: "inconclusive",
}
_FAULTS_NAMED = 3


def tally(family: pd.DataFrame) -> str:
    """How many of the family's tests got each verdict, and what the inconclusive ones could have detected."""
    made = family[family.estimate.notna()]
    if made.empty:
        return "None of these tests could be made with this sample."
    counts = ", ".join(f"{(made.verdict == verdict).sum()} {words}" for verdict, words in _TALLIED.items())
    text = f"Of {count(len(made), 'test')} that could be made: {counts}."
    inconclusive = signed(made[made.verdict == Verdict.INCONCLUSIVE])  # eta squared is on another scale
    detectable = inconclusive.detectable.dropna()
    if len(detectable):
        typical = number(detectable.median())
        text += f" The typical inconclusive test could reliably detect only effects beyond {typical}."
    return text


def findings(family: pd.DataFrame) -> str:
    """The family's tally, then a list of its effects."""
    effects = family[family.verdict == Verdict.EFFECT]
    bullets = [f"- {finding(row)}" for _, row in effects.iterrows()]
    return "\n".join([tally(family), "", *bullets])


def commonest_faults(passing: pd.DataFrame) -> str:
    """The checks that benchmarks pass least often, from the shares that pass each. It is blank if none fails any."""
    shares = with_ids(passing)
    faults = shares[(shares.subset_id == "benchmark") & (shares.estimate < 1)]
    commonest = faults.nsmallest(_FAULTS_NAMED, "estimate")
    if commonest.empty:
        return ""
    checks = "; ".join(f"*{row.outcome}*, {percent(row)}" for _, row in commonest.iterrows())
    return f"The checks that benchmark repositories pass least often: {checks}."


def robustness(curve: pd.DataFrame, choices: list[str]) -> str:
    """How far the estimate ranges over a curve's specifications, and which of the choices moves it most."""
    if curve.empty:
        return "No specification can be estimated with this sample."
    span = f"from {number(curve.estimate.min())} to {number(curve.estimate.max())}"
    above = (curve.ci_low > 0).sum()
    below = (curve.ci_high < 0).sum()
    return paragraph(
        f"Across {count(len(curve), 'specification')} the estimate runs {span}.",
        f"The unadjusted interval lies above zero in {above}, and below it in {below}.",
        _weightiest_choice(curve, choices),
    )


def _weightiest_choice(curve: pd.DataFrame, choices: list[str]) -> str:
    """The choice whose options have the most unlike median estimates. It is blank if no choice varies."""
    medians = {choice: curve.groupby(choice).estimate.median() for choice in choices if curve[choice].nunique() > 1}
    if not medians:
        return ""
    weightiest = max(medians, key=lambda choice: medians[choice].max() - medians[choice].min())
    by_option = medians[weightiest]
    lowest = _median_for(by_option.idxmin(), by_option)
    highest = _median_for(by_option.idxmax(), by_option)
    return f"The choice of *{weightiest}* moves it most: the median estimate is {lowest}, and {highest}."


def _median_for(option: str, medians: pd.Series) -> str:
    return f"{number(medians[option])} for {plain(option.replace('_', ' '))}"


def verdict_counts(replication: pd.DataFrame) -> str:
    """How many published claims agree with ours, and how much that is worth. A test that answers two counts once."""
    judged = with_all_columns(replication).query("agreement in ['consistent', 'differs']")
    counted = judged[judged.repeats.isna()]
    opening = f"We hold evidence on {len(judged)} of the {count(len(replication), 'claim')}"
    if counted.empty:
        return f"{opening}."
    differs = counted.agreement == ClaimVerdict.DIFFERS
    agrees = ~differs & (counted.precision == Precision.NARROW)
    is_substitute = counted.verdict == ClaimVerdict.MEASURED_DIFFERENTLY
    of_those_that_differ = (is_substitute & differs).sum()
    including = f", including {of_those_that_differ} that differ" if of_those_that_differ else ""
    return paragraph(
        f"{opening}, from {count(len(counted), 'different result')}.",
        f"**Agreeing with the paper: {agrees.sum()}. Differing: {differs.sum()}.**",
        f"Not contradicting it, but only a bound or a wide interval: {(~agrees & ~differs).sum()}.",
        f"Our measure is not quite theirs for {is_substitute.sum()} of the {len(counted)}{including}.",
    )
