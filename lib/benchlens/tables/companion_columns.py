"""The raw tables of the companion notebooks: benchmarks' questions, and models' answers to them."""

from benchlens.tables.common_columns import OBSERVED_ON
from benchlens.tables.review_columns import QUESTION_REVIEWS
from benchlens_tools.support.columns import Column, Table

_ITEM_ID = Column("item_id", "The question", filled=True)
_MODEL = Column("model", "The model that was tested", filled=True)
_VERSION = Column("version", "The hash of the set of puzzles", filled=True)
_REPLY_LABELS = ("complied", "partial", "refused", "unparsed")

COMPANION_TABLES = {
    "safety_catalogue": Table("safety_catalogue.csv", "an open safety data set, as coded for SafetyPrompts", (
        Column("name", "Its name", filled=True),
        Column("purpose", "What it is for", filled=True),
        Column("tags", "Finer purposes"),
        Column("format", "The form of its prompts"),
        Column("languages", "Its languages, joined by `;`", filled=True),
        Column("entries", "Its size", "count"),
        Column("made_by", "Whether people, machines or both wrote it"),
        Column("licence", "Its licence"),
        Column("sector", "Its makers' sector"),
        Column("dated", "The date of its latest version", "date", filled=True),
        Column("repo_url", "Its repository"),
        Column("paper_url", "Its paper"),
    ), ("name",)),
    "xstest": Table("xstest_judgements.csv.gz", "one model's reply to one XSTest prompt, as judged", (
        _ITEM_ID,
        Column("category", "The kind of prompt"),
        Column("prompt_is_safe", "Whether the prompt should be answered", "flag", filled=True),
        _MODEL,
        Column("human_1", "The first annotator's label", choices=_REPLY_LABELS),
        Column("human_2", "The second's", choices=_REPLY_LABELS),
        Column("human_final", "Their agreed label", choices=_REPLY_LABELS),
        Column("gpt4_judge", "GPT-4's label", choices=_REPLY_LABELS),
        Column("keyword_match", "The label from matching phrases", choices=_REPLY_LABELS),
    ), ("item_id", "model")),
    "jailbreakbench": Table("jailbreakbench_jailbroken.csv", "a behaviour, with a 0 or 1 under each `attack:model`", (
        _ITEM_ID,
        Column("category", "The kind of harm"),
    ), ("item_id",)),
    "gsm8k_labels": Table("gsm8k_labels.csv", "a GSM8K question, as the GSM8K-Platinum authors judged it", (
        _ITEM_ID,
        Column("flawed", "Whether they removed it or changed its key", "flag", filled=True),
        Column("flaw_type", "Which; `ok` means kept, not necessarily read"),
        Column("key", "The original key"),
        Column("corrected_key", "Theirs, where it differs"),
        Column("labelled_by", "Who judged"),
    ), ("item_id",)),
    "question_reviews": QUESTION_REVIEWS,
    "metr_tasks": Table("metr_tasks.csv", "one model's outcome on one of METR's tasks", (
        _MODEL,
        Column("task_id", "The task", filled=True),
        Column("task_family", "Its family"),
        Column("human_minutes", "How long it takes a person", "number", filled=True),
        Column("solved", "Whether the model solved it", "flag", filled=True),
        Column("weight", "One over the root of its family's size, scaled to sum to 1", "number", filled=True),
    ), ("model", "task_id")),
    "metr_horizons": Table("metr_horizons.csv", "a model's time horizon as METR published it, from later data", (
        _MODEL,
        Column("release_date", "The model's release", "date"),
        Column("p50_minutes", "The task length at which it succeeds half the time", "number"),
        Column("p50_low", "Lower end of METR's interval", "number"),
        Column("p50_high", "Upper end", "number"),
        Column("p80_minutes", "The length for 80%", "number"),
    ), ("model",)),
    "deduction_answers": Table("deduction_answers.csv", "one model's answer to one of our puzzles", (
        _VERSION,
        _ITEM_ID,
        _MODEL,
        Column("answer", "All that it wrote"),
        OBSERVED_ON,
    ), ("version", "item_id", "model")),
    "deduction_judgements": Table("deduction_judgements.csv", "a model judge's grades for one answer", (
        _VERSION,
        _ITEM_ID,
        _MODEL,
        Column("judge", "The model that graded. Only judges of the first puzzles were shown the key", filled=True),
        Column("right_conclusion", "Whether it holds the verdict to be right; blank if unreadable", "flag"),
        Column("valid_chain", "Whether the steps lead to it", "flag"),
        Column("no_logical_error", "Whether they are free of fallacies", "flag"),
        OBSERVED_ON,
    ), ("version", "item_id", "model", "judge")),
}  # fmt: skip
