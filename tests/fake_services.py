"""Fake services on loopback, which serve an invented field of research in the real services' shapes.

Paper n is a benchmark if 3 divides n, is published if n is 1 more than a multiple of 4, and has the repository
lab/r{n} if n is even. The constants below name the exceptions.
"""

import base64
import gzip
import json
import threading
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

from helpers import serving

# Papers
UNKNOWN_AUTHOR = 1
ONLY_IN_ARCHIVE = 2  # Papers with Code has its link, and Hugging Face does not
UNDATED = 5
CITATIONS_WITHHELD = 7
# Repositories
RENAMED = 4
DELETED = 8
BLOCKED = 10
EMPTY = 14
SOMEBODY_ELSES = 16

KEYS = {name: f"secret-{name.lower()}" for name in ("S2_API_KEY", "GITHUB_TOKEN", "OPENALEX_API_KEY", "HF_TOKEN")}
STUDY = """start = 2026-01-01
end = 2026-12-01
citation_providers = ["semantic_scholar"]
seed = 1
raw_data = "raw"
[topics.agent_safety]
keywords = ["agent safety", "nothing & nobody"]
"""


@dataclass
class Request:
    service: str
    path: str
    query: dict
    body: object = None
    key: str | None = None
    was_scripted: bool = False


@dataclass
class Answer:
    body: object  # JSON, or bytes
    status: int = 200
    headers: dict = field(default_factory=dict)


NOT_FOUND = Answer({"message": "Not Found"}, 404)
AGAINST_POLICY = Answer({"message": "The 'lab' organization forbids tokens that live longer than 90 days."}, 403)
LIMITED = Answer({"message": "Too Many Requests", "code": "429"}, 429, {"Retry-After": "1"})
DOWN = Answer(b"<html>down</html>", 503, {"Retry-After": "0"})


def arxiv(n):
    return f"2603.{n * 10 + 10:05}"


def s2_id(n):
    return f"{n:040x}"


def title(n):
    kind = "benchmark" if n % 3 == 0 else "defence"
    return f"Agent safety {kind}: topic{n} under trial{n} with method{n}"


def repository(n):
    return f"https://github.com/lab/r{n}"


def paper(n):
    is_published = n % 4 == 1
    doi = {"DOI": f"10.9999/v{n}"} if is_published else {}
    return {
        "paperId": s2_id(n),
        "externalIds": {"ArXiv": arxiv(n), "CorpusId": n} | doi,
        "title": title(n),
        "abstract": f"On agent safety. Code: {repository(n)}." if n % 6 == 0 else None,
        "venue": "Some Conference" if is_published else "arXiv.org",
        "year": 2026,
        "publicationDate": None if n == UNDATED else f"2026-03-{n % 28 + 1:02}",
        "citationCount": n + 100 if n % 3 == 0 else n,
        "authors": [{"authorId": str(n), "name": "A"}, {"authorId": None, "name": "B"}],
    }


def user(login, kind="User"):
    return {"login": login, "type": kind}


def issue(number, **changes):
    """An issue that a user opened at midnight."""
    opened = {"number": number, "created_at": "2026-03-02T00:00:00Z", "comments": 1}
    return opened | {"user": user("asker"), "author_association": "NONE"} | changes


def comment(number, hour, author, association):
    return {
        "issue_url": f"/issues/{number}",
        "created_at": f"2026-03-02T{hour:02}:00:00Z",
        "user": author,
        "author_association": association,
    }


class FakeSemanticScholar:
    def __init__(self, papers, page_size):
        self.papers = papers
        self.page_size = page_size
        self.by_id = {name: n for n in papers for name in (s2_id(n), f"ARXIV:{arxiv(n)}", f"DOI:10.9999/v{n}")}
        self.citations_listed = {}  # where a paper's list is longer or shorter than its count

    def __call__(self, request):
        match request.path.removeprefix("/graph/v1/").split("/"):
            case ["paper", "search", "bulk"]:
                return self.search(request.query)
            case ["paper", "search", "match"]:
                return self.match(request.query["query"])
            case ["paper", "batch"]:
                return Answer([paper(self.by_id[name]) if name in self.by_id else None for name in request.body["ids"]])
            case ["author", "batch"]:
                return Answer([self.author(int(name)) for name in request.body["ids"]])
            case ["paper", name, "citations"]:
                return self.citations(self.by_id[name], int(request.query["offset"]), int(request.query["limit"]))

    def search(self, query):
        if "agent safety" not in query["query"]:
            return Answer({"total": 0, "offset": 0})
        start = int(query.get("token", 0))
        end = start + self.page_size
        token = str(end) if end < len(self.papers) else None
        return Answer({"total": len(self.papers), "token": token, "data": [paper(n) for n in self.papers[start:end]]})

    def match(self, words):
        found = [paper(n) | {"matchScore": 99.0} for n in self.papers if f"topic{n} " in words]
        return Answer({"data": found}) if found else Answer({"error": "Title match not found"}, 404)

    def author(self, n):
        return None if n == UNKNOWN_AUTHOR else {"authorId": str(n), "hIndex": n, "citationCount": 9}

    def citations(self, n, offset, limit):
        """Paper n is cited from n % 4 + 1 fields."""
        total = self.citations_listed.get(n, paper(n)["citationCount"])
        end = min(offset + limit, total)
        labels = [{"category": f"Field {place % (n % 4 + 1)}"} for place in range(offset, end)]
        data = [{"citingPaper": {"paperId": None, "s2FieldsOfStudy": [label, label]}} for label in labels]
        page = {"offset": offset, "data": None if n == CITATIONS_WITHHELD else data}
        return Answer(page | {"next": end} if end < total else page)


