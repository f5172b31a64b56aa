"""The wording that marks a benchmark or a survey, on any topic.

benchmarks/screening_accuracy.py measures these cues. Their points were set on its tuning half.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple


class Cue(NamedTuple):
    """A regular expression, and the points that it gives once if it is found."""

    points: int
    pattern: str


# "We introduce X, a new", within one sentence, unless it goes on to what X was tried on.
_WE_OFFER = (
    r"\b(?:introduc|present|propos|construct|creat|buil[dt]|develop|curat|releas|establish|design|collect)"
    r"(?:(?! on | across )[^.]){0,100}?"
)
_FEW_WORDS = r"(?:[\w-]+,? ){0,4}"

_BENCHMARK_TITLE = (
    Cue(9, r"bench\b|\bbenchmark"),  # also at the end of a name, as in HarmBench
    Cue(5, r"\b(?:data ?sets?|corpus|test ?(?:bed|set)|suite|toolkit|leaderboard|evaluation (?:framework|platform))\b"),
    Cue(3, r"evaluat|eval\b|assess|measur|diagnos|quantif|\btest(?:s|ing)?\b"),
    Cue(2, r"\?"),
    Cue(-1, r"mitigat|reduc|alleviat|improv|enhanc|defen[cds]|detect|tuning|training|learning|\b(?:via|through)\b"),
)
_BENCHMARK_ABSTRACT = (
    # It offers a test.
    Cue(3, r"benchmark\b"),
    Cue(2, _WE_OFFER + r"(?:bench(?:mark)?|test ?(?:suite|bed|set))\b"),
    Cue(3, _WE_OFFER + r"(?:data ?set|corpus)\b"),
    Cue(2, rf"\b(?:an?|the first) {_FEW_WORDS}benchmark\b"),
    Cue(3, r"\b(?:evaluation|assessment|testing|benchmarking|diagnostic) (?:framework|suite|toolkit|platform|dataset)"),
    Cue(2, rf"\bframework {_FEW_WORDS}(?:evaluat|assess|benchmark)"),
    Cue(1, r"\b(?:our|this) (?:\w+ )?(?:benchmark|data ?set)\b"),
    # It says why the test is needed, what it holds and who took it.
    Cue(2, rf"\b(?:existing|current|prior|previous) {_FEW_WORDS}(?:benchmarks|evaluations|datasets)"),
    Cue(1, r"\b(?:to|for) (?:\w+ly )?(?:evaluat|assess|measur|benchmark)"),
    Cue(2, rf"\b(?:compris|consist|contain|cover|spann|encompass|includ|featur)\w* {_FEW_WORDS}\d"),
    Cue(1, rf"\b(?:\d+|five|six|seven|eight|nine|ten|eleven|twelve) {_FEW_WORDS}(?:\w*l[lv]?ms|models|agents)\b"),
    Cue(1, r"\b(?:reveal|struggl|highlight|underscor)"),
    # A method comes first.
    Cue(-2, r"\b(?:our|proposed) (?:method|approach|attack|defen[sc]e|algorithm|model)"),
    Cue(-2, r"\b(?:propos|introduc|present)[^.]{0,80}?\b(?:method|approach|algorithm|strategy|technique)\b"),
    Cue(-1, r"outperform|surpass|superior|state-of-the-art (?:performance|results)|training-free"),
    Cue(-1, rf"\b(?:on|across) {_FEW_WORDS}(?:benchmarks|datasets)"),
)
_POINTS_NEEDED = 8
_POINTS_NEEDED_BY_TITLE = 4
_SHORTEST_ABSTRACT = 30  # words

_SURVEY_TITLE = re.compile(
    r"\b(?:survey|(?:systematic|literature|comprehensive|scoping|critical|concise|a) review|overview of|sok)\b"
    r"|(?:^|: |and )review of",
    re.IGNORECASE,
)
_SURVEY_ABSTRACT = re.compile(
    r"\b(?:(?:this|our) (?:survey|review)|(?:we|this paper) (?:\w+ly )?(?:survey|review)s?"
    r"|(?:comprehensive|systematic|literature) (?:survey|review|overview)|provides? an overview)\b",
    re.IGNORECASE,
)


def benchmark_margin(title: str, abstract: str) -> int:
    """The paper's points, less those that a benchmark needs. From zero up, it is taken for one."""
    points = _points(title, _BENCHMARK_TITLE) + _points(abstract, _BENCHMARK_ABSTRACT)
    return points - (_POINTS_NEEDED if is_full_abstract(abstract) else _POINTS_NEEDED_BY_TITLE)


def is_survey(title: str, abstract: str) -> bool:
    """Whether the title calls the paper a survey, or the abstract does and offers no benchmark."""
    if _SURVEY_TITLE.search(title):
        return True
    return bool(_SURVEY_ABSTRACT.search(abstract)) and benchmark_margin(title, abstract) < 0


def is_full_abstract(abstract: str) -> bool:
    """Whether it is long enough for the lack of a word to mean something. Some exports give only a snippet."""
    return len(abstract.split()) >= _SHORTEST_ABSTRACT


def _points(text: str, cues: Sequence[Cue]) -> int:
    one_line = " ".join(text.lower().split())
    return sum(cue.points for cue in cues if re.search(cue.pattern, one_line))
