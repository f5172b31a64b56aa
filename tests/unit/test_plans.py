"""What `reproduce` plans to install and run, and how a plan is repaired."""

from datetime import date
from pathlib import Path

import pytest

from benchlens_tools.reproduce import interpreters
from benchlens_tools.reproduce.plan import Edit, make_plan
from benchlens_tools.reproduce.stop import Cause, MissingFile, Stop
from small_repositories import readme, subject_of

MAIN = {"main.py": "import numpy"}
INSTALLS_FILE = readme("pip install -r requirements.txt", "python main.py")
COMMITTED = date(2023, 6, 1)


@pytest.fixture(autouse=True)
def pythons(monkeypatch):
    monkeypatch.setattr(interpreters, "interpreters", lambda: dict.fromkeys(range(8, 13), Path()))


@pytest.fixture
def planned(tmp_path):
    return lambda files: make_plan(subject_of(tmp_path, MAIN | files, links=["linked"]), COMMITTED)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (INSTALLS_FILE | {"requirements.txt": "-r more.txt\na", "more.txt": "b\n-r more.txt"}, ("b", "a")),
        (INSTALLS_FILE | {"requirements.txt": "-c c.txt\na", "c.txt": "a<2\nunused<3"}, ("a", "a<2")),
        (readme("pip install a==1 b==1", "pip install a==2 b"), ("a==2", "b==1")),
        (readme("pip install a==1", "python main.py") | {"requirements.txt": "a==2\nb"}, ("a==1", "b")),
        (readme("uv sync", "uv run main.py") | {"pyproject.toml": '[project]\ndependencies = ["a"]'}, ("a",)),
        (readme("pip install a", "```", "## Optional", "```", "pip install git+https://example.invalid/b"), ("a",)),
    ],
)
def test_the_requirements_are_those_that_a_reader_would_install(planned, files, expected):
    assert planned(files).requirements == expected


@pytest.mark.parametrize(
    "before",
    [
        "# Demo\n## Optional: for developers\n```\nexport A=1\npython lint.py\n```",
        "## Optional: for developers\n### Style\nRun `python lint.py`.",
        "# Demo\n# Contributing\n## Style\n```\npython lint.py\n```",
        "# Developing safer models\n```\npython main.py\n```\n## Style\n`python lint.py`",
    ],
)
def test_an_example_for_developers_is_skipped(planned, before):
    text = f"{before}\n# Usage\n```\npip install a\npython main.py\n```"
    example = planned({"README.md": text, "lint.py": ""}).example
    assert (example.words, example.variables) == (("python", "main.py"), ())


def test_a_program_for_developers_is_no_example(planned):
    text = "# Demo\n`pip install a`\n## For developers\n```python\nimport main\nmain.lint()\n```"
    assert planned({"README.md": text}).example is None


def test_only_known_conda_packages_are_asked_of_the_index(planned):
    environment = "name: a\ndependencies:\n- python=3.9\n- openssl=3\n- pytorch=2.1\n- pip:\n  - a==1\n"
    plan = planned(readme("conda env create -f env.yml") | {"env.yml": environment})
    assert plan.requirements == ("torch==2.1.*", "a==1")
    assert plan.left_to_conda == {"openssl"}
    assert plan.pythons == (9,)


@pytest.mark.parametrize("line", ["pip install -e .", "pip install My_Demo", "python setup.py install", "ls"])
def test_a_project_is_installed_from_this_commit(planned, line):
    plan = planned(readme(line) | {"setup.py": "setup(name='my-demo')"})
    assert plan.projects == (".",)
    assert plan.requirements == ()


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("", (10, 9, 11, 8, 12)),
        ("Use Python 3.9.7.", (9,)),
        ("Python 3.11 or later", (11, 12)),
        ("Python >= 3.11", (11, 12)),
        ("Python 3.12 is not supported", (10, 9, 11, 8, 12)),
        ("Use Python 3.99.", ()),
    ],
)
def test_the_pythons_are_those_allowed_and_nearest_to_the_commit(planned, prose, expected):
    assert planned({"README.md": f"`pip install a`. {prose}"}).pythons == expected


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"README.md": "Hello."}, Cause.NO_ENVIRONMENT),
        ({"README.md": "Use that environment."}, Cause.PROSE_ONLY),
        (readme("python main.py") | {"other/requirements.txt": "a"}, Cause.PROSE_ONLY),
        (INSTALLS_FILE | {"requirements.txt": "a=1.0"}, Cause.BAD_DECLARATION),
        (INSTALLS_FILE | {"requirements.txt": "a @ git+https://example.invalid/a"}, Cause.OTHER_SOURCE),
        (INSTALLS_FILE | {"requirements.txt": "--extra-index-url https://example.invalid\na"}, Cause.OTHER_SOURCE),
        (readme("git clone https://example.invalid/other", "cd other", "pip install ."), Cause.OTHER_SOURCE),
        (readme("docker build ."), Cause.OTHER_SOURCE),
        (readme("pip install a==1+${CUDA}"), Cause.NEEDS_INPUT),
        (readme("pip install ./linked"), Cause.NO_COPY),
        (readme("pip install ."), Cause.MISSING_FILE),
    ],
)
def test_what_cannot_be_installed_as_declared_stops_the_plan(planned, files, cause):
    with pytest.raises(Stop) as stopped:
        planned(files)
    assert stopped.value.cause == cause


def test_a_missing_dependency_file_is_named(planned):
    with pytest.raises(Stop) as stopped:
        planned(INSTALLS_FILE)
    assert stopped.value.detail == MissingFile("requirements.txt")


@pytest.mark.parametrize(("file", "cause"), [("a.txt", Cause.NO_PYTHON), ("a.ipynb", Cause.NOTEBOOKS_ONLY)])
def test_a_plan_needs_python_files(tmp_path, file, cause):
    with pytest.raises(Stop) as stopped:
        make_plan(subject_of(tmp_path, {file: "{}"}))
    assert stopped.value.cause == cause


@pytest.mark.parametrize("path", ["/a.py", "../a.py", "src/../../a.py", ""])
def test_an_edit_cannot_leave_the_repository(path):
    with pytest.raises(ValueError, match="within the repository"):
        Edit(path, b"")
