"""Two runs side by side, with all that a reader is told of them."""

import base64
import html
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from benchlens.analysis.two_runs.coverage import compared_coverage
from benchlens.analysis.two_runs.estimates import compared_estimates
from benchlens.analysis.two_runs.stored_run import SIDES, StoredRun
from benchlens.report.figures.chart import Chart
from benchlens.report.html_table import html_table
from benchlens.report.two_runs.answer import method_note, plain_answer, readable_table
from benchlens.report.two_runs.names import run_description
from benchlens.report.two_runs.picture import TITLE, comparison_chart
from benchlens.report.two_runs.run_warnings import all_warnings
from benchlens.report.two_runs.warning import ComparisonWarning
from benchlens.tables.writer import as_rows


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Two runs' primary estimates and their differences. As the last line of a notebook's cell, it shows itself."""

    first: StoredRun
    second: StoredRun

    @cached_property
    def estimates(self) -> pd.DataFrame:
        """The rows of comparison.csv, each with the warnings that bear on it."""
        estimates = compared_estimates(self.first, self.second)
        bearing = ([warning for warning in self.warnings if warning.bears_on(name)] for name in estimates.result_id)
        return estimates.assign(warnings=[" | ".join(warning.text for warning in found) for found in bearing])

    @cached_property
    def coverage(self) -> pd.DataFrame:
        """The shares behind the warnings on coverage, whether or not they differ."""
        return compared_coverage(self.first, self.second)

    @cached_property
    def warnings(self) -> list[ComparisonWarning]:
        """Each reason to be careful with the comparison."""
        return all_warnings(self.first, self.second, self.coverage)

    @property
    def answer(self) -> list[str]:
        """The plain answer, in paragraphs."""
        return plain_answer(self.estimates, len(self.warnings))

    @property
    def table(self) -> pd.DataFrame:
        """The estimates for a reader."""
        return readable_table(self.estimates)

    @property
    def runs(self) -> dict[str, StoredRun]:
        """The two runs, as `first` and `second`."""
        return dict(zip(SIDES, (self.first, self.second), strict=True))

    @property
    def notes(self) -> list[str]:
        """What each run is, and how to read the differences."""
        runs = [f"{side.capitalize()} run: {run_description(run)}." for side, run in self.runs.items()]
        return [*runs, method_note(self.estimates)]

    @property
    def brief_warnings(self) -> str:
        """The warnings in one paragraph, without their evidence."""
        return " ".join(warning.brief for warning in self.warnings)

    @property
    def chart(self) -> Chart:
        """The figure, with the notes and the warnings under it."""
        warnings = [f"Warnings: {self.brief_warnings}"] if self.warnings else []
        return comparison_chart(self.estimates, [*self.notes, *warnings])

    def as_dict(self) -> dict[str, Any]:
        """What `--json` prints. An unknown number is None."""
        estimates = as_rows(self.estimates)
        for row in estimates:
            row["warnings"] = [warning.kind for warning in self.warnings if warning.bears_on(row["result_id"])]
        return {
            "answer": self.answer,
            **{side: _run_as_dict(run) for side, run in self.runs.items()},
            "estimates": estimates,
            "method": method_note(self.estimates),
            "warnings": [{"kind": warning.kind, "text": warning.text} for warning in self.warnings],
            "coverage": as_rows(self.coverage),
        }

    def _repr_html_(self) -> str:
        chart = self.chart
        png = base64.b64encode(chart.png(TITLE)).decode()
        parts = [
            *map(_html_paragraph, self.answer),
            html_table(self.table),
            f'<img src="data:image/png;base64,{png}" alt="{html.escape(chart.alt)}" width="800">',
            *(_html_paragraph(f"Warning: {warning.text}") for warning in self.warnings),
        ]
        return "\n".join(parts)


def _run_as_dict(run: StoredRun) -> dict[str, Any]:
    return {
        "folder": run.folder,
        "start": run.start,
        "end": run.end,
        "topics": list(run.topics),
        "papers": None if run.papers is None else len(run.papers),
        "provider": run.provider,
        "provisional": run.is_provisional,
    }


def _html_paragraph(text: str) -> str:
    escaped = html.escape(text).replace("$", "<span>$</span>")  # or Jupyter would take it for maths
    return f"<p>{escaped}</p>"
