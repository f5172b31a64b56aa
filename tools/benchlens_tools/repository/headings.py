"""What a section is about, going by its heading and its commands."""

import re
from collections.abc import Iterable
from typing import Literal

from benchlens_tools.repository.documents import INLINE, Piece, Section
from benchlens_tools.repository.file_roles import is_readme
from benchlens_tools.repository.shell_words import split_commands

Topic = Literal["install", "requirements", "usage", "run"]

INSTALL_COMMAND = re.compile(
    # A package manager.
    r"((?<!\S)\S*python[\d.]* -m |uv )?"
    r"(pip[3x]?|conda|mamba|micromamba|poetry|pipenv|pdm|pixi|npm|yarn|pnpm|brew|gem|cargo|apt|apt-get|go)"
    r" (install|sync|add|i|(env )?create)\b"
    r"|uv (sync|add)"
    r"|pip -q install"
    # A build, or a script that installs.
    r"|(?<!\S)\S*python[\d.]* setup\.py (install|develop|build)"
    r"|docker(.compose)? (build|pull)"
    r"|make install"
    r"|(bash |sh |source |\./)\S{0,100}(install|setup)\w{0,60}\.sh"
    # R.
    r"|install\.packages\("
)
_PREPARING_COMMAND = re.compile("cd |git |conda |source |export ")

_DECORATION = re.compile(r"^[\W\d_]+|(?<![\W_])[\W_]+$")
_INSTALL = re.compile(r"\b(re)?install|\bsetup\b|\bset(ting)?[ -]up\b|安装|环境(配置|搭建|准备)|配置环境")
_BUILD = re.compile(
    r"^(let's |how to )?(build(ing)?|compil(e|ing|ation))\b"
    r"(?!.*\b(doc|data|bench|your|own|an?\b))"  # what is built is not the software
)
_NOT_SOFTWARE = re.compile(r"experiment|\bdata|evaluation|training|task|problem|attack|uninstall|\bapi\b|\bkeys?\b")
_REQUIREMENTS = re.compile(r"requirement|dependenc|pre-?requisite|\benv(ironments?)?\b|依赖|环境")
_USAGE = re.compile(
    r"\busage\b|\bexamples?\b|^(code )?samples?$|\bhow to use\b|^us(e|ing)\b(?! cases?)|\btutorials?\b|\bdemos?\b"
    r"|使用|用法|示例|样例"
)
_NOT_USAGE = re.compile(
    r"licen[sc]e|\bcit(e|ing)\b|adversarial|(memory|gpu|disk|intended|responsible|terms of) us|^(more|other) "
)
_QUICK_START = re.compile(r"\bget(ting)? started\b|\bquick[ -]?start|快速(开始|上手|入门)")
_RUN = re.compile(
    r"\brun(ning)?\b|\bevaluat|\binference\b|\breproduc|\btrain(ing)?\b|\btest(ing)?\b|运行|评测|评估|复现"
)
_OPTIONAL = re.compile(r"optional|\bdevelop(ment|ers?|ing)\b|contribut|troubleshoot", re.IGNORECASE)
_LONGEST_HEADING = 500  # characters that are read of one
# In characters. A longer heading is a sentence or a paper's title, which has the word by chance.
_LONGEST_REQUIREMENTS_HEADING = 49
_LONGEST_USAGE_TITLE = 40
_LONGEST_RUN_HEADING = 59


def undecorated(heading: str) -> str:
    """The heading in lower case, less the numbers, emoji and punctuation around it."""
    return _DECORATION.sub("", heading.lower())


def section_topic(section: Section) -> Topic | None:
    """The first of the topics that fits the section; None if none does."""
    heading = undecorated(section.heading[:_LONGEST_HEADING])
    if _is_about_installing(heading, section):
        return "install"
    if _is_about_requirements(heading):
        return "requirements"
    if _is_about_usage(heading, section):
        return "usage"
    if _QUICK_START.search(heading):
        return "install" if _only_installs(section) else "usage"
    if _RUN.search(heading) and len(heading) <= _LONGEST_RUN_HEADING:
        return "run"
    return None


def is_optional(section: Section, document: list[Section]) -> bool:
    """Whether its heading, or one above it, is for developers or for what is optional."""
    headed = [part for part in (*section.parents, section) if not _is_title(part, document)]
    return any(_OPTIONAL.search(part.heading, endpos=_LONGEST_HEADING) for part in headed)


def _is_title(section: Section, document: list[Section]) -> bool:
    """Whether it is the first heading of a README, and stands above the rest. A paper's title may have any word."""
    is_first = len(document) > 1 and section is document[1]
    is_above_rest = section.level == 1 or 0 < len(section.subsections) == len(document) - 2
    return is_first and is_above_rest and is_readme(section.path)


def _is_about_installing(heading: str, section: Section) -> bool:
    if not (_INSTALL.search(heading) or _BUILD.search(heading)):
        return False
    return _installs(section) or not _NOT_SOFTWARE.search(heading)  # as "Experimental setup" is not


def _is_about_requirements(heading: str) -> bool:
    is_short = len(heading) <= _LONGEST_REQUIREMENTS_HEADING
    return bool(_REQUIREMENTS.search(heading)) and is_short and "variable" not in heading


def _is_about_usage(heading: str, section: Section) -> bool:
    is_paper_title = section.level == 1 and len(heading) > _LONGEST_USAGE_TITLE
    return bool(_USAGE.search(heading)) and not _NOT_USAGE.search(heading) and not is_paper_title


def _installs(section: Section) -> bool:
    return any(map(INSTALL_COMMAND.match, _command_lines(section.code)))


def _only_installs(section: Section) -> bool:
    """Whether the section installs, and its blocks of code do nothing else but prepare for that."""
    lines = _command_lines(piece for piece in section.code if piece.language != INLINE)
    return _installs(section) and all(INSTALL_COMMAND.match(line) or _PREPARING_COMMAND.match(line) for line in lines)


def _command_lines(code: Iterable[Piece]) -> list[str]:
    return [" ".join(words) for piece in code for _, words in split_commands(piece.text)]
