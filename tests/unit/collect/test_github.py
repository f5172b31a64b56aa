"""What is read from GitHub, and how many requests it takes."""

from datetime import date

import pytest

from benchlens.collect.services import github, github_client, service
from benchlens_tools.support.errors import InputError, RunError
from fake_services import (
    AGAINST_POLICY,
    BLOCKED,
    DELETED,
    DOWN,
    EMPTY,
    NOT_FOUND,
    RENAMED,
    Answer,
    comment,
    issue,
    repository,
    title,
    user,
)

REPOSITORY = repository(2)


def asked_for(services):
    return [request.path.removeprefix("/repos/lab/") for request in services.requests]


def reply_times(observation):
    return {row["number"]: row["replied_at"] for row in observation.issues}


def test_a_repository_and_its_issues_become_rows(services):
    origin = {"repository": REPOSITORY, "observed_on": str(date.today()), "source": "github"}
    facts = {"stars": 20, "created_on": "2026-03-01", "last_push": "2026-04-01"}
    times = {"opened_at": "2026-03-02T00:00:00Z", "replied_at": "2026-03-02T06:00:00Z"}
    row, issues = github.observe(REPOSITORY)
    assert row == origin | facts | {"status": "ok", "moved_to": None, "cut": False}
    assert issues[0] == origin | times | {"number": 1}


def test_replies_count_only_from_a_maintainer_to_a_user(services):
    assert reply_times(github.observe(REPOSITORY)) == {1: "2026-03-02T06:00:00Z", 3: None}


def test_a_private_member_of_an_organisation_is_a_maintainer(services):
    services.github.issue_pages = [[issue(1), issue(2, user=user("member"), author_association="CONTRIBUTOR")]]
    services.github.comment_pages = [
        [comment(1, 1, user("newcomer"), "FIRST_TIME_CONTRIBUTOR"), comment(1, 4, user("member"), "CONTRIBUTOR")]
    ]
    assert reply_times(github.observe(REPOSITORY)) == {1: "2026-03-02T04:00:00Z"}


def test_an_issue_costs_no_request_of_its_own(services):
    services.github.issue_pages = [[issue(n, url=f"/repos/lab/r2/issues/{n}") for n in range(1, 20)]]
    assert len(github.observe(REPOSITORY).issues) == 19
    assert asked_for(services) == ["r2", "r2/issues", "r2/issues/comments"]


def test_comments_are_not_asked_for_if_no_users_issue_has_any(services):
    services.github.issue_pages = [[issue(1, comments=0), issue(2, user=user("helper[bot]"))]]
    assert reply_times(github.observe(REPOSITORY)) == {1: None}
    assert asked_for(services) == ["r2", "r2/issues"]


def test_what_was_read_is_not_asked_for_again(services):
    first = (github.readme(REPOSITORY), github.observe(REPOSITORY))
    services.requests.clear()
    assert (github.readme(REPOSITORY), github.observe(REPOSITORY)) == first
    assert services.requests == []


def test_a_fault_within_a_list_repeats_only_that_page(services):
    services.script["github"] = [None, None, DOWN]
    assert list(reply_times(github.observe(REPOSITORY))) == [1, 3]
    assert [request.query.get("after") for request in services.requests] == [None, None, "1", "1", None]


def test_a_run_that_stops_within_a_list_resumes_at_that_page(services, monkeypatch):
    monkeypatch.setattr(service, "MOST_TRIES", 1)
    services.script["github"] = [None, None, DOWN]
    with pytest.raises(RunError, match="resume"):
        github.observe(REPOSITORY)
    services.requests.clear()
    assert list(reply_times(github.observe(REPOSITORY))) == [1, 3]
    assert asked_for(services) == ["r2/issues", "r2/issues/comments"]


