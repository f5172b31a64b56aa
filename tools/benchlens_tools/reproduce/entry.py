"""The README's first example, and the steps that it says to take before it."""

import posixpath
import re
import shlex
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, takewhile

from benchlens_tools.repository.headings import INSTALL_COMMAND, is_optional
from benchlens_tools.repository.invocation import Invocation, parse_invocation
from benchlens_tools.repository.shell_lines import Command
from benchlens_tools.repository.shell_words import split_commands
from benchlens_tools.repository.subject import Subject

PLACEHOLDER = re.compile(
    r"""[<{$] | \[[A-Za-z_]       # <model>, {model}, $MODEL, [model]
    | (?i:path.?to|your|xxx)
    | \.\.\.
    | ^[A-Z]+(_[A-Z]+)+$          # MODEL_NAME
    """,
    re.VERBOSE,
)
_MOST_ENTRIES = 200
_PREPARES = re.compile(r"(^|/)(download|setup|install|prepar|preprocess)[^/]*$", re.IGNORECASE)
_CHORES = ("mkdir", "cp", "mv", "touch", "ln", "unzip", "tar", "gunzip", "wget", "curl")
_ANY_PYTHON = re.compile(r"(\S*/)?python[\d.]*")
_REDIRECTION = re.compile(r"[\d&]?>\S*|&")
_IMPORT_LINE = re.compile(r"^(import|from) .*", re.MULTILINE)
# A key, a GPU or a path of the reader's own cannot be supplied, and a double quote would end ours.
_UNUSABLE_SETTING = re.compile(r'KEY|TOKEN|CUDA|^PATH=|[<"]|(?i:your|path.?to|xxx)')


@dataclass(frozen=True)
class Entry:
    """A command of the README's, as it can be run in a copy of the repository."""

    words: tuple[str, ...]
    folder: str = ""  # where it runs
    script: str | None = None  # the Python file behind it, where there is one
    missing: str = ""  # the evidence, if it names a file that is not there
    python_path: str = ""  # the folder that holds the package of its module
    variables: tuple[str, ...] = ()  # each as NAME=value
    chores: tuple["Entry", ...] = ()  # earlier commands that make, fetch or move files
    preparations: tuple["Entry", ...] = ()  # earlier scripts that download or set up
    is_filled_in: bool = False  # some of its words are the program's guesses

    @cached_property
    def invocation(self) -> Invocation:
        """Its words as a program, flags, a module or script, and arguments."""
        return parse_invocation(self.words)

    @property
    def is_shell_script(self) -> bool:
        """Whether bash runs it."""
        return self.invocation.program == "bash"

    @property
    def asks_for_help(self) -> bool:
        """Whether it only prints its usage or version."""
        return bool({"-h", "--help", "--version"} & set(self.words))

    @property
    def prepares(self) -> bool:
        """Whether its script is named for a download or a setup."""
        script = self.invocation.script if self.is_shell_script else self.script
        return bool(_PREPARES.search(script or ""))

    def with_variables(self, words: tuple[str, ...]) -> tuple[str, ...]:
        """A command that runs `words` with its variables set.

        The sandbox's shell expands them, since a README's often hold $PWD or $PYTHONPATH.
        """
        exports = ""
        for variable in self.variables:
            name, _, value = variable.partition("=")
            exports += f'export {name}="{value}"; '
        return ("sh", "-c", f"{exports}exec {shlex.join(words)}") if exports else words


def locate(subject: Subject, command: Command, name: str) -> str | None:
    """The path that a command means: after its `cd`s, less the clone's own folder, or in a folder that is mentioned."""
    below_clone = command.folder.partition("/")[2]
    for start in (command.folder, below_clone, posixpath.dirname(command.path), ""):
        path = posixpath.normpath(posixpath.join(start, name))
        if path in subject.paths:
            return path
    ending = f"/{posixpath.normpath(name)}"
    for path in sorted(_own_ending_in(subject, ending), key=len):
        if path.endswith(ending) and subject.mentions(posixpath.basename(path.removesuffix(ending))):
            return path
    return None


def folder_of(subject: Subject, command: Command) -> str:
    """The folder of the repository in which a command runs."""
    return locate(subject, command, ".") or "."


def _own_ending_in(subject: Subject, ending: str) -> list[str]:
    named = subject.paths_named(posixpath.basename(ending))
    return [path for path in named if f"/{path}".endswith(ending) and subject.is_own(path)]


def find_entry(subject: Subject) -> Entry | None:
    """The example to try, with the steps before it; None if the documents show none.

    The main README comes first; a command before code; a real example before `--help` or a download.
    What is optional, or for developers, is skipped.
    """
    return min(documented_entries(subject), key=_rank, default=None)


