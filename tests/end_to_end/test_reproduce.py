"""Small repositories of our own, in the real sandbox, with a package index on loopback."""

import io
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil
import pytest

from benchlens_tools.reproduce import resolving
from benchlens_tools.reproduce.attempt import attempt
from benchlens_tools.reproduce.climbing import climb
from benchlens_tools.reproduce.installer import Installer
from benchlens_tools.reproduce.interpreters import interpreters
from benchlens_tools.reproduce.plan import Edit, Plan, StandIn, make_plan
from benchlens_tools.reproduce.sandbox import Supervisor
from benchlens_tools.reproduce.stop import Cause, MissingFile, MissingModule, NoWheel, Stop
from benchlens_tools.support.errors import RunError
from benchlens_tools.support.limits import Limits
from helpers import BENCHLENS, commit, invoke, rows_of, wait_until, write
from small_repositories import NEEDS_SANDBOX, TAKES_HELP, project, readme, source_archive, subject_of, wheel

pytestmark = [NEEDS_SANDBOX, pytest.mark.usefixtures("index")]
README = readme("pip install -r requirements.txt", "python main.py")
PASSED = "passed at finished"


@pytest.fixture
def tried(tmp_path):
    """The row and details of an attempt. Only a committed repository is also resolved as of its date."""

    def row(code, requirements="", files=None, make=write, **limits):
        content = README | {"main.py": code, "requirements.txt": requirements} | (files or {})
        report = attempt(str(make(tmp_path / "demo", content)), tmp_path / "log", Limits(**limits))
        return report.row | report.details

    return row


@pytest.fixture
def supervisor(tmp_path):
    return Supervisor(write(tmp_path / "scratch", {}), io.BytesIO(), Limits())


@pytest.fixture
def climbed(tmp_path, supervisor):
    """How far a repository's own plan gets, with these changes to it."""

    def reached(files, **changes):
        subject = subject_of(tmp_path, README | {"requirements.txt": ""} | files)
        plan = replace(make_plan(subject), pythons=(sys.version_info.minor,))
        return climb(replace(plan, **changes), subject, supervisor)

    return reached


def ending(row):
    return f"{row['outcome']} at {row['stage']}" + (f": {row['cause']}" if row["cause"] else "")


# Stages


@pytest.mark.parametrize(
    ("code", "requirements", "expected"),
    [
        ("", "drifting=1.0", "failed at declared: bad_declaration"),
        ("", "strict\ndrifting==2.0", "failed at declared: conflict"),
        ("", "absent-package", "blocked at declared: needs_package"),
        ("import logging\nlogging.error('request failed')", "", "blocked at imported: logs_errors"),
        (TAKES_HELP + "1 / 0", "", "failed at started: code_error"),
    ],
)
def test_stages_and_causes(tried, code, requirements, expected):
    assert ending(tried(code, requirements)) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (readme("ls"), "blocked at imported: no_entry_point"),
        (readme("python main.py --help"), "blocked at started: no_entry_point"),
        (readme("bash run.sh") | {"run.sh": "python -c '1/0'\necho done"}, "failed at imported: code_error"),
        ({"README.md": "Use Python 3.99."}, "blocked at declared: needs_interpreter"),
    ],
)
def test_a_readme_that_does_not_lead_to_the_end(tried, files, expected):
    assert ending(tried(TAKES_HELP, files=files)) == expected


def test_a_readme_with_steps_before_its_example_passes(tried):
    steps = ["mkdir src/out", "python prepare.py", "export PYTHONPATH=$PWD/../lib", "cd src"]
    example = """import argparse, os, sys, library
from . import sibling
if argparse.ArgumentParser().parse_known_args()[1] != ["Stop; then go"] or os.environ["A"] != "1":
    sys.exit(1)
open("out/prepared")
"""
    files = {
        "prepare.py": "open('src/out/prepared', 'w')",
        "lib/library.py": "",
        "src/torchsafe/run.py": example,
        "src/torchsafe/sibling.py": "",
    }
    assert ending(tried("", files=files | readme(*steps, 'A=1 python -u -m torchsafe.run "Stop; then go"'))) == PASSED


def test_a_modules_package_is_put_on_the_path(tried):
    assert ending(tried("", files=readme("python -m pkg.go") | {"src/pkg/go.py": ""})) == PASSED


# Ways to install


def test_no_package_is_guessed_from_an_import(tried, index):
    assert ending(tried("import drifting", files={"README.md": "Hello."})) == "failed at none: no_environment"
    assert index == []


def test_wheels_are_installed_and_sources_built_without_running_them_outside(tried):
    assert ending(tried("import buildable, eager", "buildable\neager")) == PASSED


