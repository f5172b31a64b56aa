"""How far the findings hang on our choices, on the provider of citations, and on who is missing."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import product

import pandas as pd

from benchlens.analysis.variables import label
from benchlens.corpus import influence, screening
from benchlens.corpus.sample import Sample
from benchlens.stats.estimate import Estimate
from benchlens.stats.ranks import spearman

LEAST_COVERAGE = 0.5
LEAST_ROWS = 20  # a handful of papers gives estimates near -1 or 1, which would only stretch the curve
ESTIMATES = ["n", "estimate", "ci_low", "ci_high"]

# The choices. Each is a column of a curve.
_LABELS = "labels"
_TOPIC = "topic"
_PROVIDER = "provider"
_IMPORT_ERRORS = "import errors"

_ALL_TOPICS = "all"
_SCORES = {"counted": "pylint_score", "ignored": "pylint_score_without_imports"}  # by what becomes of import errors


class Choices:
    """The options for each choice; the first of each is the main analysis."""

    def __init__(self, sample: Sample, main_score: str = "pylint_score") -> None:
        self.sample = sample
        self.main_score = main_score

    @cached_property
    def labellings(self) -> dict[str, pd.DataFrame]:
        """The included papers: as agreed, by titles only, with the disputed ones by each coder, and by each alone."""
        candidates = screening.in_window(self.sample.candidates)
        labellings = {"agreed": self.sample.papers}
        if self.sample.labels.from_abstract.any():
            labellings["titles only"] = self.sample.by_titles.papers
        for name, kinds in _other_kinds(candidates, self.sample.labels).items():
            included = candidates.assign(kind=kinds)[kinds.isin(screening.KINDS)]
            labellings[name] = self.sample.describe(included)
        return labellings

    @cached_property
    def providers(self) -> dict[str, pd.Series]:
        """Citation counts by paper, from the main provider and from each that covers at least half of the papers."""
        observed = self.sample.raw("influence")
        names = [self.sample.provider.name]
        for name in sorted(set(observed.provider) - set(names)):
            coverage = influence.coverage(self.sample.papers.paper_id, observed, name)
            if coverage.covered and coverage.covered >= LEAST_COVERAGE * coverage.papers:
                names.append(name)
        return {str(name): _citations(observed, name) for name in names}

    def curve(self, estimate: Callable[[pd.DataFrame], Estimate], varying: Sequence[str]) -> pd.DataFrame:
        """The estimate for each combination of labels, topic and `varying`: `provider`, `import errors` or both.

        `estimate` sees the chosen provider as the column `citations`, and the chosen score as `main_score`.
        """
        measures = self._measures(varying)
        rows = []
        for labels, topic in product(self.labellings, [_ALL_TOPICS, *self.sample.study.topics]):
            papers = self.labellings[labels]
            if topic != _ALL_TOPICS:
                papers = screening.on_topic(papers, topic)
            for chosen in measures:
                result = estimate(self._measured(papers, chosen))
                rows.append({_LABELS: labels, _TOPIC: topic} | chosen | vars(result))
        curve = pd.DataFrame(rows)[[_LABELS, _TOPIC, *varying, *ESTIMATES]]
        curve["is_main"] = curve.index == 0
        return curve[curve.estimate.notna() & (curve.n >= LEAST_ROWS)]

    def _measures(self, varying: Sequence[str]) -> list[dict[str, str]]:
        """Every way to take one option of each varying choice."""
        main_first = sorted(_SCORES, key=lambda option: _SCORES[option] != self.main_score)
        options = {_PROVIDER: list(self.providers), _IMPORT_ERRORS: main_first}
        combinations = product(*(options[choice] for choice in varying))
        return [dict(zip(varying, chosen, strict=True)) for chosen in combinations]

    def _measured(self, papers: pd.DataFrame, chosen: Mapping[str, str]) -> pd.DataFrame:
        """The papers, with the chosen provider's counts and the chosen score in place of the main ones."""
        columns = {}
        if _PROVIDER in chosen:
            counts = self.providers[chosen[_PROVIDER]]
            columns["citations"] = counts.reindex(papers.paper_id).to_numpy()
        if _IMPORT_ERRORS in chosen:
            columns[self.main_score] = papers[_SCORES[chosen[_IMPORT_ERRORS]]]
        return papers.assign(**columns)


def _other_kinds(candidates: pd.DataFrame, labels: pd.DataFrame) -> dict[str, pd.Series]:
    """Each candidate's kind under every labelling but the agreed one. With one coder there is no other."""
    coders = screening.side_by_side(labels[labels.paper_id.isin(candidates.paper_id)])
    if len(coders.columns) < 2:
        return {}
    own_kinds = {coder: candidates.paper_id.map(coders[coder]) for coder in coders}
    alone = {f"{coder} alone": own for coder, own in own_kinds.items()}
    is_disputed = candidates.decision == "disputed"
    if not is_disputed.any():
        return alone
    agreed = candidates.decision.where(candidates.decision.isin(screening.KINDS))
    return {f"disputed by {coder}": agreed.mask(is_disputed, own) for coder, own in own_kinds.items()} | alone


def _citations(observed: pd.DataFrame, provider: str | None) -> pd.Series:
    return influence.counts(observed, "citations", provider).value


def choice_columns(curve: pd.DataFrame) -> list[str]:
    """The columns of a curve that say what was chosen."""
    return [name for name in curve.columns if name not in (*ESTIMATES, "is_main")]


def panels_against_scholar(sample: Sample) -> pd.DataFrame:
    """Spearman's rho between each panel and Google Scholar, over the window's candidates that have both."""
    observed = sample.raw("influence")
    paper_ids = screening.in_window(sample.candidates).paper_id
    scholar = _citations(observed, "google_scholar").reindex(paper_ids)
    rows = []
    for panel in filter(influence.is_panel, sorted(set(observed.provider))):
        counts = _citations(observed, panel).reindex(paper_ids)
        rows.append({"panel": panel} | vars(spearman(counts, scholar, sample.study.seed)))
    return pd.DataFrame(rows, columns=["panel", *ESTIMATES]).dropna()


def who_is_missing(sample: Sample, variables: Sequence[str]) -> pd.DataFrame:
    """For each variable that was observed, the papers that lack it, and how their citations compare with the rest.

    A variable of repositories is looked for only in the papers that have one.
    """
    observed = [variable for variable in variables if sample.papers[variable].notna().any()]
    return pd.DataFrame([_missing_from(sample, variable) for variable in observed])


def _missing_from(sample: Sample, variable: str) -> dict[str, object]:
    # Papers with no code are little cited, and would hide that the repositories which we lack are the best known.
    papers = sample.repositories if variable in sample.repository_variables else sample.papers
    provider = sample.provider.name
    lacks = papers[variable].isna()
    of_benchmarks = papers.citations[papers.is_benchmark]
    return {
        "an analysis of": label(variable, provider),
        **{f"lacks {kind}s": f"{flags.sum()} of {len(flags)}" for kind, flags in lacks.groupby(papers.kind)},
        f"median {label('citations', provider)}, in it": papers.citations[~lacks].dropna().median(),
        "left out": papers.citations[lacks].dropna().median(),
        "benchmarks in it": of_benchmarks[~lacks].dropna().median(),
        "benchmarks left out": of_benchmarks[lacks].dropna().median(),
    }
