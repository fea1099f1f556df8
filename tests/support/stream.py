"""Reads an event stream from a real server."""

import http.client
import json


class Stream:
    def __init__(self, server, path, headers=None):
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
        self.connection.request("GET", path, headers={"Accept-Encoding": "gzip", **(headers or {})})
        self.response = self.connection.getresponse()
        assert self.response.status == 200
        self.text = ""
        # The bytes that each event took.
        self.sizes = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def next(self):
        """Return the next event's id and data, or None once the stream has ended."""
        event = {}
        while line := self.response.readline():
            field, _, value = line.decode().strip().partition(": ")
            if field:
                event[field] = value
            elif "id" in event:
                self.sizes.append(len(event["data"]))
                self.text = patched(self.text, event["data"])
                return int(event["id"]), json.loads(self.text)
        return None


def patched(old, data):
    if not data.startswith("["):
        return data
    parts = json.loads(data)
    return "".join(one if isinstance(one, str) else old[one[0] : sum(one)] for one in parts)
