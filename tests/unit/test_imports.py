"""Imports point one way, as docs/architecture.md says."""

import ast
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from helpers import PROJECT


def module_name(path, root):
    return ".".join(path.relative_to(root).with_suffix("").parts).removesuffix(".__init__")


ROOTS = (PROJECT / "lib", PROJECT / "tools")
MODULES = {module_name(path, root): path for root in ROOTS for path in root.rglob("*.py")}


def package_of(path):
    return next(module_name(path.parent, root) for root in ROOTS if path.is_relative_to(root))


def imports_of(path):
    """The modules that a file imports, at its top or anywhere else."""
    names = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package_of(path))
            children = (f"{module}.{alias.name}" for alias in node.names)
            names |= {child if child in MODULES else module for child in children}
    return names


IMPORTS = {name: imports_of(path) for name, path in MODULES.items()}


def within(name, *packages):
    return any(f"{name}.".startswith(f"{package}.") for package in packages)


def imported_by(*packages):
    return {imported for name, imports in IMPORTS.items() if within(name, *packages) for imported in imports}


def test_the_tools_know_nothing_of_the_study_or_pandas():
    assert [name for name in imported_by("benchlens_tools") if within(name, "benchlens", "pandas", "numpy")] == []


@pytest.mark.parametrize("part", ["study", "tables", "stats", "corpus", "analysis"])
def test_the_way_from_raw_rows_to_results_uses_only_the_tools_support(part):
    tools = [name for name in imported_by(f"benchlens.{part}") if within(name, "benchlens_tools")]
    assert [name for name in tools if not within(name, "benchlens_tools.support")] == []


def test_todays_code_uses_no_old_path():
    todays = [name for name in MODULES if name != "benchlens" and not within(name, "benchlens.released")]
    ours = {imported for name in todays for imported in IMPORTS[name] if imported.startswith("benchlens")}
    assert [name for name in ours if name not in MODULES or within(name, "benchlens.released")] == []


@pytest.mark.parametrize("folder", ["lib/benchlens", "tools/benchlens_tools"])
def test_no_part_imports_from_one_above_it_in_the_manual(folder):
    manual = (PROJECT / "docs/architecture.md").read_text(encoding="utf-8")
    table = manual.partition(f"| In `{folder}` |")[2].partition("\n\n")[0]
    first_cells = re.findall(r"^\| (`[^|]*)\|", table, re.MULTILINE)
    package = folder.partition("/")[2]
    parts = [f"{package}.{name}" for cell in first_cells for name in re.findall(r"`(\w+)", cell)]
    assert set(parts) == {name for name in MODULES if re.fullmatch(rf"{package}\.[a-z]\w*", name)}
    for place, part in enumerate(parts):
        assert [name for name in imported_by(part) if within(name, *parts[:place])] == [], part


def test_no_module_is_in_a_cycle():
    order = list(TopologicalSorter(IMPORTS).static_order())  # raises on a cycle
    assert order.index("benchlens.study") < order.index("benchlens.cli")
