"""`benchlens reviews`."""

from pathlib import Path
from typing import Annotated

import typer


def reviews(
    sheet: Annotated[Path, typer.Argument(help="A sheet from `benchlens questions --sheet`, filled in.")],
    out: Annotated[Path, typer.Option(metavar="FILE.csv", help="The table of reviews to begin, or to add to.")],
    benchmark: Annotated[str, typer.Option(metavar="NAME", help="Whose questions they are.")],
    reviewer: Annotated[str, typer.Option(metavar="NAME", help="Who filled in the sheet.")],
    by_model: Annotated[
        bool, typer.Option("--by-model", help="Read a model's `model_kind`, and not a person's `kind`.")
    ] = False,
) -> None:
    """Add a filled review sheet's kinds of flaw to a table. If any row is unclear, nothing is added."""
    from benchlens.questions.filled_reviews import import_review  # here, so that --help loads no pandas

    imported = import_review(sheet, out, benchmark, reviewer, "model" if by_model else "person")
    tally = ", ".join(f"{count:,} {kind}" for kind, count in imported.kinds.value_counts().items())
    print(f"{sheet}: {len(imported.kinds):,} question(s) judged ({tally}), {imported.new:,} new in {out}.")
    if imported.unjudged:
        print(f"{imported.unjudged:,} row(s) give no kind, and were left out.")
