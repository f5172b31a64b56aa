"""A study: its window, topics, providers and seed, and where it reads and writes."""

import hashlib
import shutil
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import date
from enum import Enum
from pathlib import Path
from typing import Any

from benchlens.study_file import LARGEST_SEARCH, StudyFile, Topic, read_date, read_study_file
from benchlens_tools.support.errors import InputError
from benchlens_tools.support.files import locked, refuse_file_as_folder
from benchlens_tools.support.spelling import refuse_unknown as refuse_unknown

PARAMETERS = ("study_file", "start", "end", "out", "online")  # by which a notebook is told its study
STAGING = ".staging-"  # begins the name of every folder that is not yet whole
_USUAL_FILE = Path("study.toml")
RUN_RAW = Path("data", "raw_online")  # within a side run's folder


class Naming(Enum):
    """How a message names what a user gave in place of the study file's values."""

    OPTIONS = "--{}"
    PARAMETERS = "the parameter {}"

    def of(self, name: str) -> str:
        """The words for `start`, `end` or `out`."""
        return self.value.format(name)


@dataclass(frozen=True)
class Study:
    """What a study file says, with the window as it was overridden and every folder worked out."""

    start: date
    end: date
    topics: Mapping[str, Topic]
    citation_providers: tuple[str, ...]
    seed: int
    smallest_effect: float
    smallest_ratio: float
    file: Path
    project: Path  # the compendium, with its notebooks
    raw: Path  # where its raw tables are read: its own folder once that exists, and until then the bundled one
    own_raw: Path  # where its observations and labels go
    out: Path
    is_bundled: bool = False  # the project's own study file, with its own window
    context: tuple[str, ...] = ()  # a search's hit must hold one of these terms, if there are any
    fields: tuple[str, ...] = ()  # and belong to one of these fields
    largest_search: int = LARGEST_SEARCH  # a search with more hits stops a collection
    run_raw: Path | None = None  # where a side run of the project's own study collects, to leave that study as it is

    @property
    def processed(self) -> Path:
        """The folder of the tables that a run makes."""
        return self.out / "data" / "processed"

    @property
    def is_staged(self) -> bool:
        """Whether it writes to the folder in which a run is being made."""
        return _is_staging(self.out)

    def numbered_notebooks(self) -> list[Path]:
        """The notebooks that a run executes, in order."""
        return sorted(self.project.glob("notebooks/[0-9][0-9]_*.ipynb"))

    def with_own_data(self) -> "Study":
        """The study, with raw tables that may be added to. One that borrows the bundled ones gets a copy first."""
        if self.raw == self.own_raw:
            return self
        with locked(self.own_raw.parent):
            if not self.own_raw.is_dir():  # or another writer has made the copy meanwhile
                _copy_whole(self.raw, self.own_raw)
        return replace(self, raw=self.own_raw)

    @property
    def collects_into(self) -> Path:
        """The folder of the raw tables that an online collection adds to."""
        return self.run_raw or self.own_raw

    def for_collecting(self) -> "Study":
        """The study, with its raw tables in `collects_into`. If that is new, it starts as a copy of today's."""
        return replace(self, own_raw=self.collects_into).with_own_data()

    def search_limits(self) -> dict[str, str]:
        """Its context and its fields, as cells of searches.csv. Each is blank if it has none."""
        return {"context": ";".join(sorted(self.context)), "fields": ";".join(sorted(self.fields))}

    def parameters(self) -> dict[str, Any]:
        """All that decides a result besides the raw tables, free of this machine's paths."""
        # Left out where there are none, so that a study from before these keys keeps its fingerprint.
        limits = {name: cell for name, cell in self.search_limits().items() if cell}
        return {
            "start": str(self.start),
            "end": str(self.end),
            "topics": {name: asdict(topic) for name, topic in self.topics.items()},
            "citation_providers": self.citation_providers,
            "seed": self.seed,
            "smallest_effect": self.smallest_effect,
            "smallest_ratio": self.smallest_ratio,
            **limits,
        }

    def input_hashes(self) -> dict[str, str]:
        """The hash of each raw table, by its file's name."""
        return {path.name: file_hash(path) for path in sorted(self.raw.glob("[!.]*.csv*"))}

    def fingerprint(self) -> str:
        """A short hash of the parameters and the raw tables. Results that carry another belong to another study."""
        identity = repr((self.parameters(), self.input_hashes()))
        return hashlib.sha256(identity.encode()).hexdigest()[:16]


def _is_staging(folder: Path) -> bool:
    return folder.name.startswith(STAGING)


