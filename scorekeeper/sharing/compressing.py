"""Gzips a stream without keeping a compressor for it, which would hold over 200 kB."""

import struct
import zlib
from functools import lru_cache

from starlette.types import Message, Send

_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
_LAST_BLOCK = b"\x03\x00"


class Gzipping:
    """Deflates each event by itself. Such blocks can follow one another in any stream."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._checksum = self._size = 0

    async def __call__(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = [*message["headers"], (b"content-encoding", b"gzip")]
            await self._send({**message, "headers": headers})
            return await self._send(
                {"type": "http.response.body", "body": _HEADER, "more_body": True}
            )
        event = message["body"]
        self._checksum, self._size = zlib.crc32(event, self._checksum), self._size + len(event)
        body = _deflated(event)
        if not message["more_body"]:
            body += _LAST_BLOCK + struct.pack("<II", self._checksum, self._size % 2**32)
        return await self._send({**message, "body": body})


# All who watch one page are sent the same event, one after another.
@lru_cache(maxsize=32)
def _deflated(event: bytes) -> bytes:
    compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return compressor.compress(event) + compressor.flush(zlib.Z_SYNC_FLUSH)