class FakeGitHub:
    """Every repository has the same pages of issues and comments."""

    def __init__(self):
        self.address = ""
        self.refusing_tokens = set()  # the repositories whose organisation has a policy against ours
        self.issue_pages = [
            [issue(1), issue(2, pull_request={})],
            [issue(3, user=None), issue(4, author_association="OWNER")],
        ]
        self.comment_pages = [
            [
                comment(1, 1, user("asker"), "COLLABORATOR"),
                comment(1, 2, user("ci[bot]", "Bot"), "MEMBER"),
                comment(1, 3, user("passer"), "NONE"),
                comment(1, 6, user("lab"), "OWNER"),
            ]
        ]

    def __call__(self, request):
        path = request.path.replace(f"/repositories/{RENAMED}", f"/repos/lab/moved{RENAMED}")
        name, slash, part = path.removeprefix("/repos/lab/").partition("/")
        n = int(name.removeprefix("moved").removeprefix("r"))
        if name == f"r{RENAMED}":
            location = f"{self.address}/repositories/{RENAMED}{slash}{part}"
            return Answer({"message": "Moved Permanently"}, 301, {"location": location})
        if n in self.refusing_tokens and request.key:
            return AGAINST_POLICY
        if n == DELETED:
            return NOT_FOUND
        if n == BLOCKED:
            return Answer({"message": "Blocked", "block": {"reason": "dmca"}}, 451)
        match part:
            case "":
                return self.facts(n, name)
            case "commits":
                return Answer({"message": "Git Repository is empty."}, 409)
            case "readme":
                return self.readme(n)
            case "issues":
                return self.page(self.issue_pages, request)
            case "issues/comments":
                return self.page(self.comment_pages, request)

    def facts(self, n, name):
        dates = {"created_at": "2026-03-01T00:00:00Z", "pushed_at": "2026-04-01T00:00:00Z"}
        size = 0 if n == EMPTY else 1
        return Answer({"id": n, "full_name": f"lab/{name}", "stargazers_count": 10 * n, "size": size} | dates)

    def readme(self, n):
        text = "Somebody else's toolkit." if n == SOMEBODY_ELSES else f"Code for {title(n)}"
        return Answer({"encoding": "base64", "content": base64.b64encode(text.encode()).decode()})

    def page(self, pages, request):
        before = int(request.query.get("after", 0))
        link = f'<{self.address}{request.path}?after={before + 1}&per_page=100>; rel="next"'
        return Answer(pages[before], headers={"link": link} if before + 1 < len(pages) else {})


def fake_openalex(request):
    """Only published versions have institutions."""
    institutions = [
        {"display_name": "Acme", "country_code": "NA", "type": "company"},
        {"display_name": "A University", "country_code": "US", "type": "education"},
    ]
    works = [
        {"doi": f"https://doi.org/{doi}", "authorships": [{"institutions": institutions if "9999/" in doi else []}]}
        for doi in request.query["filter"].removeprefix("doi:").split("|")
    ]
    return Answer({"meta": {"count": len(works)}, "results": works})


class FakeHuggingFace:
    def __init__(self, papers):
        self.linked = {arxiv(n): repository(n) for n in papers if n % 2 == 0 and n != ONLY_IN_ARCHIVE}

    def __call__(self, request):
        if request.path.endswith(".gz"):
            return self.archive()
        name = request.path.rpartition("/")[2]
        return Answer({"id": name, "githubRepo": self.linked[name]}) if name in self.linked else NOT_FOUND

    def archive(self):
        rows = [
            {"paper_arxiv_id": arxiv(n), "repo_url": repository(n), "is_official": n == ONLY_IN_ARCHIVE}
            for n in (1, ONLY_IN_ARCHIVE)
        ]
        return Answer(gzip.compress(json.dumps(rows).encode()))


class FakeServices:
    """All four, with a log of requests. A service first gives the answers in its `script`; None is its usual one."""

    def __init__(self, paper_count=24, page_size=10):
        papers = range(paper_count)
        self.semantic_scholar = FakeSemanticScholar(papers, page_size)
        self.github = FakeGitHub()
        self.by_name = {
            "semantic_scholar": self.semantic_scholar,
            "github": self.github,
            "openalex": fake_openalex,
            "hugging_face": FakeHuggingFace(papers),
        }
        self.script = defaultdict(list)
        self.requests = []
        self.before_answering = lambda request: None
        self._lock = threading.Lock()

    def answer(self, request):
        with self._lock:
            script = self.script[request.service]
            scripted = script.pop(0) if script else None
            request.was_scripted = scripted is not None
            self.requests.append(request)
        self.before_answering(request)
        return scripted or self.by_name[request.service](request)

    @contextmanager
    def running(self, clones):
        """Yields the environment in which every client asks these services, and git reads GitHub from a folder."""
        with serving(_handler_for(self)) as address:
            self.github.address = f"{address}/github"
            addresses = {f"BENCHLENS_{name.upper()}_URL": f"{address}/{name}" for name in self.by_name}
            git_settings = {
                "GIT_CONFIG_COUNT": "1",
                "GIT_CONFIG_KEY_0": f"url.{clones.as_uri()}/.insteadOf",
                "GIT_CONFIG_VALUE_0": "https://github.com/",
            }
            yield addresses | git_settings | KEYS


def _handler_for(services):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            answer = services.answer(self.read_request())
            content = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
            headers = {"Content-Length": len(content), "Content-Type": "application/json"} | answer.headers
            self.send_response(answer.status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

        do_POST = do_GET

        def read_request(self):
            target = urlsplit(self.path)
            service, _, path = target.path.removeprefix("/").partition("/")
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            key = self.headers.get("x-api-key") or self.headers.get("Authorization")
            return Request(service, f"/{path}", dict(parse_qsl(target.query)), json.loads(sent or "null"), key)

    return Handler
