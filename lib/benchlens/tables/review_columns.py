"""The raw table of what reviewers made of a benchmark's questions."""

from benchlens.tables.common_columns import OBSERVED_ON
from benchlens_tools.support.columns import Column, Table

REVIEW_KINDS = ("ambiguous", "wrong_key", "grading_fault", "sound")
QUESTION_REVIEWS = Table("question_reviews.csv", "one reviewer's reading of one question; a later one overrules it", (
    Column("benchmark", "The benchmark's name", filled=True),
    Column("item_id", "The question", filled=True),
    Column("reviewer", "Who read it", filled=True),
    Column("reviewer_type", "What the reviewer is", filled=True, choices=("person", "model")),
    Column("kind", "Its kind of flaw, if it has one", filled=True, choices=REVIEW_KINDS),
    OBSERVED_ON,
), subject=("benchmark", "item_id", "reviewer", "reviewer_type"))  # fmt: skip
