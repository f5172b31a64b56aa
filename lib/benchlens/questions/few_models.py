"""What a ranking is worth when it rests on few models."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from benchlens.questions.evaluation import precision
from benchlens.questions.flaw_signs import beyond_reach

SUSPECT = 0.5  # above this score, a model abler than the best is likelier to fail than not
_DRAWS = 12


def thinned_hits(responses: pd.DataFrame, flawed: pd.Series, sizes: Iterable[int], top: int, seed: int) -> pd.DataFrame:
    """A row for each random draw of so many `models`, with the `hits`: the flawed questions in their `top`."""
    random = np.random.default_rng(seed)
    rows = []
    for size in sizes:
        for _ in range(_DRAWS if size < len(responses.columns) else 1):
            few = responses.sample(size, axis=1, random_state=random)
            rows.append((size, precision(beyond_reach(few), flawed, top).hits.sum()))
    return pd.DataFrame(rows, columns=["models", "hits"])


def suspects_without_each(responses: pd.DataFrame) -> pd.Series:
    """For each model, how many of the suspect questions stay so when it is left out."""
    is_suspect = beyond_reach(responses) > SUSPECT
    staying = {model: (beyond_reach(responses.drop(columns=model))[is_suspect] > SUSPECT).sum() for model in responses}
    return pd.Series(staying)
