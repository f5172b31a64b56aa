"""The plain answer to whether two runs differ, and the table behind it."""

import pandas as pd

from benchlens.analysis.two_runs.estimates import NO_DIFFERENCE, Conclusion, Contrast
from benchlens.analysis.two_runs.stored_run import SIDES
from benchlens.report.sentences.wording import count, listing, p_value, paragraph
from benchlens.report.tables.result_tables import with_interval
from benchlens.report.two_runs.names import estimate_labels, statistic_labels

_NOT_THE_SAME = 'That does not mean "the same": the interval of each difference shows how large it may still be.'


def plain_answer(estimates: pd.DataFrame, warning_count: int) -> list[str]:
    """Paragraphs on the estimates that clearly differ, those that do not, and those whose difference is unknown."""
    rows = estimates.assign(label=estimate_labels(estimates))
    differing, unclear, unknown = (rows[rows.conclusion == conclusion] for conclusion in Conclusion)
    paragraphs = [
        paragraph(_headline(differing, len(rows) - len(unknown), len(rows)), _pointer(warning_count)),
        _on_unclear(unclear),
        *(f"Unknown for {_listed(group)}: {reason}." for reason, group in unknown.groupby("reason", sort=False)),
    ]
    return list(filter(None, paragraphs))


def readable_table(estimates: pd.DataFrame) -> pd.DataFrame:
    """Each run's estimate with its interval and n, then their difference with its interval, all as text."""
    columns = {"estimate": estimate_labels(estimates), "statistic": statistic_labels(estimates)}
    for side in SIDES:
        values = with_interval(estimates, f"{side}_estimate", f"{side}_ci_low", f"{side}_ci_high")
        columns[f"{side} run"] = [value or "no estimate" for value in values]
        columns[f"{side} n"] = [f"{n:,.0f}" if pd.notna(n) else "" for n in estimates[f"{side}_n"]]
    differences = zip(with_interval(estimates, "difference"), estimates.contrast, strict=True)
    columns["difference"] = [f"× {text}" if text and how == Contrast.RATIO else text for text, how in differences]
    columns["adjusted p"] = list(map(p_value, estimates.p_adjusted))
    columns["conclusion"] = list(estimates.conclusion)
    return pd.DataFrame(columns)


def method_note(estimates: pd.DataFrame) -> str:
    """How to read the differences, and how their number is allowed for."""
    known = estimates.difference.notna().sum()
    corrected = f"A conclusion rests on p after Benjamini and Hochberg's correction for {count(known, 'difference')}."
    return paragraph(
        "A difference is the second run minus the first; for a ratio (×), it is the second over the first.",
        "Intervals are 95%, each taken alone.",
        corrected if known > 1 else "",
        "A difference that is not clear may still be real." if known else "",
    )


def _headline(differing: pd.DataFrame, compared: int, total: int) -> str:
    if not compared:
        return "We cannot tell whether the runs differ: no primary estimate can be compared."
    scope = f"Of the {total} primary estimates, {'all' if compared == total else compared} can be compared"
    if differing.empty:
        return f"No estimate clearly differs between the runs. {scope}."
    changes = (f"{row.label} is {_direction(row)}" for row in differing.itertuples())
    verb = "differs" if len(differing) == 1 else "differ"
    return f"{count(len(differing), 'estimate')} clearly {verb}: in the second run, {listing(changes)}. {scope}."


def _direction(row: pd.Series) -> str:
    return "higher" if row.difference > NO_DIFFERENCE[row.contrast] else "lower"


def _pointer(warning_count: int) -> str:
    return f"Before you quote this, see {count(warning_count, 'warning')} below." if warning_count else ""


def _on_unclear(unclear: pd.DataFrame) -> str:
    if unclear.empty:
        return ""
    level = unclear.contrast.map(NO_DIFFERENCE)
    clear_alone = unclear[(unclear.ci_low > level) | (unclear.ci_high < level)]
    by_chance = (
        f"Taken alone, {_listed(clear_alone)} would seem to differ, but chance can do that among so many comparisons."
    )
    return paragraph(f"No clear difference: {_listed(unclear)}.", _NOT_THE_SAME, by_chance if len(clear_alone) else "")


def _listed(rows: pd.DataFrame) -> str:
    return listing(rows.label)
