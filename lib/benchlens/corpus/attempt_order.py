"""Which repositories are tried, and in what order."""

import random
from collections import Counter

import pandas as pd


def repositories_to_try(repositories: pd.DataFrame, seed: int, controls: int) -> list[str]:
    """The benchmarks that hold Python, in a seeded random order; then that many controls, matched to them by topic.

    Each control has the topic that is furthest below its share among the benchmarks, while that topic has any left.
    So a longer list of controls begins with a shorter one.
    """
    usable = repositories.query("has_python")
    benchmarks = usable[usable.is_benchmark]
    shares = benchmarks.topic.value_counts(normalize=True)
    pools = {topic: _shuffled(rows, seed) for topic, rows in usable[~usable.is_benchmark].groupby("topic")}
    taken: Counter[object] = Counter()
    chosen = []
    for number in range(1, controls + 1):
        shortfalls = {topic: shares.get(topic, 0) * number - taken[topic] for topic in pools if pools[topic]}
        if not shortfalls:
            break
        topic = max(shortfalls, key=shortfalls.__getitem__)
        chosen.append(pools[topic].pop(0))
        taken[topic] += 1
    return _shuffled(benchmarks, seed) + chosen


def _shuffled(repositories: pd.DataFrame, seed: int) -> list[str]:
    order = sorted(repositories.repository)
    random.Random(seed).shuffle(order)
    return order
