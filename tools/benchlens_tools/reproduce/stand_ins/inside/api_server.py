"""Runs a command beside the stand-in model API, on the sandbox's own loopback.

The server is also the command's proxy, so it answers for an address that is written in the code. It passes nothing on.
"""

from __future__ import annotations

import json
import os
import ssl
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from .api_replies import Json, answer
from .mailbox import CERTIFICATE, WORK, settings, tell

PORT = 18427
_MOST_REPEATS = 300  # of one request in a row


class _Server(ThreadingHTTPServer):
    request_queue_size = 1024
    last_request = b""
    repeats = 0

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", PORT), _Handler)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.tls.load_cert_chain(f"{WORK}/{CERTIFICATE}")

    def end_if_stuck(self, request: bytes) -> None:
        """Code that asks until it likes the reply would never stop. With this process, the whole sandbox ends."""
        self.repeats = self.repeats + 1 if request == self.last_request else 0
        self.last_request = request
        if self.repeats > _MOST_REPEATS:
            tell("stuck", "it asks the same thing again and again")
            os._exit(1)

    def handle_error(self, request: object, client_address: object) -> None:
        """A client that hangs up is no news, and a traceback of ours would be taken for the repository's."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Server

    def do_CONNECT(self) -> None:
        host = self.path.rpartition(":")[0]
        if host not in settings()["hosts"]:
            self._refuse(host)
            return
        self.send_response(200)
        self.end_headers()
        self.request = self.server.tls.wrap_socket(self.connection, server_side=True)
        self.setup()
        self.close_connection = False

    def do_POST(self) -> None:
        request = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.end_if_stuck(self.path.encode() + request)
        body = answer(urlsplit(self.path).path, json.loads(request) if request.startswith(b"{") else {})
        if body is None:
            self._refuse(self.headers.get("Host", ""))
        elif isinstance(body, list):
            self._send("text/event-stream", "".join(map(_as_event, body)) + "data: [DONE]\n\n")
        else:
            self._send("application/json", json.dumps(body))

    do_GET = do_POST

    def _send(self, kind: str, text: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text)))
        self.end_headers()
        self.wfile.write(text.encode())

    def _refuse(self, host: str) -> None:
        """Hang up, as a network that is not there would: the body of an error could be saved as a download."""
        tell("refused", host)
        self.close_connection = True

    def log_message(self, *arguments: object) -> None:
        pass


def _as_event(body: Json) -> str:
    name = f"event: {body['type']}\n" if "type" in body else ""
    return f"{name}data: {json.dumps(body)}\n\n"


if __name__ == "__main__":
    threading.Thread(target=_Server().serve_forever, daemon=True).start()
    sys.exit(subprocess.call(sys.argv[1:]))
