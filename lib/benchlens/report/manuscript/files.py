"""The files of a manuscript's folder."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined

from benchlens.report.manuscript.columns import for_a_paper
from benchlens.report.manuscript.escaping import as_text, with_fallbacks
from benchlens.report.manuscript.macros import distinct, macro_source
from benchlens.report.manuscript.panels import panels_of, wrapping
from benchlens.report.manuscript.widths import GAP
from benchlens_tools.support.files import replacing

FIXED_FILES = ("numbers.json", "numbers.tex", "benchlens.sty", "all_results.tex")  # the others are named after tables

_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    # Jinja's own marks are braces, as LaTeX's are.
    variable_start_string="<<",
    variable_end_string=">>",
    comment_start_string="<#",
    comment_end_string="#>",
    block_start_string="<%",
    block_end_string="%>",
    trim_blocks=True,
    undefined=StrictUndefined,
)


def write_manuscript(
    folder: Path, numbers: Mapping[str, Any], tables: Mapping[str, pd.DataFrame], figures: Iterable[str] = ()
) -> None:
    """Write the numbers as JSON and as macros, each table as a .tex file, and a document that shows them all.

    `figures` names the folder's PDFs for that document, without their suffix. They need not be there yet.
    """
    is_provisional = numbers.get("provisional") == "yes"
    stems = distinct(tables, _stem, taken={Path(name).stem for name in FIXED_FILES if name.endswith(".tex")})
    captions = {figure: _caption(re.sub(r"^\d+_", "", figure).replace("_", " ")) for figure in figures}
    files = {
        "numbers.json": json.dumps(numbers, indent=1),
        "numbers.tex": macro_source(numbers),
        "benchlens.sty": _rendered("benchlens.sty"),
        "all_results.tex": _rendered("all_results.tex", tables=stems.values(), figures=captions),
    }
    for name, table in tables.items():
        files[f"{stems[name]}.tex"] = _rendered(
            "table.tex",
            stem=stems[name],
            caption=_caption(name),
            is_provisional=is_provisional,
            panels=panels_of(for_a_paper(table)),
            gap=GAP,
        )
    for name, text in files.items():
        with replacing(folder / name) as stream:
            print(text.rstrip(), file=stream)


def _stem(name: str) -> str:
    return re.sub(r"\W+", "_", name)


def _caption(name: str) -> str:
    text = as_text(name.removesuffix(", shares") if name.startswith("shares ") else name)
    return wrapping(text[:1].upper() + text[1:] if text[:1].isascii() else text)  # a capital δ means something else


def _rendered(template: str, **values: Any) -> str:
    return with_fallbacks(_TEMPLATES.get_template(template).render(values))
