"""`benchlens deduce`."""

from typing import Annotated

import typer

from benchlens.commands.options import BaseUrl, StudyFile
from benchlens.questions.puzzle_sets import PuzzleSet, shown_in
from benchlens.study import load_study
from benchlens_tools.support.errors import InputError


def deduce(
    model: Annotated[str, typer.Argument(help="The model's name at the endpoint.")],
    base_url: BaseUrl = None,
    judge: Annotated[bool, typer.Option("--judge", help="Have this model grade the stored answers instead.")] = False,
    study: StudyFile = None,
    puzzles: Annotated[
        PuzzleSet | None,
        typer.Option(help="The set of puzzles. By default, the one that this working copy's notebook 12 shows."),
    ] = None,
) -> None:
    """Put the deduction puzzles to a model, and store its answers for notebook 12."""
    from benchlens.questions import deduction
    from benchlens.questions.language_model import LanguageModel

    if not base_url:
        raise InputError("Give the endpoint with --base-url, such as http://127.0.0.1:8080/v1.")
    language_model = LanguageModel(model, base_url)
    own_study = load_study(study).with_own_data()
    puzzle_set = puzzles or shown_in(own_study.project)
    if judge:
        added = deduction.store_judgements(language_model, own_study.raw, puzzle_set)
        print(f"Added {added} row(s) to {deduction.JUDGEMENTS}.csv.")
    else:
        added = deduction.store_answers(language_model, own_study.raw, puzzle_set)
        print(f"Added {added} row(s) to {deduction.ANSWERS}.csv.")
    print(f"The puzzles were the {puzzle_set} set.")
