"""What to tell somebody who has imported a variable of her own: how it was read, and where coders differ."""

from collections.abc import Iterable

import pandas as pd

from benchlens.corpus.own_variables import disputed_papers, own_variables
from benchlens.report.sentences.wording import count, listing
from benchlens.study import Study
from benchlens.tables.reader import column_name, read_raw
from benchlens_tools.support.first_few import first_few

_MOST_NAMED = 10


def variables_in_words(study: Study, names: Iterable[str]) -> str:
    """A line for each variable, with all its stored values in sum, and another for any disputes."""
    answers = read_raw(study.raw, "own_variables")
    variables = own_variables(answers)
    lines = []
    for name in map(column_name, names):
        values = variables.get(name, pd.Series()).dropna()
        lines.append(f"{name} is known for {count(len(values), 'paper')}{_in_sum(values)}.")
        if disputed := disputed_papers(answers, name):
            which = f"{count(len(disputed), 'paper')}: {listing(first_few(disputed, _MOST_NAMED))}"
            lines.append(f"It is unknown where its coders differ, until one imports another value. That is {which}.")
    return "\n".join(lines)


def _in_sum(values: pd.Series) -> str:
    if values.empty:
        return ""
    if pd.api.types.is_bool_dtype(values):
        return f": yes for {values.sum():,} and no for {(~values).sum():,}"
    if pd.api.types.is_numeric_dtype(values):
        return f", as numbers from {values.min():g} to {values.max():g}"
    categories = [f"{category} ({papers:,})" for category, papers in values.value_counts().items()]
    return f", in the categories {listing(first_few(categories, _MOST_NAMED))}"
