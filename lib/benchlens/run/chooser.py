"""The site's chooser: every benchmark in a few lines, with the words by which its script filters and sorts them."""

from typing import Any, NamedTuple

import pandas as pd

from benchlens.analysis.variables import label
from benchlens.corpus.judgements import Ending
from benchlens.corpus.licence_kinds import LicenceKind
from benchlens.corpus.record import title_key
from benchlens.corpus.sample import Sample
from benchlens.report.cards import wording
from benchlens.report.tables.code_words import NEEDS
from benchlens.run.evidence import page_name
from benchlens.tables.writer import as_rows
from benchlens_tools.support.tool_tables import Row

_OUTCOMES = {
    "ran": ("ran, changes allowed", (Ending.AS_IT_IS, Ending.AFTER_CHANGES)),
    "as-is": ("ran as it is", (Ending.AS_IT_IS,)),
    "made-up": ("ran only on made-up rows", (Ending.MADE_UP_ROWS,)),
    "failed": ("did not run", (Ending.DOES_NOT_RUN,)),
    "unknown": ("not judged, or not tried", (Ending.NOT_JUDGED, None)),
}
_LICENCES = {
    LicenceKind.PERMISSIVE: "permissive, such as MIT",
    LicenceKind.SHARE_ALIKE: "share-alike, such as GPL",
    LicenceKind.RESTRICTED: "restricted, such as non-commercial",
    LicenceKind.OWN_TERMS: "terms of its own",
    LicenceKind.NONE: "none",
}
_DATA = {False: "unchanged", True: "changed", None: "unknown"}


class Menu(NamedTuple):
    """One way to narrow the list."""

    name: str
    title: str
    options: dict[str, str]  # the words for each value


class Entry(NamedTuple):
    """One benchmark in the list."""

    title: str
    page: str
    repository: str
    lines: dict[str, str]  # by their headings
    fits: dict[str, list[str]]  # the values that it has, by the menu's name
    numbers: dict[str, float | None]  # to sort by, the least first


def chooser(sample: Sample, benchmarks: pd.DataFrame) -> dict[str, Any]:
    """The content of the page. Benchmarks that could not be had stand apart, and are never sorted among the others."""
    rows = sorted(as_rows(benchmarks), key=lambda row: title_key(row["title"]))
    topics = sorted({topic for row in rows for topic in wording.kinds(row["topic"])})
    citations = label("citations", sample.provider.name)
    return {
        "menus": [
            Menu("topic", "Topic", {topic: topic.replace("_", " ") for topic in topics}),
            Menu("modality", "Modality", wording.MODALITIES),
            Menu("outcome", "Outcome", {value: words for value, (words, _) in _OUTCOMES.items()}),
            Menu("licence", "Licence", {kind.value: words for kind, words in _LICENCES.items()}),
            Menu("data", "Test data", {value: value for value in _DATA.values()}),
        ],
        "needs": NEEDS,
        "orders": {
            "newest": "newest paper",
            "citations": f"most {citations}",
            "carriers": "most copied data",
            "rows": "most rows",
            "changes": "fewest changes to run",
        },
        "read": [_entry(row) for row in rows if row["availability"] == "read"],
        "unavailable": [_unavailable_entry(row) for row in rows if row["availability"] != "read"],
    }


def _entry(row: Row) -> Entry:
    lines = {
        "Runs": wording.running(row),
        "Needs": wording.needs(row),
        "Licence": wording.licence(row),
        "Size": wording.size(row),
        "Changed": wording.drift(row),
    }
    fits = {
        "outcome": [value for value, (_, endings) in _OUTCOMES.items() if row["ending"] in endings],
        "licence": wording.kinds(row["licence_kind"]),
        "data": [_DATA[row["data_changed"]]],
        "without": [need for need in NEEDS if row["needs"] and need not in wording.kinds(row["needs"])],
    }
    most_first = {
        "newest": int(row["first_public"].replace("-", "").ljust(len("YYYYMMDD"), "0")),
        "citations": row["citations"],
        "carriers": row["data_carriers"],
        "rows": row["test_rows"] or None,
    }
    numbers = {name: number and -number for name, number in most_first.items()}
    numbers["changes"] = (row["change_count"] or 0) if "ran" in fits["outcome"] else None
    return _listed(row, lines, fits, numbers)


def _unavailable_entry(row: Row) -> Entry:
    return _listed(row, {"Why": wording.why_unavailable(row)}, fits={}, numbers={})


def _listed(row: Row, lines: dict[str, str], fits: dict[str, list[str]], numbers: dict[str, float | None]) -> Entry:
    return Entry(
        title=row["title"],
        page=page_name(row["paper_id"]),
        repository=(row["repository"] or "").removeprefix("https://github.com/"),
        lines={"Tests": wording.subject(row), **lines},
        fits={"topic": wording.kinds(row["topic"]), "modality": wording.kinds(row["modality"]), **fits},
        numbers=numbers,
    )
