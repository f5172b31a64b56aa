"""Whether the package index can meet a repository's requirements. Only wheels' metadata is read; nothing is built."""

import io
import re
import sys
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import canonicalize_name, is_normalized_name
from uv import find_uv_bin

from benchlens_tools.checks.audit import reported
from benchlens_tools.checks.findings import Finding, not_applicable, passed, unknown
from benchlens_tools.checks.outside.requirement_sets import RequirementSet, Stated, requirement_sets
from benchlens_tools.measure.measurement import Measurement
from benchlens_tools.repository import git
from benchlens_tools.repository.asked_python import python_asked_elsewhere
from benchlens_tools.repository.copies import Unavailable, get_copy
from benchlens_tools.repository.subject import Subject
from benchlens_tools.repository.tree import read_tree
from benchlens_tools.reproduce import installer_output, own_packages
from benchlens_tools.reproduce.installer import checked
from benchlens_tools.reproduce.interpreters import OLDEST
from benchlens_tools.reproduce.package_index import uv_environment
from benchlens_tools.reproduce.sandbox import Ending, Supervisor
from benchlens_tools.reproduce.stop import Cause, Stop
from benchlens_tools.support.first_few import first_few
from benchlens_tools.support.limits import Limits
from benchlens_tools.support.machine_faults import scratch_folder
from benchlens_tools.support.vocabulary import CHECKS

MOST_SETS = 12
SECONDS = 180  # for all sets together
_CHECK = "pins_agree"
_MOST_ROUNDS = 10  # each sets aside a package that has no wheel
_MOST_NAMED = 4
_MINORS = range(OLDEST, 20)
_PATCHES = range(30)

_PACKAGE = r"(?P<package>[A-Za-z\d][\w.-]*)(?:\[[^] ]*\])?(?:\{[^}]*\})?"
_NOT_RELEASED = re.compile(rf"there is no version of {_PACKAGE}==")
_NOT_LISTED = re.compile(rf"(?<!\S){_PACKAGE} was not found in the package registry")
_NO_WHEEL = re.compile(r"no (usable )?wheels|Wheels are required|ABI tag|platform tag")
_OTHER_PYTHON = re.compile(r"(requires?|depends? on) Python|Python version \(")
_UNSETTLED = re.compile(r"yanked|pre-release|URL dependenc|exclude.newer|not found in the|metadata|invalid package")
_UNREACHED = re.compile(r"Failed to (fetch|download)|network was disabled|could not be queried|authenticat")
_NAMED = re.compile(rf"(?<![\w.-]){_PACKAGE}(?=[=<>~!]| depend)")


def with_resolved_pins(measurement: Measurement, source: str) -> Measurement:
    """The measurement with the index's word on `pins_agree`. A conflict that is known offline stands."""
    if not measurement.findings or measurement.row[_CHECK] == "fail":
        return measurement
    resolved = reported(_CHECK, resolved_pins(source))
    findings = [finding for finding in measurement.findings if finding["check"] != _CHECK] + resolved
    findings.sort(key=lambda finding: list(CHECKS).index(finding["check"]))
    return replace(measurement, row=measurement.row | {_CHECK: resolved[0]["outcome"]}, findings=findings)


def resolved_pins(source: str, copies: Path | None = None) -> list[Finding]:
    """The findings of `pins_agree` for a folder or URL, from the user's package index. All share one outcome."""
    with scratch_folder() as scratch:
        try:
            tree = read_tree(get_copy(source, scratch, copies, SECONDS))
            subject = Subject.of(tree, scratch / "export" / (tree.copy.name or "repository"))
        except (Unavailable, git.GitError):
            return unknown("No copy of the repository could be had.")
        return _resolve_all(subject, Supervisor(scratch, io.BytesIO(), Limits(seconds=SECONDS)))


def _resolve_all(subject: Subject, supervisor: Supervisor) -> list[Finding]:
    sets = [found for found in requirement_sets(subject) if found.harm != "upkeep"]
    if not sets:
        return not_applicable("No package is declared for pip.")
    sets.sort(key=lambda found: found.harm != "stops")
    not_on_index = own_packages.stated_sources(subject).keys()
    findings = [_resolve(found, _minor(subject, found), not_on_index, supervisor) for found in sets[:MOST_SETS]]
    if len(sets) > MOST_SETS:
        findings += unknown(f"Only {MOST_SETS} of {len(sets)} lists of packages were resolved.")
    for outcome in ("fail", "unknown"):
        if worst := [finding for finding in findings if finding.outcome == outcome]:
            return list(dict.fromkeys(worst))
    return passed("The package index has versions that meet the requirements.", findings[0].path)


def _minor(subject: Subject, requirements: RequirementSet) -> int | None:
    """The stated Python that is nearest to this one; None if uv supports none that is stated."""
    declared = (file.python for file in (*requirements.declarations, *subject.install_commands) if file.python)
    try:
        allowed = SpecifierSet(next(declared, "") or python_asked_elsewhere(subject))
    except InvalidSpecifier:
        allowed = SpecifierSet()
    minors = [minor for minor in _MINORS if any(f"3.{minor}.{patch}" in allowed for patch in _PATCHES)]
    return min(minors, key=lambda minor: abs(minor - sys.version_info.minor), default=None)


