"""How often the interval of a difference between two runs holds the truth, on simulated papers.

Usage: python scripts/simulate_differences.py. It prints the table of docs/comparing.md.
"""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchlens.stats.differences import difference, ratio_of_ratios
from benchlens.stats.estimate import Estimate
from benchlens.stats.models import negative_binomial
from benchlens.stats.strata import mantel_haenszel, partial_spearman, stratified_delta

SEED = 1
RUNS = 200  # on each side; every first run is compared with every second
LARGE = (150, 690)  # benchmarks and controls
SMALL = (20, 60)
STRENGTH = 0.7  # in the second run, where the two are unlike: benchmarks are cited about twice as much
_AS_GOOD_AS_ENDLESS = (30_000, 120_000)


class Method(NamedTuple):
    """How a run's papers give an estimate, and how two of those are compared."""

    estimate: Callable[[pd.DataFrame], Estimate]
    contrast: Callable[[Estimate, Estimate], Estimate] = difference


METHODS = {
    "Cliff's delta": Method(lambda papers: stratified_delta(papers.citations, papers.is_benchmark, papers[["topic"]])),
    "Rate ratio": Method(
        lambda papers: negative_binomial(papers.citations, papers.is_benchmark, papers[["topic"]]), ratio_of_ratios
    ),
    "Difference in shares": Method(
        lambda papers: mantel_haenszel(papers.has_code, papers.is_benchmark, papers[["topic"]])
    ),
    "Spearman's rho": Method(lambda papers: partial_spearman(papers.citations, papers.score, papers[["topic"]])),
}


def simulated_papers(random: np.random.Generator, sizes: tuple[int, int], strength: float) -> pd.DataFrame:
    """Papers on three topics, with skewed and tied citations. At a `strength` of 0, nothing goes with anything."""
    is_benchmark = np.repeat([True, False], sizes)
    topic = random.integers(0, 3, len(is_benchmark))
    score = random.normal(size=len(is_benchmark))
    mean_citations = 2 * np.exp(0.4 * topic + strength * (is_benchmark + score / 2))
    columns = {
        "is_benchmark": is_benchmark,
        "topic": topic.astype(str),
        "score": score,
        "citations": random.geometric(1 / (1 + mean_citations)) - 1.0,
        "has_code": random.random(len(is_benchmark)) < 0.15 + 0.1 * topic + 0.4 * strength * is_benchmark,
    }
    return pd.DataFrame(columns)


def coverage(method: Method, sizes: tuple[int, int], strength: float, truth: float, runs: int = RUNS) -> float:
    """The share of intervals that hold the truth, from first runs with no effect to second ones of that strength."""
    random = np.random.default_rng(SEED)
    firsts = [method.estimate(simulated_papers(random, sizes, 0)) for _ in range(runs)]
    seconds = [method.estimate(simulated_papers(random, sizes, strength)) for _ in range(runs)]
    return _covered([method.contrast(*pair) for pair in product(firsts, seconds)], truth)


def coverage_when_sharing(method: Method, truth: float, runs: int = RUNS) -> float:
    """The same for two large runs with no effect, which have half of their papers in common."""
    random = np.random.default_rng(SEED)
    half = (LARGE[0] // 2, LARGE[1] // 2)
    found = []
    for _ in range(runs):
        shared, *own = (simulated_papers(random, half, 0) for _ in range(3))
        estimates = (method.estimate(pd.concat([shared, papers], ignore_index=True)) for papers in own)
        found.append(method.contrast(*estimates))
    return _covered(found, truth)


def _covered(found: list[Estimate], truth: float) -> float:
    return float(np.mean([result.ci_low <= truth <= result.ci_high for result in found]))


def main() -> None:
    print("| Statistic | Large, alike | Large, unlike | Small, alike | Small, unlike | Large, half shared |")
    print("|---|---|---|---|---|---|")
    endless = simulated_papers(np.random.default_rng(SEED), _AS_GOOD_AS_ENDLESS, STRENGTH)
    for name, method in METHODS.items():
        no_difference = 1 if method.contrast is ratio_of_ratios else 0
        truths = {0: no_difference, STRENGTH: method.estimate(endless).estimate}
        shares = [coverage(method, sizes, *case) for sizes in (LARGE, SMALL) for case in truths.items()]
        shares.append(coverage_when_sharing(method, no_difference))
        print(f"| {name} | {' | '.join(f'{share:.0%}' for share in shares)} |", flush=True)


if __name__ == "__main__":
    main()
