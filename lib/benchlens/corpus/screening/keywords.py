"""Finding a keyword or a term in a text, as it is written or by its stems."""

import re
from collections.abc import Sequence
from functools import cache

_WORD = re.compile(r"[^\W_]+")


def has_keyword(text: str, keywords: Sequence[str]) -> bool:
    """Whether the text holds any of the keywords, whatever their case, hyphens and underscores."""
    plain_text = _plain(text)
    return any(_plain(keyword) in plain_text for keyword in keywords)


def has_keyword_stems(text: str, keywords: Sequence[str]) -> bool:
    """Whether the text holds a keyword, or each of its words in any form: "the safety of agents" has "agent safety"."""
    if has_keyword(text, keywords):
        return True
    stems = set(_stems(text))
    return any(stems.issuperset(wanted) for wanted in map(_stems, keywords) if wanted)


def has_term(text: str, terms: Sequence[str]) -> bool:
    """Whether the text holds a term as whole words, singular or plural. "AI" is not in "pain"."""
    plain_text = _plain(text)
    singulars = (_plain(term).strip().removesuffix("s") for term in terms)
    return any(re.search(rf"(?<![a-z]){re.escape(term)}s?(?![a-z])", plain_text) for term in singulars)


def _plain(text: str) -> str:
    return re.sub(r"[\s_-]+", " ", text.casefold())


def _stems(text: str) -> list[str]:
    return [_stem(word) for word in _WORD.findall(text.casefold())]


@cache
def _stem(word: str) -> str:
    import snowballstemmer  # it loads every language, and a study whose papers are all labelled needs none

    stem = snowballstemmer.stemmer("english").stemWord(word)
    return stem.removesuffix("s")  # Snowball leaves the plural on a word with no vowel, such as LLMs
