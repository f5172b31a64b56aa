"""Where on the web a paper can be read, by its ids."""

from collections.abc import Sequence
from urllib.parse import quote

from benchlens.corpus.paper_ids import IdKind, values_of

_ADDRESSES = {
    IdKind.ARXIV: "https://arxiv.org/abs/",
    IdKind.ACL: "https://aclanthology.org/",
    IdKind.DOI: "https://doi.org/",
    IdKind.OPENREVIEW: "https://openreview.net/forum?id=",
    IdKind.S2: "https://www.semanticscholar.org/paper/",
}


def paper_address(ids: Sequence[str]) -> str | None:
    """The URL of the paper's page at the first issuer that knows it. None if it is known by its title alone."""
    for kind, start in _ADDRESSES.items():
        if values := values_of(ids, kind):
            return start + quote(values[0])
    return None
