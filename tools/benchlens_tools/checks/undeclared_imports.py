"""Whether the packages that the code imports are declared."""

from benchlens_tools.checks.details import UndeclaredImport
from benchlens_tools.checks.findings import Finding, not_applicable, passed, unknown
from benchlens_tools.checks.reach import traces_of
from benchlens_tools.repository.dependencies.addresses import is_url
from benchlens_tools.repository.dependencies.dependency_files import is_dependency_file
from benchlens_tools.repository.packages import (
    has_unknown_needs,
    is_misdeclared,
    is_seldom_missing,
    may_come_along,
    provides,
)
from benchlens_tools.repository.subject import Import, Subject
from benchlens_tools.repository.well_known import is_well_known, package_of
from benchlens_tools.support.names import top_level
from benchlens_tools.support.vocabulary import Harm
from benchlens_tools.trace.commands import trace_of
from benchlens_tools.trace.record import Site


def imports_declared(subject: Subject) -> list[Finding]:
    """A failure for each imported package that nothing declares; unknown where it may come by another way."""
    if not subject.modules:
        return not_applicable("There is no Python to read.")
    declared = subject.declared_packages
    undeclared = [imported for imported in subject.third_party_imports if not provides(declared, imported.name)]
    if not undeclared:
        return passed("Every imported package is declared.")
    missing = [imported for imported in undeclared if not _is_likely_brought(subject, imported)]
    if not missing:
        return unknown("Some imports are not declared, but declared packages may bring them.")
    if subject.installs_other_code or _has_computed_declarations(subject):
        missing = [imported for imported in missing if _is_unexplained(subject, imported)]
    if not missing or _has_unread_declarations(subject):
        return unknown("Some dependencies are declared where they cannot be read.")
    return [_undeclared_import(subject, imported) for imported in missing]


def _is_likely_brought(subject: Subject, imported: Import) -> bool:
    """A package that only often comes along is worth a word where a documented command depends on it."""
    is_worth_a_word = not is_seldom_missing(imported.name) and _sure_site(subject, imported)
    return may_come_along(subject.declared_packages, imported.name) and not is_worth_a_word


def _is_unexplained(subject: Subject, imported: Import) -> bool:
    """Whether a program needs it, and it is neither a well-known package nor named in the documents as code."""
    is_familiar = is_well_known(imported.name) or _is_named(subject, imported)
    return not is_familiar and _is_loaded(subject, imported)


def _is_named(subject: Subject, imported: Import) -> bool:
    """Whether a dependency file, or a link or code in the documents, has its name, as if to say where to get it."""
    return _squeezed(top_level(imported.name)) in subject.once(_links_and_code)


def _links_and_code(subject: Subject) -> str:
    pieces = [piece.text for section in subject.sections for piece in (*section.links, *section.code)]
    computed = [subject.text(file.path) for file in subject.dependency_files if file.incomplete]
    return _squeezed(" ".join(pieces + computed))


def _squeezed(text: str) -> str:
    return text.lower().replace("-", "").replace("_", "")


def _is_loaded(subject: Subject, imported: Import) -> bool:
    return any(imported.path in trace.scripts for trace in traces_of(subject))


def _has_computed_declarations(subject: Subject) -> bool:
    return any(file.incomplete for file in subject.dependency_files)


def _has_unread_declarations(subject: Subject) -> bool:
    hides_commands = any(path not in subject.others for path in subject.hidden_documents)
    return hides_commands or any(map(is_dependency_file, subject.unread)) or _includes_a_url(subject)


def _includes_a_url(subject: Subject) -> bool:
    in_a_command = any(commands.incomplete for commands in subject.install_commands)
    return in_a_command or any(is_url(named.path) for file in subject.dependency_files for named in file.includes)


def _sure_site(subject: Subject, imported: Import) -> Site | None:
    """Where a documented command surely imports it."""
    imports = trace_of(subject).outside_imports
    return next((site for name, site in imports if site.sure and top_level(name) == top_level(imported.name)), None)


def _undeclared_import(subject: Subject, imported: Import) -> Finding:
    package = top_level(imported.name)
    dependency_file = next((file.path for file in subject.dependency_files if file.dependencies), None)
    message = f"`{package}` is imported but not declared."
    fix = f"Add the package that provides it, with its version, to {dependency_file or 'a new requirements.txt'}."
    if not is_well_known(imported.name):
        message = f"`{package}` is imported, and is neither declared nor in the repository."
        fix += " If it is a module of your own, commit it."
    elif is_misdeclared(subject.declared_packages, imported.name):
        message = f"`{package}` is imported, and what is declared under that name does not provide it."
        fix = f"Declare {package_of(imported.name) or 'the package that does'} instead, with its version."
    site = _sure_site(subject, imported)
    place = site or imported
    return Finding(
        "fail",
        message,
        place.path,
        place.line,
        fix,
        detail=UndeclaredImport(imported.name, dependency_file),
        harm=_harm(subject, imported, is_surely_imported=site is not None),
        about=package,
        command=site.command if site else None,
    )


def _harm(subject: Subject, imported: Import, is_surely_imported: bool) -> Harm:
    if is_surely_imported and not _may_be_installed_anyway(subject, imported):
        return "stops"
    is_in_notebook = imported.line is None
    return "may_stop" if is_surely_imported or is_in_notebook or _is_loaded(subject, imported) else "upkeep"


def _may_be_installed_anyway(subject: Subject, imported: Import) -> bool:
    """Whether the documents leave it to the reader, or a package whose needs we do not know may bring it."""
    declared = subject.declared_packages
    is_left_to_reader = not declared or _is_named(subject, imported)
    is_partly_read = subject.installs_other_code or _has_computed_declarations(subject)
    return is_left_to_reader or is_partly_read or has_unknown_needs(declared)
