"""`benchlens add`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from benchlens.commands.options import StudyFile
from benchlens.study import load_study
from benchlens.study_file import read_date
from benchlens_tools.support.errors import InputError


def add(
    files: Annotated[list[Path], typer.Argument(help="BibTeX, RIS, a database's export, or a table with titles.")],
    study: StudyFile = None,
    topic: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Their topic, or else keywords tell; repeatable.")
    ] = None,
    counted_on: Annotated[
        str | None, typer.Option(metavar="DATE", help="The day of any citation count that states none.")
    ] = None,
    provider: Annotated[str, typer.Option(metavar="NAME", help="Who counted, where the file does not show it.")] = "",
) -> None:
    """Add your own papers to a study, with their code links and citation counts. It needs no network."""
    # Here, so that --help loads no pandas.
    from benchlens.collect.additions import add_files
    from benchlens.collect.citation_counts import StatedCount
    from benchlens.corpus.sample import Sample
    from benchlens.report.additions import next_steps, what_came_of

    day = str(read_date(counted_on, "--counted-on")) if counted_on else ""
    if provider and not re.fullmatch(r"\w[\w .-]*", provider):
        raise InputError(f"--provider is '{provider}'. Write a name, such as scopus.")
    addition = add_files(load_study(study), files, topic or [], StatedCount(day=day, provider=provider))
    if not addition.entries:
        raise InputError("Nothing was added, since no file holds a paper.")
    sample = Sample(addition.study)
    print(what_came_of(addition, sample), next_steps(addition, sample), sep="\n\n")
