"""How each paper came into a study. A run keeps this, since its raw tables may have changed when it is compared."""

from collections import defaultdict
from collections.abc import Iterable

import pandas as pd

from benchlens.corpus.paper_links import chosen_links
from benchlens.corpus.screening import deciding_labels, source_names

UNSCREENED = "the screening rule"


def paper_origins(candidates: pd.DataFrame, labels: pd.DataFrame, code_links: pd.DataFrame) -> pd.DataFrame:
    """Each candidate's `sources`, whom it was `labelled_by`, and how its code link was found, by paper id.

    Several sources or coders are joined by `;`.
    """
    papers = candidates.set_index("paper_id")
    columns = {
        "sources": papers.source.map(source_names, na_action="ignore").map(_joined, na_action="ignore"),
        "labelled_by": _coders(deciding_labels(labels)).reindex(papers.index, fill_value=UNSCREENED),
        "link_found_by": chosen_links(code_links).found_by.reindex(papers.index),
    }
    return pd.DataFrame(columns)


def _coders(labels: pd.DataFrame) -> pd.Series:
    """Who gave each paper's labels. A loop is faster than a group for each paper."""
    names = defaultdict(list)
    for label in labels[["paper_id", "coder", "coder_type"]].itertuples():
        names[label.paper_id].append(f"{label.coder} ({label.coder_type})")
    return pd.Series({paper_id: _joined(coders) for paper_id, coders in names.items()}, dtype="str")


def _joined(names: Iterable[str]) -> str:
    return ";".join(sorted(set(names)))
