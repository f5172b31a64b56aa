"""Numbers and tables for a manuscript, so that none has to be typed again."""

from benchlens.report.manuscript.escaping import latex
from benchlens.report.manuscript.files import FIXED_FILES, write_manuscript
from benchlens.report.manuscript.macros import macro_name, named

__all__ = ["FIXED_FILES", "latex", "macro_name", "named", "write_manuscript"]
