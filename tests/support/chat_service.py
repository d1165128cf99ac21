"""A stand-in for Slack and Discord, on loopback and with a certificate of its own."""

import json
import ssl
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from tests.support.certificates import write_certificate

SECRET = "hushhush"
# An answer that is held back until the stand-in's `release` is set.
SLOW = object()


class ChatService(ThreadingHTTPServer):
    """It gives `answers` in turn, each a status or a status and headers, and after those 200."""

    def __init__(self, directory):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.certificate = write_certificate(directory / "chat.pem")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.slack = f"https://{self.host}/services/T1/B1/{SECRET}"
        self.discord = f"https://{self.host}/api/webhooks/1/{SECRET}"
        self.answers, self.paths, self.bodies, self.release = [], [], [], Event()

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *exception):
        self.release.set()
        self.shutdown()
        self.server_close()

    @property
    def texts(self):
        return [body.get("text") or body["content"] for body in self.bodies]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        service = self.server
        answer = service.answers.pop(0) if service.answers else 200
        service.paths.append(self.path)
        service.bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        if answer is SLOW:
            service.release.wait()
            answer = 200
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        with suppress(OSError):
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *arguments):
        pass
