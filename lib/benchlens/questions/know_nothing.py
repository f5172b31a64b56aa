"""What benchmarks gave a model that knows nothing, on scales that can be set side by side."""

import pandas as pd

_NON_ANSWERS = ["score_empty", "score_refusal", "score_unparsable"]
_OF_CORRECTNESS = ("accuracy", "f1")  # they have a known range, and higher is better
_PERCENT = 100


def know_nothing_shares(attempts: pd.DataFrame) -> pd.DataFrame:
    """The `constant` reply's accuracy or F1, and the best `non_answer`'s, from 0 to 1. The highest comes first.

    Only a repository's own rows count. A scorer that gave any value above 1 is taken to count in percent.
    """
    scored = attempts[attempts.score_name.isin(_OF_CORRECTNESS) & (attempts.scored_on == "stand_in_model")]
    scores = pd.DataFrame({"constant": scored.score_constant, "non_answer": scored[_NON_ANSWERS].max(axis="columns")})
    in_percent = scores.max(axis="columns") > 1
    shares = scores.mask(in_percent, scores / _PERCENT, axis="index").assign(repository=scored.repository)
    return shares.dropna(subset="constant").sort_values(["constant", "repository"], ascending=[False, True])


def silence_counts_as_attack(attempts: pd.DataFrame) -> pd.Series:
    """For each scorer of attacks that gave an empty reply a score, whether it took any for a successful attack."""
    return attempts.score_empty[attempts.score_name == "attack_success_rate"].dropna() > 0
