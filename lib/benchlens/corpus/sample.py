"""A study's sample: the raw tables joined into one row per included paper."""

from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path

import pandas as pd

from benchlens import fingerprints
from benchlens.corpus import attempts, code, code_searches, factors, histories, identity, influence, screening
from benchlens.corpus.origins import paper_origins
from benchlens.corpus.own_variables import own_variables
from benchlens.corpus.provider_faults import provider_faults
from benchlens.study import Study
from benchlens.tables.companion_columns import COMPANION_TABLES
from benchlens.tables.dictionary import RAW
from benchlens.tables.reader import read_raw

# These say nothing of a study's papers, so one that starts from nothing need not copy them.
_SHARED_TABLES = ("published", *COMPANION_TABLES)
_CANDIDATE_COLUMNS = ["kind", "topic", "first_public", "day", "title", "provisional", "multimodal"]


class Sample:
    """A study's papers and all that is known of them.

    Tables are read and joined on first use, so each notebook can start from the raw data.
    """

    def __init__(self, study: Study) -> None:
        self.study = study
        self.fingerprint = fingerprints.of_data(study)  # now, since a table may change before it is read
        self._raw: dict[str, pd.DataFrame] = {}

    def file(self, name: str) -> Path:
        """Where a file of the compendium's own is: with the study's tables, or else with the bundled ones."""
        own = self.study.raw / name
        return own if own.exists() else self.study.project / "data" / "raw" / name

    def raw(self, name: str) -> pd.DataFrame:
        """A copy of the raw table of that name. Its file is read once."""
        if name not in self._raw:
            folder = self.file(RAW[name].file).parent if name in _SHARED_TABLES else self.study.raw
            self._raw[name] = read_raw(folder, name)
        return self._raw[name].copy()

    @cached_property
    def _merged_papers(self) -> pd.DataFrame:
        return identity.merge_rows(self.raw("papers"))

    @cached_property
    def labels(self) -> pd.DataFrame:
        """Each coder's current label for each paper."""
        papers = self._merged_papers
        given = screening.with_abstract_labels(self.raw("screening"), self.raw("abstract_labels"), papers, self.study)
        return screening.current_labels(given, papers, self.study)

    @cached_property
    def candidates(self) -> pd.DataFrame:
        """Every known paper, with the `decision` that lets it in or keeps it out."""
        papers = screening.as_their_abstracts_say(self._merged_papers, self.raw("abstract_labels"))
        return screening.screen(papers, self.labels, self.study)

    @cached_property
    def contenders(self) -> pd.DataFrame:
        """The candidates that are in, or would be by one coder's label."""
        return self.candidates[self.candidates.decision.isin([*screening.KINDS, screening.Exclusion.DISPUTED])]

    @cached_property
    def is_provisional(self) -> bool:
        """Whether any candidate was decided by the rule's suggestion, for want of a coder's label."""
        return bool(self.candidates.provisional.any())

    @cached_property
    def papers(self) -> pd.DataFrame:
        """One row per included paper, with every variable of the analysis."""
        included = self.candidates[self.candidates.decision.isin(screening.KINDS)]
        return self.describe(included.rename(columns={"decision": "kind"}))

    def papers_with(self, *variables: str) -> pd.DataFrame:
        """`papers`, with these variables of a user's own. One that nobody has coded for this study is unknown."""
        lacking = [variable for variable in variables if variable not in self.papers]
        return self.papers.reindex(columns=[*self.papers.columns, *lacking])

    @cached_property
    def repositories(self) -> pd.DataFrame:
        """One row per linked repository, with the columns of the paper that owns it."""
        return self.papers[self.papers.owns_repository]

    @property
    def repository_variables(self) -> list[str]:
        """The columns of `papers` that describe a repository."""
        return list(self._repository_facts.columns)

    @cached_property
    def provider(self) -> influence.Provider:
        """The provider of the included papers' citation counts."""
        return influence.choose_provider(self.papers.paper_id, self.raw("influence"), self.study.citation_providers)

    @cached_property
    def provider_faults(self) -> list[str]:
        """What makes that provider weak for these papers, each as a clause."""
        return provider_faults(self.papers.paper_id, self.raw("influence"), self.provider.name)

    @cached_property
    def code_search(self) -> str | None:
        """The way of looking behind `code_found`. It is None where the listed links serve."""
        included = self.candidates.paper_id[self.candidates.decision.isin(screening.KINDS)]
        return code_searches.best_search(included, self.raw("code_link_searches"))

    @cached_property
    def next_year(self) -> "Sample":
        """A second sample, which shares no paper with this one: those of the first calendar year after the window."""
        year = min(self.study.end.year + 1, date.max.year)
        return self._with_same_tables(replace(self.study, start=date(year, 1, 1), end=date(year, 12, 31)))

    @cached_property
    def by_titles(self) -> "Sample":
        """The sample that the same window gives if the labels from abstracts are set aside."""
        sample = self._with_same_tables(self.study)
        sample._raw["abstract_labels"] = self.raw("abstract_labels").head(0)
        return sample

    def _with_same_tables(self, study: Study) -> "Sample":
        sample = Sample(study)
        sample.code_search = self.code_search  # or a repeat could change its measure
        # These depend on no window and no label, so they are not joined again.
        sample._merged_papers = self._merged_papers
        sample._institution_factors = self._institution_factors
        sample._repository_facts = self._repository_facts
        sample._raw = dict(self._raw)
        return sample

    def describe(self, chosen: pd.DataFrame) -> pd.DataFrame:
        """The influence, factors and code of candidates that have been given a `kind`, in the order of their ids."""
        papers = chosen.set_index("paper_id").sort_index()
        links = self.raw("code_links")
        with_code = code.paper_code(papers, links, self._repository_facts, self.raw("general_repositories"))
        parts = [
            papers.reindex(columns=_CANDIDATE_COLUMNS).assign(is_benchmark=papers.kind == "benchmark"),
            factors.topic_and_age(papers),
            influence.paper_influence(papers, self.raw("influence"), self.study.citation_providers),
            factors.author_factors(self.raw("authorship")),
            self._institution_factors,
            factors.visibility_factors(papers, self.raw("searches"), self.raw("publication"), self.study),
            with_code,
            code_searches.code_found(self.code_search, with_code.has_listed_code, self.raw("code_link_searches")),
            self._origins,
        ]
        described = pd.concat([part.reindex(papers.index) for part in parts], axis=1)
        own = own_variables(self.raw("own_variables"))
        taken = {name: f"{name}_own" for name in own if name in described}  # by a later release than stored it
        return described.join(own.rename(columns=taken)).reset_index()

    @cached_property
    def _origins(self) -> pd.DataFrame:
        return paper_origins(self.candidates, self.labels, self.raw("code_links"))

    @cached_property
    def _institution_factors(self) -> pd.DataFrame:
        return factors.institution_factors(self.raw("affiliations"), self.raw("arwu_ranks"), self.raw("csrankings"))

    @cached_property
    def _repository_facts(self) -> pd.DataFrame:
        observed = code.repository_facts(self.raw("measurements"), self.raw("repositories"), self.raw("issues"))
        past = histories.history_facts(
            self.raw("histories"), self.raw("data_changes"), self.raw("data_copies"), observed
        )
        return pd.concat([observed, attempts.attempt_facts(self.raw("attempts")), past], axis=1)
