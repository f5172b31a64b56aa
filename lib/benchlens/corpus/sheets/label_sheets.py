"""The sheets on which papers are labelled: first by each coder alone, then by one who settles their disagreements."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import pandas as pd

from benchlens.corpus import screening
from benchlens.corpus.sample import Sample
from benchlens.corpus.sheets.portions import disputing_labels, next_portion
from benchlens.corpus.sheets.row_papers import paper_observed_today
from benchlens.corpus.sheets.sheet_parts import (
    CODER_COLUMN,
    LEAVE_IT,
    READING_COLUMNS,
    Row,
    RowError,
    Sheet,
    sheet_table,
    with_links,
)
from benchlens_tools.support.columns import Column

_COLUMNS_TO_READ = (*READING_COLUMNS, Column("topics", f"The study's topics. {LEAVE_IT}"))
_COLUMNS_TO_FILL = (
    Column("on_topic", "yes if the paper is mainly about one of the topics; no for background work.", "flag"),
    Column(
        "kind",
        "benchmark: its main contribution is a test set or an evaluation meant for reuse. survey: it mainly reviews "
        "other work. control: any other paper, even one that also makes some data. Blank if it is off topic.",
        choices=("benchmark", "control", "survey"),
    ),
    Column("unsure", "yes if you are in doubt. Give your best label all the same.", "flag"),
    CODER_COLUMN,
)


def _papers_to_screen(
    sample: Sample, coder: str, sample_size: int | None = None, likely_first: bool = False
) -> pd.DataFrame:
    """The papers that this coder has not labelled, or the next portion of them."""
    return _for_reading(next_portion(sample, coder, sample_size, likely_first), sample)


def _papers_to_adjudicate(sample: Sample, coder: str, between: Sequence[str] = ()) -> pd.DataFrame:
    """The papers whose coders disagree, with what each of them said."""
    labels = disputing_labels(sample, between)
    said = (labels.coder + ": " + labels.label).groupby(labels.paper_id).agg("; ".join)
    papers = screening.in_window(sample.candidates)
    disputed = papers[papers.paper_id.isin(labels.paper_id)]
    return _for_reading(disputed, sample).assign(labels_given=[said[paper_id] for paper_id in disputed.paper_id])


def _for_reading(papers: pd.DataFrame, sample: Sample) -> pd.DataFrame:
    return with_links(papers).assign(topics=_all_topics(sample))


def _as_label(row: Row, sample: Sample) -> Row:
    if row["on_topic"] and not row["kind"]:
        raise RowError("the paper is on topic, but has no kind. Write benchmark, control or survey")
    return paper_observed_today(row, sample) | {
        "coder": row["coder"],
        "coder_type": row["by"],
        "on_topic": row["on_topic"] is not False,  # a kind alone says yes
        "kind": row["kind"],
        "unsure": row["unsure"],
        "topics": _topics_in_mind(row["topics"] or _all_topics(sample), sample),
        "basis": "sheet",
        "adjudicates": "labels_given" in row,  # only the adjudication sheet has that column
    }


@lru_cache(maxsize=1)  # the rows of a sheet mostly have the same cell
def _topics_in_mind(cell: str, sample: Sample) -> str:
    """The cell's topics as the study spells them, or a RowError: under any other name, the label would never count."""
    written = [name.strip() for name in cell.split(";") if name.strip()]
    topics = [_known_topic(name, sample) for name in written]
    if not set(topics) & set(sample.study.topics):
        raise RowError(f"topics is '{cell}', and none is this study's. Use the study that the sheet was made for")
    return ";".join(topics)


def _known_topic(name: str, sample: Sample) -> str:
    if name in sample.study.topics:
        return name
    # The papers' topics too, since the study may have dropped one after the sheet was exported.
    for topic in (*sample.study.topics, *screening.by_topic(sample.raw("papers")).topic.unique()):
        if _topic_key(topic) == _topic_key(name):
            return topic
    raise RowError(f"unknown topic '{name}'. Under topics, write {_all_topics(sample)} as it was exported")


def _topic_key(name: str) -> str:
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFKC", name)).casefold()


def _doubt_alone(row: Row, sample: Sample) -> str:
    return "it is marked unsure, but has no label, and so is not stored. Give your best one" if row["unsure"] else ""


def _all_topics(sample: Sample) -> str:
    return ";".join(sample.study.topics)


# It is blind: it shows no labels, suggestions, authors, venues or citations.
SCREENING_SHEET = Sheet(
    table=sheet_table(*_COLUMNS_TO_READ, *_COLUMNS_TO_FILL, key=("paper_id", "coder")),
    target="screening",
    answers=("on_topic", "kind"),
    offer=_papers_to_screen,
    accept=_as_label,
    loose_answer=_doubt_alone,
    details=("unsure",),
    links=("link",),
    options=("sample_size", "likely_first"),
)
ADJUDICATION_SHEET = Sheet(
    table=sheet_table(*_COLUMNS_TO_READ, Column("labels_given", LEAVE_IT), *_COLUMNS_TO_FILL, key=("paper_id",)),
    target="screening",
    answers=("on_topic", "kind"),
    offer=_papers_to_adjudicate,
    accept=_as_label,
    loose_answer=_doubt_alone,
    details=("unsure",),
    links=("link",),
    options=("between",),
)
