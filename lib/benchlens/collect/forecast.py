"""How many papers a collection would bring, worked out without changing the study's tables."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from benchlens.collect.finds import Find
from benchlens.collect.papers import store_finds, worth_looking_up
from benchlens.collect.services import semantic_scholar
from benchlens.corpus.identity import Register
from benchlens.corpus.sample import Sample
from benchlens.corpus.screening import Exclusion
from benchlens.study import Study


class Forecast(NamedTuple):
    """Numbers of papers, before Semantic Scholar has dated those from lists and files or joined their versions."""

    new: int  # candidates that the tables lack
    to_observe: int  # stored or new
    undated: int  # which are observed too, if they turn out to be in the window
    titles: int  # that must be looked up one by one, for want of an id


def forecast(study: Study, finds: list[Find]) -> Forecast:
    """What the study would hold with these finds. They are tried on a copy of its tables."""
    with tempfile.TemporaryDirectory(prefix="benchlens-", ignore_cleanup_errors=True) as scratch:
        trial = replace(study, own_raw=Path(scratch) / "raw").with_own_data()
        before = Sample(trial)
        store_finds(before, finds, indexed={})
        after = Sample(trial)
        candidates = after.candidates
        to_observe = len(after.contenders)
        new = len(candidates) - before.raw("papers").paper_id.nunique()
    records = worth_looking_up(finds, study)
    register = Register(candidates)
    looked_up = {register.place(record).paper_id for record in records}
    undated = looked_up & set(candidates.paper_id[candidates.decision == Exclusion.UNDATED])
    titles = {record.title for record in records if not semantic_scholar.lookup_id(record.ids)}
    return Forecast(new, to_observe, len(undated), len(titles))
