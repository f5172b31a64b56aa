"""`benchlens sheets`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from benchlens.commands.options import End, Out, Start, StudyFile
from benchlens.errors import InputError
from benchlens.study import load_study, refuse_unknown
from benchlens.tables.writer import as_rows, as_text, replacing, write_rows

if TYPE_CHECKING:
    from benchlens.corpus.sample import Sample

app = typer.Typer(
    help="Export sheets for people to fill in, and import them.", no_args_is_help=True, rich_markup_mode=None
)
Coder = Annotated[str, typer.Option(metavar="NAME", help="Who fills in the sheet.")]


@app.command()
def export(
    kind: Annotated[str, typer.Argument(help="screening, adjudication, links or attempts.")],
    file: Annotated[Path, typer.Argument(help="A new .xlsx or .csv file.")],
    coder: Coder = "",
    study: StudyFile = None,
    start: Start = None,
    end: End = None,
    out: Out = None,
) -> None:
    """Write a sheet, with its codebook. A screening sheet holds the papers that this coder has not labelled."""
    from benchlens.corpus.sample import Sample
    from benchlens.corpus.sheets import SHEETS
    from benchlens.tables.workbooks import sheet_as_workbook

    refuse_unknown([kind], SHEETS, "Unknown kind of sheet")
    if file.suffix.lower() not in (".xlsx", ".csv"):
        raise InputError(f"{file} must end in .xlsx or .csv.")
    if file.exists():
        raise InputError(f"{file} exists, and may hold somebody's work. Name a new file.")
    table = SHEETS[kind].table
    offered = SHEETS[kind].offer(Sample(load_study(study, start, end, out)), coder)
    rows = [row | {"coder": coder} for row in as_rows(offered)]
    codebook = [(c.name, c.meaning + (f" One of: {', '.join(c.choices)}." if c.choices else "")) for c in table.columns]
    if file.suffix.lower() == ".xlsx":
        with replacing(file) as stream:
            stream.buffer.write(sheet_as_workbook(table, rows, codebook))
        print(f"Wrote {len(rows)} row(s) to {file}; the codebook is its second sheet.")
        return
    # A spreadsheet would run a cell that begins like a formula, and needs the byte-order mark to see UTF-8.
    inert = [{name: re.sub(r"^(?=[=+@\t\r-])", "'", as_text(value)) for name, value in row.items()} for row in rows]
    write_rows(file, table.names, inert, encoding="utf-8-sig")
    with replacing(guide := file.with_suffix(".codebook.txt")) as stream:
        stream.writelines(f"{name}: {meaning}\n\n" for name, meaning in codebook)
    print(f"Wrote {len(rows)} row(s) to {file}, and the codebook to {guide}.")


@app.command(name="import")
def import_(
    files: Annotated[list[Path], typer.Argument(help="Filled sheets of any kind.")],
    coder: Coder = "",
    by_model: Annotated[bool, typer.Option("--by-model", help="A model filled them in, not a person.")] = False,
    study: StudyFile = None,
    start: Start = None,
    end: End = None,
    out: Out = None,
) -> None:
    """Add the filled rows to the study's raw tables. If any row is unclear, nothing is added."""
    from benchlens.corpus.sample import Sample
    from benchlens.tables.appending import append_raw

    sample = Sample(load_study(study, start, end, out))
    accepted = [(file, *_accept(file, sample, coder, "model" if by_model else "person")) for file in files]
    raw = sample.study.with_own_data().raw
    for file, target, rows in accepted:
        print(f"{file}: {len(rows)} filled row(s), {append_raw(raw, target, rows)} new in {target}.csv.")


def _accept(file: Path, sample: "Sample", coder: str, by: str) -> tuple[str, list[dict[str, Any]]]:
    from benchlens.corpus.sheets import SHEETS, RowError
    from benchlens.tables.reader import best_fitting, read_with_row_numbers

    sheets = {sheet.table: sheet for sheet in SHEETS.values()}
    sheet = sheets[best_fitting(file, list(sheets))]
    table = read_with_row_numbers(file, sheet.table)
    named = set(table.coder.dropna())
    if coder and named - {coder}:
        raise InputError(f"{file.name} names the coder {min(named - {coder})}, but --coder says {coder}. Drop one.")
    usual, rows = coder or (min(named) if len(named) == 1 else ""), []
    for number, row in zip(table.index, as_rows(table), strict=True):
        try:
            if any(row[name] is not None for name in sheet.answers):
                if not (row["coder"] or usual):
                    raise RowError("it names no coder. Fill in that column, or pass --coder")
                rows.append(sheet.accept(row | {"coder": row["coder"] or usual, "by": by}, sample))
        except RowError as error:
            raise InputError(f"{file.name}, row {number}: {error}.") from None
    if not rows:
        raise InputError(f"{file.name} has no filled row. Fill in {' or '.join(sheet.answers[:2])}, and save it.")
    return sheet.target, rows
