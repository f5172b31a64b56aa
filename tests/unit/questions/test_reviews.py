"""Filled review sheets are stored whole or not at all, and a review is scored as by hand."""

import openpyxl
import pandas as pd
import pytest

from benchlens.questions import ranking, review_trial
from benchlens.questions.filled_reviews import import_review, latest_kinds
from benchlens.questions.responses import read_answers, read_responses
from benchlens.questions.review import write_review_sheet
from benchlens.tables.reader import read_raw
from helpers import PROJECT, invoke, rows_of, write

SHEET = (
    "item_id,question,model_kind,kind,reason\nq1,Secret?,sound,Wrong key,Secret\nq2,,unknown,sound,\nq3,,ambiguous,,\n"
)


@pytest.fixture
def store(tmp_path):
    def run(sheet=SHEET, *options, out="reviews.csv", reviewer="Ann"):
        write(tmp_path, {"sheet.csv": sheet})
        names = ["--benchmark", "sums", "--reviewer", reviewer]
        return invoke("reviews", "sheet.csv", "--out", out, *names, *options, cwd=tmp_path)

    return run


def stored(folder):
    return [(row["item_id"], row["reviewer_type"], row["kind"]) for row in rows_of(folder / "reviews.csv")]


def test_a_persons_kinds_are_stored_without_any_text(tmp_path, store):
    done = store()
    assert stored(tmp_path) == [("q1", "person", "wrong_key"), ("q2", "person", "sound")]
    assert "1 row(s) give no kind" in done.stdout
    assert "Secret" not in (tmp_path / "reviews.csv").read_text()


def test_a_models_unreadable_reply_is_no_kind(tmp_path, store):
    store(SHEET, "--by-model")
    assert stored(tmp_path) == [("q1", "model", "sound"), ("q3", "model", "ambiguous")]


def test_a_repeat_adds_nothing_and_a_change_overrules(tmp_path, store):
    earlier = "benchmark,item_id,reviewer,reviewer_type,kind,observed_on\nsums,q2,Ann,person,sound,2020-01-01\n"
    write(tmp_path, {"question_reviews.csv": earlier})
    assert "1 new" in store(out="question_reviews.csv").stdout
    assert "0 new" in store(out="question_reviews.csv").stdout
    store("item_id,kind\nq1,ambiguous\n", out="question_reviews.csv")
    store("item_id,kind\nq1,sound\n", out="question_reviews.csv", reviewer="Bo")
    kinds = latest_kinds(read_raw(tmp_path, "question_reviews"), "sums", "Ann")
    assert kinds.to_dict() == {"q1": "ambiguous", "q2": "sound"}


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("item_id,kind\nq1,sound\nq2,fine\n", "sheet.csv, row 3: kind is 'fine', and must be one of"),
        ("item_id,kind\nq1,sound\nq1,ambiguous\n", "sheet.csv, row 3: it repeats"),
        ("item_id,kind\nq1,sound\n,ambiguous\n", "sheet.csv, row 3: item_id is blank"),
        ("item_id,model_kind,kind\nq1,sound,\n", "`model_kind` with --by-model"),
    ],
)
def test_an_unclear_sheet_adds_nothing(tmp_path, store, sheet, message):
    done = store(sheet)
    assert done.returncode == 2
    assert message in done.stderr
    assert not (tmp_path / "reviews.csv").exists()


@pytest.mark.parametrize("out", ["sheet.csv", "mine.csv", "mine.xlsx", "raw/papers.csv"])
def test_only_a_table_of_reviews_is_added_to(tmp_path, store, out):
    write(tmp_path, {"mine.csv": "a,b\n1,2\n"})
    assert store(out=out).returncode == 2
    assert {path.name: path.read_text() for path in tmp_path.rglob("*.csv")} == {
        "mine.csv": "a,b\n1,2\n",
        "sheet.csv": SHEET,
    }


def test_an_exported_workbook_comes_back_with_its_ids_inert(tmp_path):
    sheet = tmp_path / "sheet.xlsx"
    write_review_sheet(sheet, pd.DataFrame({"item_id": ["007", "=1+1"]}))
    workbook = openpyxl.load_workbook(sheet)
    (column,) = (cells for cells in workbook.worksheets[0].columns if cells[0].value == "kind")
    column[1].value, column[2].value = "sound", "ambiguous"
    workbook.save(sheet)
    import_review(sheet, tmp_path / "reviews.csv", "sums", "Ann")
    assert stored(tmp_path) == [("007", "person", "sound"), ("'=1+1", "person", "ambiguous")]


def test_only_a_review_that_says_sound_takes_a_flag_away(monkeypatch):
    monkeypatch.setattr(review_trial, "FLAGGED", 3)
    ranked = pd.DataFrame({"rank": [1, 2, 3, 4, 5]}, list("abcde"))
    kinds = pd.Series({"a": "wrong_key", "b": "sound", "d": "ambiguous"})
    read = review_trial.reading_lists(ranked, kinds)["flagged and upheld"]
    assert list(read) == ["a", "c"]
    precision, recall = review_trial.precision_and_recall(read, pd.Series([1, 1, 0, 0, 1], list("abcde")))
    assert [(precision.n_yes, precision.n), (recall.n_yes, recall.n)] == [(1, 2), (1, 3)]


def test_the_stored_review_is_of_todays_rankings():
    raw = PROJECT / "data/raw"
    helm, zeroeval = (read_responses(raw / f"gsm8k_responses_{name}.csv.gz") for name in ("helm", "zeroeval"))
    answers = read_answers(raw / "gsm8k_answers_zeroeval.csv.gz", zeroeval)
    rankings = [ranking.rank_questions(*given).set_index("item_id") for given in ([helm], [zeroeval, answers])]
    flagged = {item for ranked in rankings for item in ranked.index[: review_trial.FLAGGED]}
    others = set(review_trial.unflagged_sample(rankings))
    assert len(others - flagged) == 100
    assert set(latest_kinds(read_raw(raw, "question_reviews"), "gsm8k", "reviewer_a").index) == flagged | others
