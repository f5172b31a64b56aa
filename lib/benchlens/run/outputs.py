"""Which files of a run's folder are ours, and the refusal to write over any other."""

import re
from collections.abc import Iterable
from pathlib import Path

from benchlens import fingerprints
from benchlens.analysis.parts import PARTS
from benchlens.report.manuscript import FIXED_FILES
from benchlens.run.manifest import MANIFEST, Made, read_manifest, write_manifest
from benchlens.study import Naming, Study
from benchlens_tools.support.errors import InputError

FOLDERS = ("data/processed/", "figures/", "report/")
APPENDICES = {"docs/methods.md": "methods", "docs/data.md": "data", "data/raw/README.md": "credits"}  # and their pages
MANUAL = "manual"  # the page that lists the whole manual, and the folder of those pages that are no appendix

_INPUTS = "data/processed/inputs.json"
_TABLES = {
    "00": ["data/processed/answers/*.csv"],
    "02": ["data/processed/decisions.csv"],
    "03": ["data/processed/papers.csv"],
    "04": ["data/processed/repositories.csv"],
    "09": ["data/processed/replication.csv", *(f"report/manuscript/{name}" for name in FIXED_FILES)],
    "13": ["data/processed/benchmarks.csv"],
} | {
    number: [f"data/processed/results/{part}.*", "data/processed/results.csv", _INPUTS]
    for part, number in PARTS.items()
}
_FIGURE_NAME = re.compile(r"""\bdraw\(\s*\w+,\s*f?["']([\w{}. -]+)["']""")
_FIELD = re.compile(r"\{.*?\}")


def written_by(notebook: Path, out: Path, made: Made) -> set[str]:
    """The files under `out` that have the names of this notebook's tables, figures and executed copy."""
    number = notebook.name.partition("_")[0]
    patterns = list(_TABLES.get(number, []))
    for figure in _figure_names(notebook):
        patterns += [f"figures/{figure}.{suffix}" for suffix in ("png", "svg", "csv")]
        patterns += [f"report/manuscript/{figure}.pdf", f"report/narrow/{figure}.svg"]
    names = _matching(out, patterns) | _existing(out, [f"report/{notebook.name}"])
    if number == "09":  # its LaTeX tables are named after the families of results
        names |= _matching(out, ["report/manuscript/*.tex"]) & made.outputs.keys()
    return names


def figures_of(study: Study) -> list[str]:
    """The names of the figures that the study's notebooks draw, in order. Others may still be drawing them.

    A name with a computed part is known only once its figure is there.
    """
    folder = study.out / "report" / "manuscript"
    names = []
    for notebook in study.numbered_notebooks():
        for name in _figure_names(notebook):
            names += sorted(pdf.stem for pdf in folder.glob(f"{name}.pdf")) if "*" in name else [name]
    return list(dict.fromkeys(names))


def is_our_folder(study: Study) -> bool:
    """Whether notebooks have written to the study's folder before, in a run or by hand."""
    out = study.out
    if out.is_relative_to(study.project / "runs") or read_manifest(out) or _has_our_inputs(out):
        return True
    # The first release left no manifest where a notebook was run by hand.
    return any((out / "figures" / f"{pdf.stem}.csv").is_file() for pdf in out.glob("report/manuscript/[0-9]*.pdf"))


def claim_folder(study: Study) -> None:
    """Make the study's folder ours, for a notebook that is run by hand. Raise if that could cost somebody a file."""
    if study.is_staged or is_our_folder(study):
        return
    _refuse_foreign_manifest(study.out, Naming.PARAMETERS)
    refuse_to_replace(study.out, _namesakes(study, study.numbered_notebooks()), Naming.PARAMETERS)
    write_manifest(study.out, study, Made())


def refuse_foreign_files(study: Study, notebooks: list[Path]) -> None:
    """Raise if a run of a study with these notebooks would replace a file that benchlens did not write.

    Only a run writes the site, so each page must be as the manifest has it. A notebook may be run by hand too, so
    in a folder of ours its files are known by their names.
    """
    _refuse_foreign_manifest(study.out, Naming.OPTIONS)
    made = read_manifest(study.out) or Made()
    pages = _site_files(study.out, notebooks)
    refuse_to_replace(study.out, {page for page in pages if not made.vouches_for(study.out, page)})
    if not is_our_folder(study):
        refuse_to_replace(study.out, _namesakes(study, notebooks))


def refuse_to_replace(out: Path, names: set[str], naming: Naming = Naming.OPTIONS) -> None:
    """Raise if any file is named."""
    if names:
        others = f" (and {len(names) - 1} more)" if len(names) > 1 else ""
        complaint = f"{out / min(names)}{others} is in the way, and is not as benchlens wrote it"
        raise InputError(f"{complaint}. Move it, or name another folder with {naming.of('out')}.")


def _has_our_inputs(out: Path) -> bool:
    return (out / _INPUTS).is_file() and b'"citation_providers"' in (out / _INPUTS).read_bytes()


def _refuse_foreign_manifest(out: Path, naming: Naming) -> None:
    if read_manifest(out) is None:
        refuse_to_replace(out, _existing(out, [MANIFEST]), naming)


def _namesakes(study: Study, notebooks: Iterable[Path]) -> set[str]:
    return {name for notebook in notebooks for name in written_by(notebook, study.out, Made())}


def _site_files(out: Path, notebooks: list[Path]) -> set[str]:
    pages = ["index", "choose", "papers", MANUAL, *APPENDICES.values(), *(notebook.stem for notebook in notebooks)]
    figures = [f"report/figures/{figure}.*" for notebook in notebooks for figure in _figure_names(notebook)]
    named = _existing(out, ["report/style.css", *(f"report/{page}.html" for page in pages)])
    return named | _matching(out, ["report/papers/*.html", "report/answers/*", f"report/{MANUAL}/*.html", *figures])


def _figure_names(notebook: Path) -> list[str]:
    """The names that its calls of `draw` give, with * for a part that is computed."""
    code = "\n".join(fingerprints.cells(notebook, "code"))
    return [_FIELD.sub("*", name) for name in _FIGURE_NAME.findall(code) if not name.startswith("{")]


def _matching(out: Path, patterns: Iterable[str]) -> set[str]:
    return {path.relative_to(out).as_posix() for pattern in patterns for path in out.glob(pattern)}


def _existing(out: Path, names: Iterable[str]) -> set[str]:
    return {name for name in names if (out / name).exists()}
