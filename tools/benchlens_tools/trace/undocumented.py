"""Launches for the code to which the documents give no command."""

import posixpath
import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from benchlens_tools.repository.file_lists import folders_above
from benchlens_tools.repository.file_roles import is_for_maintainers
from benchlens_tools.repository.python_modules import looks_like_program
from benchlens_tools.repository.subject import Subject
from benchlens_tools.trace import paths
from benchlens_tools.trace.launch import Launch
from benchlens_tools.trace.record import Site, Trace
from benchlens_tools.trace.shell import Shell

_WORD = re.compile(r"[\w./-]+")


def named_scripts(subject: Subject) -> list[str]:
    """The own scripts that the documents name, in their order. To name a test is not to ask that it be run."""
    words = dict.fromkeys(word.rstrip(".") for word in _WORD.findall(subject.documentation))
    names = [word.lstrip("/") for word in words if _is_runnable(word)]
    found = [path for name in names for path in paths.ending_in(subject, name)[:1]]
    return [path for path in found if subject.is_own(path) and not is_for_maintainers(path)]


def other_scripts(subject: Subject, documented: Trace) -> list[str]:
    """The documented programs, then the other files that look like programs, then the other shell scripts."""
    programs = [path for path in subject.modules if _is_runnable(path) and looks_like_program(subject.source(path))]
    again = [path for path, module in documented.modules.items() if module.is_script or path in programs]
    shell = [
        path for path in subject.matching(r"\.sh$") if not (is_for_maintainers(path) or path in documented.scripts)
    ]
    return again + sorted(programs, key=_depth) + sorted(shell, key=_depth)


def _depth(path: str) -> int:
    return path.count("/")


def _is_runnable(path: str) -> bool:
    return path.endswith((".sh", ".py")) and posixpath.basename(path) not in ("setup.py", "__init__.py")


def bare_launches(subject: Subject, trace: Trace, scripts: list[str]) -> Iterator[Launch]:
    """Scripts with no command. Each is followed before the next is taken, so one that is imported is passed over."""
    for script in scripts:
        if script not in trace.scripts:
            shell = Shell(subject, trace, paths.root_of(subject))
            program = "python" if script.endswith(".py") else "bash"
            yield from shell.follow((program, script), Site(script, 1, command=None, sure=False, placed=False))


def package_launches(subject: Subject, trace: Trace) -> Iterator[Launch]:
    """The modules of packages that no script was seen to import, as if they were run with `-m`."""
    for path in subject.modules:
        packages = list(takewhile(partial(_is_package, subject), reversed(folders_above(path))))
        if packages and path.endswith(".py") and path not in trace.scripts:
            folder = posixpath.dirname(packages[-1])
            module = posixpath.relpath(path, folder or ".").removesuffix(".py").removesuffix("/__init__")
            site = Site(path, 1, command=None, sure=False, placed=False)
            start = paths.absolute(paths.root_of(subject), folder)
            if "." not in module:
                yield Launch(site, start, module=module.replace("/", "."), is_whole=False)


def _is_package(subject: Subject, folder: str) -> bool:
    return subject.is_file(f"{folder}/__init__.py")
