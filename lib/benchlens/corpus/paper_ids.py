"""The ids by which sources name papers. An id is a kind and a value, such as arxiv:2310.06470."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple
from urllib.parse import unquote


class IdKind(StrEnum):
    """Who issued an id. A new paper is named by the first kind here that it has."""

    ARXIV = "arxiv"
    ACL = "acl"
    DOI = "doi"
    OPENREVIEW = "openreview"
    S2 = "s2"


class IdParts(NamedTuple):
    """The two sides of an id's colon."""

    kind: str
    value: str


_ARXIV_LINK = re.compile(
    r"""
    (?: arxiv\.org/(?:abs|pdf|html)/ | huggingface\.co/papers/
      | (?: arxiv (?:[ ](?:preprint|e-?prints?|id))? | eprint: ) [:.,\s]{0,3}
      | \babs/  # as in DBLP's `CoRR abs/2310.06470`
    )
    ( \d{2} (?:0[1-9]|1[0-2]) \. \d{4,5}  # year, month and number
      | [a-z-]{2,8} / \d{2} (?:0[1-9]|1[0-2]) \d{3}  # cs/0112017, until 2007
    ) (?!\d)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ACL_LINK = re.compile(
    r"""
    (?: aclanthology\.org/ | aclweb\.org/anthology/ | 10\.18653/v1/ | \bacl: )
    ( \d{4}\.[\w-]+\.\d+ | [A-Z]\d\d-\d{4} )  # 2023.acl-long.1, or P19-1001 before 2020
    """,
    re.IGNORECASE | re.VERBOSE,
)
_OPENREVIEW_LINK = re.compile(r"openreview(?:\.net/(?:forum|pdf)\?id=|:)([\w-]+)")
_DOI = re.compile(
    r"""
    \b ( 10\. (?!48550|18653)  # arXiv's and the ACL's DOIs are ids of their own kinds
    \d{4,9} / [^\s?&#"<>]* \w )
    """,
    re.VERBOSE,
)
# What a publisher's site puts after a DOI to choose a view of the paper.
_VIEW = re.compile(
    r"(?:[./](?:e?pdf|epub|full|full-?text|full-html|abstract|abs|html?|xml|meta|summary|download)(?:\+html)?)+$"
)
_BIORXIV = r"10\.(?:1101|64898)/[\d.]+"  # and medRxiv. The journals under the first prefix have letters there.
_BIORXIV_VERSION = re.compile(rf"({_BIORXIV})v\d+")  # its links name a version, and its DOIs do not
_PREPRINT_DOI = re.compile(
    rf"""
    {_BIORXIV}$
    | 10\.(?:
        2139     # SSRN
      | 5281     # Zenodo
      | 13140    # ResearchGate
      | 20944    # Preprints.org
      | 21203    # Research Square
      | 22541    # Authorea
      | 26434    # ChemRxiv
      | 36227    # TechRxiv
    )/
    | 10\.\d+/(?: osf\.io/ | preprints\. )  # the OSF's servers, such as PsyArXiv, and JMIR's
    """,
    re.VERBOSE,
)
_PATTERNS = {IdKind.ARXIV: _ARXIV_LINK, IdKind.ACL: _ACL_LINK, IdKind.OPENREVIEW: _OPENREVIEW_LINK, IdKind.DOI: _DOI}

_ARXIV_AS_NUMBER = re.compile(r"(?:arxiv:)?(?P<month>\d{3,4})[.,](?P<number>\d{1,6})(?:v\d+)?", re.IGNORECASE)
_FIRST_MONTH_WITH_FIVE_DIGITS = "1501"
_FIRST_ARXIV_YEAR = "91"


def split_id(paper_id: str) -> IdParts:
    """An id's kind and value."""
    kind, _, value = paper_id.partition(":")
    return IdParts(kind, value)


def values_of(ids: Iterable[str], kind: IdKind) -> list[str]:
    """The ids of one kind, without their prefix."""
    return [parts.value for parts in map(split_id, ids) if parts.kind == kind]


def ids_in(text: str) -> list[str]:
    """The first id of each kind that a text or a link holds."""
    unquoted = unquote(text)
    found_by_kind = {kind: pattern.search(unquoted) for kind, pattern in _PATTERNS.items()}
    return [f"{kind}:{_as_issued(kind, found[1])}" for kind, found in found_by_kind.items() if found]


def _as_issued(kind: IdKind, value: str) -> str:
    """The value as its issuer spells it. DBLP writes any DOI in capitals."""
    if kind is IdKind.OPENREVIEW:
        return value
    if kind is IdKind.DOI:
        return _without_view(value.lower())
    is_old_acl_id = kind is IdKind.ACL and value[0].isalpha()
    return value.upper() if is_old_acl_id else value.lower()


def _without_view(doi: str) -> str:
    prefix, _, suffix = doi.partition("/")
    trimmed = f"{prefix}/{_VIEW.sub('', suffix) or suffix}"
    versioned = _BIORXIV_VERSION.fullmatch(trimmed)
    return versioned[1] if versioned else trimmed


def is_preprint_id(any_id: str) -> bool:
    """Whether a server that takes papers without review issued the id."""
    kind, value = split_id(any_id)
    return kind == IdKind.ARXIV or (kind == IdKind.DOI and bool(_PREPRINT_DOI.match(value)))


def arxiv_id(cell: str) -> str | None:
    """The arXiv id in a cell meant for one, even if a spreadsheet took it for a number and dropped its outer zeros."""
    if found := _ARXIV_AS_NUMBER.fullmatch(cell.strip()):
        month = found["month"].zfill(len("YYMM"))
        width = 5 if month >= _FIRST_MONTH_WITH_FIVE_DIGITS else 4
        number = found["number"].rstrip("0").ljust(width, "0")
        cell = f"{month}.{number}"
    ids = ids_in(f"arxiv:{cell.strip()}")
    return next((paper_id for paper_id in ids if split_id(paper_id).kind == IdKind.ARXIV), None)


def arxiv_month(ids: Iterable[str]) -> str | None:
    """The month, as in 2023-10, in which the first arXiv id among these was issued."""
    if not (values := values_of(ids, IdKind.ARXIV)):
        return None
    _archive, _, digits = values[0].rpartition("/")
    year = digits[:2]
    month = digits[2:4]
    century = "19" if year >= _FIRST_ARXIV_YEAR else "20"
    return f"{century}{year}-{month}"
