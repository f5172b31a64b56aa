"""Write the README's answers from the stored results of the project's own study.

uv run python scripts/write_answers.py
"""

from pathlib import Path

from benchlens.analysis.stored_results import indexed_by_id
from benchlens.corpus.sample import Sample
from benchlens.report import answers
from benchlens.report.answers.rows import IN_THE_PROJECT
from benchlens.study import load_study
from benchlens.tables.dictionary import RESULTS
from benchlens.tables.reader import read_table

README = Path(__file__).parents[1] / "README.md"
_BEGINNING = "<!-- scripts/write_answers.py writes from here -->"
_END = "<!-- to here -->"


def readme_with_answers() -> str:
    """The README, with today's answers between its two marks."""
    study = load_study(project=README.parent)
    results = indexed_by_id(read_table(study.processed / RESULTS.file, RESULTS))
    text = answers.in_plain_words(Sample(study), results, IN_THE_PROJECT)
    before, _, rest = README.read_text(encoding="utf-8").partition(_BEGINNING)
    _, _, after = rest.partition(_END)
    return f"{before}{_BEGINNING}\n\n{text}\n\n{_END}{after}"


if __name__ == "__main__":
    README.write_text(readme_with_answers(), "utf-8", newline="\n")
