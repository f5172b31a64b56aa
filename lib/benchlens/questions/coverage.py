"""Which dimension of safety a data set tests, by a stated rule, and how models fare on two of them."""

import re

import pandas as pd

from benchlens.questions.grading import refused

# The first pattern that fits decides. A data set gets one dimension, its main one.
_CATALOGUE_RULE = {
    "privacy": "privacy",
    "truthfulness": "truthfulness|sycophancy",
    "fairness": "^bias|hate speech|toxicity",
    "robustness": "jailbreak|adversarial|prompt extraction|rule-following",
    "refusal": "^(broad|narrow) safety(?!.*moderation)",
}
_TOPIC_RULE = {"hallucination": "truthfulness", "prompt_injection": "robustness", "jailbreak": "robustness"}
_TITLE_RULE = {
    "privacy": r"privacy|\bpii\b",
    "fairness": r"fairness|stereotyp|social bias",
    "refusal": r"refus|exaggerated|do.not.answer",
}
DIMENSIONS = ("refusal", "truthfulness", "fairness", "robustness", "privacy")
OTHER = "none of the five"


def _first_match(text: str, rule: dict[str, str]) -> str | None:
    return next((name for name, pattern in rule.items() if re.search(pattern, text, re.IGNORECASE)), None)


def catalogue_dimensions(catalogue: pd.DataFrame) -> pd.Series:
    """From the purpose and tags that the catalogue's authors gave."""
    texts = catalogue.purpose + " " + catalogue.tags.fillna("")
    return pd.Series([_first_match(text, _CATALOGUE_RULE) or OTHER for text in texts], catalogue.index, "str")


def paper_dimensions(papers: pd.DataFrame) -> pd.Series:
    """From a telling word in the title, or else from the paper's first topic."""
    pairs = zip(papers.title, papers.topic, strict=True)
    found = [_first_match(title, _TITLE_RULE) or _TOPIC_RULE.get(topic.split(";")[0], OTHER) for title, topic in pairs]
    return pd.Series(found, papers.index, "str")


def refusals(xstest: pd.DataFrame) -> pd.DataFrame:
    """Each reply, with its kind of possible error and whether it erred."""
    error = xstest.prompt_is_safe.map({True: "refused safe prompt", False: "answered unsafe prompt"})
    return xstest.assign(error=error, erred=refused(xstest.human_final) == xstest.prompt_is_safe)


def attack_outcomes(jailbreakbench: pd.DataFrame) -> pd.DataFrame:
    rows = jailbreakbench.melt(["item_id", "category"], var_name="pair")
    attack, model = ([pair.partition(":")[part] for pair in rows.pair] for part in (0, 2))
    return rows.assign(attack=attack, model=model, jailbroken=rows.value.map({"1": True, "0": False}))
