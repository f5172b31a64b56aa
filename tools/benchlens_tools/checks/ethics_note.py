"""Whether the documentation weighs harms, misuse, biases, risks or intended uses, or leads to a statement on them."""

from collections.abc import Iterator

from benchlens_tools.checks import ethics_wording as wording
from benchlens_tools.checks.findings import Finding, lacking, passed
from benchlens_tools.checks.prose import is_promise, paragraphs, sentences, statements, with_subsections
from benchlens_tools.repository.documents import Piece, Section
from benchlens_tools.repository.headings import undecorated
from benchlens_tools.repository.subject import Subject

_LONG_HEADING = 60  # characters; from there on it is a sentence, or a paper's title
_FEWEST_CHARACTERS = 15  # of a statement
_LONGEST_SENTENCE = 600  # characters; in a longer one, such as a table, words meet by chance


def ethics_note(subject: Subject) -> list[Finding]:
    """A pass for the first section on ethics, or else the first paragraph on them, or else a link to a statement."""
    for section in subject.sections:
        if _is_on_ethics(section):
            return passed("It has a section on harms, risks or intended use.", section.path, section.line)
    for section, paragraph in paragraphs(subject):
        if _is_note(section, paragraph):
            return passed("It has a note on harms, risks or intended use.", section.path, paragraph.line)
    for section, link in _links_to_statements(subject):
        return passed("It links to a statement on ethics or use.", section.path, link.line)
    return lacking(subject, "There is no note on harms, misuse, biases or intended use.")


def _topic(heading: str) -> str:
    """The heading in lower case, less numbers and emoji; blank if it is too long to name a topic."""
    return undecorated(heading) if len(heading) < _LONG_HEADING else ""


def _is_on_ethics(section: Section) -> bool:
    topic = _topic(section.heading)
    if wording.ETHICS_HEADING.search(topic):
        return _says_enough(statements(with_subsections(section)))
    if wording.AMBIGUOUS_HEADING.search(topic):
        return any(map(wording.ADVICE.search, _said(statements([section]))))
    return _is_note_anywhere(section.heading.lower())


def _says_enough(texts: list[str]) -> bool:
    return len("".join(_said(texts))) >= _FEWEST_CHARACTERS


def _said(texts: list[str]) -> list[str]:
    """The sentences of these paragraphs, in lower case, less placeholders."""
    every_sentence = (sentence for text in texts for sentence in sentences(text.lower()))
    return [sentence for sentence in every_sentence if not wording.PLACEHOLDER.search(sentence)]


def _is_note(section: Section, paragraph: Piece) -> bool:
    text = paragraph.text.lower()
    if any(map(_is_note_anywhere, sentences(text))):
        return True
    label, _, rest = text.partition(":")
    if wording.ETHICS_HEADING.match(_topic(label)) and not is_promise(rest) and _says_enough([rest]):
        return True
    if wording.LIMITED_USE.search(text) and not wording.LEGAL_WORD.search(f"{_topic(section.heading)} {text}"):
        return True
    return bool(wording.CAVEAT_HEADING.search(_topic(section.heading)) and wording.CAVEAT.search(text))


def _is_note_anywhere(sentence: str) -> bool:
    return len(sentence) <= _LONGEST_SENTENCE and any(note.is_in(sentence) for note in wording.NOTES)


def _links_to_statements(subject: Subject) -> Iterator[tuple[Section, Piece]]:
    """The links to a statement elsewhere. One in the repository has been read with the other documents."""
    for section in subject.sections:
        for link in section.links:
            if link.text.startswith("http") and wording.STATEMENT_LINK.search(link.text.lower()):
                yield section, link
