"""A repository's Python, parsed but never run, and what it imports."""

import ast
import posixpath
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from benchlens_tools.support.names import top_level

_MODULE_ENDINGS = (".py", ".so", ".pyx")
_PYTHON_FILE_NAME = re.compile(r"(?<![\w-])[\w-]++\.(?:py|ipynb)\b")
_MAKES_NAMES = re.compile(r"^def __getattr__|\b(globals|locals|exec)\(|sys\.modules|__path__", re.MULTILINE)
_IS_PROGRAM = re.compile(r"__main__|\.parse_args\(|^(for|with) ", re.MULTILINE)
_GLOBAL = re.compile(r"^[ \t]+global (.*)", re.MULTILINE)
# Dropped from the standard library by some Python that we support, or from Python 2.
_ONCE_STANDARD = {
    "distutils", "imp", "asyncore", "asynchat", "smtpd", "cgi", "cgitb", "imghdr", "pipes", "telnetlib", "lib2to3",
    "audioop", "crypt", "cPickle", "urllib2", "StringIO", "cStringIO", "ConfigParser", "Queue", "urlparse",
}  # fmt: skip
_STANDARD = {*sys.stdlib_module_names, *_ONCE_STANDARD, "__main__"}


@dataclass(frozen=True)
class Import:
    """A module's dotted name, and where it is imported."""

    name: str
    path: str
    line: int | None  # None in a notebook


def looks_like_program(source: str) -> bool:
    """Whether it is written to be run: it has a main part or arguments, or works at its top level."""
    return bool(_IS_PROGRAM.search(source))


def parse_python(source: str) -> ast.Module | None:
    """The syntax tree of a source; None if this Python cannot parse it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def is_standard(package: str) -> bool:
    """Whether it is, or once was, in the standard library."""
    return package in _STANDARD


def names_bound(block: list[ast.stmt]) -> set[str]:
    """The variables that these statements can bind, at any depth of `if`, `try` or loop."""
    names = set()
    waiting: list[ast.AST] = list(block)
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                names.add(node.name)
            case ast.alias():
                names.add(node.asname or top_level(node.name))
            case ast.Name(ctx=ast.Store()):
                names.add(node.id)
            case ast.Expr() | ast.Call() | ast.Dict() | ast.Constant():  # at most a `:=` could bind in these
                pass
            case _:
                waiting += ast.iter_child_nodes(node)
    return names


@lru_cache(maxsize=2048)  # each command loads the same modules again
def names_offered(module: ast.Module, source: str) -> frozenset[str] | None:
    """The names that can be imported from a module; None if it makes some that cannot be read off."""
    if _MAKES_NAMES.search(source):
        return None
    declared_global = {name for names in _GLOBAL.findall(source) for name in re.findall(r"\w+", names)}
    return frozenset(names_bound(module.body) | declared_global)


def third_party_imports(modules: dict[str, ast.Module], files: list[str], others: list[str]) -> list[Import]:
    """The first unconditional import of each package that is neither standard nor in the repository.

    Modules come before notebooks, and the topmost first. `others` are links and submodules, which may be packages.
    """
    paths = sorted(modules, key=lambda path: (_is_notebook(path), path.count("/"), path))
    imports = [found for path in paths for found in _unconditional_imports(path, modules[path])]
    # A models/openai.py that imports openai is a wrapper, not the package.
    wrapped = {found.name for found in imports if found.path.endswith(f"/{found.name}.py")}
    local = importable_names(files, others) - wrapped
    first_imports: dict[str, Import] = {}
    for found in imports:
        package = top_level(found.name)
        if package not in local and package not in _STANDARD:
            first_imports.setdefault(package, found)
    return list(first_imports.values())


def main_modules(modules: dict[str, ast.Module], instructions: str) -> list[str]:
    """The modules that the instructions name, and those that they import; all, if they name none."""
    named = set(_PYTHON_FILE_NAME.findall(instructions))
    reached = [path for path in modules if posixpath.basename(path) in named]
    unreached: dict[str, list[str]] = defaultdict(list)  # by the name that an import of each ends in
    for path in modules:
        if posixpath.basename(path) not in named:
            unreached[posixpath.basename(path)].append(path)
    order = {path: number for number, path in enumerate(modules)}
    for path in reached:  # it grows on the way, so imports are followed to any depth
        imports = _unconditional_imports(path, modules[path])
        reached += sorted((other for found in imports for other in _take(found, unreached)), key=order.__getitem__)
    return reached or sorted(modules, key=_is_notebook)


def _take(imported: Import, unreached: dict[str, list[str]]) -> list[str]:
    """The modules that the import may mean, which this removes from those that are not reached yet."""
    ending = f"/{imported.name.replace('.', '/')}.py"
    namesakes = unreached[posixpath.basename(ending)]
    meant = [path for path in namesakes if f"/{path}".endswith(ending)]
    namesakes[:] = [path for path in namesakes if not f"/{path}".endswith(ending)]
    return meant


def _unconditional_imports(path: str, module: ast.Module) -> Iterator[Import]:
    """The absolute imports that loading the module is sure to run: none within `try`, `if` or a function."""
    for statement in module.body:
        line = None if _is_notebook(path) else statement.lineno
        if isinstance(statement, ast.Import):
            yield from (Import(alias.name, path, line) for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            yield Import(statement.module, path, line)


def importable_names(files: list[str], others: list[str]) -> set[str]:
    """The name of every module, and of every folder above one: any of them may be on a script's path."""
    paths = [path for path in files if path.endswith(_MODULE_ENDINGS)] + others
    return {top_level(part) for path in paths for part in path.split("/")}


def _is_notebook(path: str) -> bool:
    return path.endswith(".ipynb")
