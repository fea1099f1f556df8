"""Reads an event stream from a real server."""

import http.client
import json


class Stream:
    def __init__(self, server, path):
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)
        self.connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
        self.response = self.connection.getresponse()
        assert self.response.status == 200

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
            elif event:
                return int(event["id"]), json.loads(event["data"])
        return None
