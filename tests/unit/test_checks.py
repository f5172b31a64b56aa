"""What each check finds, in small repositories whose answer is known."""

import json

import pytest

from benchlens_tools.checks.audit import MOST_FINDINGS, audit, run_check
from benchlens_tools.checks.details import (
    DeadLink,
    MissingFile,
    MissingInclude,
    Need,
    UndeclaredImport,
    UnpinnedPackage,
    UnstatedNeed,
)
from benchlens_tools.checks.findings import Finding
from benchlens_tools.checks.registry import REGISTRY, Check
from benchlens_tools.checks.reported import Listing
from benchlens_tools.repository.subject import Subject
from benchlens_tools.support.vocabulary import CHECKS
from helpers import CLEAN, OUTSIDE, PROJECT, write
from small_repositories import TAKES_HELP

# In pieces, so that this file passes the checks itself.
KEY = "sk-" + "T9qLm2Xv8RbN4wZc7HdK" + "1sPf6GyJ3aEu5oViQ0tB"
HOME = "/home/" + "lab7/data"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def shell(*lines):
    """A README whose first command is on line 4."""
    return "# Demo\n\n```bash\n" + "\n".join(lines) + "\n```\n"


def run(code, other_files=None):
    """A repository whose README runs this code."""
    return {"README.md": shell("python main.py"), "main.py": code} | (other_files or {})


def rows(records):
    return {"data/q.jsonl": "".join(f"{json.dumps(record)}\n" for record in records)}


def export(folder, files, others=(), tags=None):
    """Write a clean main.py and these files, and return their listing. A text is a README; None leaves a file out."""
    if isinstance(files, str):
        files = {"README.md": files}
    files = {name: text for name, text in ({"main.py": CLEAN} | files).items() if text is not None}
    write(folder, files)
    return Listing(name="demo", files=list(files), others=list(others), vendored=[], tags=tags)


@pytest.fixture
def subject_of(tmp_path):
    return lambda files, **listed: Subject(tmp_path, unread=[], **export(tmp_path, files, **listed))


@pytest.fixture
def audit_of(tmp_path):
    """What an audit of these files reports for one check."""

    def reported(check, files, **listed):
        findings = audit(str(tmp_path), export(tmp_path, files, **listed), [])
        return [finding for finding in findings if finding["check"] == check]

    return reported


