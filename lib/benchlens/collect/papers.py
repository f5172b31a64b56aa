"""Collecting candidates: from what the sources find to rows about papers, each paper under one id."""

import pandas as pd

from benchlens.collect.finds import Find, find_papers
from benchlens.collect.new_rows import NewRows
from benchlens.collect.services import semantic_scholar
from benchlens.corpus.identity import first_public, merge_rows, month_of
from benchlens.corpus.paper_ids import arxiv_month
from benchlens.corpus.record import Record
from benchlens.corpus.sample import Sample
from benchlens.study import Study
from benchlens.tables.appending import append_together

_YEARS_TO_PUBLISH = 2  # a paper's stated year may be its conference's, this long after it was first public


def collect_papers(sample: Sample) -> pd.DataFrame:
    """Add what is found to the raw tables, and say what each source gave."""
    study = sample.study
    finds = find_papers(study)
    new_rows = NewRows(study, known=merge_rows(sample.raw("papers")))
    indexed = _look_up(_worth_looking_up(finds, study))
    for find in finds:
        for record in find.records:
            new_rows.add(find, record, indexed.get(_index_key(record)))
    append_together(study.raw, new_rows.by_table)
    summary = [
        (find.topic, find.route.value, find.keyword or find.source, len(find.records), find.cut) for find in finds
    ]
    return pd.DataFrame(summary, columns=["topic", "route", "source", "records", "cut short"])


def _worth_looking_up(finds: list[Find], study: Study) -> list[Record]:
    """The records from lists and files that could be in the window. A search's come from the index already."""
    records = (record for find in finds if not find.keyword for record in find.records)
    return [record for record in records if _could_be_in_window(record, study)]


def _could_be_in_window(record: Record, study: Study) -> bool:
    if arxiv_month(record.ids):
        return f"{study.start:%Y-%m}" <= month_of(first_public(record)) <= f"{study.end:%Y-%m}"
    if not record.first_public:
        return True
    year = int(record.first_public.partition("-")[0])
    return study.start.year <= year <= study.end.year + _YEARS_TO_PUBLISH


def _index_key(record: Record) -> str:
    """What Semantic Scholar is asked: an id that it takes, or else the title."""
    return semantic_scholar.lookup_id(record.ids) or record.title


def _look_up(records: list[Record]) -> dict[str, Record]:
    """Semantic Scholar's record of each, by `_index_key`. It joins a preprint to its published version."""
    if not records:
        return {}
    lookup_ids = list(filter(None, (semantic_scholar.lookup_id(record.ids) for record in records)))
    id_by_title = {record.title: semantic_scholar.lookup_id(record.ids) for record in records}
    titles = sorted(title for title, lookup_id in id_by_title.items() if not lookup_id)
    batch_count = len(lookup_ids) // semantic_scholar.PAPERS_PER_BATCH + 1
    semantic_scholar.SERVICE.announce(len(titles) + batch_count, "identifying listed papers")
    by_id = {key: semantic_scholar.as_record(paper) for key, paper in semantic_scholar.papers(lookup_ids).items()}
    by_title = {title: semantic_scholar.match_title(title) for title in titles}
    return {key: record for key, record in (by_id | by_title).items() if record and record.title}
