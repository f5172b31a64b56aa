"""A paper's topics, which share one cell, joined by `;`."""

import pandas as pd

from benchlens.study import Study


def topics_in_study(topics: pd.Series, study: Study) -> pd.Series:
    """Each cell with only the study's topics left in it; empty if it had none."""

    def narrowed(cell: str) -> str:
        names = [name.strip() for name in cell.split(";")]
        return ";".join(name for name in names if name in study.topics)

    return topics.map({cell: narrowed(cell) for cell in topics.unique()}).astype("str")


def by_topic(papers: pd.DataFrame) -> pd.DataFrame:
    """One row for each topic of each paper, so a paper with two topics counts under both."""
    return papers.assign(topic=papers.topic.str.split(";")).explode("topic", ignore_index=True)


def on_topic(papers: pd.DataFrame, topic: str) -> pd.DataFrame:
    """The papers that have that topic, alone or among others."""
    if papers.empty:
        return papers
    return papers[[topic in cell.split(";") for cell in papers.topic]]


def main_topics(papers: pd.DataFrame) -> pd.Series:
    """The first of each paper's topics, under which it counts in strata and in models."""
    return papers.topic.astype("str").str.replace(r";.*", "", regex=True)
