"""Entries as JSON, written briefly."""

from uuid import uuid4

FOUR = ["Alice", "Ben", "Cara", "Dev"]


def entry(kind, **fields):
    return {"id": str(uuid4()), "kind": kind, **fields}


def bid(hand, seat, value, **more):
    return entry("bid", hand=hand, seat=seat, value=value, **more)


def tricks(hand, seat, value, **more):
    return entry("tricks", hand=hand, seat=seat, value=value, **more)


def whole(hand, bids, took, **more):
    return entry("hand", hand=hand, bids=bids, tricks=took, **more)


def adjust(hand, seat, value, **more):
    return entry("adjust", hand=hand, seat=seat, value=value, **more)


def extra(hand, seat, name, value, **more):
    return entry("extra", hand=hand, seat=seat, name=name, value=value, **more)


def undo(*entries):
    return entry("undo", entries=[one["id"] for one in entries]) if entries else entry("undo")


def sweep(hand, cards, players=4, winner=0):
    """Everyone bids 0 and one player takes every trick: the others score 10 each."""
    return whole(hand, [0] * players, [cards if seat == winner else 0 for seat in range(players)])


def taps(hand, cards, players):
    """A hand tap by tap, if the last seat dealt the first. Who takes every trick moves round."""
    seats = [(hand - 1 + turn) % players for turn in range(players)]
    yield from (bid(hand, seat, 0) for seat in seats)
    yield from (tricks(hand, seat, cards if seat == seats[-1] else 0) for seat in seats)
