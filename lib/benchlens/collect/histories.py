"""Reading the histories of a study's repositories into its raw tables."""

import pandas as pd

from benchlens.corpus.repository_keys import repository_key
from benchlens.corpus.sample import Sample
from benchlens.study import Study
from benchlens.tables.appending import append_together
from benchlens_tools.measure.histories import Linked, read_histories
from benchlens_tools.measure.measurement import Options
from benchlens_tools.support.errors import RunError
from benchlens_tools.support.files import refuse_unwritable
from benchlens_tools.support.tool_tables import Row


def collect_histories(study: Study, options: Options) -> dict[str, list[Row]]:
    """The rows that were read for the study's sample and its second sample, by table, once they are stored."""
    refuse_unwritable(study.raw)
    sample = Sample(study)
    repositories = pd.concat([sample.repositories, sample.next_year.repositories])
    repositories = repositories[~repository_key(repositories.repository).duplicated().to_numpy()]
    # The end of a month, where the day is not known, so that no change is wrongly put after the paper.
    days = [pd.Period(first_public).end_time.date() for first_public in repositories.first_public]
    rows = read_histories(list(map(Linked, repositories.repository, days, repositories.is_benchmark)), options)
    if rows["histories"] and not any("commit" in row for row in rows["histories"]):
        raise RunError("No history could be read, so nothing was stored. It needs a network, or clones under --copies.")
    append_together(study.raw, rows)
    return rows