def test_a_project_is_built_with_its_extras_and_the_readmes_pins_win(tried):
    files = readme("pip install .[all]", "pip install drifting==2.0", "python main.py")
    files |= project("built", needs=['strict; extra == "all"'])
    assert ending(tried("import built, strict\nfrom drifting import new", files=files)) == PASSED


@pytest.mark.parametrize("make", [partial(wheel, version="0.1"), source_archive])
def test_an_archive_in_the_tree_is_installed_in_place_of_its_namesake_on_the_index(tried, index, make):
    name, content = make("drifting")
    code = "import drifting\nassert not hasattr(drifting, 'new')"
    assert ending(tried(code, f"./vendor/{name}\ndrifting", {f"vendor/{name}": content})) == PASSED
    assert "/simple/drifting/" not in index


def test_a_project_gets_its_sibling_from_the_tree(tried, index):
    files = readme("pip install .", "python main.py") | project("built", needs=["drifting"])
    files["pyproject.toml"] += '[project]\ndependencies = ["drifting"]\n[tool.uv.sources]\ndrifting = {path = "lib"}'
    files |= {f"lib/{path}": text for path, text in project("drifting").items()}
    assert ending(tried("import built, drifting\nassert not hasattr(drifting, 'new')", files=files)) == PASSED
    assert "/simple/drifting/" not in index


def test_a_name_that_only_the_build_reveals_is_kept_off_the_index(tried, index):
    files = readme("pip install .", "python main.py") | project("built", needs=["drifting"])
    assert ending(tried("", "git+https://example.invalid/drifting", files)) == "blocked at declared: other_source"
    assert "/simple/drifting/" not in index


def test_an_extra_package_with_a_source_is_kept_off_the_index(climbed, index):
    files = {"main.py": "import drifting", "install.sh": "pip install git+https://example.invalid/drifting"}
    assert climbed(files, extra_packages=("drifting",)).stop.cause == Cause.OTHER_SOURCE
    assert index == []


def test_a_source_that_does_not_build_has_no_wheel(climbed):
    stop = climbed({"main.py": "", "requirements.txt": "unbuildable"}).stop
    assert stop.cause == Cause.NEEDS_PACKAGE
    assert stop.detail == NoWheel("unbuildable")


@pytest.mark.parametrize(
    ("details", "expected"),
    [({10: NoWheel("a")}, 9), ({10: None}, 10), ({10: NoWheel("a"), 9: NoWheel("a"), 11: NoWheel("a")}, 10)],
)
def test_another_python_is_tried_only_for_want_of_a_wheel(tmp_path, supervisor, monkeypatch, details, expected):
    def resolve(installer, requirements, overrides):
        minor = int(installer.python.name)
        if minor in details:
            raise Stop(Cause.NEEDS_PACKAGE, "no wheel or source for this Python", details[minor])
        return []

    monkeypatch.setattr(Installer, "resolve", resolve)
    monkeypatch.setattr(resolving, "interpreters", lambda: {minor: Path(str(minor)) for minor in (9, 10, 11)})
    assert resolving.resolve(Plan(pythons=(10, 9, 11)), subject_of(tmp_path, {}), supervisor).python == expected


# What a plan carries


def test_an_extra_package_is_installed(climbed):
    files = {"main.py": "import drifting"}
    assert climbed(files).stop.detail == MissingModule("drifting")
    assert climbed(files, extra_packages=("drifting",)).stage == "finished"


def test_edits_reach_the_imports_and_the_example_but_not_the_repository(climbed, tmp_path):
    edits = (Edit("main.py", b"assert open('new/data', 'rb').read() == b'\\xff'"), Edit("new/data", b"\xff"))
    assert climbed({"main.py": "import absent"}, edits=edits).stage == "finished"
    assert (tmp_path / "demo/main.py").read_text() == "import absent"
    assert not (tmp_path / "demo/new").exists()


def test_an_edit_reaches_the_build(climbed):
    files = readme("pip install .") | project("built")
    stop = climbed(files, edits=(Edit("backend.py", b"raise SystemExit('edited')"),)).stop
    assert stop.cause == Cause.BUILD_ERROR
    assert stop.evidence == "edited"


def test_a_stand_in_is_supplied_as_it_is_and_wins_over_the_readme(climbed):
    files = readme("MODEL=large python main.py") | {"main.py": "import os\nassert os.environ['MODEL'] == '$tiny \"one'"}
    assert climbed(files, stand_ins=(StandIn("MODEL", '$tiny "one'),)).stage == "finished"


