"""Lets a site take back its own archive, though that is larger than it would take from anyone.

The seal stands first and gives the size, so an upload can be judged before all of it is there.
"""

import hashlib
import re

from django.core.signing import BadSignature, Signer

_SEAL = re.compile(rb'\{"seal":"([\w:-]{1,200})",')
_LONGEST_SEAL = 256


def sealed(archive: bytes) -> bytes:
    rest = memoryview(archive)[1:]
    seal = _signer().sign(f"{len(archive) + _LONGEST_SEAL}:{hashlib.sha256(rest).hexdigest()}")
    return f'{{"seal":"{seal}",'.encode() + rest


def sealed_size(start: bytes) -> int:
    """Return the size that a seal of ours, anywhere in these bytes, vouches for. Otherwise 0."""
    return int(_claims(_SEAL.search(start))[0])


def is_ours(archive: bytes) -> bool:
    if not (seal := _SEAL.match(archive)):
        return False
    return _claims(seal)[1] == hashlib.sha256(memoryview(archive)[seal.end() :]).hexdigest()


def _claims(seal: re.Match[bytes] | None) -> list[str]:
    try:
        return _signer().unsign(seal[1].decode() if seal else "").split(":")
    except BadSignature:
        return ["0", ""]


def _signer() -> Signer:
    return Signer(salt="archive")
