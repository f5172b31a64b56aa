"""A whole run: made in a staging folder, and moved into place only when all of it has succeeded."""

import shutil
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

import pandas as pd

from benchlens.analysis.parts import PARTS, makers
from benchlens.analysis.stored_results import all_parts, combine, stale_parts
from benchlens.collect.citation_counts import PROVIDERS
from benchlens.corpus.sample import Sample
from benchlens.report import sentences
from benchlens.run import outputs, pipeline
from benchlens.run.freshness import Watch, stale_notebooks
from benchlens.run.imports import with_imports
from benchlens.run.manifest import Made, read_manifest
from benchlens.run.replacement import Replacement, carry_out, plan_replacement
from benchlens.run.staging import staging_folder
from benchlens.run.tidying import tidy
from benchlens.study import Study
from benchlens.tables.dictionary import RAW
from benchlens_tools.support.errors import RunError
from benchlens_tools.support.files import drafting, locked, refuse_unwritable
from benchlens_tools.support.machine_faults import require_temporary_room
from benchlens_tools.support.spelling import refuse_unknown

_MOST_STARTS = 3

Progress = Callable[[str], None]


def run_study(study: Study, only: Collection[str], progress: Progress, online: bool = False) -> list[str]:
    """The headline findings, after running the study's notebooks, or `only` some and those that they need."""
    pipeline.choose(study, only)  # so that a mistyped number is refused first
    if not online:  # a collection reads them itself, and asks the index about each
        study = with_imports(study, progress)
    _refuse_bad_inputs(Sample(study))
    for folder in ("", *outputs.FOLDERS):
        refuse_unwritable(study.out / folder)
    require_temporary_room()  # for the kernels' connection files
    if online:
        study = study.for_collecting()
    with locked(study.out, "run"):
        outputs.refuse_foreign_files(study, list(pipeline.notebooks(study).values()))
        try:
            return _run_until_at_rest(study, only, progress, online)
        except RunError as error:
            raise RunError(f"{str(error).rstrip('.')}. Earlier results are untouched.") from None


def save_outputs(study: Study, numbers: Collection[str]) -> None:
    """Replace these notebooks with the run's executed ones, for a commit."""
    for number, notebook in pipeline.notebooks(study).items():
        if number in numbers:
            with drafting(notebook) as draft:
                shutil.copyfile(study.out / "report" / notebook.name, draft)


def _refuse_bad_inputs(sample: Sample) -> None:
    """Raise for a bad table or a misspelt provider, so that it is one clear message before any notebook starts."""
    for name in RAW:
        sample.raw(name)
    stored = set(sample.raw("influence").provider)
    if stored - PROVIDERS:
        complaint = f"{sample.study.file.name}: unknown citation provider"
        refuse_unknown(sample.study.citation_providers, sorted(stored | PROVIDERS), complaint)


def _run_until_at_rest(study: Study, only: Collection[str], progress: Progress, online: bool) -> list[str]:
    for start in range(_MOST_STARTS):
        if start:
            progress("A raw table or a notebook changed during the run, so it starts again.")
        if start and study.own_raw.is_dir():  # a first import gives a study tables of its own
            study = study.with_own_data()
        with staging_folder(study.out) as folder:
            if headlines := _run_once(study, folder, only, progress, online=online and not start):
                return headlines
    raise RunError("The raw tables or the notebooks keep changing. Run again when they are at rest.")


def _run_once(study: Study, folder: Path, only: Collection[str], progress: Progress, online: bool) -> list[str] | None:
    """The headlines, with every output in place. None, with nothing replaced, if an input changed meanwhile."""
    watch = Watch(study)
    earlier = read_manifest(study.out) or Made()
    stale = set(makers(study).values()) if online else stale_notebooks(study, earlier)
    numbers = _with_stale_needs(study, pipeline.choose(study, only), stale)
    staged = replace(study, out=folder)
    _copy_results(study, staged, without={*stale, *numbers})

    progress(f"Running {sentences.count(len(numbers), 'notebook')} for {study.start} to {study.end}")
    if online:
        pipeline.run_notebooks(staged, numbers, progress, online, after_collecting=watch.accept_collection)
        stale = stale_notebooks(study, earlier)
        sample = Sample(study)
    else:
        sample = Sample(study)
        pipeline.run_notebooks(staged, numbers, progress, meanwhile=partial(_prepare_report, sample))
    current = (earlier.notebooks.keys() - stale) | set(numbers)
    fingerprints = {number: fingerprint for number, fingerprint in watch.fingerprints.items() if number in current}

    combined = combine(staged)
    results = None if stale_parts(staged) else combined
    headlines = _write_report(sample, folder, _chapters(study, folder, earlier, current), results)
    replacement = plan_replacement(study, folder, earlier, numbers if only else None, stale)
    if watch.has_changed():
        return None
    _tell_of_lacking_parts(study, staged, numbers, progress)
    carry_out(replacement, study, folder, fingerprints)
    _tell_what_went(replacement, left_stale=stale - set(numbers), progress=progress)
    return headlines


