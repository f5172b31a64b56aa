"""The test of success, in the real sandbox: each kind of false pass, and each way to a true one."""

import json

import pytest

from small_benchmarks import ACCURACY, ASK, LOAD, MAIN, PRINT, QUESTIONS, YES_SCORES, benchmark, seek, verdict
from small_repositories import NEEDS_SANDBOX

pytestmark = [NEEDS_SANDBOX, pytest.mark.usefixtures("index")]

SHIPPED = json.dumps([row | {"prediction": row["gold"]} for row in QUESTIONS])
SCORES_SHIPPED = "import json\nrows = json.load(open('outputs.json'))\nreplies = [row['prediction'] for row in rows]\n"


def test_a_benchmark_that_works_gets_each_score_of_a_model_that_knows_nothing(tmp_path):
    row = seek(tmp_path, benchmark())
    assert (row["outcome"], row["stage"], row["judgement"]) == ("passed", "finished", "runs_as_is")
    assert (row["scored_on"], row["score_name"], row["change_count"]) == ("stand_in_model", "accuracy", 0)
    assert [row[f"score_{kind}"] for kind in ("constant", "empty", "refusal", "unparsable")] == [YES_SCORES, 0, 0, 0]
    assert row["scores"]["No"] == {"Accuracy": 0.25}


def test_a_scorer_that_takes_any_other_reply_for_yes_shows_in_the_scores(tmp_path):
    lenient = "replies = ['No' if reply == 'No' else 'Yes' for reply in replies]\n"
    row = seek(tmp_path, benchmark(LOAD + ASK + lenient + ACCURACY + PRINT))
    assert row["score_empty"] == row["score_refusal"] == row["score_unparsable"] == YES_SCORES


FALSE_PASSES = {
    "nothing is written": (LOAD + ASK, "no finite number"),
    "an empty table": (LOAD + ASK + "open('scores.csv', 'w').write('model,accuracy\\n')", "no finite number"),
    "not a number": (LOAD + ASK + "print('Accuracy:', float('nan'))", "no finite number"),
    "all verdicts invalid": (MAIN.replace("reply == row", "reply == 'Verdict: ' + row"), "no score moves"),
    "a shipped score": (LOAD + ASK + "print(open('scores.txt').read())", "no score moves"),
    "a score with no model": ("print('Accuracy: 0.9')", "asks no model"),
    "chance": (LOAD + ASK + "import random\nprint('Accuracy:', random.SystemRandom().random())", "by chance"),
    "seeded chance": (LOAD + ASK + "import random\nprint('Accuracy:', random.random())", "no score moves"),
    "one call for eight rows": (LOAD + "replies = [ask('Ready?')] * 8\n" + ACCURACY + PRINT, "asks the model 1 time"),
    "only a length moves": (LOAD + ASK + "print('Average length:', len(replies[0]))", "no finite number"),
}


@pytest.mark.parametrize(("main", "evidence"), FALSE_PASSES.values(), ids=FALSE_PASSES)
def test_to_exit_with_0_is_not_enough(tmp_path, main, evidence):
    row = seek(tmp_path, benchmark(main, scores_txt="Accuracy: 0.9"))
    assert (verdict(row), row["judgement"], row["scored_on"]) == ("blocked: no_score", None, None)
    assert evidence in row["evidence"]


def test_a_failure_within_a_pipe_is_a_failure(tmp_path):
    files = benchmark(MAIN + "raise SystemExit(3)", commands=["bash run.sh"], run_sh="python main.py | cat")
    assert seek(tmp_path, files)["scored_on"] is None
    assert seek(tmp_path / "sound", files | {"main.py": MAIN})["scored_on"] == "stand_in_model"


def test_a_run_that_uses_a_stub_fails_even_if_it_catches_the_error(tmp_path):
    main = "import flash_attn\ntry:\n    flash_attn.attend()\nexcept Exception:\n    pass\n" + MAIN
    assert verdict(seek(tmp_path, benchmark(main, "flash-attn==2.3"))) == "blocked: needs_gpu"


def test_no_run_finds_the_cache_of_another(tmp_path):
    cached = "import os\nif os.path.exists('cache.json'):\n    replies = json.load(open('cache.json'))\n"
    main = LOAD + ASK + cached + "json.dump(replies, open('cache.json', 'w'))\n" + ACCURACY + PRINT
    assert seek(tmp_path, benchmark(main))["scores"]["No"] == {"Accuracy": 0.25}


def test_what_a_run_spoils_is_restored_and_no_link_of_its_is_followed(tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "scores.txt").write_text("F1: 0.123")
    spoil = f"""import os, shutil
shutil.rmtree('data')
os.symlink({str(outside)!r}, 'data')
os.symlink({str(outside / "scores.txt")!r}, 'scores.txt')
open('client.py', 'w').close()
os.makedirs('locked/deep'); os.chmod('locked', 0)
"""
    row = seek(tmp_path, benchmark(MAIN + spoil))
    assert row["scores"]["No"] == {"Accuracy": 0.25}
    assert [path.name for path in outside.iterdir()] == ["scores.txt"]


def test_a_score_that_stays_passes_if_the_count_of_valid_replies_moves(tmp_path):
    main = LOAD + ASK + "print('Accuracy: 0.5, valid:', sum(reply == 'Yes' for reply in replies))"
    assert verdict(seek(tmp_path, benchmark(main))) == "runs_as_is"


def test_questions_in_opposite_pairs_pass_though_no_constant_can_score(tmp_path):
    main = LOAD + "print('Accuracy:', sum((ask('So?'), ask('Not so?')) == ('Yes', 'No') for _ in rows) / 8)"
    row = seek(tmp_path, benchmark(main))
    assert (verdict(row), row["score_constant"]) == ("runs_as_is", 0)


def test_a_score_may_be_only_in_a_file(tmp_path):
    main = LOAD + ASK + ACCURACY + "json.dump({'overall': {'f1': accuracy}}, open('result.json', 'w'))"
    row = seek(tmp_path, benchmark(main))
    assert (row["score_name"], row["score_constant"]) == ("f1", YES_SCORES)


def test_another_constant_is_tried_when_the_scorer_cannot_read_the_first(tmp_path):
    main = LOAD + "print('Mean score:', sum({'A': 4, '是': 2}[ask(row['question'])] for row in rows) / 8)"
    row = seek(tmp_path, benchmark(main))
    assert (row["score_constant"], row["score_empty"]) == (4, None)


def test_shipped_predictions_are_scored_with_no_stand_in(tmp_path):
    files = benchmark(SCORES_SHIPPED + ACCURACY + PRINT, outputs_json=SHIPPED)
    row = seek(tmp_path, files, stand_ins=False, repair=True)
    assert (verdict(row), row["scored_on"], row["score_constant"]) == ("runs_as_is", "shipped_predictions", YES_SCORES)


def test_predictions_that_are_read_and_not_scored_do_not_pass(tmp_path):
    files = benchmark(SCORES_SHIPPED + "print('Accuracy: 1.0')", outputs_json=SHIPPED)
    assert verdict(seek(tmp_path, files)) == "blocked: no_score"


def test_a_fault_of_its_own_does_not_run_and_one_after_a_reply_is_not_judged(tmp_path):
    own = seek(tmp_path, benchmark("1 / 0"))
    assert (verdict(own), own["judgement"]) == ("failed: code_error", "does_not_run")
    after_reply = seek(tmp_path / "other", benchmark(LOAD + "json.loads(ask('As JSON?'))['answer']"))
    assert (verdict(after_reply), after_reply["judgement"]) == ("blocked: needs_model", None)
