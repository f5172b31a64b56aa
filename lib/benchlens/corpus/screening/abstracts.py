"""What coders who read the abstracts made of each paper: its label, its topics and its modality."""

import pandas as pd

from benchlens.study import Study


def with_abstract_labels(
    screening: pd.DataFrame, abstract_labels: pd.DataFrame, papers: pd.DataFrame, study: Study
) -> pd.DataFrame:
    """Both tables as one in the shape of `screening`, where `from_abstract` tells their rows apart.

    The abstracts' coders looked only for some topics. So their "off topic" says nothing of a paper that is listed under
    another topic of the study, and is left out.
    """
    sought = _topics_sought(abstract_labels)
    others = set(study.topics) - sought
    has_other_topic = [not others.isdisjoint(_names(cell)) for cell in papers.topic]
    is_beside_the_point = abstract_labels.on_topic.eq(False) & abstract_labels.paper_id.isin(
        papers.paper_id.loc[has_other_topic]
    )
    read = abstract_labels[~is_beside_the_point.fillna(False)].reindex(columns=screening.columns)
    read = read.assign(topics=";".join(sorted(sought))).astype(screening.dtypes)
    return pd.concat([read.assign(from_abstract=True), screening.assign(from_abstract=False)], ignore_index=True)


def as_their_abstracts_say(papers: pd.DataFrame, abstract_labels: pd.DataFrame) -> pd.DataFrame:
    """The papers with the topics that were found in their abstracts, and with the flag `multimodal`.

    Where coders found different topics, all count. Where they differ on the modality, it is unknown. A paper keeps its
    listed topics if none was found, and always those that nobody looked for.
    """
    deciding = _deciding(abstract_labels)
    sought = _topics_sought(abstract_labels)
    found: dict[str, set[str]] = {}
    for label in deciding.dropna(subset="topics_found").itertuples():
        found.setdefault(label.paper_id, set()).update(_names(label.topics_found))

    def topics(paper_id: str, listed: str) -> str:
        if paper_id not in found:
            return listed
        return ";".join([*sorted(found[paper_id]), *(name for name in _names(listed) if name not in sought)])

    modality = deciding.groupby("paper_id").multimodal
    is_multimodal = modality.first().where(modality.nunique() == 1)
    return papers.assign(
        topic=pd.array(list(map(topics, papers.paper_id, papers.topic)), "str"),
        multimodal=is_multimodal.reindex(papers.paper_id).astype("boolean").array,
    )


def _deciding(abstract_labels: pd.DataFrame) -> pd.DataFrame:
    """Each paper's last adjudication or, failing one, each coder's last label."""
    adjudicates = abstract_labels.adjudicates.fillna(False).astype(bool)
    adjudications = abstract_labels[adjudicates].drop_duplicates("paper_id", keep="last")
    unsettled = abstract_labels[~abstract_labels.paper_id.isin(adjudications.paper_id)]
    return pd.concat([adjudications, unsettled.drop_duplicates(["paper_id", "coder"], keep="last")])


def _topics_sought(abstract_labels: pd.DataFrame) -> set[str]:
    return {name for cell in abstract_labels.topics_found.dropna().unique() for name in _names(cell)}


def _names(topics: str) -> list[str]:
    return [name.strip() for name in topics.split(";")]
