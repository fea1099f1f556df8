"""Reads an event stream from a real server."""

import http.client
import json
import zlib


class Stream:
    def __init__(self, server, path, headers=None):
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
        self.connection.request("GET", path, headers={"Accept-Encoding": "gzip", **(headers or {})})
        self.response = self.connection.getresponse()
        assert self.response.status == 200
        self.gzip = self.response.getheader("Content-Encoding") and zlib.decompressobj(31)
        self.received = 0
        self._unread, self._text = b"", ""

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def next(self):
        """Return the next event's id and data, or None once the stream has ended."""
        while lines := self._lines():
            event = dict(line.split(": ", 1) for line in lines)
            if "id" in event:
                self._text = patched(self._text, event["data"])
                return int(event["id"]), json.loads(self._text)
        return None

    def until(self, version):
        while (event := self.next())[0] < version:
            pass
        return event[1]

    def _lines(self):
        while b"\n\n" not in self._unread:
            if not (chunk := self.response.read1()):
                return None
            # With its length before it, and two line ends.
            self.received += len(chunk) + len(f"{len(chunk):x}") + 4
            self._unread += self.gzip.decompress(chunk) if self.gzip else chunk
        event, self._unread = self._unread.split(b"\n\n", 1)
        return event.decode().splitlines()


def patched(old, data):
    if not data.startswith("["):
        return data
    parts = json.loads(data)
    return "".join(one if isinstance(one, str) else old[one[0] : sum(one)] for one in parts)
