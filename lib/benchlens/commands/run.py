"""`benchlens run`."""

import html
import re
import textwrap
from typing import Annotated

import typer

from benchlens.commands.options import End, Out, Start, StudyFile
from benchlens.run import pipeline
from benchlens.study import load_study
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.files import shortest_name

_COLUMNS = 100


def run(
    study: StudyFile = None,
    start: Start = None,
    end: End = None,
    online: Annotated[
        bool, typer.Option("--online", help="First collect new observations from the live services.")
    ] = False,
    only: Annotated[list[str] | None, typer.Option(metavar="NN", help="Run this notebook alone; repeatable.")] = None,
    out: Out = None,
    save_notebooks: Annotated[
        bool, typer.Option("--save-notebooks", help="Also store the outputs in notebooks/, for a commit.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="With --online: show the counts, the time and the folder, and stop.")
    ] = False,
) -> None:
    """Run the study's notebooks, and write its tables, figures and report."""
    chosen = load_study(study, start, end, out)
    numbers = pipeline.choose(chosen, only or [])
    if save_notebooks and chosen.out != chosen.project:
        raise InputError("--save-notebooks is for the bundled study alone. Drop it, or the other options.")
    if dry_run and not online:
        raise InputError("--dry-run shows what --online would collect. Give both, or neither.")
    if online and set(numbers).isdisjoint(pipeline.COLLECTING):
        print(f"Nothing is collected, since only notebooks {', '.join(sorted(pipeline.COLLECTING))} do that.")
        online = False
    if online:
        from benchlens.commands.collection_plan import show_plan

        show_plan(chosen, numbers)
    if dry_run:
        print("\nThis was a dry run, and no table was changed.")
        return
    if online:
        print("\nYou can stop with Ctrl-C, and the same command resumes.", flush=True)
        chosen = chosen.for_collecting()
    elif chosen.raw == chosen.run_raw:
        print(f"This run has collected tables of its own, so it reads {shortest_name(chosen.raw)}.")
    from benchlens.run.whole_run import run_study, save_outputs

    headlines = run_study(chosen, only or [], print, online)
    if save_notebooks:
        save_outputs(chosen, numbers)
    for headline in headlines:
        print(f"\n{_for_a_terminal(headline)}")
    index = chosen.out / "report" / "index.html"
    print(f"\nRead the report: {shortest_name(index)}")


def _for_a_terminal(markdown: str) -> str:
    """The sentences as wrapped plain text, with a minus sign that any console has."""
    text = html.unescape(re.sub("[*`]", "", markdown)).replace("−", "-")
    return textwrap.fill(text, _COLUMNS, break_on_hyphens=False)
