"""Results that a user's own notebook or script saves, beside the study's three parts."""

import nbformat
import pandas as pd
import pytest

from benchlens.analysis.families import Results, Test
from benchlens.analysis.parts import own_parts
from benchlens.analysis.stored_results import combine
from benchlens.corpus.sample import Sample
from benchlens.run.freshness import notebook_fingerprints
from benchlens.run.pipeline import needs
from benchlens.stats.shares import share
from benchlens.study import load_study
from benchlens_tools.support.errors import InputError
from helpers import write

pytestmark = pytest.mark.usefixtures("compendium")


def notebook(name, source):
    cells = [nbformat.v4.new_code_cell(source)]
    write(load_study().project / "notebooks", {name: nbformat.writes(nbformat.v4.new_notebook(cells=cells))})


def save(part):
    results = Results(Sample(load_study(start="2001-01-01", end="2001-01-02")), part)
    results.family("hers", [Test(share, pd.DataFrame({"yes": [True, False]}), "yes")])
    results.save()
    return results.sample.study


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ('results = Results(sample, "mine")', {"mine": "20"}),
        ("results = families.Results(\n    sample,\n    part='mine',\n)", {"mine": "20"}),
        ('# results = Results(sample, "mine")', {}),
        ('results = Results(sample, "rq1")', {}),
    ],
)
def test_a_notebook_makes_the_parts_that_it_names(source, parts):
    notebook("20_a.ipynb", source)
    assert own_parts(load_study()) == parts


def test_two_notebooks_may_not_write_over_each_other():
    notebook("20_a.ipynb", 'Results(sample, "mine")')
    notebook("21_b.ipynb", 'Results(sample, "mine")')
    with pytest.raises(InputError, match="Notebooks 20 and 21 both make"):
        own_parts(load_study())


def test_the_findings_wait_for_her_notebooks_and_these_never_for_each_other():
    notebook("20_a.ipynb", 'load_results(study)\nResults(sample, "a")')
    notebook("21_b.ipynb", 'load_results(study)\nResults(sample, "b")')

    waits = needs(load_study())

    assert waits["09"] == {"06", "07", "08", "20", "21"}
    assert waits["20"] == waits["21"] == {"06", "07", "08"}


def test_an_edit_outdates_her_results_and_the_macros_but_not_the_studys_own():
    notebook("20_a.ipynb", 'Results(sample, "mine")')
    study = save("mine")
    before = notebook_fingerprints(study)
    assert list(combine(study).index) == ["mine.yes"]

    notebook("20_a.ipynb", 'Results(sample, "mine")  # edited')

    after = notebook_fingerprints(study)
    assert combine(study).empty
    assert [number for number in before if before[number] != after[number]] == ["00", "09", "20"]


def test_a_scripts_results_count_until_the_data_changes():
    study = save("scripted")
    assert list(combine(study).index) == ["scripted.yes"]

    write(study.raw, {"csrankings.csv": "institution,rank\nU,1\n"})

    assert combine(study).empty
