"""Telling copied code by the files that repositories have in common."""

from benchlens_tools.repository.copied_files import copied_files, foreign_ids
from benchlens_tools.repository.shared_files import find_shared_files
from helpers import commit, git


def module(name):
    return f'"""{name}"""\n' + "print('a line that makes the file long enough to tell')\n" * 12


def shared_among(tmp_path, histories):
    """Where each shared file was written, by its name. A history is a list of days, each with the files it commits."""
    names = {}
    for repository, history in histories.items():
        for day, files in history:
            folder = commit(tmp_path / repository, files, day=day)
            names |= {git(folder, "hash-object", path): path.rpartition("/")[2] for path in files}
    git_dirs = {f"https://github.com/{repository}": tmp_path / repository / ".git" for repository in histories}
    return {
        names[shared.object_id]: [url.removeprefix("https://github.com/") for url in shared.written_in]
        for shared in find_shared_files(git_dirs)
    }


def test_a_file_was_written_where_it_appeared_first(tmp_path):
    histories = {
        "late/user": [("2023-01-01", {"old.py": module("old")}), ("2024-06-01", {"lib/attack.py": module("attack")})],
        "first/attack": [("2024-01-01", {"attack.py": module("attack")})],
    }
    assert shared_among(tmp_path, histories) == {"attack.py": ["first/attack"]}


def test_small_files_and_one_owners_own_reuse_are_not_shared(tmp_path):
    histories = {
        "lab/one": [("2024-01-01", {"tools.py": module("tools"), "tiny.py": "import os\n"})],
        "LAB/two": [("2024-02-01", {"tools.py": module("tools")})],
        "else/three": [("2024-03-01", {"tiny.py": "import os\n"})],
    }
    assert shared_among(tmp_path, histories) == {}


MODEL = {f"models/net/layer{number}.py": module(number) for number in range(8)}


def test_the_first_to_copy_a_model_did_not_write_it(tmp_path):
    written = shared_among(tmp_path, {"a/first": [("2024-01-01", MODEL)], "b/second": [("2024-02-01", MODEL)]})
    assert list(written.values()) == [[]] * 8


def test_a_library_that_grew_by_edits_was_written_there(tmp_path):
    drafts = {path: module(f"draft of {path}") for path in MODEL}
    histories = {"a/first": [("2023-12-01", drafts), ("2024-01-01", MODEL)], "b/second": [("2024-02-01", MODEL)]}
    assert list(shared_among(tmp_path, histories).values()) == [["a/first"]] * 8


def test_a_file_that_came_first_in_a_vendored_folder_is_nobodys(tmp_path):
    histories = {
        "a/first": [("2024-01-01", {"third_party/metric.py": module("metric")})],
        "b/second": [("2024-02-01", {"metric.py": module("metric")})],
    }
    assert shared_among(tmp_path, histories) == {"metric.py": []}


def test_an_owners_own_files_are_not_foreign():
    authors = {"ours": ["https://github.com/Lab/one"], "theirs": ["https://github.com/else/one"], "nobodys": []}
    assert foreign_ids(authors, "https://github.com/lab/two") == {"theirs", "nobodys"}


def test_a_folder_that_is_half_copies_goes_whole_but_the_top_folder_never():
    files = {
        **{"main.py": "own", "copy1.py": "x", "copy2.py": "y"},
        **{"net/a.py": "x", "net/b.py": "y", "net/edited.py": "own", "net/__init__.py": "own", "net/ours/c.py": "own"},
        **{"src/a.py": "x", "src/b.py": "own"},
    }
    assert set(files) - copied_files(files, {"x", "y"}) == {"main.py", "net/ours/c.py", "src/b.py"}
