"""Measuring one repository: its row of measures, and the findings of the checks."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from benchlens_tools.checks.facts import Facts, facts_as_columns
from benchlens_tools.checks.reported import Examination, ReportedFinding
from benchlens_tools.measure.budget import Stopped
from benchlens_tools.measure.cached_parts import Parts
from benchlens_tools.measure.caching import tool_versions
from benchlens_tools.measure.runner import Runner
from benchlens_tools.repository.copied_files import Authors, foreign_ids
from benchlens_tools.repository.copies import Unavailable, get_copy
from benchlens_tools.repository.git import GitError
from benchlens_tools.repository.history import read_history
from benchlens_tools.repository.tree import Tree, read_tree
from benchlens_tools.support.addresses import is_url, repository_url
from benchlens_tools.support.limits import Limits
from benchlens_tools.support.machine_faults import scratch_folder
from benchlens_tools.support.tool_tables import MEASUREMENTS, Row, Status
from benchlens_tools.support.vocabulary import CHECKS, Outcome

COLUMNS = MEASUREMENTS.names
DEFAULT_LIMITS = Limits(seconds=600, megabytes=4096)
_SNIPPET = "snippet.py"


@dataclass(frozen=True)
class Options:
    """How to measure each repository."""

    seconds: float = DEFAULT_LIMITS.seconds
    megabytes: float = DEFAULT_LIMITS.megabytes
    cache: bool = True
    copies: Path | None = None  # read each URL from this folder's OWNER/NAME, and clone nothing
    unsuppressed: bool = False  # score again, with `# pylint: disable` comments ignored
    shared_files: Authors | None = None  # leave a URL's copies of these out of its scores

    @property
    def limits(self) -> Limits:
        """The time and memory allowed for each repository."""
        return Limits(seconds=self.seconds, megabytes=self.megabytes)


@dataclass
class Measurement:
    """A row with all `COLUMNS`, where None is unknown, and the findings behind its checks' outcomes."""

    row: Row
    findings: list[ReportedFinding]
    facts: Facts | None = None


def measure(source: str, options: Options, runner: Runner) -> Measurement:
    """The measurement of a folder, a bare git repository or a URL. None of its code is run.

    It never raises for a repository's sake: what went wrong is the row's `status` and `reason`. A fault of this
    machine, such as a full disk, gives no row: it raises a RunError or an OSError.
    """
    with scratch_folder() as scratch:
        try:
            tree = _read_source(source, scratch, options)
            foreign = foreign_ids(options.shared_files, source) if options.shared_files and is_url(source) else ()
            parts = Parts(tree, scratch, runner, options.limits, options.cache, foreign)
            return _measure_parts(source, parts, options.unsuppressed)
        except Unavailable as error:
            return blank_measurement(source, "unavailable", str(error))
        except GitError:
            return blank_measurement(source, "unavailable", "the copy cannot be read")


def measure_code(text: str) -> Row:
    """The row for a folder that holds only this code, as `snippet.py`. Its history and checks stay unknown."""
    with scratch_folder() as scratch:
        folder = scratch / "code"
        folder.mkdir()
        (folder / _SNIPPET).write_text(text, encoding="utf-8", newline="")
        parts = _one_off_parts(folder, scratch)
        reasons: list[str] = []
        scores = _score_columns(parts, reasons, unsuppressed=False)
    return _whole_row(_SNIPPET, parts, scores, reasons)


def check_folder(folder: Path, skip: tuple[str, ...] = ()) -> dict[str, Outcome]:
    """The outcome of each check on a folder's files, without its history or scores. `skip` has paths' beginnings."""
    with scratch_folder() as scratch:
        findings = _one_off_parts(folder, scratch, skip).examine(tags=None)["findings"]
    return _outcomes(findings)


def blank_measurement(source: str, status: Status, reason: str) -> Measurement:
    """A measurement in which nothing is known but the repository's name, the day and the tools."""
    row: Row = dict.fromkeys(COLUMNS)
    row |= dict.fromkeys(CHECKS, "unknown")
    row |= tool_versions()
    row |= {
        "repository": repository_url(source) if is_url(source) else source,
        "status": status,
        "reason": reason,
        "measured_on": str(date.today()),
    }
    return Measurement(row, findings=[])


def _read_source(source: str, scratch: Path, options: Options) -> Tree:
    copy = get_copy(source, scratch, options.copies, options.seconds)
    tree = read_tree(copy)
    if not (copy.folder or tree.commit):
        raise Unavailable("the copy has no commit at HEAD")
    return tree


def _one_off_parts(folder: Path, scratch: Path, skip: tuple[str, ...] = ()) -> Parts:
    """The parts of a local folder, with no cache and no worker to keep warm."""
    tree = read_tree(get_copy(str(folder), scratch, copies=None, seconds=0))
    tree.files = {path: blob for path, blob in tree.files.items() if not path.startswith(skip)}
    return Parts(tree, scratch, Runner(warm=False), DEFAULT_LIMITS, use_cache=False)


def _measure_parts(source: str, parts: Parts, unsuppressed: bool) -> Measurement:
    history = read_history(parts.tree.copy, parts.tree.commit)
    reasons = [history.pop("history_reason", "")]
    examination = Examination(findings=[], facts=None, vendored=parts.vendored)
    with _noting_a_stop("checks", reasons):
        examination = parts.examine(history.get("tags"))
    findings, facts = examination["findings"], examination["facts"]
    checked = _outcomes(findings) | (facts_as_columns(facts) if facts else {})
    scores = _score_columns(parts, reasons, unsuppressed)
    return Measurement(_whole_row(source, parts, history | checked | scores, reasons), findings, facts)


def _outcomes(findings: list[ReportedFinding]) -> dict[str, Outcome]:
    return {finding["check"]: finding["outcome"] for finding in findings}


def _score_columns(parts: Parts, reasons: list[str], unsuppressed: bool) -> Row:
    """All scores that could be had. Why any could not is added to `reasons`; only the Python files set the status."""
    try:
        row = parts.python_scores()
    except Stopped as stop:
        row = {"status": stop.status}
        reasons.append(f"Python files: {stop}")
    if parts.notebooks:
        with _noting_a_stop("notebooks", reasons):
            row |= parts.notebook_scores()
    if not row.get("suppressions"):
        row["pylint_score_unsuppressed"] = row.get("pylint_score")
    elif unsuppressed:
        with _noting_a_stop("unsuppressed score", reasons):
            row |= parts.unsuppressed_score()
    reasons.append(row.pop("notebook_reason", ""))
    return row


@contextmanager
def _noting_a_stop(label: str, reasons: list[str]) -> Iterator[None]:
    try:
        yield
    except Stopped as stop:
        reasons.append(f"{label}: {stop}")


def _whole_row(source: str, parts: Parts, measures: Row, reasons: list[str]) -> Row:
    """The measures among all other columns, with `reasons` after their own reason, and None for every empty text."""
    row = blank_measurement(source, "ok", "").row | _tree_columns(parts) | measures
    row["reason"] = "; ".join(filter(None, [row["reason"], *reasons]))
    return {column: None if value == "" else value for column, value in row.items()}


def _tree_columns(parts: Parts) -> Row:
    tree = parts.tree
    return {
        "commit": tree.commit,
        "copied_on": str(tree.copy.copied_on) if tree.copy.copied_on else None,
        "uncommitted_changes": tree.uncommitted_changes,
        "vendored": ";".join(parts.vendored),
        "copied_files": len(parts.copied_files) if parts.foreign else None,
        "symlinks": len(tree.symlinks),
        "python_files": len(parts.python_files),
        "notebooks": len(parts.notebooks),
    }
