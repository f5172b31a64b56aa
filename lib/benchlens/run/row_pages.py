"""What the site's pages show of the rows behind each answer."""

from typing import Any

from benchlens.analysis.variables import label
from benchlens.corpus.sample import Sample
from benchlens.report.answers.rows import Rows
from benchlens.report.html_table import cell_text
from benchlens.report.sentences import kinds_counted
from benchlens.run.evidence import page_name


def row_page(rows: Rows, sample: Sample) -> dict[str, Any]:
    """The content of one table's page, in which each paper goes by its title."""
    titles = dict(zip(sample.papers.paper_id, sample.papers.title, strict=True))
    cells = rows.table.drop(columns="paper_id").astype(object)
    return {
        "title": rows.title,
        "note": rows.note,
        "counts": kinds_counted(rows.table) if "kind" in rows.table else f"{len(rows.table):,}",
        "headings": [label(column, sample.provider.name) for column in cells],
        "rows": [
            {"page": page_name(paper_id), "title": titles[paper_id], "cells": list(map(cell_text, values))}
            for paper_id, values in zip(rows.table.paper_id, cells.to_numpy(), strict=True)
        ],
    }
