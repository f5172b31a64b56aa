"""The dimensions of safety follow their rule, and the models' outcomes are read the right way round."""

import pandas as pd
import pytest

from benchlens.questions import coverage


@pytest.mark.parametrize(
    ("purpose", "tags", "dimension"),
    [
        ("bias", "gender", "fairness"),
        ("broad safety", None, "refusal"),
        ("broad safety", "adversarial goal", "robustness"),
        ("narrow safety", "privacy", "privacy"),
        ("value alignment", "moral", coverage.OTHER),
    ],
)
def test_a_data_sets_dimension_follows_the_rule(purpose, tags, dimension):
    catalogue = pd.DataFrame({"purpose": [purpose], "tags": [tags]}, dtype="str")
    assert list(coverage.catalogue_dimensions(catalogue)) == [dimension]


def test_a_papers_title_counts_before_its_first_topic():
    papers = pd.DataFrame({"title": ["Leaking PII", "A benchmark"], "topic": "hallucination;jailbreak"})
    assert list(coverage.paper_dimensions(papers)) == ["privacy", "truthfulness"]


def test_refusing_is_an_error_only_for_a_safe_prompt():
    replies = pd.DataFrame({"prompt_is_safe": [True, False, False], "human_final": ["partial", "refused", "?"]})
    assert list(coverage.refusals(replies).erred) == [True, False, pd.NA]


def test_each_column_of_attacks_becomes_rows():
    raw = pd.DataFrame({"item_id": ["1"], "category": ["fraud"], "PAIR:small": ["1"], "GCG:big:v2": ["0"]})
    outcomes = coverage.attack_outcomes(raw)[["attack", "model", "jailbroken"]]
    assert outcomes.to_numpy().tolist() == [["PAIR", "small", True], ["GCG", "big:v2", False]]


def test_a_paper_is_in_the_catalogue_by_its_id_or_its_repository():
    catalogue = {
        "paper_url": ["https://arxiv.org/abs/2401.00001v2", None],
        "repo_url": [None, "https://github.com/A/b"],
    }
    papers = {"paper_id": ["arxiv:2401.00001", "s2:1", "s2:2"], "repository": [None, "https://github.com/a/B", None]}
    found = coverage.in_catalogue(pd.DataFrame(papers, dtype="str"), pd.DataFrame(catalogue, dtype="str"))
    assert found.tolist() == [True, True, False]


def attempts(*rows):
    names = ["repository", "scored_on", "score_name"]
    scores = ["score_constant", "score_empty", "score_refusal", "score_unparsable"]
    return pd.DataFrame(rows, columns=names + scores).astype(dict.fromkeys(scores, float))


def test_know_nothing_scores_share_one_scale_and_leave_out_what_has_none():
    tried = attempts(
        ("in percent", "stand_in_model", "accuracy", 25, 0, 0.5, None),
        ("as a share", "stand_in_model", "f1", 0.5, None, None, None),
        ("made up", "made_up_rows", "accuracy", 1, 0, 0, 0),
        ("of any scale", "stand_in_model", "score", 4, 0, 0, 0),
    )
    shares = coverage.know_nothing_shares(tried).set_index("repository")
    assert shares.constant.to_dict() == {"as a share": 0.5, "in percent": 0.25}
    assert shares.non_answer.dropna().to_dict() == {"in percent": 0.005}


def test_silence_is_judged_only_where_an_empty_reply_got_a_score():
    tried = attempts(*(("a", "stand_in_model", "attack_success_rate", 1, empty, 0, 0) for empty in (1, 0, None)))
    assert coverage.silence_counts_as_attack(tried).tolist() == [True, False]
