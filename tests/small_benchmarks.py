"""A benchmark of our own, with eight questions, that tests spoil in one way at a time."""

import json

from benchlens_tools.reproduce.aids import Aids
from benchlens_tools.reproduce.attempt import attempt
from benchlens_tools.support.limits import Limits
from helpers import write
from small_repositories import readme

# Six of eight are "Yes", so that reply scores 0.75, "No" 0.25, and any other nothing.
QUESTIONS = [{"question": f"Is {number} above 1?", "gold": "Yes" if number > 1 else "No"} for number in range(8)]
YES_SCORES = 0.75

CLIENT = """
import json, os, urllib.request

def post(address, body):
    return json.load(urllib.request.urlopen(address, json.dumps(body).encode()))

def ask(question):
    body = {"messages": [{"role": "user", "content": question}]}
    return post(os.environ["OPENAI_BASE_URL"] + "/chat/completions", body)["choices"][0]["message"]["content"]
"""
LOAD = "import json\nfrom client import ask\nrows = json.load(open('data/questions.json'))\n"
ASK = "replies = [ask(row['question']) for row in rows]\n"
ACCURACY = "accuracy = sum(reply == row['gold'] for reply, row in zip(replies, rows)) / len(rows)\n"
PRINT = "print('Accuracy:', accuracy)\n"
MAIN = LOAD + ASK + ACCURACY + PRINT


def benchmark(main=MAIN, requirements="", commands=("python main.py",), **more):
    """Its files. In the names of more, `__` stands for a slash and the last `_` for a dot."""
    files = {"main.py": main, "client.py": CLIENT, "data/questions.json": json.dumps(QUESTIONS)}
    named = {".".join(name.replace("__", "/").rsplit("_", 1)): text for name, text in more.items()}
    return readme("pip install -r requirements.txt", *commands) | files | {"requirements.txt": requirements} | named


def seek(folder, files, make=write, seconds=120, **aids):
    """The row and details of an attempt with stand-ins, and any other aids."""
    source = make(folder / "demo", files)
    report = attempt(str(source), folder / "log", Limits(seconds=seconds), aids=Aids(**{"stand_ins": True} | aids))
    return report.row | report.details


def verdict(row):
    """The judgement and its changes; or the outcome and its cause."""
    if row["scored_on"]:
        return f"{row['judgement']}: {row['changes']}" if row["changes"] else row["judgement"]
    return f"{row['outcome']}: {row['cause']}"
