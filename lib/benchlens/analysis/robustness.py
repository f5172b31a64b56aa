"""The same estimate under every other reasonable choice, and who is missing from each analysis."""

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
_SCORES = {"counted": "pylint_score", "ignored": "pylint_score_without_imports"}
ESTIMATES = ["n", "estimate", "ci_low", "ci_high"]


class Choices:
    """The options for each choice; the first of each is the main analysis."""

    def __init__(self, sample: Sample) -> None:
        self.sample = sample

    @cached_property
    def labellings(self) -> dict[str, pd.DataFrame]:
        """The included papers: as agreed, with the disputed ones by each coder, and by each coder alone."""
        sample, candidates = self.sample, screening.in_window(self.sample.candidates)
        agreed = candidates.decision.where(candidates.decision.isin(screening.KINDS))
        coders, kinds = screening.side_by_side(sample.labels[sample.labels.paper_id.isin(candidates.paper_id)]), {}
        said = {
            coder: candidates.join(coders[[coder]].set_axis(["said"], axis=1), on="paper_id").said for coder in coders
        }
        if len(said) > 1:
            disputed = candidates.decision == "disputed"
            kinds = {
                f"disputed by {coder}": agreed.mask(disputed, own) for coder, own in said.items() if disputed.any()
            }
            kinds |= {f"{coder} alone": own for coder, own in said.items()}
        chosen = {name: candidates.assign(kind=kind)[kind.isin(screening.KINDS)] for name, kind in kinds.items()}
        return {"agreed": sample.papers} | {name: sample.describe(papers) for name, papers in chosen.items()}

    @cached_property
    def providers(self) -> dict[str, pd.Series]:
        """Citation counts by paper, from each provider that covers at least half of the papers."""
        observed, main = self.sample.raw("influence"), self.sample.provider.name
        covering = (
            influence.coverage(self.sample.papers.paper_id, observed, name) for name in sorted(set(observed.provider))
        )
        others = [p.name for p in covering if p.covered and p.covered >= LEAST_COVERAGE * p.papers and p.name != main]
        return {str(name): influence.counts(observed, "citations", name).value for name in [main, *others]}

    def curve(self, estimate: Callable[[pd.DataFrame], Estimate], varying: Sequence[str]) -> pd.DataFrame:
        """`estimate` for each combination of labels, topic and `varying`: `provider`, `import errors` or both.

        It sees the chosen provider as the column `citations`, and the chosen score as `pylint_score`.
        """
        options = {"labels": list(self.labellings), "topic": ["all", *self.sample.study.topics]}
        options |= {name: list({"provider": self.providers, "import errors": _SCORES}[name]) for name in varying}
        choices = [dict(zip(options, values, strict=True)) for values in product(*options.values())]
        rows = [choice | vars(estimate(self._papers(choice))) | {"is_main": choice is choices[0]} for choice in choices]
        return pd.DataFrame(rows)[[*options, *ESTIMATES, "is_main"]].query("estimate.notna() and n >= @LEAST_ROWS")

    def _papers(self, choice: Mapping[str, str]) -> pd.DataFrame:
        papers = self.labellings[choice["labels"]]
        papers = papers if choice["topic"] == "all" else screening.on_topic(papers, choice["topic"])
        if "provider" in choice:
            papers = papers.assign(citations=self.providers[choice["provider"]].reindex(papers.paper_id).to_numpy())
        return papers.assign(pylint_score=papers[_SCORES[choice.get("import errors", "counted")]])


def choice_columns(curve: pd.DataFrame) -> list[str]:
    return [name for name in curve.columns if name not in (*ESTIMATES, "is_main")]


def panels_against_scholar(sample: Sample) -> pd.DataFrame:
    """Spearman's rho between each panel and Google Scholar, over the window's candidates that have both."""
    observed, papers = sample.raw("influence"), screening.in_window(sample.candidates).paper_id
    scholar = influence.counts(observed, "citations", "google_scholar").value.reindex(papers)
    panels = {name: influence.counts(observed, "citations", name).value for name in sorted(set(observed.provider))}
    rows = [
        {"panel": name} | vars(spearman(counts.reindex(papers), scholar, sample.study.seed))
        for name, counts in panels.items()
        if influence.is_panel(name)
    ]
    return pd.DataFrame(rows, columns=["panel", *ESTIMATES]).dropna()


def who_is_missing(sample: Sample, variables: Sequence[str]) -> pd.DataFrame:
    """For each variable, the papers that lack it, and how their citations compare with the others'."""
    papers, citations, rows = sample.papers, label("citations", sample.provider.name), []
    for name in (name for name in variables if papers[name].notna().any()):
        lacking = papers[name].isna()
        row = {"an analysis of": label(name, sample.provider.name)}
        row |= {f"lacks {kind}s": f"{flags.sum()} of {len(flags)}" for kind, flags in lacking.groupby(papers.kind)}
        medians = (papers.citations[chosen].dropna().median() for chosen in (~lacking, lacking))
        rows.append(row | dict(zip((f"median {citations}, in it", "left out"), medians, strict=True)))
    return pd.DataFrame(rows)