def _copy_whole(source: Path, target: Path) -> None:
    """Copy a folder of tables, all of it or none, and without its permissions: an installed one may be read-only."""
    draft = target.with_name(f"{STAGING}{target.name}")
    try:
        for file in source.rglob("[!.]*"):
            if file.is_file():
                copy = draft / file.relative_to(source)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
        draft.mkdir(exist_ok=True)
        draft.replace(target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def file_hash(path: Path) -> str:
    """The file's SHA-256. A table has one hash, whatever its line ends."""
    content = path.read_bytes()
    if path.suffix == ".csv":
        content = content.replace(b"\r\n", b"\n")
    return hashlib.sha256(content).hexdigest()


def find_project() -> Path:
    """The compendium around the working directory, or else the clone that this package was installed from."""
    clone = Path(__file__).resolve().parents[2]
    for folder in (Path.cwd(), *Path.cwd().parents, clone):
        if (folder / _USUAL_FILE).is_file() and (folder / "notebooks" / "00_overview.ipynb").is_file():
            return folder
    raise InputError("No compendium here. Go to the folder that holds study.toml, or make one: `benchlens init DIR`.")


def load_study(
    file: str | Path | None = None,
    start: str | date | int | None = None,
    end: str | date | int | None = None,
    out: str | Path | None = None,
    project: Path | None = None,
    *,
    naming: Naming = Naming.OPTIONS,
) -> Study:
    """The study in `file` (the project's own by default), with its window or output folder overridden."""
    project = project or find_project()
    path = Path(str(file)).resolve() if file else project / _USUAL_FILE
    written = read_study_file(path)
    raw, own_raw = _raw_folders(written, path, project)
    first_day = read_date(start, naming.of("start")) if start else written.start
    last_day = read_date(end, naming.of("end")) if end else written.end
    if first_day > last_day:
        raise InputError(_reversal(first_day, last_day, bool(start), bool(end), naming))
    run_name = _run_name(written, path, project, first_day, last_day)
    folder = Path(str(out)).resolve() if out else _usual_folder(project, run_name)
    refuse_file_as_folder(folder, naming.of("out").capitalize())
    run_raw = _run_raw(written, path, project, folder)
    if run_raw and run_raw.is_dir():
        raw = own_raw = run_raw
    return Study(
        start=first_day,
        end=last_day,
        topics=written.topics,
        citation_providers=written.citation_providers,
        seed=written.seed,
        smallest_effect=written.smallest_effect,
        smallest_ratio=written.smallest_ratio,
        file=path,
        project=project,
        raw=raw,
        own_raw=own_raw,
        out=folder,
        is_bundled=not run_name,
        context=written.context,
        fields=written.fields,
        largest_search=written.largest_search,
        run_raw=run_raw,
    )


def _reversal(start: date, end: date, gave_start: bool, gave_end: bool, naming: Naming) -> str:
    """The message for a window that ends before it starts. A notebook's user may not know the study file's days."""
    if naming is Naming.OPTIONS or not (gave_start or gave_end):
        return f"The window is reversed: start {start} is after end {end}. Swap or move them."
    if not gave_end:
        return f"The parameter start ({start}) is after the study file's end ({end}). Set end too."
    if not gave_start:
        return f"The parameter end ({end}) is before the study file's start ({start}). Set start too."
    return f"The parameter start ({start}) is after the parameter end ({end}). Swap or move them."


def _raw_folders(written: StudyFile, path: Path, project: Path) -> tuple[Path, Path]:
    """Where the study reads its raw tables, and where it adds to them."""
    if written.raw_data is not None:
        raw = own_raw = (path.parent / written.raw_data).resolve()
    else:
        home = path.parent if path.stem == _USUAL_FILE.stem else path.parent / path.stem
        own_raw = (home / "data" / "raw").resolve()
        raw = own_raw if own_raw.is_dir() else project / "data" / "raw"
    if not raw.is_dir():
        mend = "Make it: an empty one starts a study from nothing"
        raise InputError(f"{path.name}: `raw_data` must be a folder, and {raw} is none. {mend}.")
    return raw, own_raw


def _run_raw(written: StudyFile, path: Path, project: Path, out: Path) -> Path | None:
    """A side run's folder of raw tables, which may not exist yet. None for any other run.

    A side run is one of the project's own study file whose results go elsewhere than that file's do. A file that
    names its `raw_data` has said where every run collects.
    """
    if path != project / _USUAL_FILE or written.raw_data is not None:
        return None
    home = out.parent if _is_staging(out) else out
    is_in_place = home.resolve() in (project.resolve(), _usual_folder(project, written.name or "").resolve())
    return None if is_in_place else home / RUN_RAW


def _run_name(written: StudyFile, path: Path, project: Path, start: date, end: date) -> str:
    """The study's name and, if it was moved, its window. Blank for the project's own study as it is written."""
    parts = []
    if written.name:
        parts.append(written.name)
    elif path != project / _USUAL_FILE:
        parts.append(path.parent.name if path.stem == _USUAL_FILE.stem else path.stem)
    if (start, end) != (written.start, written.end):
        parts.append(f"{start}_{end}")
    return "_".join(parts)


def _usual_folder(project: Path, run_name: str) -> Path:
    return project / "runs" / run_name if run_name else project