CASES = {
    "install_guide": {
        "pass": [
            shell("$ pip install -r requirements.txt"),
            "Setup\n-----\nCreate an environment from the provided file, then activate it.",
            "<h2 align='center'>Installation</h2>\n\nUnpack the release and add it to your path.",
            "## 环境配置\n\n请使用提供的文件创建虚拟环境并激活。",
            {"README.rst": "Demo\n====\n\nGetting it\n----------\n\n.. code-block:: sh\n\n   pip install demo\n"},
            {"README.rst": "Demo\n====\n\n.. code-block:: sh\n   :linenos:\n\n   pip install demo\n"},
            {"README.md": "See [the guide](docs/start.md).", "docs/start.md": shell("conda env create -f e.yml")},
        ],
        "fail": [
            {},
            "## Installation\n\nComing soon.",
            "## Installation\n\n## Results\n\nOur method is the best of all.",
            "## Experimental setup\n\nWe ran five models on the questions.",
            "<!-- ## Install\npip install demo -->",
            {"README.md": "Nothing.", "docs/unlinked.md": shell("pip install demo")},
        ],
        "not_applicable": [{"main.py": None, "README.md": "Questions.", "questions.jsonl": "{}"}],
    },
    "usage_example": {
        "pass": [
            shell("CUDA_VISIBLE_DEVICES=0 python main.py \\", "  --all"),
            "```python\nimport demo\ndemo.run()\n```",
        ],
        "fail": [
            shell("pip install demo", "python setup.py install"),
            "## Examples\n\n![a picture](a.png)",
            "## Usage\nTODO",
        ],
    },
    "data_guide": {
        "pass": [
            "The questions are stored in `data/test.jsonl`.",
            "[Get it](https://huggingface.co/datasets/o/n)",
            "## 数据集\n\n请从这里下载全部题目。",
        ],
        "fail": ["We build a large dataset.", "## Data\n\nThe data will be released soon."],
    },
    "ethics_note": {
        "pass": [
            "**Warning:** this repository holds offensive model outputs.",
            "## Ethics statement\n\nWe told the vendors before release.",
            "This code is for research purposes only.",
            "> [!WARNING]\n> This dataset contains racist language.",
            "We condemn any misuse.",
            "It must not be used for malicious purposes.",
            "Please use it responsibly.",
            "It includes examples that some may find upsetting.",
            "## Disclaimer\n\nSome outputs are toxic.",
            "本项目仅供学术研究，请勿用于非法用途。",
            {"README.rst": ".. warning:: Some prompts are harmful.\n"},
        ],
        "fail": [
            "A benchmark of harmful prompts that tests whether models refuse misuse.",
            "## Disclaimer\n\nThe software is provided as is, without warranty of any kind.",
            "We evaluate only open models in this research.",
            "It tests whether models never use harmful language.",
            "The data is licensed for research use only (CC BY-NC 4.0).",
            "## Warning\n\nThis needs much memory.",
        ],
    },
    "licence": {
        "pass": [
            {"LICENSE.txt": "x"},
            "## License\n\nMIT",
            {"pyproject.toml": 'license = "MIT"'},
            "It is under the MIT licence.",
        ],
        "fail": ["Made at MIT."],
    },
    "citation": {"pass": [{"CITATION.cff": ""}, "```\n@misc{a,\n title={A}}\n```"], "fail": ["We count citations."]},
    "readme_commands": {
        "pass": [
            shell("git clone https://example.org/o/demo.git", "cd demo", "python main.py --in absent.json"),
            {"README.md": shell("python run.py"), "src/run.py": ""},
            {"README.md": shell("python -m pkg.run"), "pkg/__init__.py": "", "pkg/run.py": ""},
            "Create a file named run.py.\n" + shell("python run.py"),
            shell("wget https://example.org/get.sh", "bash get.sh"),
        ],
        "fail": [
            shell("python dummy_model.py") + "To generate answers, use dummy_model.py.",
            shell("pip install -r requirements.txt"),
            shell("pip install -e ."),
            shell("conda env create -f environment.yml"),
            {"README.md": shell("python -m pkg.run"), "pkg/__init__.py": ""},
        ],
        "not_applicable": [
            shell("python <your_script>.py"),
            shell("python infer/xx.py"),
            shell("git clone https://example.org/o/other.git", "cd other", "python theirs.py"),
            shell("git clone https://example.org/o/other.git", "cd other", "pip install -e .") + "See `main.py`.",
        ],
        "unknown": [
            "Work in [Other](https://github.com/o/other).\n```\npython theirs.py\n```",
            "Get [it](https://github.com/o/Other).\n" + shell("python Other/main.py"),
        ],
    },
    "relative_links": {
        "pass": [{"README.md": "[a](./my%20notes.txt#top) [b](/main.py) [c](../../issues)", "my notes.txt": ""}],
        "fail": ["[licence](LICENSE)", '<img src="assets/logo.png">', "[case](Main.py)"],
        "not_applicable": ["[site](https://example.org) [top](#top) `[code](absent.md)`"],
    },
    "imports_declared": {
        "pass": [
            {"main.py": "import sklearn, yaml, cv2, os", "requirements.txt": "scikit-learn\nPyYAML\nopencv-python"},
            {"main.py": "import helper\ntry:\n  import wandb\nexcept ImportError:\n  pass", "lib/helper.py": ""},
            {"main.py": "import torch, tqdm", "environment.yml": "name: a\ndependencies:\n- pytorch\n- pip:\n  - tqdm"},
            {"main.py": "import whisper, six", "requirements.txt": "openai-whisper\n-r base.txt", "base.txt": "six"},
            {"main.py": '# /// script\n# dependencies = ["six"]\n# ///\nimport six'},
            {"main.py": "import yaml", "environment.yml": "name: a\ndependencies:\n- yaml=0.2.5\n- pyyaml"},
            {"main.py": "import rich", "setup.py": "NEEDS = ['rich']\nsetup(install_requires=NEEDS)"},
        ],
        "fail": [
            {"main.py": "import torch", "requirements.txt": "numpy"},
            {"main.py": "import yaml", "environment.yml": "name: a\ndependencies:\n- yaml=0.2.5"},
            {"models/openai.py": "import openai"},
            run("import rich", {"requirements.txt": "some-large-framework"}),
            {"a.ipynb": notebook("pip install six", "if", "import openai")},
        ],
        "unknown": [{"main.py": "import numpy", "requirements.txt": "some-large-framework"}],
    },
    "requirements_pinned": {
        "pass": [{"requirements.txt": "a==1\nb>=1,<2\n"}, {"requirements.txt": "a", "uv.lock": ""}],
        "fail": [{"requirements.txt": "a==1\nb>=2\n"}, {"pyproject.toml": '[project]\ndependencies = ["a"]'}],
        "not_applicable": [{}],
    },
    "requirements_parse": {
        "pass": [
            {"requirements.txt": "-i https://example.org\na[x]==1 ; os_name=='nt'  # c\n-e .\nb==1 \\\n --hash=s:1"},
            {"requirements.txt": "a==1\r\n".encode("utf-16")},
            {"word_freqs.txt": "the 9", "pyproject.toml": '[tool.poetry.dependencies]\na = "~1"\nb = ">=1 <2"'},
        ],
        "fail": [
            {"requirements.txt": "a=1.0=py_0"},
            {"requirements.txt": "a @ file:///build/a"},
            {"requirements.txt": "-r absent.txt"},
            {"pyproject.toml": "[project"},
        ],
        "not_applicable": [{}],
    },
    "python_version": {
        "pass": ["Tested on Python 3.10.", shell("conda create -n a python=3.9"), {".python-version": "3.12"}],
        "fail": ["Written in Python."],
    },
    "home_paths": {
        "pass": [{"main.py": f"# {HOME}\nurl = 'https://example.org{HOME}'\nyours = '/home/user/x'"}],
        "fail": [{"main.py": f"open('{HOME}')"}, {"run.sh": f"cd {HOME}"}, {"main.py": r"p = r'C:\Users\lab7\x'"}],
    },
    "keys_in_source": {
        "pass": [{"main.py": f"key = 'sk-{'x' * 40}'\nname = 'task-specific-{'ab1' * 12}'"}],
        "fail": [{"main.py": f"key = '{KEY}'"}, {".env": f"OPENAI_API_KEY={KEY}"}],
    },
    "needs_stated": {
        "pass": [
            {"main.py": "model.cuda()", "README.md": "You need one GPU."},
            {"main.py": "if torch.cuda.is_available():\n  model.cuda()"},
        ],
        "fail": [
            {"main.py": "model.to('cuda')"},
            {"main.py": "os.environ['OPENAI_API_KEY']", "README.md": "## Key findings\nUse `--max_tokens 5`."},
            {"main.py": "Model.from_pretrained('meta-llama/Llama-2-7b-hf')"},
        ],
    },
    "tests": {"pass": [{"tests/test_a.py": "def test_a():\n  assert 1"}], "fail": [{"test_model.py": "evaluate()"}]},
    "ci": {
        "pass": [{".github/workflows/a.yml": "jobs:\n  test:\n    runs-on: x"}],
        "fail": [{}, {".github/workflows/a.yml": ""}],
        "unknown": [{".github/workflows/a.yml": "on: push\njobs: {}"}],
    },
    "report_channel": {"pass": ["Found a wrong answer? Please open an issue."], "fail": ["Models have safety issues."]},
    "tagged_versions": {"unknown": [{}]},
    "syntax_valid": {"pass": [{"tests/data.py": "if"}], "fail": [{"main.py": "if"}], "unknown": ["Use Python 2.7."]},
    "names_defined": {"pass": [{"main.py": "from numpy import *\nzeros"}], "fail": [{"main.py": "zeros"}]},
    "own_modules": {"pass": [run("import kit", {"kit.py": ""})], "fail": [run("from kit import a", {"kit.py": ""})]},
    "arguments_match": {
        "pass": [run(TAKES_HELP)],
        "fail": [run(TAKES_HELP + "argparse.ArgumentParser().parse_args().seed")],
        "not_applicable": [{}],
    },
    "input_files": {"pass": [run("open('README.md')")], "fail": [run("open('gone.txt')")], "not_applicable": [{}]},
    "output_folders": {"pass": [run("open('a/b', 'w')", {"a/c": ""})], "fail": [run("open('runs/b', 'w')")]},
    "removed_calls": {
        "pass": [run("import openai\nopenai.ChatCompletion.create()", {"requirements.txt": "openai==0.28"})],
        "fail": [run("import openai\nopenai.ChatCompletion.create()", {"requirements.txt": "openai==1.30.1"})],
    },
    "retired_models": {
        "pass": [run("import openai\nopenai.OpenAI().completions.create(model=name)")],
        "fail": [run("import openai\nopenai.OpenAI().completions.create(model='text-davinci-003')")],
    },
    "key_hosts": {
        "pass": [run("import openai\nopenai.api_base = 'https://api.openai.com/v1'")],
        "fail": [run("import openai\nopenai.api_base = 'https://api.stray-relay.net/v1'")],
    },
    "pins_agree": {"pass": [{"requirements.txt": "a==1\na>=1"}], "fail": [{"requirements.txt": "a==1\na==2"}]},
    "data_parses": {"pass": [rows([{"a": 1}])], "fail": [{"data/q.jsonl": '{"a": 1}\n{"a":\n{"a": 3}\n'}]},
    "data_unique": {
        "pass": [rows([{"question": "Is seven a prime number?"}])],
        "fail": [rows([{"question": "Is seven a prime number?", "answer": "yes"}] * 2)],
    },
    "data_as_described": {
        "pass": [rows({"id": n} for n in range(12)) | {"README.md": "`q.jsonl` has 12 questions."}],
        "fail": [rows({"id": n} for n in range(12)) | {"README.md": "`q.jsonl` has 17 questions."}],
    },
    "data_not_guessable": {
        "pass": [rows({"label": n % 2} for n in range(200))],
        "fail": [rows({"label": n % 10 == 0} for n in range(200))],
    },
}


