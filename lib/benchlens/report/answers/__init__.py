"""The study's answers for a reader who knows no statistics, and the rows behind them. All are computed, as Markdown."""

from benchlens.report.answers.checks import how_it_holds, missing_bounds, primary_table
from benchlens.report.answers.picture import answers_chart
from benchlens.report.answers.questions import Answer, benchmark_counts, in_plain_words, one_answer, plain_answers
from benchlens.report.answers.rows import FROM_A_NOTEBOOK, rows_behind, write_rows_behind

__all__ = [
    "FROM_A_NOTEBOOK",
    "Answer",
    "answers_chart",
    "benchmark_counts",
    "how_it_holds",
    "in_plain_words",
    "missing_bounds",
    "one_answer",
    "plain_answers",
    "primary_table",
    "rows_behind",
    "write_rows_behind",
]
