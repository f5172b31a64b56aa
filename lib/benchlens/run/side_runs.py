"""Which tables a filled sheet belongs to, where side runs of the project's own study have collected tables apart."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchlens.study import RUN_RAW, Study
from benchlens.tables.reader import read_raw, read_table
from benchlens_tools.support.columns import Column, Table

_NAMES_PAPERS = Table(file="", row="", columns=(Column("paper_id", ""),))


def side_runs(study: Study) -> list[Study]:
    """The study with the tables of each side run under runs/ that has collected any. Other studies have none."""
    if not study.is_bundled or study.run_raw:
        return []
    folders = sorted(study.project.glob(f"runs/*/{RUN_RAW.as_posix()}"))
    return [replace(study, raw=folder, own_raw=folder) for folder in folders]


def study_of_sheets(study: Study, files: Sequence[Path]) -> Study:
    """The study, or else the side run whose tables hold more of the sheets' papers than its own do."""
    if not (others := side_runs(study)):
        return study
    named = {paper_id for file in files for paper_id in read_table(file, _NAMES_PAPERS).paper_id}
    return max([study, *others], key=lambda one: len(named.intersection(read_raw(one.raw, "papers").paper_id)))