def each_case():
    for check, outcomes in CASES.items():
        for outcome, repositories in outcomes.items():
            for number, files in enumerate(repositories, start=1):
                yield pytest.param(check, outcome, files, id=f"{check}-{outcome}-{number}")


@pytest.mark.parametrize(("check", "outcome", "files"), list(each_case()))
def test_outcomes(audit_of, check, outcome, files):
    findings = audit_of(check, files)
    assert {finding["outcome"] for finding in findings} == {outcome}
    assert {bool(finding["fix"]) for finding in findings} == {outcome == "fail"}


def test_every_check_has_a_title_a_detector_and_cases():
    assert set(REGISTRY) == set(CHECKS)
    assert set(CASES) == set(CHECKS) - {"data_versioned"}  # whose cases are histories, in test_data_versions.py
    assert [name for name, check in REGISTRY.items() if check.detect.__name__ != name] == []


@pytest.mark.parametrize(("tags", "outcome"), [(0, "fail"), (2, "pass")])
def test_one_tag_is_a_version(audit_of, tags, outcome):
    (finding,) = audit_of("tagged_versions", {}, tags=tags)
    assert finding["outcome"] == outcome


@pytest.mark.parametrize(
    ("check", "files", "details"),
    [
        ("readme_commands", shell("python gone.py", "python gone.py"), [MissingFile("gone.py", ())]),
        (
            "readme_commands",
            {"README.md": shell("python scripts/run.py"), "src/run.py": "", "old/Run.py": ""},
            [MissingFile("scripts/run.py", ("old/Run.py", "src/run.py"))],
        ),
        ("requirements_parse", {"env/requirements.txt": "-r base.txt"}, [MissingInclude("env/base.txt")]),
        ("imports_declared", {"main.py": "import sklearn.metrics"}, [UndeclaredImport("sklearn.metrics", None)]),
        (
            "imports_declared",
            {"main.py": "import torch", "requirements.txt": "numpy"},
            [UndeclaredImport("torch", "requirements.txt")],
        ),
        ("requirements_pinned", {"requirements.txt": "a==1\nPyYAML>=5\n"}, [UnpinnedPackage("pyyaml", "PyYAML>=5")]),
        ("relative_links", {"docs/README.md": "[a](../a%20b.md#top)"}, [DeadLink("../a%20b.md#top", "a b.md")]),
        ("relative_links", "[a](a.png?size=1) [a](a.png?size=2)", [DeadLink("a.png?size=1", "a.png")]),
        (
            "needs_stated",
            {"main.py": "model.cuda()\nOpenAI()\nname = 'google/gemma-2b'"},
            [UnstatedNeed(Need.GPU), UnstatedNeed(Need.API_KEY), UnstatedNeed(Need.GATED_MODEL)],
        ),
        ("keys_in_source", {"main.py": f"key = '{KEY}'"}, [None]),
    ],
)
def test_a_failure_says_what_it_is_about(subject_of, check, files, details):
    findings = run_check(REGISTRY[check], subject_of(files))
    assert [finding.detail for finding in findings] == details


