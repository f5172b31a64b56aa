"""From the output of a command that failed to a cause. In doubt, the environment is blamed, not the repository."""

import posixpath
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property

from benchlens_tools.repository.invocation import parse_invocation
from benchlens_tools.repository.packages import provides
from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.entry import PLACEHOLDER
from benchlens_tools.reproduce.own_packages import stated_sources
from benchlens_tools.reproduce.stop import Cause, Detail, MissingFile, MissingModule, Stop

HTTPX_IS_TOO_NEW = "unexpected keyword argument 'proxies'"  # for OpenAI's client, which fails as it is made

_LONGEST_EVIDENCE = 300
_LAST_LINES = 3  # what is read of an output that names no error
_LAST_FRAME = 600  # characters that are sure to hold it
_ERROR = re.compile(
    r"""^(?:\[rank\d+\]:[ ])?   # torchrun's prefix
    (?:[\w.]+\.)?               # the exception's module
    (?P<kind>\w*(?:Error|Exception|Found\w*|Enabled|error))\b :?[ ]?
    (?P<message>.*)""",
    re.MULTILINE | re.VERBOSE,
)
_LOGGED_ERROR = re.compile(
    r"""^(?: (?:.{0,200}[-\d\[|][ ]?)? ERROR (?::|\]|[ ]+[-|])   # a log's level, perhaps after a time or a name
           | Traceback[ ]\(most[ ]recent
           | \w*Error:[ ]
         ).*""",
    re.MULTILINE | re.VERBOSE,
)
_SLIPS = ("NameError", "SyntaxError", "ImportError", "ModuleNotFoundError")
_FRAME = re.compile(r'^[ \t]*File "([^"]+)"', re.MULTILINE)
_NO_MODULE = re.compile(r"No module named '?([\w.]+)")
_CHANGED_INTERFACE = re.compile(r"module '\S+' has no attribute|unexpected keyword argument")
_NO_FILE = re.compile(r"No such file|FileNotFound|does not exist|can't open file|Permission denied|Read-only file")
_MISSING_PATH = re.compile(r"(?:No such file or directory:|can't open file) '([^'\n]+)'")
_SPEAKS_OF_DOWNLOADS = re.compile("download(?!s)|wget |curl |下载", re.IGNORECASE)
# Where an error only quotes a name that the code chose, such as `args.gpu` or data/secret_prompts.json.
_QUOTED_NAME = re.compile(
    r"""
      object[ ]has[ ]no[ ]attribute[ ].*
    | (?:unexpected[ ]keyword|multiple[ ]values[ ]for(?:[ ]keyword)?)[ ]argument[ ].*
    | (?:unrecognized[ ]arguments|invalid[ ]choice|invalid[ ]literal[ ]for[ ]int).*
    | KeyError:[ ]'(?![a-z_]*(?:key|token)')[a-z_\d]+'
    """,
    re.VERBOSE,
)
_QUOTED_FILE = re.compile(
    r"""
      (?<=directory:[ ]')(?!/(?:usr|opt|dev|proc)/)[^'\n]*/[^'\n]*                # any path but the system's
    | (?<![^\s'"`])[\w./-]+\.(?:jsonl?|[ct]sv|txt|ya?ml|pkl|npy|parquet|xlsx|py|sh)\b
    """,
    re.VERBOSE,
)
_FILE_OF_KEYS = re.compile(r"(api[_-]?keys?|secrets?|credentials?|token)(\.\w+)?$", re.IGNORECASE)
# In order: the first that is found decides.
_SIGNS_OF_A_LACK = {
    Cause.MEMORY: r"MemoryError|Cannot allocate memory|bad_alloc|can't allocate memory|Unable to allocate",
    Cause.DISK: r"No space left on device|File too large|File size limit",
    Cause.PROCESSES: r"Resource temporarily unavailable|can't start new thread|Cannot fork",
    Cause.NEEDS_GPU: r"(?i:\bcuda\b|cuda_|nvidia|\bgpus?\b|libcu|nccl|nvml)|infer device type",
    Cause.NEEDS_KEY: (
        r"(?i:api[ _-]?key|(access|auth|api|hf|hub)[ _]token|credentials?\b|secret[ _-]?(key|access)|client[ _]secret)"
        r"|\bsecrets?\.\w|No secrets|_SECRET\b|NoCredentials|CredentialsError|AuthenticationError"
        r"|KeyError: '\w*(KEY|TOKEN)"
    ),
    Cause.NEEDS_DOWNLOAD: (
        r"Connection(Refused)?Error|Connect(ion)? ?(error|refused)|URLError|gaierror|name resolution|resolve host"
        r"|Network is unreachable|Name or service not known|(?i:offline ?mode)|couldn't connect|Couldn't reach"
        r"|huggingface\.co|Hugging Face Hub|HFValidationError|nltk\.download|Can't find model|[Rr]epo id must"
    ),
    Cause.NEEDS_INPUT: r"EOFError|arguments are required|expected one argument",
    Cause.NEEDS_PACKAGE: r"cannot open shared object|command not found|: not found$|GLIBC|executable stack",
}


