"""Putting the stand-ins into the sandbox: their code, their settings, placeholder keys, and a throwaway certificate."""

import json
import re
import shutil
from functools import cache
from pathlib import Path

import trustme

from benchlens_tools.repository.subject import Subject
from benchlens_tools.reproduce.bubblewrap import WORK, Venv
from benchlens_tools.reproduce.plan import Plan, StandIn
from benchlens_tools.reproduce.stand_ins.inside import api_server, mailbox
from benchlens_tools.reproduce.stand_ins.inside.clients import PLACEHOLDER_KEY

PACKAGE = "benchlens_stand_in"  # the name of `inside` within the sandbox
BESIDE_API = ("python", "-I", "-m", f"{PACKAGE}.api_server")  # the words that go before a command
_ADDRESS = f"http://127.0.0.1:{api_server.PORT}"
_USUAL_HOSTS = ("api.openai.com", "api.anthropic.com")
_USUAL_KEYS = ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "AZURE_OPENAI_API_KEY")
_MOST_NAMES = 50
_API_HOST = re.compile(
    r"https://((?:[a-z\d][a-z\d-]{0,40}\.){1,5}[a-z]{2,10})(?::\d+)?/(?:[\w./{}-]{0,80}/)?(?:v1|chat)\b"
)
_KEY_VARIABLE = re.compile(r"""(?:environ|getenv)(?:\.get)?[(\[]\s*["'](\w*(?i:key|token))["']""")
_ADDRESS_VARIABLE = re.compile(r"""(?:environ|getenv)(?:\.get)?[(\[]\s*["'](\w*(?i:api_base|base_url|endpoint))["']""")
_VARIABLES = {
    "OPENAI_BASE_URL": f"{_ADDRESS}/v1",
    "OPENAI_API_BASE": f"{_ADDRESS}/v1",
    "OPENAI_API_VERSION": "2024-02-01",
    "ANTHROPIC_BASE_URL": _ADDRESS,
    "http_proxy": _ADDRESS,
    "https_proxy": _ADDRESS,
    "SSL_CERT_FILE": f"{WORK}/{mailbox.AUTHORITY}",
    "REQUESTS_CA_BUNDLE": f"{WORK}/{mailbox.AUTHORITY}",
    "PYTORCH_JIT": "0",  # it cannot compile the functions that lead to the CPU
    "WANDB_MODE": "disabled",
}


def add_to(venv: Venv) -> None:
    """Have every Python of a new environment start with the stand-ins."""
    packages = next(venv.folder.glob("lib/python*/site-packages"))
    shutil.rmtree(
        packages / PACKAGE, ignore_errors=True
    )  # a wheel's files are links into uv's cache: never write to one
    shutil.copytree(Path(mailbox.__file__).parent, packages / PACKAGE, ignore=shutil.ignore_patterns("__pycache__"))
    starter = packages / f"{PACKAGE}.pth"
    starter.unlink(missing_ok=True)
    starter.write_text(f"import {PACKAGE}.start\n", "utf-8")


def variables(subject: Subject) -> list[StandIn]:
    """The stand-in API's address, and a placeholder for each key that the code reads from its environment."""
    keys = dict.fromkeys([*_USUAL_KEYS, *_found(_KEY_VARIABLE, subject)], PLACEHOLDER_KEY)
    addresses = dict.fromkeys(_found(_ADDRESS_VARIABLE, subject), _VARIABLES["OPENAI_BASE_URL"])
    return [StandIn(name, value) for name, value in (keys | addresses | _VARIABLES).items()]


def brief(work: Path, plan: Plan, reply: str, subject: Subject) -> None:
    """Leave what the stand-ins need to know in a work folder that the sandbox has not yet seen."""
    hosts = subject.once(_hosts)
    settings = {
        "stand_ins": plan.with_stand_ins,
        "reply": reply,
        "answers": plan.answers,
        "stubs": plan.stubs,
        "hosts": hosts,
    }
    (work / mailbox.SETTINGS).write_text(json.dumps(settings), "utf-8")
    (work / mailbox.EVENTS).touch()
    if plan.with_stand_ins:
        authority, certificate = _certificates(hosts)
        (work / mailbox.AUTHORITY).write_bytes(authority)
        (work / mailbox.CERTIFICATE).write_bytes(certificate)


def _hosts(subject: Subject) -> tuple[str, ...]:
    """Those for which the stand-in answers: the usual ones, and any that the code names as a model API's."""
    return tuple(sorted({*_USUAL_HOSTS, *_found(_API_HOST, subject)}))


def _found(pattern: re.Pattern[str], subject: Subject) -> list[str]:
    return sorted({name for source in subject.sources.values() for name in pattern.findall(source)})[:_MOST_NAMES]


@cache
def _certificates(hosts: tuple[str, ...]) -> tuple[bytes, bytes]:
    """An authority that nothing outside the sandbox trusts, and its certificate for the hosts."""
    authority = trustme.CA()
    return authority.cert_pem.bytes(), authority.issue_cert(*hosts).private_key_and_cert_chain_pem.bytes()
