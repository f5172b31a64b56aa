"""Sentences about the attempts that sought a score. Each takes what `corpus.judgements` gives for one tester."""

import pandas as pd

from benchlens.corpus.judgements import (
    ON_OWN_ROWS,
    Ending,
    can_be_fooled,
    changed_only_packages,
    has_scorer_fault,
    runs_as_it_is,
)
from benchlens.report.sentences.wording import paragraph, share_of


def how_many_run(who: str, tried: pd.DataFrame, what: str = "benchmarks") -> str:
    """How many of a tester's attempts reached a score, and how the rest ended. `who` begins the sentence."""
    if tried.empty:
        return f"{who} has tried none of this window's {what}."
    ended = tried.ending.value_counts().reindex(list(Ending), fill_value=0)
    made_up = ended[Ending.MADE_UP_ROWS]
    return paragraph(
        f"{who} got {share_of(tried.ending.isin(ON_OWN_ROWS))} {what} to a score on their own rows: "
        f"{ended[Ending.AS_IT_IS]} as they are, and {ended[Ending.AFTER_CHANGES]} after changes.",
        f"Another {made_up} ran only on made-up rows." if made_up else "",
        f"Of the rest, {ended[Ending.DOES_NOT_RUN]} did not run, and {ended[Ending.NOT_JUDGED]} could not be judged.",
    )


def what_was_changed(tried: pd.DataFrame) -> str:
    """How many changes a score took, and how often only packages changed. It is blank if nothing was changed."""
    changed = tried[tried.changes.notna()]
    if changed.empty:
        return ""
    ours = runs_as_it_is(changed).isna().sum()
    return paragraph(
        f"Where anything was changed, the median number of changes was {changed.change_count.median():g}, "
        f"and the most {changed.change_count.max():.0f}.",
        f"In {share_of(changed_only_packages(changed))}, only the packages changed.",
        f"In {ours}, the only obstacle that we know of was our sandbox's: they might run as they are elsewhere."
        if ours
        else "",
    )


def adapted(tried: pd.DataFrame) -> str:
    """How many of the scores took an edit that is not counted as a change. It is blank if none did."""
    scored = tried.adaptations[tried.outcome == "passed"].dropna()
    if not scored.any():
        return ""
    return f"Of the attempts that scored, {share_of(scored > 0)} took such an adaptation."


def how_long(who: str, tried: pd.DataFrame) -> str:
    """The minutes that a tester took to reach a score. It is blank if she reached none that was timed."""
    minutes = tried.minutes[tried.outcome == "passed"].dropna()
    if minutes.empty:
        return ""
    low, median, high = minutes.quantile([0.25, 0.5, 0.75])
    return (
        f"{who} took a median of {median:.1f} minutes to reach a score (n = {len(minutes)}; "
        f"the middle half took {low:.1f} to {high:.1f}), and at most {minutes.max():.1f}."
    )


def fooled_scorers(tried: pd.DataFrame) -> str:
    """In how many of the scorers that a model read it confirmed a fault. It is blank if it read none."""
    faulty = has_scorer_fault(tried)
    if not faulty.count():
        return ""
    return (
        f"Of the scorers that a model tester ran and read, {share_of(faulty)} have a fault that can move a score. "
        f"In {can_be_fooled(tried).sum()}, it is of a kind that lets a reply which answers nothing pass for an answer, "
        "or drop out of the count."
    )