def test_a_script_that_is_not_there_is_named(climbed):
    reached = climbed(readme("python absent.py") | {"main.py": ""})
    assert reached.stage == "imported"
    assert reached.stop.detail == MissingFile("absent.py")


@pytest.mark.parametrize(
    ("name", "requirement", "decay", "stage"),
    [("old", "drifting", "stopped_working", "finished"), ("nil", "drifting<2", "never_worked", "installed")],
)
def test_a_failure_is_tried_again_as_of_the_commit(tried, name, requirement, decay, stage):
    row = tried(f"from drifting import {name}", requirement, make=commit)
    assert ending(row) == "failed at installed: incompatible_package"
    assert row["decay"] == decay
    assert row["dated_stage"] == stage
    assert row["pinned"] == ["drifting==1.0"]
    assert {type(row[column]) for column in ("stage", "outcome", "cause", "decay", "dated_stage")} == {str}


def test_what_is_no_failure_is_not_tried_again_but_gets_its_pins(tried, tmp_path):
    row = tried("import drifting, os\nos.environ['OPENAI_API_KEY']", "drifting", make=commit)
    assert (row["outcome"], row["cause"]) == ("blocked", "needs_key")
    assert (tmp_path / "log").read_text(encoding="utf-8").count("Traceback") == 1
    assert row["pinned"] == ["drifting==1.0"]


# The sandbox's guarantees


def test_the_sandbox_has_no_network(tried, index):
    row = tried(f"import urllib.request\nurllib.request.urlopen('{os.environ['UV_DEFAULT_INDEX']}/leak')")
    assert ending(row) == "blocked at imported: needs_download"
    assert index == []


def test_the_sandbox_has_no_keys_home_or_privilege_and_works_on_a_copy(tried, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(write(tmp_path / "home", {"secret": "x"})))
    monkeypatch.setenv("SOME_API_KEY", "x")
    code = f"""import os, sys
assert "SOME_API_KEY" not in os.environ
assert not os.path.exists({str(tmp_path)!r})
assert os.getuid()
assert len([name for name in os.listdir("/proc") if name.isdigit()]) < 5
assert not any(os.access(place, os.W_OK) for place in ("/", "/usr", "/etc", "/dev", sys.prefix, sys.base_prefix))
assert os.listdir("/etc")
os.remove("README.md")
"""
    assert ending(tried(code)) == PASSED
    assert (tmp_path / "demo/README.md").exists()


@pytest.mark.parametrize("make", [write, commit])
def test_files_of_keys_stay_out_and_their_templates_come_in(tried, tmp_path, make):
    keys = [".env", ".env.local", ".env.example.bak", "app/.env", "app/deep/.env.production"]
    templates = [".env.example", ".env.local.example", ".env.sample", "app/.env.template"]
    code = "import pathlib\nprint('found', *sorted(map(str, pathlib.Path().rglob('.env*'))))"
    tried(code, files=dict.fromkeys(keys + templates, "KEY=x"), make=make)
    assert f"found {' '.join(templates)}" in (tmp_path / "log").read_text().splitlines()


@pytest.mark.parametrize(
    ("code", "limits", "cause"),
    [
        ("x = bytearray(500 * 2**20)", {"megabytes": 300}, "memory"),
        ("import subprocess\n[subprocess.Popen(['sleep', '30']) for _ in range(60)]", {"processes": 30}, "processes"),
    ],
)
def test_an_example_that_passes_a_limit_is_over_budget(tried, code, limits, cause):
    assert ending(tried(code, **limits)) == f"over_budget at imported: {cause}"


@pytest.mark.parametrize(
    ("script", "limits", "cause"),
    [
        ("sleep infinity", Limits(seconds=0), Cause.TIME),
        ("for file in a /tmp/b; do head -c 700K /dev/urandom > $file; done", Limits(disk_megabytes=1), Cause.DISK),
    ],
)
def test_a_command_is_stopped_at_a_limit(supervisor, script, limits, cause):
    venv = Installer(supervisor, interpreters()[sys.version_info.minor]).install([])
    supervisor.limits = limits
    with pytest.raises(Stop) as stopped:
        supervisor.sandboxed(["sh", "-c", script], supervisor.new_folder("work"), venv)
    assert stopped.value.cause == cause


