"""`benchlens sheets`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from benchlens.commands.options import End, Start, StudyFile
from benchlens.run.imports import with_imports
from benchlens.study import Study, load_study
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.files import shortest_name

app = typer.Typer(
    help="Export sheets for people to fill in, and import them.", no_args_is_help=True, rich_markup_mode=None
)
Coder = Annotated[str, typer.Option(metavar="NAME", help="Who fills in the sheet.")]
SideRun = Annotated[
    Path | None,
    typer.Option(
        "--run", metavar="DIR", exists=True, file_okay=False, help="Use the tables that this side run collected."
    ),
]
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
    run: SideRun = None,
) -> None:
    """Write a sheet, with its codebook. A screening sheet holds the papers that this coder has not labelled."""
    from benchlens.corpus.sheets.exchange import export_sheet  # here, so that --help loads no pandas

    chosen_study = with_imports(_study(study, run, start, end), print)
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
    run: SideRun = None,
) -> None:
    """Add the filled rows to the study's raw tables. If any row is unclear, nothing is added."""
    # Here, so that --help loads no pandas.
    from benchlens.corpus.sheets.exchange import import_sheets
    from benchlens.report.own_variables import variables_in_words
    from benchlens.run.side_runs import side_runs, study_of_sheets

    named_study = _study(study, run)
    chosen_study = study_of_sheets(named_study, files)
    for sheet in import_sheets(chosen_study, files, coder, "model" if by_model else "person", variables or ()):
        print(f"{sheet.file}: {sheet.filled_rows} filled row(s), {sheet.new_rows} new in {sheet.target}.csv.")
        for remark in sheet.remarks:
            print(f"benchlens: {remark}", file=sys.stderr)
    if not run and side_runs(named_study):
        print(f"They are in {shortest_name(chosen_study.raw)} alone. For the tables of a side run, give --run DIR.")
    if variables:
        print(variables_in_words(chosen_study.with_own_data(), variables))


def _study(file: Path | None, run: Path | None, start: str | None = None, end: str | None = None) -> Study:
    study = load_study(file, start, end, out=run)
    if run and study.raw != study.run_raw:
        raise InputError(f"--run: {run} has collected no tables of its own for this study. Leave the option out.")
    return study
