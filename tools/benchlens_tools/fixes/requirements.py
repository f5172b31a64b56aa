"""Well-known imports that nothing declares, added to a requirements file."""

import ast
import posixpath
import re
from collections import defaultdict

from packaging.utils import canonicalize_name

from benchlens_tools.checks.details import UndeclaredImport
from benchlens_tools.fixes.draft import Draft
from benchlens_tools.fixes.edits import Edit, Kind
from benchlens_tools.fixes.failures import failure_details
from benchlens_tools.repository.dependencies import Declaration
from benchlens_tools.repository.well_known import package_of
from benchlens_tools.support.names import top_level

NEW_FILE = "requirements.txt"

_FOR_USERS = re.compile(r"requirements?\.txt", re.IGNORECASE)
_FOR_DEVELOPERS = re.compile("dev|test|doc|lint|constraint")
# Pip wants a hash on every line or on none, and a generated file is changed at its source.
_TAKES_NO_MORE = re.compile(r"--hash|--require-hashes|^#.*(auto-?generated|pip-compile)|\\\n?\Z", re.I | re.MULTILINE)
_NAME = re.compile(r"[A-Za-z\d][\w.-]*+")
# A module of one's own, which was never committed, often has one of these names. What is taken from it tells.
_OFFERED_BY = {
    "datasets": re.compile(
        r"load_\w*(dataset|metric|disk)\w*|(concatenate|interleave)_datasets|(Iterable)?Dataset(Dict)?|Features|Value"
        r"|ClassLabel|Sequence|Image|Audio|Split|Download\w+|(en|dis)able_\w+|get_dataset_\w+_names"
        r"|arrow_dataset|dataset_dict|features|formatting|load|utils"
    ),
    "evaluate": re.compile("load|combine|evaluator|EvaluationModule"),
}


def requirement_edits(draft: Draft) -> tuple[list[Edit], list[str]]:
    """At most one edit, which names no version; and the undeclared imports that are left to the author."""
    undeclared = {top_level(detail.module) for detail in failure_details(draft, "imports_declared", UndeclaredImport)}
    if not undeclared:
        return [], []
    is_new = _wants_new_file(draft)
    # A new file is the whole list, whatever a stray script or notebook installs.
    wanted = {top_level(found.name) for found in draft.third_party_imports} if is_new else undeclared
    packages = _packages(draft, wanted)
    named = sorted(set(filter(None, packages.values())))
    edit = None
    if any(package and top_level(module) in undeclared for module, package in packages.items()):
        edit = _new_file(named) if is_new else _addition(draft, named)
    left = {_shown(module) for module, package in packages.items() if not (edit and package)}
    return [edit] if edit else [], sorted(name for name in left if top_level(name) in undeclared)


def _packages(draft: Draft, wanted: set[str]) -> dict[str, str | None]:
    """The package to declare for each dotted import under these top-level names; None where that takes judgement."""
    spoken_for = _spoken_for(draft)
    packages: dict[str, str | None] = {}
    for top, imports in _imports(draft, wanted).items():
        is_own = _may_be_own(draft, top, imports)
        for module in imports:
            package = package_of(module)
            is_free = spoken_for.isdisjoint({package, canonicalize_name(top)} if _is_whole(module) else {package})
            packages[module] = package if is_free and not is_own else None
    return packages


def _imports(draft: Draft, wanted: set[str]) -> dict[str, set[str]]:
    """By top-level name, the dotted names that modules import as they load: `a.b` for `from a import b`."""
    imports = defaultdict(set)
    for statement in (statement for module in draft.modules.values() for statement in module.body):
        if isinstance(statement, ast.Import):
            names = [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and not statement.level:
            names = [f"{statement.module}.{alias.name}" for alias in statement.names]
        else:
            continue
        for name in names:
            imports[top_level(name)].add(name)
    return {top: imports[top] for top in wanted}


def _may_be_own(draft: Draft, top: str, imports: set[str]) -> bool:
    """Whether the repository has that name, or a package of that name, or takes from it what the package lacks."""
    has_package = any(f"{folder}/{top}.py" in draft.paths for folder in draft.paths_named(top))
    own_names = {canonicalize_name(draft.name), *(file.name for file in draft.dependency_files)}
    offered = _OFFERED_BY.get(top)
    taken = [name.split(".")[1] for name in imports if "." in name]
    takes_more = offered is not None and not all(map(offered.fullmatch, taken))
    return has_package or canonicalize_name(top) in own_names or takes_more


def _spoken_for(draft: Draft) -> set[str]:
    """The names that have a source of their own, or stand in a requirements file, if only in a comment or a path."""
    names = {name for declaration in draft.dependency_files + draft.install_commands for name in declaration.sources}
    texts = [draft.text(file.path) for file in draft.dependency_files if _is_requirements_file(file)]
    return names | {canonicalize_name(word) for text in texts for word in _NAME.findall(text)}


def _wants_new_file(draft: Draft) -> bool:
    """Whether nothing else is the place for dependencies, and a file at the top is what the documents can mean."""
    has_place = any(
        file.dependencies or file.faults or file.is_package or file.kind == "requirements"
        for file in draft.dependency_files
    )
    if has_place or draft.exists(NEW_FILE):
        return False
    asking = [
        posixpath.normpath(posixpath.join(command.folder if command.folder in draft.paths else "", name))
        for command in draft.commands
        for name in command.dependency_files
        if command.pip_arguments and not command.elsewhere
    ]
    if asking:
        return all(map(_FOR_USERS.fullmatch, asking))
    return not any(lines.dependencies for lines in draft.install_commands if lines.path in draft.documents)


def _new_file(packages: list[str]) -> Edit:
    content = "".join(f"{package}\n" for package in packages).encode()
    return Edit(NEW_FILE, None, content, Kind.NEW_REQUIREMENTS, f"a new file with {', '.join(packages)}.")


def _addition(draft: Draft, packages: list[str]) -> Edit | None:
    path = _file_for_users(draft)
    file = draft.editable(path) if path else None
    if path is None or file is None or _TAKES_NO_MORE.search(file.text):
        return None
    content = file.saved_with([*file.lines, *packages])
    return Edit(path, file.content, content, Kind.ADDED_REQUIREMENTS, f"{', '.join(packages)} added.")


def _file_for_users(draft: Draft) -> str | None:
    """The one requirements file that a user installs, and that serves all the code; None if there is a choice."""
    files = [
        file
        for file in draft.dependency_files
        if (file.dependencies or _is_requirements_file(file))
        and not _FOR_DEVELOPERS.search(posixpath.basename(file.path))
    ]
    documented = {posixpath.normpath(name) for command in draft.commands for name in command.dependency_files}
    at_top = [file for file in files if "/" not in file.path]
    match [file for file in at_top or files if file.path in documented] or at_top or files:
        case [file] if _is_requirements_file(file) and (at_top or _serves_all(draft, file, documented)):
            return file.path
    return None


def _serves_all(draft: Draft, file: Declaration, documented: set[str]) -> bool:
    folder = posixpath.dirname(file.path)
    return file.path in documented or all(path.startswith(f"{folder}/") for path in draft.modules)


def _is_requirements_file(file: Declaration) -> bool:
    return file.kind == "requirements" and not file.path.endswith((".py", ".ipynb"))


def _is_whole(module: str) -> bool:
    """Whether its top-level name is one package's, and not shared by many, as `google` is."""
    return package_of(top_level(module)) is not None


def _shown(module: str) -> str:
    """The top-level name; or, where many packages share that, the next part too."""
    return ".".join(module.split(".")[:2]) if top_level(module) in ("google", "azure") else top_level(module)
