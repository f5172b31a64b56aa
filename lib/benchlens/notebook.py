"""What every notebook uses to open its study, and to show sentences, tables and figures."""

import base64
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import TYPE_CHECKING, Any

import pandas as pd
from IPython.display import HTML, Markdown, display

from benchlens.analysis.parts import PARTS, own_parts
from benchlens.analysis.stored_results import combine, stale_parts
from benchlens.corpus.sample import Sample
from benchlens.notebook_parameters import is_online, study_of
from benchlens.report import sentences
from benchlens.report.html_table import html_table
from benchlens.run.imports import with_imports
from benchlens.run.pipeline import run_notebooks
from benchlens.study import Study
from benchlens_tools.support.errors import InputError, RunError

if TYPE_CHECKING:
    from benchlens.report.figures import Chart

_FIGURE_PIXELS = 800


class Step(StrEnum):
    """What a notebook can collect from the live services."""

    PAPERS = "papers"
    INFLUENCE = "influence"
    REPOSITORIES = "repositories"


@contextmanager
def errors_in_one_line() -> Iterator[None]:
    """A context, or a decorator, in which an error of ours stops the notebook with its message and no traceback."""
    try:
        yield
    except (InputError, RunError) as error:
        lines = [f"{type(error).__name__}: {error}"]
        # IPython's hook. The error keeps its class, by whose name `benchlens run` chooses its exit code.
        error._render_traceback_ = lines.copy  # type: ignore[union-attr]
        raise


@errors_in_one_line()
def open_study(study_file: Any, start: Any, end: Any, out: Any, online: Any = False) -> tuple[Study, Sample]:
    """The study that the notebook's parameters name, and its sample. Blank ones keep the study file's values."""
    study = study_of(study_file, start, end, out, online)
    if not is_online(online) and not study.is_staged:  # a run has added them before its notebooks start
        study = with_imports(study, print)
    sample = Sample(study)
    say(sentences.provisional(sample))
    return study, sample


@errors_in_one_line()
def collect_if(online: Any, step: Step, sample: Sample) -> Sample:
    """The sample as it stands or, when online, read anew after that step has collected and shown what came."""
    if not is_online(online):
        return sample
    collect = _collector(step)
    show(collect(sample))
    fresh = Sample(sample.study)
    if not sample.is_provisional:  # or opening the study has said so
        say(sentences.provisional(fresh))
    return fresh


def _collector(step: Step) -> Callable[[Sample], pd.DataFrame]:
    # Late, so that an offline notebook loads no service's client.
    from benchlens.collect.influence import collect_influence
    from benchlens.collect.papers import collect_papers
    from benchlens.collect.repositories import collect_repositories

    collectors = {
        Step.PAPERS: collect_papers,
        Step.INFLUENCE: collect_influence,
        Step.REPOSITORIES: collect_repositories,
    }
    return collectors[step]


@errors_in_one_line()
def load_results(study: Study) -> pd.DataFrame:
    """Every result by id. Notebooks 06 to 08 are run first if theirs are absent or stale.

    A user's own notebook is not run, since it may be the one that asks.
    """
    if stale := stale_parts(study):
        run_notebooks(study, [PARTS[part] for part in stale])
    if not study.is_staged:
        own = own_parts(study)
        say(
            *(
                f"*The results of notebook {own[part]} are left out until it is run.*"
                for part in stale_parts(study, own)
            )
        )
    return combine(study)


def say(*paragraphs: str) -> None:
    """Show computed prose. Blank paragraphs are left out."""
    if text := "\n\n".join(filter(None, paragraphs)):
        display(Markdown(text))


def show(table: pd.DataFrame, folded: str = "") -> None:
    """Show a table, its text as text and unknown as a dash. With `folded`, behind that caption."""
    if table.empty:
        say("*There is nothing to list for this window.*")
    else:
        display(HTML(html_table(table, folded)))


def draw(sample: Sample, name: str, chart: "Chart", title: str) -> None:
    """Show a chart, and save it with its table under figures/. The title begins its alt text."""
    if sample.is_provisional:
        title += " (provisional)"
    png = chart.save(sample.study.out, name, title)
    if png is None:
        say("*There is nothing to draw for this window.*")
        return
    picture = {"image/png": base64.b64encode(png).decode(), "text/plain": title}
    appearance = {"alt": f"{title}. {chart.alt}".strip(), "width": _FIGURE_PIXELS}
    display(picture, metadata={"figure": name, "image/png": appearance}, raw=True)
