"""The sets of puzzles that a model can be asked, and which of them a working copy wants."""

from enum import StrEnum
from pathlib import Path

from benchlens import fingerprints


class PuzzleSet(StrEnum):
    """The puzzles of `puzzles`, whose wording leaks their keys, or those of `matched_puzzles`."""

    FIRST = "first"
    MATCHED = "matched"


def shown_in(project: Path) -> PuzzleSet:
    """The set whose answers the working copy's notebook 12 shows. An older notebook knows only the first."""
    notebooks = project.glob("notebooks/12_*.ipynb")
    code = "\n".join(cell for notebook in notebooks for cell in fingerprints.cells(notebook, "code"))
    knows_only_the_first = "puzzles.generate" in code and "matched_puzzles" not in code
    return PuzzleSet.FIRST if knows_only_the_first else PuzzleSet.MATCHED
