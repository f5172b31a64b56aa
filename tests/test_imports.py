"""Imports point one way, as the table in docs/architecture.md says."""

import ast
import re
from graphlib import TopologicalSorter

from helpers import PROJECT

PACKAGE = PROJECT / "lib/benchlens"
MODULES = {".".join(path.relative_to(PACKAGE).with_suffix("").parts): path for path in PACKAGE.rglob("[!_]*.py")}


def imported_by(path):
    names = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
    return {name.removeprefix("benchlens.") for name in names if name.startswith("benchlens.")} & set(MODULES)


def test_no_part_imports_from_one_above_it():
    manual = (PROJECT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`\w+(?:\.py|/)`[^|]*)\|", manual.partition("## Layers")[2].partition("\n## ")[0], re.M)
    order = [part for row in rows for part in re.findall(r"`(\w+)", row)]
    assert sorted(order) == sorted({name.partition(".")[0] for name in MODULES})
    for name, path in MODULES.items():
        own = order.index(name.partition(".")[0])
        assert [other for other in imported_by(path) if order.index(other.partition(".")[0]) < own] == [], name


def test_no_module_is_in_a_cycle():
    graph = {name: imported_by(path) for name, path in MODULES.items()}
    order = list(TopologicalSorter(graph).static_order())  # raises on a cycle
    assert order.index("errors") < order.index("study") < order.index("cli")
