"""How large results may be, and how to work on large ones in little memory."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from benchlens.tables.table_rows import MOST_CELLS
from benchlens_tools.support.errors import InputError

MOST_QUESTIONS = 1_000_000
_CELLS_AT_ONCE = 2_000_000
_MOST_ROWS_AT_ONCE = 20_000
_SAMPLED_QUESTIONS = 2_048
_SEED = 0


def refuse_too_large(path: Path, questions: int, models: int) -> None:
    """Raise an InputError if results of that size are past a limit. A model that was not asked has a cell too."""
    if questions > MOST_QUESTIONS or questions * models > MOST_CELLS:
        size = f"{questions:,} questions by {models:,} models"
        limit = f"{MOST_QUESTIONS:,} questions or {MOST_CELLS:,} cells"
        raise InputError(f"{path.name} has {size}, which is over the limit of {limit}. Split it.")


def row_blocks(table: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """The table in pieces that are small enough to copy freely. A table with no rows is one piece."""
    rows = min(_CELLS_AT_ONCE // max(len(table.columns), 1) + 1, _MOST_ROWS_AT_ONCE)
    return (table.iloc[start : start + rows] for start in range(0, max(len(table), 1), rows))


def sampled_places(ids: pd.Index, size: int = _SAMPLED_QUESTIONS) -> np.ndarray:
    """The places of at most `size` of the questions. The sample is the same in whatever order they come."""
    return np.random.default_rng(_SEED).choice(ids.argsort(), min(size, len(ids)), replace=False)


def right_and_asked(responses: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """How many questions each model got right, and how many it was asked."""
    return sum(block.sum() for block in row_blocks(responses)), responses.count()
