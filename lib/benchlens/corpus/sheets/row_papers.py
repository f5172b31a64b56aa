"""Which of the study's papers a row of a sheet is about. Its id says so, and its title must agree."""

import re
import unicodedata
from collections import defaultdict
from datetime import date
from functools import lru_cache

from benchlens.corpus.identity import all_ids, merge_rows, related
from benchlens.corpus.paper_ids import arxiv_id, ids_in
from benchlens.corpus.record import title_key
from benchlens.corpus.sample import Sample
from benchlens.corpus.sheets.sheet_parts import SORTED_ALONE, Row, RowError

_FORMULA_ERRORS = ("#NAME?", "#VALUE!", "#ERROR!")  # all that is left of a title that was taken for a formula
_NOT_PLAIN = re.compile(r"[^a-zA-Z0-9]+")


def paper_observed_today(row: Row, sample: Sample) -> Row:
    """The start of a raw row about the row's paper. Raises a RowError if that is unknown, or has another title."""
    papers = _known_papers(sample)
    paper_id = papers.id_meant_by(row["paper_id"])
    title = row.get("title")
    if title and title not in _FORMULA_ERRORS and not papers.is_titled(paper_id, title):
        raise RowError(
            f"its title and paper_id disagree: {paper_id} is '{papers.titles[paper_id][0]}', not '{title}'. "
            f"{SORTED_ALONE}"
        )
    return {"paper_id": paper_id, "observed_on": date.today()}


def paper_named_by(row: Row, sample: Sample) -> str | None:
    """The id of the paper that a row of somebody's own table names, by any of its ids or else by its title."""
    papers = _known_papers(sample)
    cells = [row[column] for column in ("paper_id", "arxiv_id", "doi", "url") if row[column]]
    named = (any_id for cell in cells for any_id in (cell, arxiv_id(cell), *ids_in(cell)))
    by_id = next((papers.by_any_id[any_id] for any_id in named if any_id in papers.by_any_id), None)
    return by_id or papers.only_bearer_of(row["title"] or "")


def _plain_letters(title: str) -> str:
    """The title's ASCII letters and digits, which alone survive being saved in the wrong encoding."""
    return _NOT_PLAIN.sub("", unicodedata.normalize("NFC", title)).lower()


class _KnownPapers:
    """A study's papers, by id and by every title that a source gave them."""

    def __init__(self, sample: Sample) -> None:
        records = sample.raw("papers")
        self.by_any_id = {any_id: paper_id for paper_id, ids in all_ids(merge_rows(records)).items() for any_id in ids}
        self.titles: dict[str, list[str]] = defaultdict(list)
        self._ids_by_key: dict[str, set[str]] = defaultdict(set)
        self._ids_by_letters: dict[str, set[str]] = defaultdict(set)
        for paper_id, title in zip(records.paper_id, records.title, strict=True):
            self.titles[paper_id].append(title)
            self._ids_by_key[title_key(title)].add(paper_id)
            self._ids_by_letters[_plain_letters(title)].add(paper_id)

    def id_meant_by(self, cell: str) -> str:
        """The id, even if a spreadsheet gave it a capital, or made a number of an arXiv id and dropped its zeros."""
        for paper_id in (cell, cell[0].lower() + cell[1:], arxiv_id(cell)):
            if paper_id in self.titles:
                return paper_id
        raise RowError(f"the study has no paper '{cell}'. Use the study that the sheet was made for")

    def only_bearer_of(self, title: str) -> str | None:
        """The id of the paper with that title, unless there is none or several."""
        bearers = self._ids_by_key.get(title_key(title), set())
        return min(bearers) if len(bearers) == 1 else None

    def is_titled(self, paper_id: str, title: str) -> bool:
        """Whether the title is that paper's. One that is no paper's, since it was cut short or mended, may be."""
        key = title_key(title)
        if bearers := self._ids_by_key.get(key) or self._ids_by_letters.get(_plain_letters(title)):
            return paper_id in bearers
        return any(title_key(own).startswith(key) or related(title, own) for own in self.titles[paper_id])


_known_papers = lru_cache(maxsize=1)(_KnownPapers)  # every row of an import asks about the same sample
