"""A study's sample: the raw tables joined into one row per included paper."""

from functools import cached_property
from pathlib import Path

import pandas as pd

from benchlens.corpus import attempts, code, factors, identity, influence, screening
from benchlens.study import Study
from benchlens.tables.dictionary import RAW
from benchlens.tables.reader import read_raw

# These say nothing of a study's papers, so one that starts from nothing need not copy them.
_SHARED = (
    "published", "safety_catalogue", "xstest", "jailbreakbench", "gsm8k_labels", "metr_tasks", "metr_horizons",
    "deduction_answers", "deduction_judgements",
)  # fmt: skip


class Sample:
    """Tables are read and joined on first use, so each notebook can start from the raw data."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self._raw: dict[str, pd.DataFrame] = {}

    def file(self, name: str) -> Path:
        """Where a file of the compendium's own is: with the study's tables, or else with the bundled ones."""
        own = self.study.raw / name
        return own if own.exists() else self.study.project / "data" / "raw" / name

    def raw(self, name: str) -> pd.DataFrame:
        if name not in self._raw:
            self._raw[name] = read_raw(self.file(RAW[name].file).parent if name in _SHARED else self.study.raw, name)
        return self._raw[name].copy()

    @cached_property
    def _known(self) -> pd.DataFrame:
        return identity.merge_rows(self.raw("papers"))

    @cached_property
    def labels(self) -> pd.DataFrame:
        return screening.current_labels(self.raw("screening"), self._known, self.study)

    @cached_property
    def candidates(self) -> pd.DataFrame:
        return screening.screen(self._known, self.labels, self.study)

    @cached_property
    def contenders(self) -> pd.DataFrame:
        """The papers that are in, or would be by one coder's label."""
        return self.candidates[self.candidates.decision.isin((*screening.KINDS, "disputed"))]

    @cached_property
    def is_provisional(self) -> bool:
        return bool(self.candidates.provisional.any())

    @cached_property
    def papers(self) -> pd.DataFrame:
        included = self.candidates[self.candidates.decision.isin(screening.KINDS)]
        return self.describe(included.rename(columns={"decision": "kind"}))

    @cached_property
    def repositories(self) -> pd.DataFrame:
        """One row per linked repository, with the columns of the paper that owns it."""
        return self.papers[self.papers.owns_repository]

    @cached_property
    def provider(self) -> influence.Provider:
        return influence.choose_provider(self.papers.paper_id, self.raw("influence"), self.study.citation_providers)

    def describe(self, chosen: pd.DataFrame) -> pd.DataFrame:
        """Influence, factors and code for candidates that have been given a `kind`."""
        papers, raw = chosen.set_index("paper_id").sort_index(), self.raw
        facts = code.repository_facts(raw("measurements"), raw("repositories"), raw("issues"))
        facts = pd.concat([facts, attempts.attempt_facts(raw("attempts"))], axis=1)
        parts = [
            influence.paper_influence(papers, raw("influence"), self.study.citation_providers),
            factors.author_factors(raw("authorship")),
            factors.institution_factors(raw("affiliations"), raw("arwu_ranks"), raw("csrankings")),
            factors.visibility_factors(papers, raw("searches"), raw("publication"), self.study),
            code.paper_code(papers, raw("code_links"), facts),
        ]
        own = papers[["kind", "topic", "first_public", "day", "title", "provisional"]].assign(
            is_benchmark=papers.kind == "benchmark"
        )
        return pd.concat([own, *(part.reindex(papers.index) for part in parts)], axis=1).reset_index()
