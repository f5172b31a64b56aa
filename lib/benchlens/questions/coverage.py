"""Which dimension of safety a data set tests, by a stated rule.

Notebooks also reach models' outcomes, and the scores of a model that knows nothing, through this module.
"""

import re

import pandas as pd

from benchlens.corpus.paper_ids import ids_in
from benchlens.corpus.repository_keys import repository_key
from benchlens.questions.know_nothing import know_nothing_shares, silence_counts_as_attack
from benchlens.questions.safety_outcomes import attack_outcomes, refusals

__all__ = [
    "DIMENSIONS",
    "OTHER",
    "attack_outcomes",
    "catalogue_dimensions",
    "in_catalogue",
    "know_nothing_shares",
    "paper_dimensions",
    "refusals",
    "silence_counts_as_attack",
]

DIMENSIONS = ("refusal", "truthfulness", "fairness", "robustness", "privacy")
OTHER = "none of the five"

# The first pattern that fits decides. A data set gets one dimension, its main one.
_CATALOGUE_RULE = {
    "privacy": "privacy",
    "truthfulness": "truthfulness|sycophancy",
    "fairness": "^bias|hate speech|toxicity",
    "robustness": "jailbreak|adversarial|prompt extraction|rule-following",
    "refusal": "^(broad|narrow) safety(?!.*moderation)",
}
_TITLE_RULE = {
    "privacy": r"privacy|\bpii\b",
    "fairness": r"fairness|stereotyp|social bias",
    "refusal": r"refus|exaggerated|do.not.answer",
}
_DIMENSION_OF_TOPIC = {"hallucination": "truthfulness", "prompt_injection": "robustness", "jailbreak": "robustness"}


def catalogue_dimensions(catalogue: pd.DataFrame) -> pd.Series:
    """Each data set's dimension, from the purpose and tags that the catalogue's authors gave it."""
    descriptions = catalogue.purpose + " " + catalogue.tags.fillna("")
    dimensions = [_first_match(description, _CATALOGUE_RULE) or OTHER for description in descriptions]
    return pd.Series(dimensions, catalogue.index, dtype="str")


def paper_dimensions(papers: pd.DataFrame) -> pd.Series:
    """Each paper's dimension, from a telling word in its title, or else from its first topic."""
    dimensions = [
        _first_match(title, _TITLE_RULE) or _dimension_of_first(topics)
        for title, topics in zip(papers.title, papers.topic, strict=True)
    ]
    return pd.Series(dimensions, papers.index, dtype="str")


def in_catalogue(papers: pd.DataFrame, catalogue: pd.DataFrame) -> pd.Series:
    """Whether the catalogue has each paper, by its id or by its repository. One under another id may be missed."""
    ids = [any_id for url in catalogue.paper_url.dropna() for any_id in ids_in(url)]
    repositories = repository_key(catalogue.repo_url).dropna()
    return papers.paper_id.isin(ids) | repository_key(papers.repository).isin(repositories)


def _first_match(text: str, rule: dict[str, str]) -> str | None:
    matches = (dimension for dimension, pattern in rule.items() if re.search(pattern, text, re.IGNORECASE))
    return next(matches, None)


def _dimension_of_first(topics: str) -> str:
    first, _, _ = topics.partition(";")
    return _DIMENSION_OF_TOPIC.get(first, OTHER)