def _resolve(
    requirements: RequirementSet, minor: int | None, not_on_index: Collection[str], supervisor: Supervisor
) -> Finding:
    path = requirements.declarations[0].path
    if minor is None:
        return Finding("unknown", "The stated Python is one that uv does not resolve for.", path)
    if requirements.has_other_index:
        return Finding("unknown", "Its packages may come from another index.", path)
    try:
        finding = _resolve_wheels(requirements, minor, not_on_index, supervisor)
    except Stop as stop:
        reasons = {Cause.TIME: "The package index gave no answer in time.", Cause.OTHER_SOURCE: f"{stop.evidence}."}
        return Finding("unknown", reasons.get(stop.cause, "Resolving passed a limit of memory or disk."), path)
    if finding.outcome == "pass" and _is_partial(requirements, not_on_index):
        return Finding("unknown", "Some packages come from another source, or could not be read; the rest agree.", path)
    return replace(finding, path=finding.path or path)


def _is_partial(requirements: RequirementSet, not_on_index: Collection[str]) -> bool:
    declared = [dependency for file in requirements.declarations for dependency in file.dependencies]
    has_other_source = any(not found.optional and (found.url or found.name in not_on_index) for found in declared)
    return has_other_source or any(file.incomplete or file.faults for file in requirements.declarations)


def _resolve_wheels(
    requirements: RequirementSet, minor: int, not_on_index: Collection[str], supervisor: Supervisor
) -> Finding:
    """A package with no wheel is set aside and the rest tried again: a conflict among those is still a conflict."""
    without_wheels: set[str] = set()
    for _ in range(_MOST_ROUNDS):
        left_out = without_wheels.union(not_on_index)
        wanted = [stated for stated in requirements.requirements if stated.package not in left_out]
        status, output = _compile(wanted, left_out, minor, requirements.follows_dependencies, supervisor)
        if not status:
            break
        reason = " ".join(output.split())
        lacking = installer_output.packages_to_build(reason)
        if not lacking - left_out:
            return _explained(reason, wanted, minor, requirements)
        without_wheels |= lacking
    if without_wheels:
        lacking_wheels = _listed(sorted(without_wheels))
        return Finding("unknown", f"A release of {lacking_wheels} has no wheel for Python 3.{minor}; none is built.")
    return Finding("pass", "")


def _compile(
    wanted: list[Stated], left_out: set[str], minor: int, follows_dependencies: bool, supervisor: Supervisor
) -> Ending:
    """How uv ends. It is kept from the packages that are left out, even where another depends on one."""
    folder = supervisor.new_folder("list")
    (folder / "wanted.txt").write_text("\n".join(checked([str(stated.requirement) for stated in wanted])), "utf-8")
    (folder / "left_out.txt").write_text("\n".join(checked(sorted(filter(is_normalized_name, left_out)))), "utf-8")
    command: list[str | Path] = [find_uv_bin(), "pip", "compile", folder / "wanted.txt", "--quiet"]
    command += ["--excludes", folder / "left_out.txt", "--only-binary", ":all:"]
    command += ["--python", sys.executable, "--python-version", f"3.{minor}.{_PATCHES[-1]}"]
    command += [] if follows_dependencies else ["--no-deps"]
    return supervisor.trusted(command, uv_environment())


def _explained(reason: str, wanted: list[Stated], minor: int, requirements: RequirementSet) -> Finding:
    """uv's complaint in our own words, since its words may hold the index's address."""
    by_package = {stated.package: stated for stated in wanted}
    named = list(dict.fromkeys(canonicalize_name(found["package"]) for found in _NAMED.finditer(reason)))
    asked = [by_package[package] for package in named if package in by_package]
    if _UNREACHED.search(reason):
        return Finding("unknown", "The package index could not be reached.")
    if "No solution found" not in reason:
        return Finding("unknown", "uv could not resolve the requirements, and named no conflict.")
    if _NO_WHEEL.search(reason) or _OTHER_PYTHON.search(reason):
        return Finding("unknown", f"A package has no wheel for Python 3.{minor} on this system, and nothing is built.")
    absent = _NOT_RELEASED.search(reason) or _NOT_LISTED.search(reason)
    if absent and (stated := by_package.get(canonicalize_name(absent["package"]))) and _is_exact(stated):
        return _failure(f"The package index has no {_listed([_spelt(stated)])}.", stated, requirements)
    if absent or _UNSETTLED.search(reason) or not asked:
        return Finding("unknown", "The package index lacks a package, or has withdrawn a release, that is needed.")
    ending = "cannot be installed together." if len(asked) > 1 else "cannot be installed."
    return _failure(f"{_listed(list(map(_spelt, asked)))} {ending}", asked[-1], requirements)


def _failure(message: str, stated: Stated, requirements: RequirementSet) -> Finding:
    return Finding("fail", message, stated.path, stated.line, harm=requirements.harm, about=stated.package)


def _is_exact(stated: Stated) -> bool:
    return any(clause.operator == "==" for clause in stated.requirement.specifier)


def _spelt(stated: Stated) -> str:
    return f"{stated.package}{stated.requirement.specifier}"


def _listed(names: list[str]) -> str:
    """The first few in backticks, as in "`a`, `b` and `c`"."""
    *first, last = first_few([f"`{name}`" for name in names], _MOST_NAMED)
    return f"{', '.join(first)} and {last}" if first else last
