"""The one writer: UTF-8 CSV with LF line ends, the same bytes for the same values, whole or not at all."""

import csv
import os
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from benchlens.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


@contextmanager
def replacing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A stream whose text replaces `path` only if the block finishes."""
    draft = path.parent / f".{path.name}.{uuid.uuid4().hex[:8]}"
    try:
        if path.is_dir():
            raise IsADirectoryError(0, "it is a folder")
        path.parent.mkdir(parents=True, exist_ok=True)
        stream = draft.open("w", encoding=encoding, errors="backslashreplace", newline="")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
    try:
        with stream:
            yield stream
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def write_rows(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, Any]], encoding: str = "utf-8") -> None:
    with replacing(path, encoding) as stream:
        writer = csv.writer(stream, lineterminator="\n")
        writer.writerow(columns)
        writer.writerows([as_text(row.get(column)) for column in columns] for row in rows)


def as_rows(table: "pd.DataFrame") -> list[dict[str, Any]]:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def write_table(path: Path, table: "pd.DataFrame") -> None:
    write_rows(path, list(table.columns), as_rows(table))


def as_text(value: Any) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value + 0.0:.10g}"  # later digits differ between machines; adding zero turns -0 into 0
    if isinstance(value, date):
        return value.isoformat().removesuffix("T00:00:00")
    return str(value)
