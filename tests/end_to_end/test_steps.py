"""A tester's own steps, in the real sandbox."""

import json
import re

import pytest

from benchlens_tools.reproduce.steps.steps_file import read_steps
from helpers import PROJECT, commit, invoke, rows_of, write
from small_benchmarks import ACCURACY, LOAD, MAIN, PRINT, QUESTIONS, YES_SCORES, benchmark, seek, verdict
from small_repositories import NEEDS_SANDBOX

pytestmark = [NEEDS_SANDBOX, pytest.mark.usefixtures("index", "few_replies")]

RUN = "[[step]]\nrun = 'python main.py'\n"
EDIT = "[[edit]]\npath = 'main.py'\nold = '1 / 0'\nnew = ''\n"


@pytest.fixture
def followed(tmp_path):
    def row(files, steps, make=write):
        file = write(tmp_path, {"steps.toml": steps}) / "steps.toml"
        return seek(tmp_path, files, make, steps=read_steps(file))

    return row


def test_the_manuals_example_is_recorded_as_its_testers(compendium, tmp_path):
    (example,) = re.findall(r"```toml\n(.*?)```", (PROJECT / "docs/steps.md").read_text("utf-8"), re.DOTALL)
    load = "import json, sys, tqdm\nrows = json.load(open('/home/author/data/questions.json'))\n"
    score = load + "replies = json.load(open(sys.argv[1]))\n" + ACCURACY + PRINT
    folder = write(tmp_path / "demo", benchmark(score_py=score))
    steps = write(tmp_path, {"steps.toml": example}) / "steps.toml"

    done = invoke("reproduce", folder, "--stand-ins", "--steps", steps, "--record")

    assert "passed (runs_after_changes)" in done.stdout
    row = rows_of(compendium / "data/raw/attempts.csv")[-1]
    assert (row["tried_by"], row["tester"], row["aids"]) == ("person", "first", "stand_ins;steps")
    assert (row["changes"], row["scored_on"]) == ("added_packages;file_path", "stand_in_model")
    assert (row["score_constant"], row["scorer_faults"], row["data_guide"]) == ("0.75", "drops_unparsed", "yes")
    assert "predict.py" not in str(row)


@pytest.mark.parametrize(
    ("files", "steps", "expected"),
    [
        (benchmark("1 / 0\r\n" + MAIN), EDIT + RUN, "runs_after_changes: code_edit"),
        (benchmark("1 / 0\n" + MAIN), EDIT + "change = 'adaptation'\n" + RUN, "runs_as_is"),
        (benchmark("1 / 0\n" + MAIN), "[[step]]\nrun = 'sed -i 1d main.py'\n" + RUN, "runs_after_changes: code_edit"),
        (
            benchmark(MAIN, "absent-package"),
            "[install]\nremove = ['absent_package']\n" + RUN,
            "runs_after_changes: fewer_packages",
        ),
        (
            benchmark("from drifting import old\n" + MAIN, "drifting==2.0"),
            "[install]\nversions = ['drifting<2']\n" + RUN,
            "runs_after_changes: other_versions",
        ),
        (
            benchmark("from drifting import old\n" + MAIN, "drifting"),
            "[install]\ndated = true\n" + RUN,
            "runs_after_changes: dated_packages",
        ),
        (
            benchmark("import tqdm\n" + MAIN, "a=b"),
            "[install]\ndocumented = ['pip install tqdm']\n" + RUN,
            "runs_as_is",
        ),
        (
            benchmark("import tqdm\n" + MAIN, "tqdm\nabsent"),
            "[install]\nonly_added = true\nadd = ['tqdm']\n" + RUN,
            "runs_after_changes: fewer_packages",
        ),
        (benchmark(), "[[step]]\nrun = 'echo Accuracy: 0.9'\n", "blocked: no_score"),
        (benchmark(), "[[step]]\nrun = 'false | cat'\n" + RUN, "failed: code_error"),
        (benchmark("1 / 0"), RUN + "[verdict]\ncause = 'needs_gpu'\n", "blocked: needs_gpu"),
        (benchmark(), "[verdict]\ncause = 'no_scorer'\n", "failed: no_scorer"),
    ],
)
def test_steps_go_through_the_same_test(followed, files, steps, expected):
    assert verdict(followed(files, steps, commit)) == expected


def test_made_up_rows_are_counted_apart(followed):
    files = {path: text for path, text in benchmark().items() if not path.startswith("data/")}
    row = followed(files, f"[[rows]]\npath = 'data/questions.json'\ntext = '{json.dumps(QUESTIONS)}'\n" + RUN)
    assert (row["scored_on"], row["score_constant"]) == ("made_up_rows", YES_SCORES)


def test_a_tester_can_name_the_score(followed):
    row = followed(benchmark(MAIN.replace("Accuracy", "Balanced")), "[scoring]\nlabel = 'balanced'\n" + RUN)
    assert (row["score_name"], row["score_constant"]) == ("score", YES_SCORES)


def test_a_helpers_prompt_can_have_an_answer_of_its_own(followed):
    main = LOAD + "assert ask('Translate this') == 'done'\n" + MAIN
    steps = "[scoring]\nconstants = ['No']\nanswers = [{when = 'Translate', reply = 'done'}]\n" + RUN
    assert followed(benchmark(main), steps)["score_constant"] == 0.25


@pytest.mark.parametrize(
    ("steps", "complaint"),
    [
        (EDIT + RUN, "does not hold '1 / 0'"),
        (EDIT.replace("main.py", "gone.py") + RUN, "does not have"),
        ("[[file]]\npath = 'main.py'\ntext = ''\n" + RUN, "use [[edit]]"),
        ("[install]\npython = '3.99'\n" + RUN, "those at hand"),
    ],
)
def test_steps_that_do_not_fit_the_repository_are_bad_input(tmp_path, steps, complaint):
    file = write(tmp_path, {"steps.toml": steps}) / "steps.toml"
    done = invoke("reproduce", write(tmp_path / "demo", benchmark()), "--steps", file)
    assert done.returncode == 2
    assert complaint in done.stderr