@pytest.mark.parametrize(
    ("later_packages", "printed"),
    [({"twin": "twin==2"}, ["old", "new"]), ({"twin": "twin==1", "other": "other==1"}, ["old", "old"])],
)
def test_environments_share_bytecode_only_where_their_versions_agree(supervisor, later_packages, printed):
    installer = Installer(supervisor, interpreters()[sys.version_info.minor])
    outputs = []
    for word, packages in (("old", {"twin": "twin==1"}), ("new", later_packages)):
        venv = replace(installer.install([]), packages=frozenset(packages.items()))
        module = next(venv.folder.glob("lib/*/site-packages")) / "twin.py"
        module.write_text(f"print('{word}')")
        os.utime(module, (0, 0))
        ending = supervisor.sandboxed(["python", "-c", "import twin"], supervisor.new_folder("work"), venv)
        outputs.append(ending.output.strip())
    assert outputs == printed


def test_code_that_finds_the_disk_full_is_not_blamed(tried):
    code = "raise OSError(28, 'No space left on device')"
    with pytest.raises(RunError, match="No space left"):
        tried(code, disk_megabytes=2**30)
    assert ending(tried(code, disk_megabytes=8)) == "over_budget at imported: disk"


def has_sleeping_child(process):
    with suppress(psutil.NoSuchProcess):
        return any(child.name() == "sleep" for child in process.children(recursive=True))


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


def test_an_interrupt_leaves_no_process_or_environment(tmp_path):
    code = "import subprocess\nsubprocess.run(['sleep', '300'], start_new_session=True)"
    folder = write(tmp_path / "demo", readme("python main.py") | {"main.py": code})
    scratch = write(tmp_path / "scratch", {})
    heed_interrupts = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background shell ignores them
    with psutil.Popen(
        [*BENCHLENS, "reproduce", folder],
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=heed_interrupts,
        stderr=subprocess.PIPE,
    ) as run:
        wait_until(lambda: has_sleeping_child(run))
        started = run.children(recursive=True)
        run.send_signal(signal.SIGINT)
        _, errors = run.communicate()
    assert b"Traceback" not in errors
    wait_until(lambda: not any(map(is_alive, started)))
    assert list(scratch.glob("benchlens-*")) == []


def test_without_a_sandbox_it_refuses_and_points_to_the_sheet(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    done = invoke("reproduce", tmp_path)
    assert done.returncode == 2
    assert "bubblewrap" in done.stderr
    assert "sheets export attempts" in done.stderr


# The command


def test_the_command_says_how_far_it_got_and_saves_the_pins(tmp_path):
    files = README | {"main.py": "raise ValueError('red\\x1b[31m')", "requirements.txt": "drifting<2"}
    folder = commit(tmp_path / "demo", files)
    *findings, pins, log = invoke("reproduce", folder).stdout.splitlines()
    assert findings == [
        f"{folder}: failed",
        "Stages passed: declared, resolved, installed, imported",
        "Stopped because its own code raises an error (code_error).",
        "Evidence: ValueError: red [31m",
        "With the packages of the commit's date it fails too (never_worked).",
    ]
    assert Path(pins.removeprefix("Packages as of the commit, pinned: ")).read_text() == "drifting==1.0\n"
    assert "Traceback" in Path(log.removeprefix("Log: ")).read_text()


def test_attempts_are_added_without_their_evidence(compendium, tmp_path):
    folder = write(tmp_path / "demo", {"main.py": "import their_words"})
    table = compendium / "data/raw/attempts.csv"
    before = rows_of(table)
    for _ in range(2):
        printed = json.loads(invoke("reproduce", folder, "--json", "--record").stdout)
        assert "their_words" in printed["evidence"]
    *earlier, first, second = rows_of(table)
    assert earlier == before
    assert first["cause"] == second["cause"] == "no_environment"
    assert "their_words" not in table.read_text(encoding="utf-8")


def test_a_batch_records_what_the_hours_do_not_reach_and_resumes(compendium, tmp_path):
    table = compendium / "data/raw/attempts.csv"
    untried = {row["repository"] for row in rows_of(table)[:2]}
    header, _, _, *later = table.read_text(encoding="utf-8").splitlines(keepends=True)
    kept = [header, *later]
    table.write_text("".join(kept), encoding="utf-8")
    batch = ["reproduce", "--linked", "--copies", write(tmp_path / "no copies", {})]

    for _ in range(2):
        assert invoke(*batch, "--hours", 0).stdout == "Recorded 0 attempt(s); 2 not attempted.\n"
    resumed = invoke(*batch, "--json")

    assert {row["repository"] for row in json.loads(resumed.stdout)} == untried
    assert resumed.stderr.endswith("blocked after none (no_copy); 0 left\n")
    _header, *kept_rows = kept
    added = rows_of(table)[len(kept_rows) :]
    assert [row["outcome"] for row in added] == ["not_attempted", "not_attempted", "blocked", "blocked"]
