"""Putting the puzzles to a model, and storing what it says in the raw tables."""

from datetime import date
from pathlib import Path

import pandas as pd

from benchlens.questions import grading, matched_puzzles, puzzles
from benchlens.questions.language_model import LanguageModel
from benchlens.questions.puzzle_sets import PuzzleSet
from benchlens.tables.appending import append_raw
from benchlens.tables.reader import read_raw
from benchlens.tables.writer import as_rows

ANSWERS = "deduction_answers"
JUDGEMENTS = "deduction_judgements"
_GENERATORS = {PuzzleSet.FIRST: puzzles.generate, PuzzleSet.MATCHED: matched_puzzles.generate}
_MOST_TOKENS = 160


def store_answers(model: LanguageModel, raw: Path, puzzle_set: PuzzleSet = PuzzleSet.FIRST) -> int:
    """Add the model's answer to each puzzle to the folder of raw tables, and return how many rows are new."""
    asked = _GENERATORS[puzzle_set]()
    answers = model.ask_all(list(asked.prompt), _MOST_TOKENS)
    return _append(raw, ANSWERS, asked.assign(version=puzzles.version(asked), model=model.name, answer=answers))


def store_judgements(judge: LanguageModel, raw: Path, puzzle_set: PuzzleSet = PuzzleSet.FIRST) -> int:
    """Add the judge's grades of every stored answer to those puzzles, and return how many rows are new.

    All judges of one set see the same: the first set's are shown the key, and the matched set's are not.
    """
    answers = marked_answers(read_raw(raw, ANSWERS), _GENERATORS[puzzle_set]())
    grades = grading.judge(judge, answers, show_key=puzzle_set == PuzzleSet.FIRST)
    return _append(raw, JUDGEMENTS, answers.join(grades).assign(judge=judge.name))


def marked_answers(stored: pd.DataFrame, asked: pd.DataFrame) -> pd.DataFrame:
    """The stored answers to this version of the puzzles, each with its puzzle, `verdict` and flag `solved`.

    An answer with no clear verdict has not solved its puzzle.
    """
    answers = stored[stored.version == puzzles.version(asked)].fillna({"answer": ""}).merge(asked, on="item_id")
    verdicts = answers.answer.map(grading.keyword_verdict)
    return answers.assign(verdict=verdicts, solved=verdicts == answers.key)


def _append(raw: Path, table: str, rows: pd.DataFrame) -> int:
    return append_raw(raw, table, as_rows(rows.assign(observed_on=date.today())))
