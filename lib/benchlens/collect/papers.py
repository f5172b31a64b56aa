"""Collecting candidates: from what the sources find to rows about papers, each paper under one id."""

from collections.abc import Mapping

import pandas as pd

from benchlens.collect.finds import Find, find_papers
from benchlens.collect.look_up import look_up
from benchlens.collect.new_rows import NewRows
from benchlens.collect.readiness import expected_time
from benchlens.collect.services import semantic_scholar
from benchlens.corpus.identity import first_public, merge_rows, month_of
from benchlens.corpus.paper_ids import arxiv_month
from benchlens.corpus.record import Record
from benchlens.corpus.sample import Sample
from benchlens.study import Study
from benchlens.tables.appending import append_together
from benchlens_tools.support.progress import notify

_YEARS_TO_PUBLISH = 2  # a paper's stated year may be its conference's, this long after it was first public

_IndexKey = tuple[str, ...]  # a record's title and ids


def collect_papers(sample: Sample) -> pd.DataFrame:
    """Add what is found to the raw tables, and say what each source gave."""
    study = sample.study
    finds = find_papers(study)
    store_finds(sample, finds, _indexed(worth_looking_up(finds, study)))
    notify(f"The papers are stored in {study.raw}.")
    notify(f"{expected_time(len(Sample(study).contenders))} That is for their influence and their code together.")
    summary = [
        (find.topic, find.route.value, find.keyword or find.source, len(find.records), find.cut) for find in finds
    ]
    return pd.DataFrame(summary, columns=["topic", "route", "source", "records", "cut short"])


def store_finds(sample: Sample, finds: list[Find], indexed: Mapping[_IndexKey, Record]) -> None:
    """Add the finds' rows to the sample's raw tables, completed by the `indexed` records."""
    study = sample.study
    new_rows = NewRows(study, known=merge_rows(sample.raw("papers")))
    for find in finds:
        for record in find.records:
            new_rows.add(find, record, indexed.get(_index_key(record)))
    searches = [row | study.search_limits() for row in new_rows.by_table["searches"]]
    append_together(study.raw, new_rows.by_table | {"searches": searches})


def worth_looking_up(finds: list[Find], study: Study) -> list[Record]:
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


def _index_key(record: Record) -> _IndexKey:
    return record.title, *record.ids


def _indexed(records: list[Record]) -> dict[_IndexKey, Record]:
    """Semantic Scholar's record of each that it knows. It joins a preprint to its published version."""
    return {
        _index_key(record): semantic_scholar.as_record(paper)
        for record, paper in zip(records, look_up(records), strict=True)
        if paper and paper.get("title")
    }
