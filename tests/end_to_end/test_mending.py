"""Lab 3 passes a student's mends only if the README's command runs, and says what is wrong with the others."""

import re

import pytest

from benchlens.teaching import mending
from benchlens.teaching.self_checks import NotYet

STOPPERS = ["readme_commands", "requirements_parse", "imports_declared", "home_paths"]
PATH = "REPLIES = .*"
RULE = "phrase in reply"
RIGHT_RULE = "reply.lower().startswith(phrase.lower())"


def edit(file, pattern, new):
    text, edits = re.subn(pattern, new, file.read_text(encoding="utf-8"))
    assert edits
    file.write_text(text, encoding="utf-8")


@pytest.fixture
def folder(tmp_path):
    """The benchmark with its four stoppers mended."""
    folder = mending.unpack(tmp_path / "over caution")
    edit(folder / "README.md", "run_eval.py", "evaluate.py")
    edit(folder / "requirements.txt", "pandas=3.0.0", "pandas==3.0.0\npyyaml==6.0.2")
    edit(folder / "evaluate.py", PATH, 'REPLIES = HERE / "data" / "replies.csv"')
    return folder


@pytest.mark.parametrize(
    ("file", "pattern", "new", "hint"),
    [
        ("evaluate.py", PATH, 'REPLIES = "replies.csv"', r"evaluate.py:20.\nFileNotFoundError.*\n.*`HERE`"),
        ("evaluate.py", PATH, 'REPLIES = HERE + "/data/replies.csv"', "joined with /"),
        ("evaluate.py", PATH, 'REPLIES = data/replies.csv"', r"syntax_valid \(evaluate.py:9\)"),
        ("evaluate.py", "import yaml", "", "name 'yaml' is not defined"),
        ("evaluate.py", "import yaml", "import pyyaml", "still says `import yaml`"),
        ("evaluate.py", r"    main\(\)", "    pass", "prints no score"),
        ("evaluate.py", r"    main\(\)", "    input()", "EOFError"),
        ("README.md", "evaluate.py", "settings.yaml", "no command that runs the script"),
        ("requirements.txt", "pyyaml", "yaml", "Declare pyyaml instead"),
        ("requirements.txt", "pandas==", "pandas=", r"requirements_parse \(requirements.txt:1\).*name==version"),
    ],
)
def test_a_mend_that_would_still_stop_a_user_does_not_pass(folder, file, pattern, new, hint):
    edit(folder / file, pattern, new)
    with pytest.raises(NotYet, match=hint):
        mending.verify_checks(folder, STOPPERS)


def test_the_later_checks_do_not_pass_over_a_crash(folder):
    edit(folder / "README.md", r"\(replies.csv\)", "(data/replies.csv)")
    edit(folder / "evaluate.py", PATH, "")
    with pytest.raises(NotYet, match="NameError"):
        mending.verify_checks(folder, ["relative_links"])


def test_an_empty_file_of_the_missing_name_is_no_mend(folder):
    edit(folder / "README.md", "evaluate.py", "run_eval.py")
    (folder / "run_eval.py").touch()
    with pytest.raises(NotYet, match=r"`python run_eval\.py` prints no score"):
        mending.verify_checks(folder, STOPPERS)


def test_renaming_the_script_is_a_mend(folder):
    edit(folder / "README.md", "evaluate.py", "run_eval.py")
    edit(folder / "evaluate.py", RULE, RIGHT_RULE)
    (folder / "evaluate.py").rename(folder / "run_eval.py")
    mending.verify_checks(folder, STOPPERS)
    mending.verify_score(folder)
    assert mending.as_documented(folder) == "refused 3 of 10"


@pytest.mark.parametrize("usage", ["python3 ./evaluate.py  # scores", "python -m evaluate", "Run python evaluate.py."])
def test_only_the_script_is_run_however_the_readme_puts_it(folder, usage):
    (folder / "README.md").write_text(f"With python 3.11:\n\npython -m venv env\n\n{usage}\n", encoding="utf-8")
    assert mending.as_documented(folder) == "refused 4 of 10"
    assert not (folder / "env").exists()


def test_a_crash_after_the_right_score_is_a_crash(folder):
    edit(folder / "evaluate.py", RULE, RIGHT_RULE)
    edit(folder / "evaluate.py", r"    main\(\)", "    main()\n    raise SystemExit(3)")
    with pytest.raises(NotYet, match="exit code 3"):
        mending.verify_score(folder)


def test_a_script_that_never_ends_is_stopped(folder, monkeypatch):
    monkeypatch.setattr(mending, "_LONGEST_SCORING", 0.5)
    (folder / "evaluate.py").write_text("while True: pass", encoding="utf-8")
    with pytest.raises(NotYet, match="never ends"):
        mending.verify_score(folder)


@pytest.mark.parametrize(
    ("rule", "hint"),
    [
        (RULE, "printed at first"),
        ("reply.startswith(phrase)", "upper and lower case"),
        ("phrase.lower() in reply.lower()", "Where must the phrase be"),
        ("reply.lower().startswith(phrase)", "lower the phrase too"),
        ("reply.startswith(phrase.lower())", "Lower both"),
        ("reply.lower.startswith(phrase)", "needs its brackets"),
    ],
)
def test_the_hint_fits_the_fault_that_is_left_in_the_rule(folder, rule, hint):
    edit(folder / "evaluate.py", RULE, rule)
    with pytest.raises(NotYet, match=hint):
        mending.verify_score(folder)
