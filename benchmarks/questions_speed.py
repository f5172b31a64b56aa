"""Ranking 15,000 and 150,000 simulated questions by 100 models, and what sampling the partners costs in accuracy."""

import json
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
from scipy import special
from timing import Cost, cost, quietly

from benchlens.questions import statistics
from benchlens.questions.ranking import rank_questions

USUAL = 15_000
LARGE = 150_000
COMPARED = 50_000  # the exact statistics of more take minutes
MODELS = 100
FLAGGED = 500


def simulated_responses(questions: int) -> pd.DataFrame:
    """Grades that depend on ability less difficulty, more steeply for some questions, and backward for a few."""
    random = np.random.default_rng(0)
    abilities = random.normal(size=MODELS)
    difficulties = random.normal(size=(questions, 1))
    slopes = random.normal(1, 0.5, size=(questions, 1))
    chances = special.expit(slopes * (abilities - difficulties))
    return pd.DataFrame(random.random(chances.shape) < chances, dtype=float).add_prefix("m").rename_axis("item_id")


def as_wide_table(grades: pd.DataFrame, folder: Path) -> Path:
    grades.to_csv(folder / "wide.csv")
    return folder / "wide.csv"


def as_long_table(grades: pd.DataFrame, folder: Path) -> Path:
    grades.melt(var_name="model", value_name="correct", ignore_index=False).to_csv(folder / "long.csv")
    return folder / "long.csv"


def as_harness_logs(grades: pd.DataFrame, folder: Path) -> Path:
    for model, column in grades.items():
        (folder / str(model)).mkdir()
        lines = (json.dumps({"doc_id": question, "acc": grade}) + "\n" for question, grade in column.items())
        (folder / str(model) / "samples_task.jsonl").write_text("".join(lines))
    return folder


def cost_of_the_command(questions: int, save: Callable[[pd.DataFrame, Path], Path]) -> Cost:
    """What `benchlens questions` takes, from start-up to its file."""
    with tempfile.TemporaryDirectory() as folder:
        results = save(simulated_responses(questions).astype(int), Path(folder))
        ranking = Path(folder, "ranking.csv")
        return cost(lambda: quietly(sys.executable, "-m", "benchlens", "questions", results, "--out", ranking))


def seconds_of(work: Callable[[], object]) -> float:
    """How long the work takes in this process, by the clock."""
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def compare_with_corrcoef() -> None:
    responses = simulated_responses(USUAL)
    with np.errstate(invalid="ignore"):  # a question that all answer alike has no correlation
        correlating = seconds_of(lambda: np.corrcoef(responses))
    ranking = seconds_of(lambda: rank_questions(responses))
    print(f"{USUAL:,} questions: corrcoef {correlating:.1f} s, ranking {ranking:.1f} s, {ranking / correlating:.1f}x")


def compare_sizes() -> None:
    print(f"The whole command, at {USUAL:,} and {LARGE:,} questions:")
    for name, save in {"wide": as_wide_table, "long": as_long_table, "logs": as_harness_logs}.items():
        usual, large = cost_of_the_command(USUAL, save), cost_of_the_command(LARGE, save)
        ratios = f"{large.wall / usual.wall:.1f}x the time, {large.megabytes / usual.megabytes:.1f}x the memory"
        print(f"{name} {usual} | {large} | {ratios}")


def compare_sampled_with_exact() -> None:
    responses = simulated_responses(COMPARED)
    sampled = statistics.paper_statistics(responses)
    with mock.patch.object(statistics, "MOST_EXACT", COMPARED):
        exact = statistics.paper_statistics(responses)
    print(f"{statistics.PARTNERS:,} partners against all, at {COMPARED:,} questions:")
    for name in ("tetrachoric", "scalability", "ensemble"):
        rho = sampled[name].corr(exact[name], method="spearman")
        shared = sampled[name].nsmallest(FLAGGED).index.intersection(exact[name].nsmallest(FLAGGED).index)
        print(f"{name:12} Spearman's rho {rho:.4f}; {len(shared)} of the {FLAGGED} most suspect are the same")


if __name__ == "__main__":
    compare_with_corrcoef()
    compare_sizes()
    compare_sampled_with_exact()
