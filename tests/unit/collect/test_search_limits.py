"""A study's context, its fields and its largest search."""

import re

import pytest

from benchlens.collect.papers import collect_papers
from benchlens.corpus.sample import Sample
from benchlens.study import load_study
from benchlens_tools.support.errors import InputError
from fake_services import STUDY, Answer, paper
from helpers import PROJECT, rows_of, write

ON_MODELS = "Do language models hallucinate citations? A benchmark"
ON_SURGERY = "Visual hallucinations after hip surgery"
ON_IMAGES = "Face hallucination for low-resolution images"
ON_WARDS = "Patients' hallucinations, as summarised by a language model"
FIELD_BY_TITLE = {
    ON_MODELS: "Computer Science",
    ON_SURGERY: "Medicine",
    ON_IMAGES: "Computer Science",
    ON_WARDS: "Medicine",
}
HALLUCINATION = STUDY.replace('"agent safety", "nothing & nobody"', '"hallucination"')
CONTEXT = 'context = ["language model", "LLM"]\n'
FIELDS = 'fields = ["Computer Science", "Linguistics"]\n'


def search_every_discipline(query):
    """Bulk search: each part between `+` needs one of its phrases, of which the first nine letters are the stem."""
    parts = [re.findall(r'"([^"]+)"', part.lower()) for part in query["query"].split(" + ")]
    hits = [
        paper(n) | {"title": title}
        for n, (title, field) in enumerate(FIELD_BY_TITLE.items())
        if all(any(phrase[:9] in title.lower() for phrase in phrases) for phrases in parts)
        and field in query.get("fieldsOfStudy", field).split(",")
    ]
    return Answer({"total": len(hits), "token": None, "data": hits})


@pytest.fixture
def disciplines(services):
    services.semantic_scholar.search = search_every_discipline
    return services


def study_in(folder, text):
    return load_study(write(folder, {"mine.toml": text, "raw/.keep": ""}) / "mine.toml")


def collected_titles(study):
    collect_papers(Sample(study))
    return {row["title"] for row in rows_of(study.raw / "papers.csv")}


@pytest.mark.parametrize(
    ("limits", "expected"),
    [
        ("", set(FIELD_BY_TITLE)),
        (CONTEXT, {ON_MODELS, ON_WARDS}),
        (FIELDS, {ON_MODELS, ON_IMAGES}),
        (CONTEXT + FIELDS, {ON_MODELS}),
    ],
)
def test_context_and_fields_keep_other_disciplines_out(disciplines, tmp_path, limits, expected):
    assert collected_titles(study_in(tmp_path, limits + HALLUCINATION)) == expected


def test_the_projects_own_keywords_find_only_language_models(disciplines, tmp_path):
    own = (PROJECT / "study.toml").read_text(encoding="utf-8")
    without_lists = re.sub(r"reading_lists = \[.*?\]", "", own, flags=re.DOTALL)
    assert collected_titles(study_in(tmp_path, f'raw_data = "raw"\n{without_lists}')) == {ON_MODELS}


def test_a_term_stays_text_in_the_query(services, tmp_path):
    collect_papers(Sample(study_in(tmp_path, """context = ['a") | (b\\', "GPT-4 & co"]\n""" + HALLUCINATION)))
    (request,) = services.requests
    assert request.query["query"] == '"hallucination" + ("a ) | (b" | "GPT 4 & co")'


def test_a_large_search_stops_at_its_first_page_with_advice(services, tmp_path):
    services.script["semantic_scholar"] = [Answer({"total": 14_250, "token": "10", "data": [paper(1)]})]
    with pytest.raises(InputError, match=r"'agent safety' finds 14,250.*add context.*largest_search = 15000"):
        collect_papers(Sample(study_in(tmp_path, STUDY)))
    assert [request.query.get("token") for request in services.requests] == [None, None]  # one for each keyword
    assert list((tmp_path / "raw").glob("*.csv")) == []


def test_a_study_may_allow_a_large_search(services, tmp_path):
    services.script["semantic_scholar"] = [Answer({"total": 14_250, "token": "23", "data": [paper(1)]})]
    assert len(collected_titles(study_in(tmp_path, "largest_search = 14250\n" + STUDY))) == 2


def test_a_wider_search_stops_counting_once_the_narrower_one_is_stored(disciplines, tmp_path):
    wide = study_in(tmp_path, HALLUCINATION)
    collect_papers(Sample(wide))
    narrow = study_in(tmp_path, CONTEXT + FIELDS + HALLUCINATION)
    assert search_counts(narrow) == dict.fromkeys(FIELD_BY_TITLE, 1)

    collect_papers(Sample(narrow))
    last = rows_of(tmp_path / "raw/searches.csv")[-1]
    assert (last["context"], last["fields"]) == ("LLM;language model", "Computer Science;Linguistics")
    assert search_counts(narrow) == {ON_MODELS: 1, ON_SURGERY: 0, ON_IMAGES: 0, ON_WARDS: 0}
    assert search_counts(wide) == dict.fromkeys(FIELD_BY_TITLE, 1)


def search_counts(study):
    sample = Sample(study)
    described = sample.describe(sample.candidates.assign(kind="control"))
    return dict(zip(described.title, described.search_count, strict=True))


def test_a_table_of_searches_from_before_these_keys_is_added_to(disciplines, tmp_path):
    study = study_in(tmp_path, CONTEXT + HALLUCINATION)
    old = "paper_id,keyword,provider,start,end,observed_on,cut\np:1,hallucination,semantic_scholar,,,2026-01-01,no\n"
    write(study.raw, {"searches.csv": old})
    collect_papers(Sample(study))
    assert [row["context"] for row in rows_of(study.raw / "searches.csv")] == ["", *["LLM;language model"] * 2]


def test_only_limits_that_a_study_has_enter_its_fingerprint(tmp_path):
    plain = study_in(tmp_path, STUDY)
    assert (plain.context, plain.fields) == ((), ())
    assert {"context", "fields"}.isdisjoint(plain.parameters())
    assert study_in(tmp_path, "largest_search = 9000\n" + STUDY).fingerprint() == plain.fingerprint()
    assert len({study_in(tmp_path, limit + STUDY).fingerprint() for limit in ("", CONTEXT, FIELDS)}) == 3


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ('fields = ["computer science"]\n' + STUDY, "Did you mean `Computer Science`"),
        ('context = "LLM"\n' + STUDY, "`context` must be a list"),
        ('context = ["-"]\n' + STUDY, "`context` must be a list of words"),
        ("largest_search = true\n" + STUDY, "`largest_search` must be a whole number"),
        (STUDY + CONTEXT, "`context` must be above the first topic"),
    ],
)
def test_a_bad_limit_is_refused_with_its_mend(tmp_path, text, advice):
    with pytest.raises(InputError, match=advice):
        study_in(tmp_path, text)
