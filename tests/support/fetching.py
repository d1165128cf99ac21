"""Plain HTTP to a server on loopback, with full control of the headers."""

import http.client
from contextlib import closing


def fetch(port, path, headers=None, form=None, address="127.0.0.1"):
    """The response, with its content as `.body`. A form makes it a POST."""
    headers = dict(headers or {})
    if form is not None:
        headers["Content-Type"] = "application/x-www-form-urlencoded"
    with closing(http.client.HTTPConnection(address, port, timeout=60)) as connection:
        connection.request("GET" if form is None else "POST", path, form, headers)
        response = connection.getresponse()
        response.body = response.read()
    return response
