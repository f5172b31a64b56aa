"""A lab as students get it, made from its solution.

In a cell tagged `exercise`, each assigned value becomes `...`. A cell tagged `solution` is left out.
"""

import ast
import hashlib
from pathlib import Path

import nbformat
from nbformat import NotebookNode


def student_copy(solution: Path) -> NotebookNode:
    book = nbformat.read(solution, as_version=4)
    book.cells = [cell for cell in book.cells if "solution" not in cell.metadata.get("tags", [])]
    for cell in (cell for cell in book.cells if cell.cell_type == "code"):
        cell.outputs, cell.execution_count = [], None
        if "exercise" in cell.metadata.get("tags", []):
            cell.source = blanked(cell.source)
    book.metadata["as_handed_out"] = _digest(book)
    return book


def blanked(source: str) -> str:
    lines = source.encode().split(b"\n")  # ast counts columns in bytes
    for value in reversed([node.value for node in ast.parse(source).body if isinstance(node, ast.Assign)]):
        first, last = value.lineno - 1, (value.end_lineno or value.lineno) - 1
        lines[first : last + 1] = [lines[first][: value.col_offset] + b"..." + lines[last][value.end_col_offset :]]
    return b"\n".join(lines).decode()


def holds_work(copy: Path) -> bool:
    """Whether somebody has typed in a student copy since it was made."""
    try:
        book = nbformat.read(copy, as_version=4)
    except FileNotFoundError:
        return False
    except (ValueError, AttributeError, nbformat.ValidationError):
        return True
    return book.metadata.get("as_handed_out") != _digest(book)


def _digest(book: NotebookNode) -> str:
    return hashlib.sha256("\0".join(cell.source for cell in book.cells if cell.source).encode()).hexdigest()[:16]
