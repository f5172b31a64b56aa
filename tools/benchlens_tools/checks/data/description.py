"""Whether the data has the rows and the fields that the documents say it has."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from benchlens_tools.checks.data.mentions import files_named, files_of_section, only_data
from benchlens_tools.checks.data.outcomes import counted, without_fault
from benchlens_tools.checks.data.stated_counts import bears_out, stated_counts
from benchlens_tools.checks.data.stated_fields import StatedField, names_in, stated_fields
from benchlens_tools.checks.findings import Finding
from benchlens_tools.repository.data_files.reading import Data, read_data
from benchlens_tools.repository.subject import Subject
from benchlens_tools.support.names import letters_and_digits

_FEWEST_ROWS = 2  # a file of one row is a specimen
_FEWEST_SHARED_FIELDS = 2
_NOT_DESCRIBED = "The documents give no exact count or list of fields for a data file."


class _Comparison(NamedTuple):
    """A file that the documents describe, and where it differs from them, if it does."""

    file: str
    failure: Finding | None = None


def data_as_described(subject: Subject) -> list[Finding]:
    """A failure for each count or field that the documents plainly give for a data file, and that it has not."""
    data = read_data(subject)
    if not data.tables:
        return without_fault(data, tested=0, found="")
    comparisons = [*_counts(subject, data), *_fields(subject, data)]
    failures = list(dict.fromkeys(comparison.failure for comparison in comparisons if comparison.failure))
    described = {comparison.file for comparison in comparisons}
    data.absent = [path for path in data.absent if path in described]
    data.past_limits = [path for path in data.past_limits if path in described]
    tested = len(described.difference(data.unread))
    found = f"The documents' counts and fields fit {counted(tested, 'data file')}."
    return failures or without_fault(data, tested, found, _NOT_DESCRIBED)


def _counts(subject: Subject, data: Data) -> Iterator[_Comparison]:
    tables = {table.path: table for table in data.tables if len(table.rows) >= _FEWEST_ROWS}
    only = only_data(data, subject)
    unread = set(data.unread)
    fits = cache(lambda count, file: bears_out(count, tables[file], data))
    for section in subject.sections:
        for count, file, document, line in stated_counts(section, subject, only):
            if file in unread or (file in tables and fits(count, file)):
                yield _Comparison(file)
            elif file in tables and not tables[file].is_keyed:
                message = f"`{file}` has {counted(len(tables[file].rows), 'row')}, not the {count:,} stated here."
                yield _Comparison(file, Finding("fail", message, document, line))


def _fields(subject: Subject, data: Data) -> Iterator[_Comparison]:
    """A list is a file's if the file has most of its fields, and the text names it or all the data is alike."""
    tables = {table.path: table for table in data.tables if len(table.rows) >= _FEWEST_ROWS}
    names = cache(lambda file: names_in(tables[file]))
    for section in subject.sections:
        lists = [fields for fields in stated_fields(section) if len(fields) >= _FEWEST_SHARED_FIELDS]
        of_section = files_of_section(section, subject) if lists else set()
        paragraphs = {paragraph.line: paragraph.text for paragraph in section.prose}
        for fields in lists:
            files = set(filter(None, files_named(paragraphs.get(fields[0].line, ""), subject))) or of_section
            if unread := files.intersection(data.unread):
                yield from map(_Comparison, unread)
                continue
            fitting = [file for file in sorted(files & tables.keys() or tables) if _has_most(names(file), fields)]
            is_of_all_data = not files and not data.unread and len(fitting) == len(data.tables)
            if not fitting or not (is_of_all_data or fitting[0] in files):
                continue
            yield from map(_Comparison, fitting)
            for name, line in fields:
                if not any(letters_and_digits(name) in names(file) for file in (*fitting, *tables)):
                    message = f"`{fitting[0]}` has no field `{name}`, which is listed here."
                    yield _Comparison(fitting[0], Finding("fail", message, section.path, line, about=name))


def _has_most(names: set[str], fields: list[StatedField]) -> bool:
    shared = sum(letters_and_digits(field.name) in names for field in fields)
    return shared >= _FEWEST_SHARED_FIELDS and 2 * shared > len(fields)