def test_a_spent_hour_is_waited_out(services, waits, monkeypatch):
    now = 2 * 10**9
    monkeypatch.setattr("time.time", lambda: now)
    services.script["github"] = [Answer({}, 403, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": now + 99})]
    assert github.observe(REPOSITORY).row["stars"] == 20
    assert waits == [100]


@pytest.mark.parametrize(
    "limit",
    [
        Answer({"message": "You have exceeded a secondary rate limit."}, 403, {"X-RateLimit-Remaining": 4000}),
        Answer({}, 429),
    ],
)
def test_a_limit_that_names_no_wait_gets_a_minute_and_then_more(services, waits, limit):
    services.script["github"] = [limit] * 5
    assert github.observe(REPOSITORY).row["stars"] == 20
    assert waits == [60, 120, 240, 480, 600]


def test_an_outage_gets_no_such_minute(services, waits):
    services.script["github"] = [Answer({}, 502)]
    github.observe(REPOSITORY)
    assert waits == [1]


def test_a_wrong_key_is_named_but_not_shown(services):
    services.script["github"] = [Answer({"message": "Bad credentials"}, 401)]
    with pytest.raises(InputError, match="GITHUB_TOKEN") as error:
        github.observe(REPOSITORY)
    assert "secret" not in str(error.value)


def test_an_organisation_that_refuses_the_token_is_asked_without_it(services, capsys):
    github_client._notify_once.cache_clear()
    services.github.refusing_tokens = {2}
    observation = github.observe(REPOSITORY)
    assert observation.row["stars"] == 20
    assert reply_times(observation) == {1: "2026-03-02T06:00:00Z", 3: None}
    assert github.readme(REPOSITORY) == f"Code for {title(2)}"
    assert capsys.readouterr().out.count(AGAINST_POLICY.body["message"]) == 1

    services.requests.clear()
    assert github.observe(REPOSITORY) == observation
    assert services.requests == []
    github.observe(repository(6))
    assert all(request.key for request in services.requests)


def test_a_repository_that_moved_to_such_an_organisation_is_followed(services):
    services.github.refusing_tokens = {RENAMED}
    assert github.observe(repository(RENAMED)).row["moved_to"] == "https://github.com/lab/moved4"


def test_the_hour_without_a_token_is_waited_out(services, waits):
    services.github.refusing_tokens = {2}
    services.script["github"] = [None, Answer({}, 403, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 99})]
    assert github.observe(REPOSITORY).row["stars"] == 20
    assert waits == [99]


@pytest.mark.parametrize(
    "without_token",
    [AGAINST_POLICY, Answer({"message": "Requires authentication"}, 401), Answer({}, 429, {"Retry-After": 86400})],
)
def test_what_is_refused_both_ways_is_unknown_and_is_asked_for_again(services, capsys, without_token):
    services.script["github"] = [AGAINST_POLICY, without_token] * 2
    assert github.observe(REPOSITORY) == (None, [])
    assert github.readme(REPOSITORY) is None
    assert f"GitHub withholds {REPOSITORY}" in capsys.readouterr().out
    assert github.observe(REPOSITORY).row["stars"] == 20
    assert github.readme(REPOSITORY) == f"Code for {title(2)}"


def test_a_refusal_with_no_token_to_leave_out_is_unknown_at_once(services, monkeypatch):
    monkeypatch.delenv("GITHUB_TOKEN")
    services.script["github"] = [AGAINST_POLICY]
    assert github.observe(REPOSITORY) == (None, [])
    assert len(services.requests) == 1


def test_a_proxys_refusal_stops_the_run_and_is_not_blamed_on_the_key(services):
    services.script["github"] = [Answer(b"<html>Not allowed here</html>", 403)]
    with pytest.raises(RunError, match="unexpected status 403"):
        github.observe(REPOSITORY)


@pytest.mark.parametrize(("n", "status"), [(DELETED, "deleted"), (BLOCKED, "blocked"), (EMPTY, "empty")])
def test_a_repository_without_code_has_a_status(services, n, status):
    assert github.observe(repository(n)).row["status"] == status


def test_a_block_is_not_blamed_on_the_key(services):
    services.script["github"] = [Answer({"message": "Repository access blocked", "block": {"reason": "tos"}}, 403)]
    assert github.observe(REPOSITORY).row["status"] == "blocked"


def test_a_renamed_repository_is_followed_once(services):
    row = github.observe(repository(RENAMED)).row
    assert row["status"] == "renamed"
    assert row["moved_to"] == "https://github.com/lab/moved4"
    assert asked_for(services)[:3] == ["r4", "/repositories/4", "moved4/issues"]


def test_a_repository_hosted_elsewhere_costs_no_request(services):
    assert github.observe("https://example.invalid/lab/r2") == (None, [])
    assert github.readme("https://example.invalid/lab/r2") is None
    assert services.requests == []


@pytest.mark.parametrize(("most_pages", "numbers", "cut"), [(1, [1], True), (2, [1, 3], False)])
def test_a_list_longer_than_the_limit_is_cut(services, monkeypatch, most_pages, numbers, cut):
    monkeypatch.setattr(github, "MOST_PAGES", most_pages)
    observation = github.observe(REPOSITORY)
    assert list(reply_times(observation)) == numbers
    assert observation.row["cut"] is cut


@pytest.mark.parametrize(
    ("refusal", "cut"), [(Answer({"message": "Issues are disabled"}, 410), False), (NOT_FOUND, True)]
)
def test_issues_that_are_switched_off_are_none_but_refused_ones_are_unknown(services, refusal, cut):
    services.script["github"] = [None, refusal]
    row, issues = github.observe(REPOSITORY)
    assert issues == []
    assert row["cut"] is cut


def test_nothing_is_claimed_past_the_last_comment_that_was_read(services, monkeypatch):
    monkeypatch.setattr(github, "MOST_PAGES", 1)
    services.github.issue_pages = [[issue(1), issue(2, created_at="2026-03-09T00:00:00Z")]]
    services.github.comment_pages = [[comment(1, 1, user("passer"), "NONE")], [comment(1, 6, user("lab"), "OWNER")]]
    row, (early_issue,) = github.observe(REPOSITORY)
    assert row["cut"]
    assert early_issue["replied_at"] is None
    assert early_issue["observed_on"] == "2026-03-02"


def test_a_readme_costs_one_request(services):
    assert github.readme(REPOSITORY) == f"Code for {title(2)}"
    assert asked_for(services) == ["r2/readme"]


@pytest.mark.parametrize("answer", [NOT_FOUND, Answer({"encoding": "none", "content": ""})])
def test_a_readme_that_is_missing_or_too_large_is_unknown(services, answer):
    services.script["github"] = [answer]
    assert github.readme(REPOSITORY) is None
