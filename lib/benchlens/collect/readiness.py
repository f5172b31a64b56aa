"""Whether a live collection can start, and how long it should take."""

from collections.abc import Sequence
from typing import NamedTuple

from benchlens.collect.services import github, hugging_face, openalex, semantic_scholar
from benchlens.collect.services.service import Service
from benchlens_tools.support.progress import notify

_MOST_MINUTES = 120  # a longer time is given in hours


class Load(NamedTuple):
    """The requests that a typical paper costs at one service."""

    service: Service
    requests: float


FOR_INFLUENCE = (Load(semantic_scholar.SERVICE, 1.1), Load(openalex.SERVICE, 0.04))
FOR_REPOSITORIES = (Load(hugging_face.SERVICE, 1), Load(github.SERVICE, 2))  # if half of the papers have one
_FOR_BOTH = FOR_INFLUENCE + FOR_REPOSITORIES


def get_ready() -> None:
    """Fail at once if there is no network, and name the keys that are lacking."""
    semantic_scholar.SERVICE.require_network()
    if lacking := [service.key_variable for service, _ in _FOR_BOTH if not service.key]:
        notify(f"No key in {', '.join(lacking)}. It works without, but slower.")


def expected_time(paper_count: int, loads: Sequence[Load] = _FOR_BOTH, title_count: int = 0) -> str:
    """A sentence on the time for observing that many papers and finding that many by title, with the keys at hand."""
    work = [(service, requests * paper_count) for service, requests in loads]
    work.append((semantic_scholar.SERVICE, title_count))
    at_hand = _duration(sum(service.seconds_wanted * requests for service, requests in work))
    with_keys = _duration(sum(service.pace.with_key * requests for service, requests in work))
    saving = f" ({with_keys} with every key)" if with_keys != at_hand else ""
    return f"Expect about {at_hand} of requests{saving} to observe {paper_count:,} paper(s)."


def _duration(seconds: float) -> str:
    minutes = max(1, round(seconds / 60))
    return f"{minutes} minute(s)" if minutes <= _MOST_MINUTES else f"{minutes / 60:,.0f} hours"
