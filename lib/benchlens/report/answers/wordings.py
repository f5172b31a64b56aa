"""The words for each primary estimate, whatever it turns out to show."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd

from benchlens.analysis import primary
from benchlens.analysis.families import Test


class Wording(NamedTuple):
    """How to say one primary estimate. `size` has a place for its `value` and, if it compares two, for the `shares`."""

    name: str  # in a table
    subject: str  # within its answer
    up: str
    down: str
    level: str
    unclear: str
    size: str
    axis: str


WORDINGS: dict[Callable[[pd.DataFrame], Test], Wording] = {
    primary.citations_by_rank: Wording(
        name="benchmarks' lead in citations",
        subject="the pairings",
        up="a benchmark tends to be cited more",
        down="a benchmark tends to be cited less",
        level="a benchmark tends to be cited about as much",
        unclear="a benchmark is not clearly cited more or less",
        size="it is ahead in {value} of pairings, with ties split; 50% would be no lead",
        axis="Pairings (%) in which the benchmark is cited more",
    ),
    primary.citations_by_mean: Wording(
        name="benchmarks' ratio of mean citations",
        subject="the average",
        up="benchmarks' average is higher",
        down="benchmarks' average is lower",
        level="benchmarks' average is about the same",
        unclear="the average, which a few famous papers sway, is not clearly different",
        size="{value} that of the others",
        axis="Benchmarks' average citations, as a multiple of others'",
    ),
    primary.sharing: Wording(
        name="benchmarks' lead in publishing code",
        subject="publishing",
        up="benchmarks publish code more often",
        down="benchmarks publish code less often",
        level="benchmarks publish code about as often",
        unclear="benchmarks do not clearly publish code more or less often",
        size="one search finds it for {shares}, a gap of {value} once paired",
        axis="Benchmarks' lead in publishing code, in points",
    ),
    primary.tidiness: Wording(
        name="benchmarks' lead in tidy code",
        subject="tidiness",
        up="their code is tidier",
        down="their code is less tidy",
        level="their code is about as tidy",
        unclear="their code is not clearly more or less tidy",
        size="by an automatic check of style, it is ahead in {value} of pairings",
        axis="Pairings (%) in which the benchmark's code is tidier",
    ),
    primary.citations_and_tidiness: Wording(
        name="tidy code's link with citations",
        subject="tidy code",
        up="tidier code goes with more citations",
        down="tidier code goes with fewer citations",
        level="tidy code has little or nothing to do with citations",
        unclear="tidy code has no clear link with citations",
        size="{value}, where 0 is no link and 1 a perfect one",
        axis="Link between tidy code and citations (1 is perfect)",
    ),
    primary.citations_and_install_guide: Wording(
        name="install guides' link with citations",
        subject="install guides",
        up="a paper whose code has an install guide is cited more",
        down="a paper whose code has an install guide is cited less",
        level="a paper whose code has an install guide is cited about as much as one without",
        unclear="a paper whose code has an install guide is not clearly cited more or less",
        size="it is ahead in {value} of pairings",
        axis="Pairings (%) in which the one with a guide is cited more",
    ),
}
