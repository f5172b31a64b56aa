"""Ranking 15,000 simulated questions by 100 models, beside numpy.corrcoef between the questions."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from timing import cost, quietly

from benchlens.questions.ranking import rank_questions

random = np.random.default_rng(0)
logits = random.normal(size=100) - random.normal(size=(15_000, 1))
responses = pd.DataFrame(random.random(logits.shape) < 1 / (1 + np.exp(-logits)), dtype=float)

with tempfile.TemporaryDirectory() as folder:
    responses.astype(int).add_prefix("model").to_csv(file := Path(folder) / "results.csv", index_label="item_id")
    command = cost(lambda: quietly(sys.executable, "-m", "benchlens", "questions", file, "--out", f"{folder}/out.csv"))
seconds = {}
for name, work in (("corrcoef", np.corrcoef), ("ranking", rank_questions)):
    began = time.perf_counter()
    work(responses)
    seconds[name] = time.perf_counter() - began
print(f"corrcoef {seconds['corrcoef']:.1f} s, ranking {seconds['ranking']:.1f} s")
print(f"The ranking takes {seconds['ranking'] / seconds['corrcoef']:.1f}x the time")
print(f"The whole command, from start-up to its file: {command}")
