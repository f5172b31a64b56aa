"""Sentences that state one estimate: the plain answer first, then its evidence."""

import pandas as pd

from benchlens.analysis.result_ids import ids_of, treated_as
from benchlens.analysis.variables import IS_BENCHMARK
from benchlens.analysis.verdicts import Verdict, has_sign, stands_alone
from benchlens.report.sentences.wording import SMALLEST_P, count, interval, listing, number, p_value, paragraph, plain
from benchlens.stats.estimate import ALPHA, Estimate, Statistic

_STATISTIC_NAMES: dict[str, str] = {
    Statistic.CLIFFS_DELTA: "Cliff's delta",
    Statistic.SPEARMAN: "Spearman's rho",
    Statistic.ETA_SQUARED: "eta squared",
    Statistic.SHARE_DIFFERENCE: "difference in shares",
    Statistic.RATE_RATIO: "rate ratio",
}
_MANNERS = ("like_with_like", "against_no_code", "counted_by")
_MODEL_VERDICTS = {Verdict.EFFECT: "an effect", Verdict.EQUIVALENT: "too close to 1 to matter"}


def statistic_name(row: pd.Series) -> str:
    """What a reader knows the row's statistic as. For a program's own test, it is the last part of `method`."""
    return _STATISTIC_NAMES.get(ids_of(row).statistic) or row.method.split(", ")[-1]


def evidence(row: pd.Series) -> str:
    """The estimate with its interval, the sizes of its groups and its adjusted p."""
    has_two_groups = pd.notna(row.n_yes)
    sizes = f"{row.n_yes:,.0f} and {row.n - row.n_yes:,.0f}" if has_two_groups else f"{row.n:,.0f}"
    p = p_value(row.p_adjusted)
    name = "p" if stands_alone(row) else "adjusted p"
    relation = "" if row.p_adjusted < SMALLEST_P else "= "
    return f"{statistic_name(row)} {number(row.estimate)}, {interval(row)}, n = {sizes}, {name} {relation}{p}"


def finding(row: pd.Series) -> str:
    """What any test shows, in the sentence that fits it."""
    if treated_as(row) == Statistic.RATE_RATIO:
        return model(row, briefly=True)
    return comparison(row) if ids_of(row).factor_id == IS_BENCHMARK else association(row)


def _rows(row: pd.Series, preposition: str) -> str:
    """Which rows were tested, to follow what was. It is blank if the subset says how they were compared instead."""
    return f" {preposition} {plain(row.subset)}" if row.subset and not _is_a_manner(row) else ""


def _is_a_manner(row: pd.Series) -> bool:
    return ids_of(row).subset_id.startswith(_MANNERS)


def comparison(row: pd.Series) -> str:
    """What a test of benchmarks against controls shows."""
    what = f"*{row.outcome}*{_rows(row, 'within')}"
    if pd.isna(row.estimate):
        return f"Benchmarks and controls cannot be compared on {what}: {row.reason}."
    direction = "higher" if row.estimate > 0 else "lower"
    if treated_as(row) == Statistic.SHARE_DIFFERENCE:
        effect = f"On {what}, the share is {direction} for benchmarks than for controls"
    else:
        effect = f"Benchmarks are {direction} than controls on {what}"
    answers = {
        Verdict.EFFECT: effect,
        Verdict.EQUIVALENT: f"Any difference between benchmarks and controls on {what} is too small to matter",
        Verdict.INCONCLUSIVE: f"Whether benchmarks and controls differ on {what} is inconclusive",
    }
    return _with_evidence(answers[row.verdict], row)


def association(row: pd.Series) -> str:
    """What a test of an outcome against a factor shows."""
    pair = f"*{row.outcome}* and *{row.factor}*{_rows(row, 'among')}"
    if pd.isna(row.estimate):
        return f"The link between {pair} cannot be estimated: {row.reason}."
    link = f"a {_sign(row)} association" if has_sign(row) else "an association"
    answers = {
        Verdict.EFFECT: f"There is {link} between {pair}",
        Verdict.EQUIVALENT: f"Any association between {pair} is too small to matter",
        Verdict.INCONCLUSIVE: f"The association between {pair} is inconclusive",
    }
    return _with_evidence(answers[row.verdict], row)


def _sign(row: pd.Series) -> str:
    return "positive" if row.estimate > 0 else "negative"


def _with_evidence(answer: str, row: pd.Series) -> str:
    if _is_a_manner(row):
        answer = f"{plain(row.subset).capitalize()}: {answer[0].lower()}{answer[1:]}"
    text = f"{answer} ({evidence(row)})."
    if row.verdict == Verdict.INCONCLUSIVE and row.p < ALPHA <= row.p_adjusted:
        text += f" It leans {_sign(row)}, but does not survive correction."
    return text


def model(row: pd.Series, briefly: bool = False) -> str:
    """A rate ratio in words and, unless `briefly`, how strong a confounder would have to be."""
    if pd.isna(row.estimate):
        return f"With *{row.factor}* as the exposure, {row.subset}, there is no estimate: {row.reason}."
    covariates, _, sample = row.subset.capitalize().partition(", papers of ")
    given = listing(covariates.split(", ")) + (f" in {sample}" if sample else "")
    ratio = f"{_exposed(row)} {row.estimate:.2f} times the mean {row.outcome}"
    verdict = _MODEL_VERDICTS.get(row.verdict, row.verdict)
    return paragraph(
        f"{given}, {ratio}: {verdict} ({evidence(row)}).",
        f"Note that {row.reason}." if row.reason else "",
        "" if briefly else _confounder(row),
    )


def _exposed(row: pd.Series) -> str:
    """Who or what has the ratio, with its verb."""
    if pd.isna(row.n_yes):
        return f"a standard deviation more in *{row.factor}* goes with"
    return "benchmarks have" if ids_of(row).factor_id == IS_BENCHMARK else f"*{row.factor}* goes with"


def _confounder(row: pd.Series) -> str:
    limit = f" ({row.e_value_limit:.1f} to bring the interval to 1)" if row.e_value_limit > 1 else ""
    return f"To explain it away, a confounder would need ratios of {row.e_value:.1f} with both sides{limit}."


def explored(estimate: Estimate, unscreened: int) -> str:
    """One comparison that a reader chose. It belongs to no family, so it gets no verdict."""
    if pd.isna(estimate.estimate):
        text = f"No comparison can be made: it {estimate.reason}."
    else:
        groups = f"{count(estimate.n_yes, 'benchmark')} against {count(estimate.n - estimate.n_yes, 'control')}"
        text = f"{groups}: Cliff's delta {number(estimate.estimate)} ({interval(estimate)}, uncorrected)."
    if estimate.n_dropped:
        text += f" The provider lacks {count(estimate.n_dropped, 'paper')}."
    if unscreened:
        text += f" Provisional: a rule stands in for the coders on {count(unscreened, 'paper')}."
    return text
