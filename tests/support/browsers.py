"""A browser on a real server, as far as its cookies go."""

import http.client
import re
from contextlib import closing
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.support.programs import PATIENCE_S, Program


class Browser(Program):
    """A new guest who came by the pages, and so has a session and no token."""

    def __init__(self, server, name=""):
        self.server, self._cookies = server, SimpleCookie()
        self.open("/name")
        self.submit("/name", name=name)
        self.id = self.call("GET", "/players/me").body["id"]

    @property
    def headers(self):
        cookies = {name: each.value for name, each in self._cookies.items()}
        return {
            "Cookie": "; ".join(map("=".join, cookies.items())),
            "Origin": self.server.url,
            "X-CSRFToken": cookies.get("fricelle_csrf", ""),
        }

    def open(self, path):
        return self._fetch("GET", path, None, 200)

    def submit(self, path, expected=302, **fields):
        return self._fetch("POST", path, urlencode(fields), expected)

    def new_token(self):
        """As the headers that a program would send."""
        self.submit("/account/tokens", name="A script")
        page = self.open("/account/tokens")
        return {"Authorization": "Bearer " + re.search(r'class="secret"[^>]*>([\w-]+)', page)[1]}

    def _fetch(self, method, path, body, expected):
        headers = self.headers | {"Content-Type": "application/x-www-form-urlencoded"}
        line = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=PATIENCE_S)
        with closing(line):
            line.request(method, path, body, headers)
            response = line.getresponse()
            assert response.status == expected, f"{method} {path}: {response.status}"
            for cookie in response.headers.get_all("Set-Cookie", []):
                self._cookies.load(cookie)
            return response.read().decode()
