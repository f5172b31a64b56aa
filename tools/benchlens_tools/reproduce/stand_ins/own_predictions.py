"""A file of predictions, for a benchmark that leaves it to its user to run a model: its own rows, each with a reply."""

import json
import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from benchlens_tools.repository.data_files.reading import read_table
from benchlens_tools.repository.data_files.roles import possible_data
from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.plan import Edit, Plan
from benchlens_tools.reproduce.repairs.setback import Setback
from benchlens_tools.reproduce.scoring.predictions import NAMED_FOR_PREDICTIONS, PREDICTION, TRUTH

_MOST_TABLES = 3
_MOST_FILES_READ = 40
_LEFT_TO_THE_USER = re.compile(
    r"\byour (own )?(\w+ )?(models?|l?v?lms?|mllms?|predictions?|results?|outputs?|answers?|responses?)\b",
    re.IGNORECASE,
)
_KEY_IN_CODE = re.compile(r"""(?:\[|\.get\(|= ?)["'](\w{3,40})["']""")
_MAY_BE_THE_ANSWER = ("answer", "text")


def plans_with_predictions(setback: Setback) -> Iterator[Plan]:
    """The plan with each likely table as the missing predictions, if the documents leave those to the user."""
    subject = setback.subject
    given = setback.missing_path
    path = setback.in_repository(given) if given and NAMED_FOR_PREDICTIONS.search(given) else None
    if not (path and path.endswith((".json", ".jsonl")) and _LEFT_TO_THE_USER.search(subject.documentation)):
        return
    source = subject.text(setback.entry.script or "")
    keys = list(dict.fromkeys(_KEY_IN_CODE.findall(source)))
    for records in _likeliest_tables(subject, setback.run.opened, keys):
        fields = _fields_for_replies(keys, records[0])
        rows = [record | dict.fromkeys(fields, "Yes") for record in records]
        text = "".join(json.dumps(row) + "\n" for row in rows) if path.endswith(".jsonl") else json.dumps(rows)
        edits = (*setback.plan.edits, Edit(path, text.encode(), is_change=False))
        if fields:
            yield replace(setback.plan, edits=edits, predictions=tuple((path, field) for field in fields))


def _likeliest_tables(subject: Subject, opened: list[str], keys: list[str]) -> list[list[dict[str, Any]]]:
    """The records of the data files that have most of the fields which the scorer reads."""
    samples = [
        path for path in subject.matching(r"\.jsonl?$") if re.search("template|example", posixpath.basename(path))
    ]
    paths = [path for path in dict.fromkeys([*opened, *samples, *possible_data(subject.own)]) if subject.is_file(path)]
    tables = [read_table(path, subject.text(path)) for path in paths[:_MOST_FILES_READ]]
    fitting = [table for table in tables if table.records and set(table.fields) & set(keys)]
    fitting.sort(key=lambda table: -len(set(table.fields) & set(keys)))
    return [table.records for table in fitting[:_MOST_TABLES]]


def _fields_for_replies(keys: list[str], record: dict[str, Any]) -> list[str]:
    named = [key for key in keys if PREDICTION.search(key) and not TRUTH.search(key)]
    return named or [key for key in keys if key in _MAY_BE_THE_ANSWER and key not in record]