def documented_entries(subject: Subject, with_optional: bool = False) -> list[Entry]:
    """Each command of the documents that runs the repository's code, with the steps before it; then their Python."""
    here = [command for command in subject.commands if not (command.elsewhere or INSTALL_COMMAND.match(command.text))]
    commands = [command for command in here if with_optional or not command.optional]
    entries = _entries(subject, commands)
    found = []
    for command, entry in islice(entries.items(), _MOST_ENTRIES):
        earlier = [before for before in commands[: commands.index(command)] if before.path == command.path]
        found.append(_with_earlier_steps(entry, subject, earlier, entries))
    return found + _snippets(subject)


def _rank(entry: Entry) -> tuple[bool, bool]:
    return entry.asks_for_help, entry.prepares


def _entries(subject: Subject, commands: list[Command]) -> dict[Command, Entry]:
    """The commands that run something of the repository's, less passing mentions of a script that a block shows."""
    programs = {name for file in subject.dependency_files for name in file.scripts}
    found = {command: entry for command in commands if (entry := _entry(subject, command, programs))}
    in_blocks = {entry.script for command, entry in found.items() if not command.inline}
    return {command: entry for command, entry in found.items() if not (command.inline and entry.script in in_blocks)}


def _snippets(subject: Subject) -> list[Entry]:
    """The blocks of Python that are whole programs."""
    sections = [section for section in subject.sections if not is_optional(section, subject.documents[section.path])]
    blocks = [code.text for section in sections for code in section.code if code.language in ("python", "py")]
    return [Entry(("python", "-c", text)) for text in blocks if _is_program(text)]


def _is_program(text: str) -> bool:
    first_import = _IMPORT_LINE.search(text)
    return first_import is not None and "(" in text[first_import.end() :] and ">>>" not in text


def _with_earlier_steps(entry: Entry, subject: Subject, earlier: list[Command], entries: dict[Command, Entry]) -> Entry:
    earlier_entries = [entries[command] for command in earlier if command in entries]
    return replace(
        entry,
        variables=tuple(setting for command in earlier for setting in _usable_settings(command)),
        chores=tuple(Entry(command.words, folder_of(subject, command)) for command in filter(_is_chore, earlier)),
        preparations=tuple(step for step in earlier_entries if step.prepares and not step.missing),
    )


def _usable_settings(command: Command) -> list[str]:
    if command.invocation.program != "export":
        return []
    return [word for word in command.invocation.arguments if "=" in word and not _UNUSABLE_SETTING.search(word)]


def _is_chore(command: Command) -> bool:
    return command.invocation.program in _CHORES and not any(map(PLACEHOLDER.search, command.words))


def _entry(subject: Subject, command: Command, programs: set[str]) -> Entry | None:
    if command.script:
        return _script_entry(subject, command, command.script)
    if command.module:
        return _module_entry(subject, command, command.module)
    if command.invocation.program in programs:
        return Entry(_words_to_run(command), folder_of(subject, command))
    return None


def _module_entry(subject: Subject, command: Command, module: str) -> Entry | None:
    """None for a module that is not the repository's own."""
    stem = module.replace(".", "/")
    endings = (f"{stem}.py", f"{stem}/__main__.py")
    found = [(path, ending) for ending in endings for path in _own_ending_in(subject, f"/{ending}")]
    if not found:
        return None
    path, ending = min(found)
    python_path = path.removesuffix(ending)  # as PYTHONPATH=src would give
    return Entry(_words_to_run(command), folder_of(subject, command), path, python_path=python_path)


def _script_entry(subject: Subject, command: Command, script: str) -> Entry | None:
    """None for a script whose name is left to the reader."""
    if PLACEHOLDER.search(script):
        return None
    words = _words_to_run(command)
    path = locate(subject, command, script)
    if not path:
        return Entry(words, missing=f"{command.place} runs {script}, which is not there")
    folder = folder_of(subject, command) if ".." in script else path.removesuffix(posixpath.normpath(script))
    if not path.endswith(".py"):
        arguments = _before_redirection(command.invocation.arguments)
        return Entry(("bash", "-e", script, *arguments), folder, python_behind(subject, path, folder))
    if command.invocation.program == script:
        return Entry(("python", *words), folder, path)
    return Entry(words, folder, path)


def python_behind(subject: Subject, shell_script: str, folder: str) -> str | None:
    """The first Python file of the repository that a shell script runs."""
    for offset, words in split_commands(subject.text(shell_script)):
        command = Command(shell_script, offset + 1, words, folder=folder)
        if command.script and command.script.endswith(".py") and (path := locate(subject, command, command.script)):
            return path
    return None


def _words_to_run(command: Command) -> tuple[str, ...]:
    """With the environment's Python in place of any other, and the output left where we can read it."""
    program, *rest = command.words
    return _before_redirection(("python" if _ANY_PYTHON.fullmatch(program) else program, *rest))


def _before_redirection(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(takewhile(lambda word: not _REDIRECTION.fullmatch(word), words))