@dataclass(frozen=True)
class _Failure:
    """A command that failed, and the parts of its output that the rules read."""

    output: str
    subject: Subject
    words: Collection[str]
    left_to_conda: set[str]

    @cached_property
    def errors(self) -> list[re.Match[str]]:
        return list(_ERROR.finditer(self.output))

    @property
    def error(self) -> re.Match[str] | None:
        """The last one, which ended the command."""
        return self.errors[-1] if self.errors else None

    @cached_property
    def ending(self) -> str:
        """The error and what follows it. Warnings about GPUs are everywhere, so what comes before is not read."""
        if self.error:
            return self.output[self.error.start() :]
        return "\n".join(self.output.strip().split("\n")[-_LAST_LINES:])

    @property
    def raised_in_package(self) -> bool:
        frames = _FRAME.findall(self.output)
        return bool(frames) and "site-packages" in frames[-1]

    @property
    def absent_from_copy(self) -> list[str]:
        """The paths that the repository has, and whose content our copy has not."""
        return self.subject.others + self.subject.unread

    def stop(self, cause: Cause, detail: Detail | None = None) -> Stop:
        line = self.error[0] if self.error else self.output.strip().rpartition("\n")[2]
        return Stop(cause, line[:_LONGEST_EVIDENCE], detail)

    def blame(self, in_package: bool) -> Stop:
        return self.stop(Cause.INCOMPATIBLE_PACKAGE if in_package else Cause.CODE_ERROR)


def diagnose(output: str, subject: Subject, words: Collection[str], left_to_conda: set[str]) -> Stop:
    """Why the command of these words failed: by the first rule that fits, or else by where the error was raised."""
    failure = _Failure(output, subject, words, left_to_conda)
    for rule in _RULES:
        if stop := rule(failure):
            return stop
    return failure.blame(failure.raised_in_package)


def logged_error(output: str) -> str | None:
    """The first line that reports an error, in the output of a command that did not fail."""
    found = _LOGGED_ERROR.search(output)
    return found[0][:_LONGEST_EVIDENCE] if found else None


def is_slip(output: str) -> bool:
    """Whether the last error is one that no reply of a model could cause."""
    kinds = [error["kind"] for error in _ERROR.finditer(output)]
    return (bool(kinds) and kinds[-1] in _SLIPS) or HTTPX_IS_TOO_NEW in output


def _missing_module(failure: _Failure) -> Stop | None:
    found = _NO_MODULE.search(failure.ending)
    if not found:
        return None
    module = found[1]
    return failure.stop(_why_module_is_missing(module, failure), MissingModule(module))


def _why_module_is_missing(module: str, failure: _Failure) -> Cause:
    top = module.partition(".")[0]
    if _comes_with_python_or_conda(top, failure.left_to_conda):
        return Cause.NEEDS_PACKAGE
    if _is_named_in(top, failure.absent_from_copy):
        return Cause.NO_COPY
    if _is_named_in(top, [path for path in failure.subject.files if path.endswith(".py")]):
        return Cause.CODE_ERROR
    package_is_there = module != top and top != "google"  # many packages share that one name
    if package_is_there or failure.raised_in_package:
        return Cause.INCOMPATIBLE_PACKAGE
    return Cause.OTHER_SOURCE if _has_other_source(top, failure.subject) else Cause.UNDECLARED_IMPORT


