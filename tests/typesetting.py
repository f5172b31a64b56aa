"""Compiling LaTeX with a real TeX, to see whether it fits its pages."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

NEEDS_TEX = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")) and not os.environ.get("CI"),
    reason="needs pdflatex and pdftotext",
)
_OVERFLOW = re.compile(r"^(?:Overfull \\[hv]box|LaTeX Warning: Float too large).*", re.MULTILINE)


class Typeset(NamedTuple):
    overflows: list[str]  # the log's line for each overfull box, and each float that is taller than a page
    text: str  # of the PDF, with one space between words
    log: str


def document(body, preamble="", options="10pt"):
    """The source of a plain article that loads booktabs alone."""
    opening = [rf"\documentclass[{options}]{{article}}", r"\usepackage{booktabs}", preamble]
    return "\n".join([*opening, r"\begin{document}", body, r"\end{document}", ""])


def typeset(source: Path, passes=1) -> Typeset:
    """What pdflatex makes of the file, in its folder. Any error fails the test. References need two passes."""
    command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", "-no-shell-escape", source.name]
    unwrapped_log = os.environ | {"max_print_line": "1000"}
    for _ in range(passes):
        done = subprocess.run(command, cwd=source.parent, env=unwrapped_log, capture_output=True, timeout=300)
        log = source.with_suffix(".log").read_text(encoding="utf-8", errors="replace")
        assert done.returncode == 0, log[-2000:]
    text = subprocess.check_output(["pdftotext", "-raw", source.with_suffix(".pdf"), "-"], encoding="utf-8")
    return Typeset(_OVERFLOW.findall(log), " ".join(text.split()), log)
