"""The influence metrics of each paper, from one provider."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

ENOUGH_COVERAGE = 0.95


@dataclass(frozen=True)
class Provider:
    """The citation provider of a study; `name` is None when none covers any paper."""

    name: str | None
    covered: int
    papers: int

    @property
    def lacks(self) -> int:
        return self.papers - self.covered

    @property
    def is_enough(self) -> bool:
        return self.papers > 0 and self.covered / self.papers >= ENOUGH_COVERAGE


def is_panel(provider: str | None) -> bool:
    return bool(provider and provider.startswith("panel"))


def latest(observations: pd.DataFrame, key: str | list[str], day: str = "observed_on") -> pd.DataFrame:
    """The most recent row for each key, indexed by it."""
    return observations.sort_values(day, kind="stable").drop_duplicates(key, keep="last").set_index(key)


def counts(influence: pd.DataFrame, metric: str, provider: str | None) -> pd.DataFrame:
    chosen = (influence.metric == metric) & (influence.provider == provider) & influence.value.notna()
    return latest(influence[chosen], "paper_id")


def coverage(paper_ids: pd.Series, influence: pd.DataFrame, name: str, metric: str = "citations") -> Provider:
    return Provider(name, int(paper_ids.isin(counts(influence, metric, name).index).sum()), len(paper_ids))


def choose_provider(
    paper_ids: pd.Series, influence: pd.DataFrame, preferred: tuple[str, ...], metric: str = "citations"
) -> Provider:
    """The first that covers 95% of the papers, else the one that covers most."""
    providers = [coverage(paper_ids, influence, name, metric) for name in preferred]
    best = next((p for p in providers if p.is_enough), max(providers, key=lambda p: p.covered))
    return best if best.covered else Provider(None, 0, len(paper_ids))


def per_day(count: pd.Series, since: pd.Series, observed_on: pd.Series) -> pd.Series:
    days = (observed_on - since).dt.days
    return count / days.where(days > 0)


def paper_influence(papers: pd.DataFrame, influence: pd.DataFrame, preferred: tuple[str, ...]) -> pd.DataFrame:
    """Citations, citations per day and field count, for `papers` indexed by id."""
    ids = papers.index.to_series()
    provider = choose_provider(ids, influence, preferred).name
    citations = counts(influence, "citations", provider).reindex(papers.index)
    fields = counts(influence, "field_count", choose_provider(ids, influence, preferred, "field_count").name)
    # A panel count is already a rate over the panel's fixed period.
    rate = float("nan") if is_panel(provider) else per_day(citations.value, papers.day, citations.observed_on)
    columns = {
        "citations": citations.value,
        "citation_provider": citations.provider,
        "citations_per_day": rate,
        "log_age": np.log((citations.observed_on - papers.day).dt.days.clip(lower=1)),
        "field_count": fields.value.reindex(papers.index),
        "field_count_is_cut": fields.cut.reindex(papers.index),
    }
    return pd.DataFrame(columns)
