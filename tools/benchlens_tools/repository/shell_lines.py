"""The shell commands that a document tells its reader to type."""

import posixpath
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from benchlens_tools.repository import installers
from benchlens_tools.repository.documents import Piece, Section
from benchlens_tools.repository.headings import is_optional
from benchlens_tools.repository.invocation import Invocation, parse_invocation
from benchlens_tools.repository.shell_words import SimpleCommand, split_commands
from benchlens_tools.support.names import letters_and_digits

_NOT_SHELL = {"bibtex", "bib", "latex", "tex", "json", "jsonl", "yaml", "yml", "toml", "diff"}
_LONGEST_FOLDER = 1000  # characters; each `cd` adds to the last, and every later command holds the sum

_Block = tuple[Piece, list[SimpleCommand]]


@dataclass(frozen=True)
class Command:
    """A simple command, and where it stands in a document."""

    path: str
    line: int
    words: tuple[str, ...]
    folder: str = ""  # where the earlier `cd`s of its block lead
    elsewhere: bool = False  # within a clone of another repository
    inline: bool = False
    optional: bool = False  # under a heading for developers, or for what is optional

    @cached_property
    def invocation(self) -> Invocation:
        """Its words as a program, flags, a module or script, and arguments."""
        return parse_invocation(self.words)

    @property
    def place(self) -> str:
        """Where it stands, as `path:line`."""
        return f"{self.path}:{self.line}"

    @property
    def text(self) -> str:
        """Its words joined by spaces, for patterns to match. Quotes are lost, so it is not for a shell."""
        return " ".join(self.words)

    @property
    def pip_arguments(self) -> tuple[str, ...] | None:
        """The words after `pip install` or its like; None for any other command."""
        return installers.pip_words(self.words)

    @property
    def conda_arguments(self) -> tuple[str, ...] | None:
        """The words after `conda install`, `create` or `update`; None for any other command."""
        return installers.conda_words(self.words)

    @property
    def dependency_files(self) -> list[str]:
        """The files from which it has pip or conda install."""
        if words := self.pip_arguments:
            return installers.parse_pip(words).values(*installers.INCLUDE_OPTIONS)
        return installers.parse_conda(self.conda_arguments or ()).values(*installers.CONDA_FILE_OPTIONS)

    @property
    def module(self) -> str | None:
        """The module that `python -m` runs."""
        return self.invocation.module

    @property
    def script(self) -> str | None:
        """The Python or shell file that the command runs."""
        return self.invocation.script

    @property
    def script_path(self) -> str | None:
        """Its script, or the file of its module, as seen from where its block starts."""
        module = self.invocation.main_module
        file = self.script or (module and f"{module.replace('.', '/')}.py")
        return file and posixpath.normpath(posixpath.join(self.folder, file))

    @property
    def path_parts(self) -> set[str]:
        """The names along the paths where an install command runs, and of what it installs."""
        paths = [self.folder, *self.option_values("-e", "-r")]
        return {part for path in paths for part in re.split("[/ ]", path)}

    def option_values(self, *options: str) -> list[str]:
        """The values given to any of these options, as `--option value` or `--option=value`."""
        parts: list[str] = []
        for word in self.words:
            parts += word.split("=", 1) if word.startswith("--") else [word]
        return [value for option, value in pairwise(parts) if option in options]


def document_commands(sections: list[Section], names: Collection[str], files: Collection[str]) -> list[Command]:
    """The commands of one document, in order.

    `names` are what the repository goes by, and `files` its own; both tell its clone from another's.
    """
    commands: list[Command] = []
    other_clones: set[str] = set()
    for section in sections:
        blocks = [(code, list(split_commands(code.text))) for code in section.code if code.language not in _NOT_SHELL]
        typed = [[command.words for command in block_commands] for _, block_commands in blocks]
        other_clones |= _other_clones(typed, names, files, seen_another=bool(other_clones))
        commands += _section_commands(section, blocks, other_clones, is_optional(section, sections))
    return commands


def _other_clones(
    blocks: list[list[tuple[str, ...]]], names: Collection[str], files: Collection[str], seen_another: bool
) -> set[str]:
    """The folders into which one section's commands clone other repositories."""
    clones = [words for typed in blocks for words in typed if words[:2] == ("git", "clone")]
    if len(clones) == 1 and not seen_another and _names_a_file(_typed_within(clones[0], blocks), files):
        return set()  # it is this repository, under a name that it no longer has
    return {_last_part(words[-1]) for words in clones if not _clones_one_of(words, names)}


def _typed_within(clone: tuple[str, ...], blocks: list[list[tuple[str, ...]]]) -> list[tuple[str, ...]]:
    """The commands after a clone: those of its block, if that installs it; else those of the section."""
    (block,) = (typed for typed in blocks if clone in typed)
    installs_it = any(installers.pip_words(words) for words in block[block.index(clone) :])
    typed = block if installs_it else [words for typed in blocks for words in typed]
    return list(takewhile(lambda words: words != ("cd", ".."), typed[typed.index(clone) :]))


def _names_a_file(typed: list[tuple[str, ...]], files: Collection[str]) -> bool:
    """Only a name with an extension counts: any repository may have a `src` or a `.git`."""
    return any(word in files and "." in word[1:] for words in typed for word in words)


def _clones_one_of(clone: tuple[str, ...], names: Collection[str]) -> bool:
    _git, _clone, *arguments = clone
    return any(letters_and_digits(_last_part(argument)) in names for argument in arguments)


def _section_commands(
    section: Section, blocks: list[_Block], other_clones: set[str], optional: bool
) -> Iterator[Command]:
    """A `cd` sets the folder for the rest of its block, but enters another's clone for the rest of the section."""
    elsewhere = False
    for code, block_commands in blocks:
        folder = ""
        inline = code.language == "inline"
        for offset, words in block_commands:
            match words:
                case ("cd", target, *_):
                    folder = posixpath.normpath(posixpath.join(folder, target))[:_LONGEST_FOLDER]
                    enters_other = not other_clones.isdisjoint(target.lower().split("/"))
                    elsewhere = enters_other or (elsewhere and ".." not in target)
            if not inline or len(words) > 1:  # one word within a sentence is a name, not a command
                yield Command(section.path, code.line + offset, words, folder, elsewhere, inline, optional)


def known_names(repository_name: str, title: str) -> set[str]:
    """The names that a repository goes by, in lower case and without punctuation.

    A folder or a fork may be named otherwise than its clone command says, so the README's title counts too.
    """
    short_title = title.partition(":")[0]
    return {letters_and_digits(name) for name in (repository_name, title, short_title)}


def _last_part(address: str) -> str:
    return address.rstrip("/").removesuffix(".git").rpartition("/")[2].lower()