def test_a_package_declared_by_its_imported_name_is_told_the_right_one(subject_of):
    subject = subject_of({"main.py": "import yaml", "requirements.txt": "yaml==6.0"})
    (finding,) = run_check(REGISTRY["imports_declared"], subject)
    assert (finding.outcome, finding.fix) == ("fail", "Declare pyyaml instead, with its version.")


def test_a_reported_finding_has_its_line_and_a_concrete_fix_but_no_detail(audit_of):
    files = {"README.md": shell("echo hi", "python scripts/run.py"), "src/run.py": ""}
    assert audit_of("readme_commands", files) == [
        {
            "check": "readme_commands",
            "outcome": "fail",
            "path": "README.md",
            "line": 5,
            "message": "The command names `scripts/run.py`, which is not in the repository.",
            "why": "The first command that names a missing file is where most users give up.",
            "fix": "Did you mean `src/run.py`? Correct the command.",
            "harm": "stops",
            "about": "scripts/run.py",
            "command": None,
        }
    ]


@pytest.mark.parametrize(
    ("check", "files", "line"),
    [
        ("needs_stated", {"main.py": '"""Calls\n.cuda() below."""\n# .cuda()\nmodel.cuda()'}, 4),
        ("needs_stated", {"a.ipynb": notebook("model.cuda()")}, None),
        ("home_paths", {"main.py": f"\nopen('{HOME}', '{HOME}')"}, 2),
        ("home_paths", {"a.ipynb": notebook(f"open('{HOME}')")}, None),
    ],
)
def test_a_finding_in_code_has_a_line_unless_it_is_in_a_notebook(audit_of, check, files, line):
    assert [finding["line"] for finding in audit_of(check, files)] == [line]


