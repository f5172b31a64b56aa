"""What uv and build backends print when they fail, read as a stop or as something to try."""

import re
from contextlib import suppress

from packaging.specifiers import InvalidSpecifier, SpecifierSet

from benchlens_tools.reproduce.stop import Cause, NoWheel, Stop

_LONGEST_EVIDENCE = 600
_UNAVAILABLE = re.compile(
    r"not found in the|there (is|are) no versions? of|only .{1,80} (is|are) available|no (usable )?wheels|yanked"
    r"|Failed to (fetch|download)|requires? Python|depends? on Python|URL dependenc"
)
_BUILD_LACKS_A_TOOL = re.compile(r"ModuleNotFoundError|CUDA|No such file or directory: '(gcc|nvcc|git)|scm")
_ABOUT_THIS_PYTHON = re.compile(r"Python|ABI|wheel|source")
_PACKAGE_WITHOUT_WHEEL = re.compile(
    r"""(?<!\S) (?P<package>[A-Za-z][\w.-]*) (?:[=<>~!{\[]\S*)?   # with any versions, extras or markers
    \s (?: ha(?:s|ve)\sno\s(?:usable\s)?wheels | (?:requires?|depends?\son)\sPython )""",
    re.VERBOSE,
)


def packages_to_build(output: str) -> set[str]:
    """The packages that kept uv from resolving because they come only as source."""
    return set(re.findall(r"Wheels are required for `([\w.-]+)`", output))


def versions_asked(package: str, output: str) -> SpecifierSet:
    """The versions of a package that uv's complaint says are needed; any, if it does not say."""
    asked = rf"(?:require|depends? on) {re.escape(package)}(?:\[\S*\])?([=<>~!]\S*[\w*])"
    if found := re.search(asked, _one_line(output)):
        with suppress(InvalidSpecifier):
            return SpecifierSet(found[1])
    return SpecifierSet()


def resolving_stop(output: str) -> Stop:
    """Why uv found no versions. It is a conflict only if every package could be had."""
    reason = _one_line(output)
    evidence = reason[:_LONGEST_EVIDENCE]
    if "No solution found" in reason and not _UNAVAILABLE.search(reason):
        return Stop(Cause.CONFLICT, evidence)
    return _needs_package(evidence)


def lacks_upload_times(output: str) -> bool:
    """Whether uv set files aside because the index gives them no date. It says so only without `--quiet`."""
    return "is missing an upload date" in _one_line(output)


def installing_stop(output: str) -> Stop:
    """Why uv could not install versions that it had found."""
    return _needs_package(_one_line(output)[:_LONGEST_EVIDENCE])


def building_stop(output: str) -> Stop:
    """Why a build backend made no wheel."""
    last_line = output.strip().rpartition("\n")[2]
    return _needs_package(last_line) if _BUILD_LACKS_A_TOOL.search(output) else Stop(Cause.BUILD_ERROR, last_line)


def _needs_package(complaint: str) -> Stop:
    if not _ABOUT_THIS_PYTHON.search(complaint):
        return Stop(Cause.NEEDS_PACKAGE, complaint)
    named = _PACKAGE_WITHOUT_WHEEL.search(complaint)
    return Stop(Cause.NEEDS_PACKAGE, complaint, NoWheel(named["package"] if named else None))


def _one_line(output: str) -> str:
    return " ".join(output.split())
