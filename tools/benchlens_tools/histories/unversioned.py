"""The changes to test data that no version names, so that users cannot tell which data a score came from."""

import re
from datetime import timedelta

from benchlens_tools.histories.drift import DataChange, rewrites
from benchlens_tools.histories.stored_data import StoredData
from benchlens_tools.histories.timeline import Day, Timeline, Undated, read_timeline
from benchlens_tools.repository.copies import Copy
from benchlens_tools.repository.history import DriftRecord, UnversionedChange

_TIME_TO_SETTLE = timedelta(days=7)  # a new file is often mended before anybody has used it
_LINK_TO_ARXIV = re.compile(r"arxiv\.org/(?:abs|pdf)/(\d{4})\.")
_NAMES_VERSIONS = re.compile(r"(^|/)(change_?log|changes|version)(\.\w+)?$", re.IGNORECASE)


def read_drift(copy: Copy) -> DriftRecord | None:
    """Whether the history has test data, and its rewrites since the last version. None without a full history."""
    try:
        timeline = read_timeline(copy)
    except Undated:
        return None
    data = StoredData(timeline, copy.name)
    versioned = [day for day in timeline.days if day.is_tagged or any(map(_NAMES_VERSIONS.search, day.files))]
    since_version = timeline.days[timeline.days.index(versioned[-1]) + 1 :] if versioned else timeline.days
    changes = [change for change in rewrites(data, since_version) if change.kind != "reformatted"]
    published = [change for change in changes if f"{change.day.date:%y%m}" >= _month_of_paper(data.documentation)]
    in_use = _made_while_in_use(published, timeline, versioned)
    return DriftRecord(has_data=bool(data.among(timeline.files())), changes=list(map(_as_unversioned, in_use)))


def _month_of_paper(documentation: str) -> str:
    """The year and month, as YYMM, of the first paper on arXiv that the documents link; blank if they link none."""
    link = _LINK_TO_ARXIV.search(documentation)
    return link[1] if link else ""


def _made_while_in_use(changes: list[DataChange], timeline: Timeline, versioned: list[Day]) -> list[DataChange]:
    """Those to a file that was in a version, or had had time to settle."""
    arrivals = timeline.arrivals()
    ages = ((change, arrivals[change.before.path]) for change in changes if change.before)
    return [
        change
        for change, arrived in ages
        if change.day.date >= arrived + _TIME_TO_SETTLE or (versioned and arrived <= versioned[-1].date)
    ]


def _as_unversioned(change: DataChange) -> UnversionedChange:
    rows = change.difference.in_words() if change.difference else None
    return UnversionedChange(path=change.path, day=str(change.day.date), rows=rows)
