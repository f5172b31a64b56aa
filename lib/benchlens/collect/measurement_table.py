"""A table of measurements: which repositories go into it, its rows, and writing it without losing what was there."""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from pathlib import Path

from benchlens.tables.ownership import raw_table_at, refuse_foreign_table
from benchlens.tables.writer import write_rows
from benchlens_tools.measure.batch import measure_all
from benchlens_tools.measure.measurement import COLUMNS, Options
from benchlens_tools.repository.copied_files import Authors
from benchlens_tools.support.addresses import is_url
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.files import locked, refuse_unwritable
from benchlens_tools.support.tool_tables import MEASUREMENTS, Row, Status


def linked_repositories(study_file: Path | None) -> list[str]:
    """The address of every repository in the study's code links, once each."""
    # These bring pandas, which measuring does not need.
    from benchlens.study import load_study
    from benchlens.tables.reader import read_raw

    links = read_raw(load_study(study_file).raw, "code_links")
    return list(links.repo_url.dropna().unique())


def missing_repositories(study_file: Path | None) -> tuple[list[str], Path]:
    """The addresses that the study's sample and its second sample lack a measurement of, and the table to add them to.

    Benchmarks come first, and within each kind the most cited.
    """
    from benchlens.corpus.code import is_missing  # these bring pandas
    from benchlens.corpus.sample import Sample
    from benchlens.study import load_study

    sample = Sample(load_study(study_file).with_own_data())
    addresses: list[str] = []
    for repositories in (sample.repositories, sample.next_year.repositories):
        missing = repositories[is_missing(repositories)]
        addresses += list(missing.sort_values(["kind", "citations"], ascending=[True, False]).repository)
    return list(dict.fromkeys(addresses)), sample.study.raw / MEASUREMENTS.file


def shared_files(study_file: Path | None) -> Authors:
    """Who wrote each file of the study's table of shared files."""
    from benchlens.corpus.code import shared_file_authors  # these bring pandas
    from benchlens.study import load_study
    from benchlens.tables.reader import read_raw

    return shared_file_authors(read_raw(load_study(study_file).raw, "shared_files"))


def measured_rows(
    sources: Sequence[str], options: Options, jobs: int = 1, scheduler: str | None = None
) -> Generator[Row, None, None]:
    """The row of each source in turn, in which a folder is named as it was given."""
    # A Dask worker has another working directory.
    absolute = [source if is_url(source) else str(Path(source).resolve()) for source in sources]
    with closing(measure_all(absolute, options, jobs, scheduler)) as measurements:
        for source, measurement in zip(sources, measurements, strict=True):
            yield measurement.row if is_url(source) else measurement.row | {"repository": source}


def write_measurements(out: Path, rows: Iterable[Row], append: bool = False) -> Counter[Status]:
    """Write the rows, and give the number with each status. `append` keeps the rows already there.

    A file that must not or cannot be written is refused before the first row is asked for.
    """
    measured = _append(out, rows) if append else _replace(out, rows)
    return Counter(row["status"] for row in measured)


def _append(out: Path, rows: Iterable[Row]) -> list[Row]:
    # These bring pandas.
    from benchlens.tables.appending import append_to_file, has_content
    from benchlens.tables.reader import read_table

    if raw_table_at(out) not in (None, "measurements") or (out.exists() and not out.is_file()):
        raise InputError(f"--out: {out} is not a table of measurements. Name another file.")
    if has_content(out):
        read_table(out, MEASUREMENTS)
    refuse_unwritable(out.parent)
    measured = list(rows)
    append_to_file(out, MEASUREMENTS, measured)
    return measured


def _replace(out: Path, rows: Iterable[Row]) -> list[Row]:
    if out.is_file() and out.resolve().parent.name == "raw":
        raise InputError(f"--out: {out} is a raw table, and those are only added to. Pass --append.")
    if out.exists() or raw_table_at(out) != "measurements":  # a new study's first measurements may go there
        refuse_foreign_table(out, _is_our_header, "a table of measurements")
    measured = list(rows)
    with locked(out.parent):
        write_rows(out, COLUMNS, measured)
    return measured


def _is_our_header(names: list[str]) -> bool:
    """Whether some release wrote these columns. With a column of its owner's, the table holds somebody's work."""
    return {"repository", "status", "measured_on"} <= set(names) <= set(COLUMNS)
