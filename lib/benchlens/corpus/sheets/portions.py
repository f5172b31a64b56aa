"""Which papers go on a screening or an adjudication sheet, and in what order."""

import hashlib
from collections.abc import Sequence

import pandas as pd

from benchlens.corpus import screening
from benchlens.corpus.coder_names import coder_key
from benchlens.corpus.sample import Sample
from benchlens.corpus.sheets.sheet_parts import shuffled
from benchlens_tools.support.errors import InputError


def next_portion(sample: Sample, coder: str, size: int | None, likely_first: bool) -> pd.DataFrame:
    """The next `size` papers that this coder has not labelled, or all of them. They are shuffled, or likely first."""
    if size is not None and size < 1:
        raise InputError(f"--sample is {size}. Give the number of papers for the sheet, 1 or more.")
    papers = screening.in_window(sample.candidates)
    labelled = sample.labels.paper_id[sample.labels.coder.map(coder_key) == coder_key(coder)]
    waiting = papers[~papers.paper_id.isin(labelled)]
    waiting = waiting.assign(evidence=screening.benchmark_evidence(waiting, sample.study) if likely_first else 0)

    chosen = waiting[waiting.paper_id.isin(_in_turn(waiting, sample).paper_id.iloc[:size])]
    return shuffled(chosen, sample).sort_values("evidence", ascending=False, kind="stable")


def _in_turn(papers: pd.DataFrame, sample: Sample) -> pd.DataFrame:
    """The papers in the order in which portions take them.

    Those that other coders have done on a sheet lead, so that a second coder gets the first one's papers even if the
    study has gained candidates since. A paper's lot depends on no other paper, so an import moves none.
    """
    from_sheets = sample.labels[sample.labels.basis.eq("sheet") & ~sample.labels.adjudicates]
    coder_count = papers.paper_id.map(from_sheets.paper_id.value_counts()).fillna(0)
    lots = [hashlib.sha256(f"{sample.study.seed} {paper_id}".encode()).hexdigest() for paper_id in papers.paper_id]
    ranked = papers.assign(coder_count=coder_count, lot=lots)
    return ranked.sort_values(["coder_count", "evidence", "lot"], ascending=[False, False, True])


def disputing_labels(sample: Sample, between: Sequence[str]) -> pd.DataFrame:
    """The labels of each paper on which they differ, unless an adjudication decides it.

    They are those of the coders named in `between`, or else whichever decide the paper.
    """
    deciding = screening.deciding_labels(sample.labels)
    labels = _own_labels_of(between, sample.labels) if between else deciding
    differ = labels.groupby("paper_id").label.transform("nunique") > 1
    is_settled = labels.paper_id.isin(deciding.paper_id[deciding.adjudicates])
    return labels[differ & ~is_settled]


def _own_labels_of(coders: Sequence[str], labels: pd.DataFrame) -> pd.DataFrame:
    """Those coders' labels, without their adjudications. Raises an InputError for an unknown or a lone one."""
    own = labels[~labels.adjudicates & labels.label.notna()]
    known = {coder_key(name): name for name in own.coder.unique()}
    for name in coders:
        if coder_key(name) not in known:
            mend = f"Choose from {', '.join(sorted(known.values()))}." if known else "Import the filled sheets first."
            raise InputError(f"--between names `{name}`, who has labelled no paper of this study. {mend}")
    named = {known[coder_key(name)] for name in coders}
    if len(named) == 1:
        raise InputError("--between needs two coders or more. Give it once for each: --between ann --between bo.")
    return own[own.coder.isin(named)]
