"""What a kind of sheet consists of, and the parts that the kinds share."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd

from benchlens.corpus.identity import all_ids
from benchlens.corpus.paper_addresses import paper_address
from benchlens.corpus.sample import Sample
from benchlens_tools.support.columns import Column, Table
from benchlens_tools.support.tool_tables import Row

LEAVE_IT = "Leave it as it is."
PAPER_COLUMNS = (Column("paper_id", LEAVE_IT, filled=True), Column("title", LEAVE_IT))
READING_COLUMNS = (
    *PAPER_COLUMNS,
    Column("abstract", LEAVE_IT),
    Column("link", "The paper's page, for when its title and abstract are not enough."),
)
CODER_COLUMN = Column("coder", "Your name or initials, the same on every sheet. Once is enough.")
SORTED_ALONE = "If one column was sorted or moved without the others, undo that, or fill in a new export"
_SEED_LIMIT = 2**32  # pandas takes only seeds below this


class RowError(ValueError):
    """What is wrong with one row, and the mend."""


@dataclass(frozen=True)
class Sheet:
    """A kind of sheet: its columns, the rows that it offers, and what becomes of a filled one."""

    table: Table
    target: str  # the raw table that its rows join
    answers: tuple[str, ...]  # a row is filled if any of these columns is
    # The rows for that coder to fill in. It takes a sample and a coder, and any of `options` by name.
    offer: Callable[..., pd.DataFrame]
    # A filled row as a row of `target`, or a RowError. The row comes with its `coder`, and what that is under `by`.
    accept: Callable[[Row, Sample], Row]
    # What a row that is not filled holds all the same, in words; empty if it holds nothing.
    loose_answer: Callable[[Row, Sample], str] = lambda row, sample: ""
    details: tuple[str, ...] = ()  # the coder fills these in too, but alone they make no row a filled one
    signed_in: str = "coder"  # the column of `target` that names the coder
    links: tuple[str, ...] = ()  # columns of URLs for the coder to follow; a filled sheet need not have them
    options: tuple[str, ...] = ()  # the arguments of `export_sheet` that choose among its papers


def sheet_table(*columns: Column, key: tuple[str, ...] = ()) -> Table:
    """A sheet's table. It has no file name, since its user chooses one."""
    return Table(file="", row="", columns=columns, key=key)


def with_links(papers: pd.DataFrame) -> pd.DataFrame:
    """The papers, each with the address of its page under `link`."""
    return papers.assign(link=[paper_address(ids) for ids in all_ids(papers).values()])


def shuffled(rows: pd.DataFrame, sample: Sample) -> pd.DataFrame:
    """The rows in a random order, the same for every export of the study."""
    return rows.sample(frac=1, random_state=sample.study.seed % _SEED_LIMIT)
