"""Which candidate papers enter a study, and why the others do not."""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from benchlens.stats.agreement import ac1, kappa
from benchlens.stats.shares import share
from benchlens.study import Study

# In the order in which they are applied; a paper gets the first that fits.
EXCLUSIONS = ("other topic", "undated", "outside the window", "id conflict", "off topic", "disputed", "survey")
KINDS = ("benchmark", "control")
_SURVEY = r"\b(?:survey|(?:systematic|literature|comprehensive|a) review|overview of|sok)\b"
_BENCHMARK = r"bench\b|\bbenchmark|\bdata ?sets?\b|\btest ?(?:suite|bed)|\bevaluation (?:suite|framework)|\bcorpus\b"


def first_public_day(first_public: pd.Series) -> pd.Series:
    """A month counts as its 15th; a bare year is too coarse to place."""
    days = first_public.where(first_public.str.len() != 7, first_public + "-15")
    return pd.to_datetime(days.where(days.str.len() == 10), format="%Y-%m-%d")


def current_labels(screening: pd.DataFrame, papers: pd.DataFrame, study: Study) -> pd.DataFrame:
    """Each coder's last label for each paper, among the labels given with one of this study's topics in mind."""
    topics = screening.topics.fillna(screening.paper_id.map(papers.set_index("paper_id").first_topic)).fillna("")
    labels = screening[(_own_topics(topics, study) != "") & (screening.kind.notna() | screening.on_topic.notna())]
    labels = labels.assign(coder=labels.coder.groupby(labels.coder.str.casefold()).transform("first"))
    labels = labels.assign(adjudicates=labels.adjudicates.fillna(False).astype(bool))
    labels = labels.assign(label=labels.kind.where(labels.on_topic.fillna(True), "off topic"))
    return labels.drop_duplicates(["paper_id", "coder", "adjudicates"], keep="last")


def deciding_labels(labels: pd.DataFrame) -> pd.DataFrame:
    """The last adjudication settles a paper. Failing one, people's labels count; failing those, the others."""
    superseded = labels.adjudicates & labels.duplicated(["paper_id", "adjudicates"], keep="last")
    labels = labels[labels.label.notna() & ~superseded]
    standing = 2 * labels.adjudicates + (labels.coder_type == "person")
    return labels[standing == standing.groupby(labels.paper_id).transform("max")]


def side_by_side(labels: pd.DataFrame) -> pd.DataFrame:
    """The independent labels: a row for each paper, and a column for each coder."""
    return labels[~labels.adjudicates].pivot(index="paper_id", columns="coder", values="label")


def has_keyword(text: str, keywords: Sequence[str]) -> bool:
    return any(_plain(keyword) in _plain(text) for keyword in keywords)


def _plain(text: str) -> str:
    return re.sub(r"[\s_-]+", " ", text.casefold())


def _own_topics(topics: pd.Series, study: Study) -> pd.Series:
    own = {cell: ";".join(t for t in map(str.strip, cell.split(";")) if t in study.topics) for cell in topics.unique()}
    return topics.map(own).astype("str")


def suggest(papers: pd.DataFrame, study: Study) -> pd.Series:
    """What a rule makes of each paper: off topic if it has an abstract, and no keyword there or in its title."""
    keywords = [word for name, topic in study.topics.items() for word in (name, *topic.keywords)]
    texts = zip(papers.title, papers.abstract, strict=True)
    off_topic = np.array(
        [pd.notna(text) and not has_keyword(f"{title} {text}", keywords) for title, text in texts], bool
    )
    survey, benchmark = (papers.title.str.contains(pattern, case=False) for pattern in (_SURVEY, _BENCHMARK))
    labels = np.select([off_topic, survey, benchmark], ["off topic", "survey", "benchmark"], "control")
    return pd.Series(labels, papers.index, "str")


def screen(papers: pd.DataFrame, labels: pd.DataFrame, study: Study) -> pd.DataFrame:
    """Every candidate with its `day` and its `decision`: one of EXCLUSIONS, or its kind if it is in.

    A paper is in when no deciding label calls it off topic, and they agree that it is a benchmark or a control.
    One with no label goes by the rule's suggestion, and is `provisional`.
    """
    deciding = deciding_labels(labels)
    by_paper = deciding.groupby("paper_id").label
    label, opinions = (
        papers.set_index("paper_id").join(v).label.set_axis(papers.index)
        for v in (by_paper.first(), by_paper.nunique())
    )
    unscreened = label.isna()
    label = label.fillna(suggest(papers[unscreened], study))
    day, topic = first_public_day(papers.first_public), _own_topics(papers.topic, study)
    applies = [
        topic == "",
        day.isna(),
        ~day.between(np.datetime64(study.start), np.datetime64(study.end)),
        papers.id_conflict.notna() & unscreened,
        (label == "off topic") | papers.paper_id.isin(deciding.paper_id[deciding.label == "off topic"]),
        opinions > 1,
        label == "survey",
    ]
    decision = np.select([np.asarray(test, bool) for test in applies], EXCLUSIONS, label.to_numpy(object))
    decided = papers.assign(day=day, topic=topic, decision=pd.Series(decision, papers.index, "str"))
    return decided.assign(provisional=unscreened & ~decided.decision.isin(EXCLUSIONS[:4]))


def flow(candidates: pd.DataFrame) -> pd.DataFrame:
    """From records to included papers: how many each step removes, and how many are left after it."""
    records = int(sum(len({s.partition("@")[0] for s in cell.split(";")}) for cell in candidates.source.fillna("")))
    removed = candidates.decision.value_counts().reindex(EXCLUSIONS, fill_value=0)
    removed = pd.concat([pd.Series({"same paper in another source": records - len(candidates)}), removed])
    phases = ["Records in the sources", *["Candidate papers"] * 3, *["Papers screened"] * 4]
    steps = pd.DataFrame({"phase": phases, "removed": removed, "left": records - removed.cumsum()})
    return steps.rename_axis("exclusion").reset_index()


def in_window(candidates: pd.DataFrame) -> pd.DataFrame:
    """The candidates that reach the coders."""
    return candidates[~candidates.decision.isin(EXCLUSIONS[:3])]


def by_topic(papers: pd.DataFrame) -> pd.DataFrame:
    """One row for each topic of each paper, so a paper with two topics counts under both."""
    return papers.assign(topic=papers.topic.str.split(";")).explode("topic", ignore_index=True)


def on_topic(papers: pd.DataFrame, topic: str) -> pd.DataFrame:
    return papers[[topic in topics.split(";") for topics in papers.topic]] if len(papers) else papers


def disagreements(labels: pd.DataFrame) -> pd.Index:
    """The papers whose deciding labels differ, on topic or on kind."""
    opinions = deciding_labels(labels).groupby("paper_id").label.nunique()
    return opinions.index[opinions > 1]


def agreement(labels: pd.DataFrame) -> pd.DataFrame:
    """For each pair of coders, on the papers that both labelled: the share with the same label, kappa and AC1."""
    coders, rows = side_by_side(labels), []
    for first, second in combinations(coders.columns, 2):
        a, b = (column for _, column in coders[[first, second]].dropna().items())
        measures = {"same label": share(a == b), "kappa": kappa(a, b), "AC1": ac1(a, b)}
        rows += [
            {"measure": f"{first} and {second}, {name}"} | vars(value) for name, value in measures.items() if len(a)
        ]
    return pd.DataFrame(rows, columns=["measure", "n", "estimate", "ci_low", "ci_high"])
