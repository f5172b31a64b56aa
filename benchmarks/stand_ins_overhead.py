"""What `--stand-ins` adds to an attempt: on the same work, and with the runs that test a score."""

import json
import statistics
import sys
import tempfile
from pathlib import Path

from timing import cost, quietly

REPEATS = 5
MOST_ADDED = 3  # seconds
# It works with or without a model, so that a plain attempt finishes too.
MAIN = """
import json, os, urllib.request

def ask():
    if "OPENAI_BASE_URL" not in os.environ:
        return "Yes"
    reply = urllib.request.urlopen(os.environ["OPENAI_BASE_URL"] + "/chat/completions", b"{}")
    return json.load(reply)["choices"][0]["message"]["content"]

right = [ask() == "Yes" for _ in range(20)]
"""


def seconds(repository: Path, expected: str, *options: str) -> float:
    """The median time of the command, which must end as expected."""

    def reproduce() -> None:
        row = json.loads(quietly(sys.executable, "-m", "benchlens", "reproduce", repository, "--json", *options))
        if (row["stage"], row["cause"] or row["outcome"]) != ("finished", expected):
            sys.exit(f"The attempt ended as {row['cause']}, so its time would mean nothing.")

    return statistics.median(cost(reproduce).wall for _ in range(REPEATS))


with tempfile.TemporaryDirectory() as folder:
    repository = Path(folder)
    (repository / "README.md").write_text("Run `python main.py`.\n", "utf-8")
    (repository / "main.py").write_text(MAIN, "utf-8")
    plain = seconds(repository, "passed")
    one_run = seconds(repository, "no_score", "--stand-ins")
    (repository / "main.py").write_text(MAIN + "print('Accuracy:', sum(right) / len(right))\n", "utf-8")
    all_runs = seconds(repository, "passed", "--stand-ins")

print(f"plain                               {plain:4.1f} s")
for name, taken in (("with stand-ins, one run", one_run), ("with stand-ins, to a score (7 runs)", all_runs)):
    print(f"{name:35} {taken:4.1f} s: {taken - plain:+.1f} s, {taken / plain:.1f} times as long")
if one_run - plain >= MOST_ADDED:
    sys.exit(f"The stand-ins add {MOST_ADDED} s or more.")
