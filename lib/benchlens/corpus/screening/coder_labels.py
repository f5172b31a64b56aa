"""Which of the coders' labels are current, and which of those decide a paper."""

import pandas as pd

from benchlens.corpus.coder_names import in_one_spelling
from benchlens.corpus.screening.exclusions import Exclusion
from benchlens.corpus.screening.paper_topics import topics_in_study
from benchlens.study import Study


def current_labels(screening: pd.DataFrame, papers: pd.DataFrame, study: Study) -> pd.DataFrame:
    """Each coder's last label for each paper, among the labels given with one of this study's topics in mind.

    The column `label` holds the paper's kind, or "off topic". A coder's adjudication stands beside their own label.
    """
    first_topics = screening.paper_id.map(papers.set_index("paper_id").first_topic)
    topics_in_mind = screening.topics.fillna(first_topics).fillna("")
    is_for_this_study = topics_in_study(topics_in_mind, study) != ""
    has_opinion = screening.kind.notna() | screening.on_topic.notna()

    labels = screening[is_for_this_study & has_opinion]
    labels = labels.assign(
        coder=in_one_spelling(labels.coder),
        adjudicates=labels.adjudicates.fillna(False).astype(bool),
        from_abstract=labels.get("from_abstract", False),
        label=labels.kind.where(labels.on_topic.fillna(True), Exclusion.OFF_TOPIC.value),
    )
    return labels.drop_duplicates(["paper_id", "coder", "adjudicates"], keep="last")


def deciding_labels(labels: pd.DataFrame) -> pd.DataFrame:
    """The labels that decide each paper, which are the first of these that it has.

    Its last adjudication in the screening table; people's labels; the last adjudication among readers of its abstract;
    those readers' labels; and any others.
    """
    superseded = labels.adjudicates & labels.duplicated(["paper_id", "adjudicates"], keep="last")
    labels = labels[labels.label.notna() & ~superseded]
    labels = _preferring(labels, labels.adjudicates & ~labels.from_abstract)
    labels = _preferring(labels, labels.coder_type == "person")
    labels = _preferring(labels, labels.adjudicates)
    return _preferring(labels, labels.from_abstract)


def not_outranked(labels: pd.DataFrame) -> pd.DataFrame:
    """The labels, less those that a model or a program gave from the title of a paper whose abstract was read."""
    was_read = labels.paper_id.isin(labels.paper_id[labels.from_abstract])
    return labels[~was_read | labels.from_abstract | labels.adjudicates | (labels.coder_type == "person")]


def disagreements(labels: pd.DataFrame) -> pd.Index:
    """The papers whose deciding labels differ, on topic or on kind."""
    opinion_count = deciding_labels(labels).groupby("paper_id").label.nunique()
    return opinion_count.index[opinion_count > 1]


def _preferring(labels: pd.DataFrame, is_preferred: pd.Series) -> pd.DataFrame:
    """Each paper's preferred labels, or all its labels if it has no preferred one."""
    paper_has_preferred = labels.paper_id.isin(labels.paper_id[is_preferred])
    return labels[is_preferred | ~paper_has_preferred]
