"""Repairs to what is installed. No name is ever guessed: it is declared, or well known."""

import posixpath
import re

from packaging.utils import canonicalize_name

from benchlens_tools.repository import python_modules
from benchlens_tools.repository.subject import Subject
from benchlens_tools.repository.well_known import package_of
from benchlens_tools.reproduce.diagnosis import HTTPX_IS_TOO_NEW
from benchlens_tools.reproduce.interpreters import suitable
from benchlens_tools.reproduce.plan import MOST_PYTHONS, Plan
from benchlens_tools.reproduce.repairs.setback import Setback
from benchlens_tools.reproduce.stand_ins.inside.mailbox import CODE
from benchlens_tools.reproduce.stop import Cause
from benchlens_tools.reproduce.wheels import name_and_extras

# Where an author must choose among packages, a tester can take the usual one.
_USUAL_CHOICE = {"cv2": "opencv-python-headless", "faiss": "faiss-cpu", "flash_attn": "flash-attn", "rouge": "rouge"}
# What an error says when a package has moved on, and the last versions before it did.
_BEFORE_THE_BREAK = {
    r"APIRemovedInV1|no longer supported in openai>=1|openai\.error|'openai' has no attribute 'error'": "openai<1",
    HTTPX_IS_TOO_NEW: "httpx<0.28",
    r"numpy\.dtype size changed|compiled using NumPy 1\.x|removed in the NumPy 2\.0": "numpy<2",
    r"No module named 'pkg_resources'": "setuptools<81",
    r"cannot import name '(Async)?(Azure)?OpenAI' from 'openai'": "openai>=1",
}
_OF_ANY_DATE = re.compile(rf"^(NameError|SyntaxError|IndentationError|FileNotFoundError)|\.py: error: |{CODE}")
_MAY_BE_NEWER_PACKAGES = (
    Cause.CONFLICT, Cause.BUILD_ERROR, Cause.INCOMPATIBLE_PACKAGE, Cause.CODE_ERROR, Cause.NEEDS_MODEL,
    Cause.NEEDS_PACKAGE,
)  # fmt: skip


def dated_packages(setback: Setback) -> Plan | None:
    """The whole set of packages as it was at the commit's date."""
    plan = setback.plan
    is_ours = {"unfit", "stub_used"} & setback.run.events.keys()
    is_worth_it = (
        setback.stop.cause in _MAY_BE_NEWER_PACKAGES and not is_ours and not _OF_ANY_DATE.search(setback.stop.evidence)
    )
    has_packages = plan.requirements or plan.extra_packages or plan.projects
    if not (is_worth_it and has_packages and plan.committed) or plan.as_of or plan.obstacle:
        return None
    return plan.changed("dated_packages", as_of=plan.committed)


def version_before_the_break(setback: Setback) -> Plan | None:
    """The last version of one package that does what the code expects."""
    for sign, version in _BEFORE_THE_BREAK.items():
        if re.search(sign, setback.run.last_output):
            return with_versions(setback.plan, [version]) if version not in setback.plan.overrides else None
    return None


def with_versions(plan: Plan, versions: list[str]) -> Plan:
    """The plan in which these versions are installed, whatever else is asked for."""
    names = set(map(_name, versions))
    overrides = (*(text for text in plan.overrides if _name(text) not in names), *versions)
    return plan.changed("other_versions", overrides=overrides, extra_packages=(*plan.extra_packages, *versions))


def missing_packages(setback: Setback) -> Plan | None:
    """The package of the module that is missing, and any other that the commands import and that is not installed."""
    module = setback.missing_module
    is_own = setback.stop.cause == Cause.CODE_ERROR
    if not module or (is_own and not package_of(module)):
        return None
    present = {*map(_name, setback.run.climb.pins or ()), *setback.run.climb.left_out}
    within = [found.name for found in setback.subject.third_party_imports if found.name.startswith(f"{module}.")]
    wanted = [text for text in _packages_for([module, *within], setback) if _name(text) not in present]
    if not wanted:
        return None
    wanted += [text for text in _packages_for(_imports(setback), setback) if _name(text) not in present]
    return setback.plan.changed("added_packages", extra_packages=(*setback.plan.extra_packages, *sorted(set(wanted))))


def only_what_is_imported(setback: Setback) -> Plan | None:
    """In place of a list that cannot be installed, or of none, the packages that the commands import."""
    plan = setback.plan
    if setback.is_installed or "fewer_packages" in plan.changes or (plan.extra_packages and not plan.requirements):
        return None
    is_declared = any(file.dependencies for file in setback.subject.dependency_files) or plan.requirements
    return plan.changed(
        "fewer_packages" if is_declared else "added_packages",
        requirements=(),
        projects=(),
        archives=(),
        left_out=frozenset(),
        obstacle=None,
        pythons=plan.pythons or tuple(suitable("", plan.committed))[:MOST_PYTHONS],
        extra_packages=tuple(sorted(set(_packages_for(_imports(setback), setback)))),
        import_folders=tuple(f"{project}/{source}" for project in plan.projects for source in ("", "src")),
    )


def loosened_versions(setback: Setback) -> Plan | None:
    """Those packages with no version, where even their own pins cannot be had together."""
    plan = setback.plan
    names = tuple(map(_name, plan.extra_packages))
    if setback.is_installed or plan.requirements or names == plan.extra_packages:
        return None
    return plan.changed("other_versions", extra_packages=names, python_asked="")


def stub_for_unused_import(setback: Setback) -> Plan | None:
    """A stub for a package that cannot be named or had. If it is used after all, the run fails."""
    module = setback.missing_module
    top_level = module and module.partition(".")[0]
    is_own = setback.stop.cause == Cause.CODE_ERROR
    if not top_level or is_own or top_level in setback.plan.stubs:
        return None
    return setback.plan.changed("unused_import", stubs=(*setback.plan.stubs, top_level))


def _imports(setback: Setback) -> list[str]:
    """The outside modules that the commands' scripts are sure to import, through any of the repository's own."""
    subject = setback.subject
    if setback.plan.changes.count("added_packages") > 1:  # they are imported in ways that cannot be followed
        return [found.name for found in subject.third_party_imports]
    scripts = [entry.script for entry in setback.plan.chain if entry.script in subject.modules]
    named = " ".join(posixpath.basename(script) for script in scripts if script.endswith(".py"))
    reached = [*scripts, *(python_modules.main_modules(subject.modules, named) if named else ())]
    modules = {path: subject.modules[path] for path in reached}
    return [found.name for found in python_modules.third_party_imports(modules, subject.files, subject.others)]


def _packages_for(modules: list[str], setback: Setback) -> list[str]:
    """The requirement for each module whose package can be named, with its declared version unless that was dropped."""
    declared = setback.subject.once(_declared)
    is_loose = "other_versions" in setback.plan.changes
    texts = []
    for module in modules:
        top_level = module.partition(".")[0]
        namesake = canonicalize_name(top_level)
        name = package_of(module) or _USUAL_CHOICE.get(top_level) or (namesake if namesake in declared else None)
        if name and name not in setback.plan.not_on_index:
            texts.append(name if is_loose else declared.get(name, name))
    return texts


def _declared(subject: Subject) -> dict[str, str]:
    """The requirement that the topmost file gives for each package of the usual index."""
    files = [file for file in reversed(subject.dependency_files) if not file.other_index]
    plain = [needed for file in files for needed in file.dependencies if not (needed.url or needed.conda)]
    return {needed.name: needed.text for needed in plain}


def _name(requirement: str) -> str:
    return name_and_extras(requirement)[0]