def _with_stale_needs(study: Study, numbers: list[str], stale: set[str]) -> list[str]:
    """The notebooks, and those whose results they read, unless these are fresh."""
    needs = pipeline.needs(study)
    needed = {need for number in numbers for need in needs.get(number, ())}
    return sorted({*numbers, *(needed & stale)})


def _copy_results(study: Study, staged: Study, without: set[str]) -> None:
    """Give the staged study the fresh results, but for those of the notebooks numbered `without`."""
    folder = staged.processed / "results"
    left_behind = {part for part, number in makers(study).items() if number in without}
    parts = set(all_parts(study)) - left_behind
    kept = parts.difference(stale_parts(study, parts))
    for file in study.processed.glob("results/*"):
        if file.stem in kept:
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / file.name)


def _chapters(study: Study, folder: Path, earlier: Made, current: set[str]) -> list[Path]:
    """The executed notebooks for the site: the staged ones, tidied, and earlier ones that are still current."""
    chapters = []
    for number, notebook in pipeline.notebooks(study).items():
        name = f"report/{notebook.name}"
        if (folder / name).is_file():
            tidy(folder / name, study)
            chapters.append(folder / name)
        elif number in current and earlier.vouches_for(study.out, name):
            chapters.append(study.out / name)
    return chapters


def _prepare_report(sample: Sample) -> None:
    """Load what the report needs from no notebook, while a core is free."""
    import_module("benchlens.run.site")
    _ = sample.papers


def _write_report(sample: Sample, folder: Path, chapters: list[Path], results: pd.DataFrame | None) -> list[str]:
    """Write the site, and give the headlines: the statistics and then the plain answers, which a terminal shows last.

    While a part of the results is lacking, they only say what the sample holds.
    """
    # Late: a bad input should not have to wait for nbconvert and the statistics packages.
    from benchlens.report.answers import plain_answers
    from benchlens.run.site import write_site

    if results is None:
        headlines = [f"{sentences.provisional(sample)} {sentences.scope(sample)}".strip(), sentences.provider(sample)]
        answers = []
    else:
        headlines = sentences.headlines(sample, results)
        answers = [answer.as_paragraph() for answer in plain_answers(sample, results)]
    write_site(folder / "report", chapters, headlines, sample, results)
    return headlines + answers


def _tell_of_lacking_parts(study: Study, staged: Study, numbers: list[str], progress: Progress) -> None:
    """Name a user's own results that she would look for in vain."""
    maker_of = makers(study)
    for part in stale_parts(staged, all_parts(study)):
        if part not in maker_of:
            progress(f"The results `{part}` are stale, and are left out, since no numbered notebook makes them.")
        elif part not in PARTS and maker_of[part] in numbers:
            mend = "It needs a first cell with the tag `parameters`, and a call of `results.save()`."
            progress(f"Notebook {maker_of[part]} saved no results `{part}` for this study. {mend}")


def _tell_what_went(replacement: Replacement, left_stale: set[str], progress: Progress) -> None:
    if left_stale and (replacement.removed or replacement.set_aside):
        numbers = ", ".join(sorted(left_stale))
        progress(f"The outputs of notebooks {numbers} were stale, and are gone until those are run again.")
    if replacement.set_aside:
        files = sentences.count(len(replacement.set_aside), "earlier file")
        progress(f"Kept {files} that no run had recorded, or that changed since, in {replacement.aside}.")
