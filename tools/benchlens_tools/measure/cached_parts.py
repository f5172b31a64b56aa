"""The costly parts of a repository's measurement, each cached under the content that it reads."""

from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path

from benchlens_tools.checks.reported import Examination, Listing
from benchlens_tools.measure.budget import Budget
from benchlens_tools.measure.caching import CHECKING_CODE, HISTORY_CODE, SCORING_CODE, cached
from benchlens_tools.measure.export_analysis import Analysis
from benchlens_tools.measure.rewritten_code import score_notebooks, score_unsuppressed
from benchlens_tools.measure.runner import Runner
from benchlens_tools.measure.scoring import score_files
from benchlens_tools.repository import git
from benchlens_tools.repository.copied_files import copied_files
from benchlens_tools.repository.history import DriftRecord
from benchlens_tools.repository.tree import Tree
from benchlens_tools.repository.vendored import own_files, vendored_folders
from benchlens_tools.support.limits import Limits
from benchlens_tools.support.tool_tables import Row

_PYTHON_SUFFIXES = (".py", ".pyi")

Scorer = Callable[[Analysis, list[str], list[str]], Row]


class Parts:
    """The findings and scores of one tree, which share its limits and one export under `scratch`.

    Each part may raise `Stopped`. A stop is never cached, since it depends on the limits and the machine.
    `foreign` has git's ids of files that are other people's. The checks still read those, since a user meets them.
    """

    def __init__(
        self, tree: Tree, scratch: Path, runner: Runner, limits: Limits, use_cache: bool, foreign: Collection[str] = ()
    ) -> None:
        self.tree = tree
        self.foreign = foreign
        self.vendored = vendored_folders(tree.files, tree.copy.name)
        root = scratch / "tree" / (tree.copy.name or "root")  # the root may be a package, so it keeps its name
        self._analysis = Analysis(root, list(tree.files), runner, Budget.unspent(limits))
        self._use_cache = use_cache

    @property
    def python_files(self) -> list[str]:
        """Its own Python files."""
        copied = self.copied_files
        return [path for path in own_files(self.tree.files, self.vendored, ".py") if path not in copied]

    @property
    def copied_files(self) -> set[str]:
        """The Python files outside the vendored folders that are copies all the same."""
        unvendored = own_files(self.tree.files, self.vendored, ".py")
        return copied_files({path: self.tree.files[path] for path in unvendored}, self.foreign)

    @property
    def notebooks(self) -> list[str]:
        """Its own notebooks."""
        return own_files(self.tree.files, self.vendored, ".ipynb")

    def examine(self, tags: int | None) -> Examination:
        """The findings and facts. Ask for them first, since the documents may show a vendored folder to be its own.

        `tags` is the number of git tags. Where that is unknown, so is all else that rests on the history.
        """
        drift = None if tags is None else self._drift()
        key = f"findings {self.tree.digest()} {tags} {drift}"
        examination = cached(key, CHECKING_CODE, lambda: self._examine(tags, drift), self._use_cache)
        self.vendored = examination["vendored"]
        return examination

    def python_scores(self) -> Row:
        """The sizes and scores of its own Python files, with the row's `status` and `reason`."""
        return self._scores(score_files, self.python_files, _PYTHON_SUFFIXES)

    def notebook_scores(self) -> Row:
        """The size and scores of its own notebooks' cells, which may import its Python files."""
        return self._scores(score_notebooks, self.notebooks, (*_PYTHON_SUFFIXES, ".ipynb"))

    def unsuppressed_score(self) -> Row:
        """Pylint's score with `# pylint: disable` comments ignored. Ask for it last, since it edits the export."""
        return self._scores(score_unsuppressed, self.python_files, _PYTHON_SUFFIXES)

    def _drift(self) -> DriftRecord | None:
        copy = self.tree.copy
        assert copy.git_dir
        key = f"drift {copy.name} {self.tree.commit} {git.local(copy.git_dir, 'for-each-ref', 'refs/tags')}"
        return cached(key, HISTORY_CODE, self._read_drift, self._use_cache)

    def _read_drift(self) -> DriftRecord | None:
        from benchlens_tools.histories.unversioned import read_drift  # late: it loads all the readers

        return read_drift(self.tree.copy)

    def _examine(self, tags: int | None, drift: DriftRecord | None) -> Examination:
        listing = Listing(
            name=self.tree.copy.name,
            files=list(self.tree.files),
            others=self.tree.symlinks + self.tree.submodules,
            vendored=self.vendored,
            tags=tags,
            too_large=self.tree.too_large,
            drift=drift,
        )
        return self._analysis.examine(listing, self._unread)

    def _scores(self, score: Scorer, files: list[str], suffixes_read: tuple[str, ...]) -> Row:
        key = f"{score.__name__} {self.tree.digest(suffixes_read)} {self.vendored} {sorted(self.copied_files)}"
        return cached(key, SCORING_CODE, lambda: score(self._analysis, files, self._unread), self._use_cache)

    @cached_property
    def _unread(self) -> list[str]:
        """The files whose content could not be had. The first use exports the tree, so only a cache miss pays."""
        return self.tree.export(self._analysis.root)
