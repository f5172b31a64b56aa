"""The rule for freshness: a notebook's outputs hold only for the parameters, data and code that made them."""

from benchlens import fingerprints
from benchlens.analysis.parts import PARTS, makers
from benchlens.analysis.stored_results import stale_parts
from benchlens.run import pipeline
from benchlens.run.bundle import code_version
from benchlens.run.manifest import Made, package_versions
from benchlens.study import Study
from benchlens.study_file import read_study_file
from benchlens_tools.support.errors import RunError

_LABELLED_TABLES = ("screening.csv", "attempts.csv", "own_variables.csv")  # people add to these, and no collection does


class Watch:
    """What a run began with, to tell at its end whether its outputs may mix the old with the new."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._loaded = self._read_at_startup()
        self._typed = self._changed_by_people()
        self.fingerprints = notebook_fingerprints(study)

    def accept_collection(self) -> None:
        """Take the raw tables as they are now for the run's own, since it has added to them itself."""
        self.fingerprints = notebook_fingerprints(self._study)

    def has_changed(self) -> bool:
        """Whether a raw table or a notebook has. Raises for a change that this process could not take in."""
        if self._read_at_startup() != self._loaded:
            raise RunError(f"{self._study.file.name} or benchlens itself changed during the run. Run again.")
        return self._changed_by_people() != self._typed or notebook_fingerprints(self._study) != self.fingerprints

    def _read_at_startup(self) -> object:
        return read_study_file(self._study.file), code_version()

    def _changed_by_people(self) -> object:
        tables = self._study.input_hashes()
        code = [fingerprints.of_notebook_code(self._study, number) for number in pipeline.notebooks(self._study)]
        return [tables.get(name) for name in _LABELLED_TABLES], code, self._study.own_raw.is_dir()


def notebook_fingerprints(study: Study) -> dict[str, str]:
    """For each notebook's number, a fingerprint of all that its outputs and its chapter depend on, as of now."""
    shared = (fingerprints.of_data(study), code_version(), package_versions())
    behind_results = [fingerprints.of_notebook_code(study, number) for number in makers(study).values()]
    return {
        number: fingerprints.fingerprint(
            shared,
            fingerprints.of_notebook_code(study, number),
            fingerprints.cells(notebook, "markdown"),
            behind_results if pipeline.reads_results(notebook) else None,
        )
        for number, notebook in pipeline.notebooks(study).items()
    }


def stale_notebooks(study: Study, made: Made) -> set[str]:
    """The numbers of the notebooks whose outputs in the study's folder cannot be vouched for."""
    notebooks = pipeline.notebooks(study)
    maker_of = makers(study)
    with_stale_part = {maker_of[part] for part in stale_parts(study, maker_of)}
    # No run made the outputs of a fresh clone. There, one fresh part shows that data and rules are as they were.
    is_as_committed = not with_stale_part.issuperset(PARTS.values())
    stale = set(with_stale_part)
    for number, fingerprint in notebook_fingerprints(study).items():
        if number in made.notebooks:
            its_parts = [part for part, maker in maker_of.items() if maker == number]
            is_fresh = made.notebooks[number] == fingerprint and _are_as_made(study, made, its_parts)
        else:
            is_fresh = is_as_committed and not (with_stale_part and pipeline.reads_results(notebooks[number]))
        if not is_fresh:
            stale.add(number)
    return stale


def _are_as_made(study: Study, made: Made, parts: list[str]) -> bool:
    """Whether these parts of the results are as their run left them."""
    return all(made.vouches_for(study.out, f"data/processed/results/{part}.csv") for part in parts)
