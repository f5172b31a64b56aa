"""A paper as one source describes it, and one spelling each for its title, its code link and its reading list."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from benchlens_tools.support.addresses import is_url, repository_url

GOOGLE_SCHOLAR = "google_scholar"
# A pattern for the names that sources give as a venue, though they are none.
PREPRINT_SERVERS = r"\w*rxiv|(?:ssrn|social\sscience\sresearch\snetwork|research\ssquare|preprints|authorea|zenodo)\b"

_CODE_LINK = re.compile(r"github\.com/(?P<owner>[\w.-]+)/(?P<name>[\w.-]*[\w-])", re.IGNORECASE)
_LATEX_COMMAND = re.compile(r"\\[a-zA-Z]+")
_MARKS_WITHIN_WORDS = re.compile(r"[\u0300-\u036f'’{}]")  # accents, apostrophes and LaTeX's braces
_WORD = re.compile(r"[^\W_]+")


class CitationCount(NamedTuple):
    """A count, and the day on which it was made."""

    value: float
    observed_on: str


@dataclass
class Record:
    """A paper as one search, list or file describes it. What the source does not say is empty."""

    title: str
    ids: list[str] = field(default_factory=list)  # such as arxiv:2310.06470
    first_public: str = ""  # a day, a month or a year
    venue: str = ""
    abstract: str = ""
    code_url: str = ""
    context: str = ""  # the headings above a reading list's entry
    citations: CitationCount | None = None
    citation_provider: str = GOOGLE_SCHOLAR  # who made that count


def code_url(text: str) -> str:
    """The address of the first GitHub repository that a text names; empty if it names none."""
    found = _CODE_LINK.search(text)
    return f"https://github.com/{found['owner']}/{found['name'].removesuffix('.git')}" if found else ""


def list_name(name: str) -> str:
    """A reading list as the `source` column names it."""
    return repository_url(name).removeprefix("https://github.com/") if is_url(name) else name


def title_words(title: str) -> list[str]:
    """The title's words, without case, accents, punctuation, LaTeX or emoji."""
    without_latex = _LATEX_COMMAND.sub(" ", title)
    decomposed = unicodedata.normalize("NFKD", without_latex).casefold()
    return _WORD.findall(_MARKS_WITHIN_WORDS.sub("", decomposed))


def title_key(title: str) -> str:
    """The title's words run together, which is the same however they were spaced or hyphenated."""
    return "".join(title_words(title))
