"""Anybody's text as LaTeX that prints it, with no package and under any engine."""

import re
import unicodedata
from typing import Any

import pandas as pd
from pylatexenc.latexencode import unicode_to_latex

_SIGNS = "αβγδεζηθικλμνξπρςστυφχψωΓΔΘΛΞΠΣΥΦΨΩ≤≥≠≈≡∼∝∞√∈∩∪↔⇒′"  # LaTeX has these in formulas alone
_IN_T1_ALONE = {  # an error in LaTeX's default font encoding
    **{letter: unicode_to_latex(letter) for letter in "«»‹›‚„˛ÐðÞþĄąĐđĘęĮįŊŋŲų"},
    "Ǫ": r"\k{O}",
    "ǫ": r"\k{o}",
}
_KNOWN_TO_PDFLATEX = "ßÆæŒœØøŁłı÷±°§©€£–—‘’“”←→"  # the common ones, of those that have no ASCII likeness
_ESCAPES = str.maketrans(
    {
        **{character: rf"\{character}" for character in "&%$#_{}"},
        **{sign: unicode_to_latex(sign) for sign in _SIGNS},
        **{letter: rf"{{\fontencoding{{T1}}\selectfont{spelling}}}" for letter, spelling in _IN_T1_ALONE.items()},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "\N{NO-BREAK SPACE}": "~",
        "−": "$-$",
        "·": r"$\cdot$",
        "×": r"$\times$",
        # At the start of a row, the line break before them would take these as its own arguments.
        "[": "{[}",
        "*": "{*}",
    }
)
_HYPHEN_AS_MINUS = re.compile(r"^-(?=\d)")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


def latex(value: Any) -> str:
    """The value as LaTeX text: escaped, with a fraction to two places, and blank for an unknown number."""
    return escaped(as_text(value))


def as_text(value: Any) -> str:
    """The value as a reader should see it, on one line."""
    text = _rounded(value) if isinstance(value, float) else str(value)
    one_line = _CONTROLS.sub(" ", unicodedata.normalize("NFC", text))
    return _HYPHEN_AS_MINUS.sub("−", one_line)


def _rounded(value: float) -> str:
    if pd.isna(value):
        return ""
    return f"{value:.0f}" if value.is_integer() else f"{value:.2f}"


def escaped(text: str) -> str:
    """The text as LaTeX. Letters of other scripts stay, so its file needs `with_fallbacks`."""
    return text.translate(_ESCAPES)


def as_printed(character: str) -> str:
    """What pdflatex prints at worst: the character, its likeness in ASCII, or its code point."""
    if character.isascii() or ord(character) in _ESCAPES or character in _KNOWN_TO_PDFLATEX:
        return character
    parts = unicodedata.normalize("NFKD", character)
    likeness = "".join(part for part in parts if not unicodedata.combining(part))
    return likeness if likeness and likeness.isascii() else f"[U+{ord(character):04X}]"


def with_fallbacks(source: str) -> str:
    """The source, after lines that tell pdflatex what to print for each character in it that it may not know.

    A document's own definition wins, and XeLaTeX and LuaLaTeX print the character itself.
    """
    doubtful = [character for character in sorted(set(source)) if as_printed(character) != character]
    return "".join(map(_fallback, doubtful)) + source


def _fallback(character: str) -> str:
    # This is what \DeclareUnicodeCharacter does, which only a preamble may call.
    command = rf"\csname u8:\detokenize{{{character}}}\endcsname"
    return rf"\expandafter\providecommand{command}{{{escaped(as_printed(character))}}}%" + "\n"
