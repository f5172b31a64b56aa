"""Loopback stand-ins for the live services, serving an invented field of research in the services' own shapes."""

import base64
import gzip
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs, urlsplit

from helpers import serving

SERVICES = {"SEMANTIC_SCHOLAR": "s2", "GITHUB": "github", "OPENALEX": "openalex", "HUGGING_FACE": "hf"}
KEYS = {name: f"secret-{name.lower()}" for name in ("S2_API_KEY", "GITHUB_TOKEN", "OPENALEX_API_KEY", "HF_TOKEN")}


def arxiv(n):
    return f"2603.{n * 10 + 10:05}"


def title(n):
    return f"Agent safety {'benchmark' if n % 3 == 0 else 'defence'}: topic{n} under trial{n} with method{n}"


def user(login, kind="User"):
    return {"login": login, "type": kind}


class World:
    """Paper n is a benchmark if 3 divides n, and has repository lab/r{n} if 2 does. `faults` are served first."""

    def __init__(self, papers=24, page=10):
        self.papers, self.page, self.address = range(papers), page, ""
        self.requests, self.faults, self.lock = [], {}, threading.Lock()
        self.on_request = lambda: None

    def paper(self, n):
        return {
            "paperId": f"{n:040x}",
            "externalIds": {"ArXiv": arxiv(n), "CorpusId": n} | ({"DOI": f"10.9999/v{n}"} if n % 4 == 1 else {}),
            "title": title(n),
            "abstract": f"On agent safety. Code: https://github.com/lab/r{n}." if n % 6 == 0 else None,
            "venue": "Some Conference" if n % 4 == 1 else "arXiv.org",
            "year": 2026,
            "publicationDate": f"2026-03-{n % 28 + 1:02}" if n != 5 else None,
            "citationCount": n + 100 * (n % 3 == 0),
            "authors": [{"authorId": str(n), "name": "A"}, {"authorId": None, "name": "B"}],
        }

    def s2(self, path, query, body):
        by_id = {name: n for n in self.papers for name in (f"{n:040x}", f"ARXIV:{arxiv(n)}", f"DOI:10.9999/v{n}")}
        if path.endswith("/search/bulk"):
            if "agent safety" not in query["query"]:
                return 200, {"total": 0, "offset": 0}
            start = int(query.get("token", 0))
            token = str(start + self.page) if start + self.page < len(self.papers) else None
            return 200, {
                "total": len(self.papers),
                "token": token,
                "data": [self.paper(n) for n in self.papers[start : start + self.page]],
            }
        if path.endswith("/search/match"):
            found = [self.paper(n) | {"matchScore": 99.0} for n in self.papers if f"topic{n} " in query["query"]]
            return (200, {"data": found}) if found else (404, {"error": "Title match not found"})
        if path.endswith("/paper/batch"):
            return 200, [self.paper(by_id[name]) if name in by_id else None for name in body["ids"]]
        if path.endswith("/author/batch"):
            return 200, [
                {"authorId": a, "hIndex": int(a), "citationCount": 9} if a != "1" else None for a in body["ids"]
            ]
        n, offset, limit = by_id[path.split("/")[-2]], int(query["offset"]), int(query["limit"])
        total = self.paper(n)["citationCount"]
        fields = [[{"category": f"Field {i % (n % 4 + 1)}", "source": "s2-fos-model"}] * 2 for i in range(total)]
        data = [{"citingPaper": {"paperId": None, "s2FieldsOfStudy": each}} for each in fields[offset : offset + limit]]
        return 200, {"offset": offset, "data": data if n != 7 else None} | (
            {"next": offset + limit} if offset + limit < total else {}
        )

    def github(self, path, query, body):
        if path == "/repositories/4":
            path = "/repos/lab/moved4"
        name, _, part = path.removeprefix("/repos/lab/").partition("/")
        n = int(name.lstrip("rmoved"))
        if name == "r4":
            return 301, {"message": "Moved Permanently"}, {"location": f"{self.address}/github/repositories/4"}
        if n in (8, 10):
            return (
                (404, {"message": "Not Found"})
                if n == 8
                else (451, {"message": "Blocked", "block": {"reason": "dmca"}})
            )
        if not part:
            dates = {"created_at": "2026-03-01T00:00:00Z", "pushed_at": "2026-04-01T00:00:00Z"}
            return 200, {"id": n, "full_name": f"lab/{name}", "stargazers_count": 10 * n, "size": int(n != 14), **dates}
        if part == "commits":
            return 409, {"message": "Git Repository is empty."}
        if part == "readme":
            text = "Somebody else's toolkit." if n == 16 else f"Code for {title(n)}"
            return 200, {"encoding": "base64", "content": base64.b64encode(text.encode()).decode()}
        asked = {
            "created_at": "2026-03-02T00:00:00Z",
            "comments": 1,
            "user": user("asker"),
            "author_association": "NONE",
        }
        if part == "issues":
            if "after" not in query:
                following = {"link": f'<{self.address}/github{path}?after=x&per_page=100>; rel="next"'}
                return 200, [asked | {"number": 1}, asked | {"number": 2, "pull_request": {}}], following
            return 200, [asked | {"number": 3, "user": None}, asked | {"number": 4, "author_association": "OWNER"}]
        comments = [
            (1, user("asker"), "COLLABORATOR"),
            (2, user("ci[bot]", "Bot"), "MEMBER"),
            (3, user("passer"), "NONE"),
            (6, user("lab"), "OWNER"),
        ]
        return 200, [
            {
                "issue_url": f"{self.address}/issues/1",
                "created_at": f"2026-03-02T{hour:02}:00:00Z",
                "user": who,
                "author_association": role,
            }
            for hour, who, role in comments
        ]

    def openalex(self, path, query, body):
        places = [
            {"display_name": "Acme", "country_code": "NA", "type": "company"},
            {"display_name": "A University", "country_code": "US", "type": "education"},
        ]
        dois = query["filter"].removeprefix("doi:").split("|")
        works = [
            {"doi": f"https://doi.org/{d}", "authorships": [{"institutions": places if "9999" in d else []}]}
            for d in dois
        ]
        return 200, {"meta": {"count": len(works)}, "results": works}

    def hf(self, path, query, body):
        if path.endswith(".gz"):
            rows = [
                {"paper_arxiv_id": arxiv(n), "repo_url": f"https://github.com/lab/r{n}", "is_official": n == 2}
                for n in (1, 2)
            ]
            return 200, gzip.compress(json.dumps(rows).encode())
        n = next((n for n in self.papers if path.endswith(arxiv(n))), 1)
        return (
            (200, {"id": arxiv(n), "githubRepo": f"https://github.com/lab/r{n}"})
            if n % 2 == 0 and n != 2
            else (404, {"error": "no"})
        )

    def answer(self, target, headers, body):
        service, _, path = urlsplit(target).path[1:].partition("/")
        with self.lock:
            fault = self.faults.get(service) and self.faults[service].pop(0)
            key = headers.get("x-api-key") or headers.get("Authorization")
            self.requests.append(
                {"service": service, "what": (target, json.dumps(body)), "key": key, "fault": bool(fault)}
            )
        self.on_request()
        query = {name: values[0] for name, values in parse_qs(urlsplit(target).query).items()}
        return (*(fault or getattr(self, service)(f"/{path}", query, body)), {})[:3]


@contextmanager
def standing_in(world):
    """Yields the environment that points every client at the stand-in."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length") or 0))
            status, body, headers = world.answer(self.path, self.headers, json.loads(sent) if sent else None)
            content = body if isinstance(body, bytes) else json.dumps(body).encode()
            self.send_response(status)
            for name, value in {"Content-Length": len(content), "Content-Type": "application/json", **headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(content)

        do_POST = do_GET

    with serving(Handler) as world.address:
        yield {f"BENCHLENS_{name}_URL": f"{world.address}/{prefix}" for name, prefix in SERVICES.items()}


def local_clones(folder):
    """The environment in which git reads github.com from a local folder."""
    return {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{folder.as_uri()}/.insteadOf",
        "GIT_CONFIG_VALUE_0": "https://github.com/",
    }
