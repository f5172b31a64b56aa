"""Which candidate papers enter a study, and why the others do not."""

import numpy as np
import pandas as pd

from benchlens.study import Study

# In the order in which they are applied; a paper gets the first that fits.
EXCLUSIONS = ("other topic", "undated", "outside the window", "unscreened", "off topic", "disputed", "survey")
KINDS = ("benchmark", "control")


def first_public_day(first_public: pd.Series) -> pd.Series:
    """A month counts as its 15th; a bare year is too coarse to place."""
    days = first_public.where(first_public.str.len() != 7, first_public + "-15")
    return pd.to_datetime(days.where(days.str.len() == 10), format="%Y-%m-%d")


def current_labels(screening: pd.DataFrame) -> pd.DataFrame:
    return screening.drop_duplicates(["paper_id", "coder"], keep="last")


def screen(papers: pd.DataFrame, screening: pd.DataFrame, study: Study) -> pd.DataFrame:
    """Every candidate with its `day` and its `decision`: one of EXCLUSIONS, or its kind if it is in.

    A paper is in when no coder calls it off topic, and the coders agree that it is a benchmark or a control.
    """
    labels = current_labels(screening)
    by_paper = labels.groupby("paper_id")["kind"]
    kind, kinds = (papers.paper_id.map(values) for values in (by_paper.first(), by_paper.nunique()))
    off_topic = papers.paper_id.isin(labels.paper_id[labels.on_topic.eq(False).fillna(False)])
    day = first_public_day(papers.first_public)
    topic = papers.topic.map(lambda topics: ";".join(t for t in map(str.strip, topics.split(";")) if t in study.topics))
    applies = [
        topic == "",
        day.isna(),
        ~day.between(np.datetime64(study.start), np.datetime64(study.end)),
        kind.isna() & ~off_topic,
        off_topic,
        kinds > 1,
        kind == "survey",
    ]
    decision = np.select([np.asarray(test, bool) for test in applies], EXCLUSIONS, kind.to_numpy(object))
    return papers.assign(day=day, topic=topic.astype("str"), decision=pd.Series(decision, papers.index, "str"))


def flow(candidates: pd.DataFrame) -> pd.DataFrame:
    """How many papers each exclusion removes, and how many are left after it."""
    removed = candidates.decision.value_counts().reindex(EXCLUSIONS, fill_value=0)
    steps = pd.DataFrame({"removed": removed, "left": len(candidates) - removed.cumsum()})
    return steps.rename_axis("exclusion").reset_index()


def in_window(candidates: pd.DataFrame) -> pd.DataFrame:
    """The candidates that reach the coders."""
    return candidates[~candidates.decision.isin(EXCLUSIONS[:3])]


def by_topic(papers: pd.DataFrame) -> pd.DataFrame:
    """One row for each topic of each paper, so a paper with two topics counts under both."""
    return papers.assign(topic=papers.topic.str.split(";")).explode("topic", ignore_index=True)


def on_topic(papers: pd.DataFrame, topic: str) -> pd.DataFrame:
    return papers[[topic in topics.split(";") for topics in papers.topic]] if len(papers) else papers


def mentions(titles: pd.Series, keywords: tuple[str, ...]) -> pd.Series:
    """Whether each title holds a keyword, whatever its case or hyphens."""
    words = [keyword.casefold().replace("-", " ") for keyword in keywords]
    return titles.map(lambda title: any(word in title.casefold().replace("-", " ") for word in words))
