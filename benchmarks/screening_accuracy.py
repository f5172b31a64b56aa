"""How well the screening rule agrees with the labels that a model gave from abstracts.

    uv run python benchmarks/screening_accuracy.py tuning|held_out ABSTRACTS

ABSTRACTS is a CSV file with the columns `paper_id` and `abstract`; the abstracts are not ours to pass on.
Look only at the tuning half while changing the rule.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from detectors import half_of, scores
from scipy.stats import bootstrap

from benchlens.corpus import screening
from benchlens.corpus.sample import Sample
from benchlens.study import Study, load_study

SPLIT_SEED = 20221130


def labelled_half(study: Study, abstracts_file: Path, half: str) -> pd.DataFrame:
    """One half of the papers that have an abstract, each with the `label` that its abstract's readers came to."""
    sample = Sample(study)
    labels = screening.deciding_labels(sample.labels[sample.labels.from_abstract]).groupby("paper_id").label
    settled = labels.first()[labels.nunique() == 1]
    abstracts = pd.read_csv(abstracts_file, usecols=["paper_id", "abstract"]).dropna()
    papers = sample.candidates.drop(columns="abstract").merge(abstracts).join(settled, on="paper_id", how="inner")
    return papers[[half_of(f"{SPLIT_SEED} {paper_id}") == half for paper_id in papers.paper_id]]


def f1_interval(labelled: pd.Series, detected: pd.Series) -> str:
    """The 95% interval of F1, from resampling the papers."""

    def f1(truth: np.ndarray, guess: np.ndarray, axis: int) -> np.ndarray:
        return 2 * (truth * guess).sum(axis) / (truth + guess).sum(axis)

    pairs = (labelled.to_numpy(int), detected.to_numpy(int))
    low, high = bootstrap(pairs, f1, paired=True, method="percentile", rng=SPLIT_SEED).confidence_interval
    return f"{low:.2f} to {high:.2f}"


def classes(labels: pd.Series) -> dict[str, pd.Series]:
    """Which papers are in each class that is scored. One that is off topic is neither a benchmark nor a survey."""
    return {
        "benchmark": labels == "benchmark",
        "survey": labels == "survey",
        "on topic": labels != screening.Exclusion.OFF_TOPIC,
    }


def print_scores(half: str, abstracts_file: Path) -> None:
    """Print the precision, recall and F1 for each class, with the abstracts and without."""
    study = load_study()
    papers = labelled_half(study, abstracts_file, half)
    print(f"{len(papers)} papers")
    labelled = classes(papers.label)
    for basis, shown in {"with abstracts": papers, "titles alone": papers.assign(abstract=None)}.items():
        for name, detected in classes(screening.suggest(shown, study)).items():
            print(scores(f"{name}, {basis}", labelled[name], detected), f"{f1_interval(labelled[name], detected)} |")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["tuning" | "held_out" as half, abstracts_file]:
            print_scores(half, Path(abstracts_file))
        case _:
            sys.exit(__doc__)