def _comes_with_python_or_conda(name: str, left_to_conda: set[str]) -> bool:
    if name.startswith("_") or name == "tkinter":  # parts that a build of Python may leave out
        return True
    return provides(left_to_conda, name) and name not in ("pkg_resources", "distutils")


def _has_other_source(name: str, subject: Subject) -> bool:
    """Whether a line that the plan left out, such as one of Poetry's groups, takes its package from elsewhere."""
    elsewhere = {package for package, stated in stated_sources(subject).items() if stated.source.place != "."}
    return provides(elsewhere, name) and not provides(set(), name)


def _is_named_in(name: str, paths: list[str]) -> bool:
    return any(name in posixpath.splitext(path)[0].split("/") for path in paths)


def _name_not_importable(failure: _Failure) -> Stop | None:
    error = failure.error
    if error and error["kind"] == "ImportError" and "cannot import name" in error["message"]:
        return failure.blame("site-packages" in error["message"])
    return None


def _slip_in_the_code(failure: _Failure) -> Stop | None:
    """An error that no lack can cause, unless it follows another, or is in a mere piece of a program."""
    kinds = [error["kind"] for error in failure.errors]
    is_piece = parse_invocation(failure.words).code is not None
    if kinds in (["NameError"], ["SyntaxError"], ["IndentationError"]) and not is_piece:
        return failure.blame("site-packages" in failure.output[-_LAST_FRAME:])
    return None


def _lack_of_this_environment(failure: _Failure) -> Stop | None:
    said = _without_own_names("\n".join([failure.ending, *(error[0] for error in failure.errors)]))
    for cause, sign in _SIGNS_OF_A_LACK.items():
        if re.search(sign, said, re.MULTILINE):
            return failure.stop(cause)
    return None


def _without_own_names(said: str) -> str:
    """What the errors say, less the names of the code's attributes and files. That of a file of keys stays."""

    def if_of_keys(file: re.Match[str]) -> str:
        return posixpath.basename(file[0]) if _FILE_OF_KEYS.search(file[0]) else ""

    return _QUOTED_FILE.sub(if_of_keys, _QUOTED_NAME.sub("", said))


def _changed_interface(failure: _Failure) -> Stop | None:
    if _CHANGED_INTERFACE.search(failure.ending) and failure.subject.third_party_imports:
        return failure.stop(Cause.INCOMPATIBLE_PACKAGE)
    return None


def _placeholder_in_command(failure: _Failure) -> Stop | None:
    arguments = [word for word in failure.words if "\n" not in word]  # the others are programs
    return failure.stop(Cause.NEEDS_INPUT) if any(map(PLACEHOLDER.search, arguments)) else None


def _missing_file(failure: _Failure) -> Stop | None:
    if not _NO_FILE.search(failure.ending):
        return None
    named = _MISSING_PATH.search(failure.ending)
    return failure.stop(_why_file_is_missing(failure), MissingFile(named[1]) if named else None)


def _why_file_is_missing(failure: _Failure) -> Cause:
    if any(posixpath.basename(path) in failure.ending for path in failure.absent_from_copy):
        return Cause.NO_COPY
    first_line = failure.ending.partition("\n")[0]
    if PLACEHOLDER.search(re.sub(r"\[Errno \d+\]", "", first_line)):
        return Cause.NEEDS_INPUT
    if _SPEAKS_OF_DOWNLOADS.search(failure.subject.documentation):
        return Cause.NEEDS_DOWNLOAD
    return Cause.MISSING_FILE


_RULES: tuple[Callable[[_Failure], Stop | None], ...] = (
    _missing_module,
    _name_not_importable,
    _slip_in_the_code,
    _lack_of_this_environment,
    _changed_interface,
    _placeholder_in_command,
    _missing_file,
)