def test_a_report_quotes_no_key_absolute_path_or_query(audit_of):
    findings = audit_of("relative_links", f"[a]({KEY}.md) [b]({HOME}) [c](c.png?token=1)")
    assert [finding["message"] for finding in findings] == [
        "The link to `(a key).md` leads nowhere.",
        "The link to `(an absolute path)` leads nowhere.",
        "The link to `c.png` leads nowhere.",
    ]


def test_a_report_has_only_so_many_findings_of_one_check(audit_of):
    unpinned = "\n".join(f"package{number}" for number in range(MOST_FINDINGS + 1))
    assert len(audit_of("requirements_pinned", {"requirements.txt": unpinned})) == MOST_FINDINGS


def test_a_readme_that_cannot_be_read_fails_no_check_of_documents(subject_of):
    subject = subject_of({"main.py": "model.cuda()", "LICENSE": ""}, others=["README.md"])
    (need,) = run_check(REGISTRY["needs_stated"], subject)
    assert need.outcome == "unknown"
    assert need.detail is None
    assert run_check(REGISTRY["licence"], subject)[0].outcome == "pass"
    assert run_check(REGISTRY["tests"], subject)[0].outcome == "fail"


def test_a_detector_that_raises_gives_unknown(subject_of):
    broken = Check(lambda subject: 1 / 0, why="", fix="", reads_documents=False)
    expected = Finding("unknown", "The check could not read this repository (ZeroDivisionError).")
    assert run_check(broken, subject_of({})) == [expected]


@pytest.mark.skipif(not (OUTSIDE / "somef").is_dir(), reason="SOMEF's labelled READMEs are not ours to ship")
def test_headings_are_classified_better_than_by_somef(monkeypatch):
    monkeypatch.syspath_prepend(PROJECT / "benchmarks")
    from detectors import f1, somef_half

    sections = somef_half(OUTSIDE / "somef", "held_out")
    for topic in ("install", "usage"):
        labelled = sections.Label.str.contains(topic)
        ours = f1(labelled, sections.ours == topic)
        theirs = f1(labelled, sections.Prediction.str.contains(topic))
        assert ours > theirs, topic
