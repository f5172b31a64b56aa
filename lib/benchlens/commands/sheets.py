"""`benchlens sheets`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from benchlens.commands.options import End, Start, StudyFile
from benchlens.run.imports import with_imports
from benchlens.study import load_study

app = typer.Typer(
    help="Export sheets for people to fill in, and import them.", no_args_is_help=True, rich_markup_mode=None
)
Coder = Annotated[str, typer.Option(metavar="NAME", help="Who fills in the sheet.")]
Variables = Annotated[
    list[str] | None, typer.Option("--variable", metavar="NAME", help="A column of your own; repeatable.")
]


@app.command()
def export(
    kind: Annotated[str, typer.Argument(help="screening, adjudication, links, attempts or variables.")],
    file: Annotated[Path, typer.Argument(help="A new .xlsx or .csv file.")],
    coder: Coder = "",
    study: StudyFile = None,
    start: Start = None,
    end: End = None,
    sample_size: Annotated[
        int | None,
        typer.Option("--sample", metavar="N", help="Screening: only the next N papers, the same for each coder."),
    ] = None,
    likely_first: Annotated[
        bool, typer.Option("--likely-first", help="Screening: likely benchmarks first. The order hints at the label.")
    ] = False,
    between: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Adjudication: only these coders' disputes. Give it once for each."),
    ] = None,
    variables: Variables = None,
) -> None:
    """Write a sheet, with its codebook. A screening sheet holds the papers that this coder has not labelled."""
    from benchlens.corpus.sheets.exchange import export_sheet  # here, so that --help loads no pandas

    chosen_study = with_imports(load_study(study, start, end), print)
    written = export_sheet(
        chosen_study,
        kind,
        file,
        coder,
        sample_size=sample_size,
        likely_first=likely_first,
        between=between or (),
        variables=variables or (),
    )
    print(written)


@app.command(name="import")
def import_(
    files: Annotated[list[Path], typer.Argument(help="Filled sheets of any kind.")],
    coder: Coder = "",
    by_model: Annotated[bool, typer.Option("--by-model", help="A model filled them in, not a person.")] = False,
    study: StudyFile = None,
    variables: Variables = None,
) -> None:
    """Add the filled rows to the study's raw tables. If any row is unclear, nothing is added."""
    from benchlens.corpus.sheets.exchange import import_sheets  # here, so that --help loads no pandas

    for sheet in import_sheets(load_study(study), files, coder, "model" if by_model else "person", variables or ()):
        print(f"{sheet.file}: {sheet.filled_rows} filled row(s), {sheet.new_rows} new in {sheet.target}.csv.")
        for remark in sheet.remarks:
            print(f"benchlens: {remark}", file=sys.stderr)
    if variables:
        from benchlens.report.own_variables import variables_in_words

        print(variables_in_words(load_study(study), variables))
