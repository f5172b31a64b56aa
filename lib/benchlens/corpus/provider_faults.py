"""Where a provider's counts are too thin, or too unlike a familiar provider's, to be relied on for some papers."""

import pandas as pd

from benchlens.corpus.influence import ENOUGH_COVERAGE, counts, is_panel

LEAST_LIKENESS = 0.5  # Spearman's rho with Google Scholar
FEWEST_TO_CHECK = 10  # papers with both counts
MOST_ZEROS = 0.4


def provider_faults(paper_ids: pd.Series, influence: pd.DataFrame, provider: str | None) -> list[str]:
    """What makes the provider weak for these papers, each as a clause. A provider with no count has no fault."""
    citations = counts(influence, "citations", provider).value.reindex(paper_ids).astype(float)
    if citations.isna().all():
        return []
    faults = []
    if citations.notna().mean() < ENOUGH_COVERAGE:
        faults.append(f"it lacks {citations.isna().sum():,} of the {len(citations):,} papers")
    if citations.dropna().eq(0).mean() > MOST_ZEROS:
        faults.append(f"it gives {citations.eq(0).sum():,} of {citations.count():,} papers no citation at all")
    if is_panel(provider):
        faults += _unlike_scholar(citations, counts(influence, "citations", "google_scholar").value)
    return faults


def _unlike_scholar(citations: pd.Series, scholar: pd.Series) -> list[str]:
    both = pd.DataFrame({"ours": citations, "scholar": scholar.reindex(citations.index).astype(float)}).dropna()
    if len(both) < FEWEST_TO_CHECK or both.nunique().min() < 2:
        return ["too few of these papers have a Google Scholar count to check it against"]
    ranks = both.rank()
    rho = ranks.ours.corr(ranks.scholar)
    if rho >= LEAST_LIKENESS:
        return []
    return [f"it ranks them unlike Google Scholar (a correlation of {rho:.2f}, on {len(both):,} papers)"]
