"""The ladder: how many cards each hand has."""

LADDERS = ("down", "up", "down-up", "up-down")


def hand_sizes(ladder: str | tuple[int, ...], top: int) -> tuple[int, ...]:
    """Return the size of each hand on a ladder.

    >>> hand_sizes("down-up", 3)
    (3, 2, 1, 2, 3)
    """
    if not isinstance(ladder, str):
        return ladder
    up = tuple(range(1, top + 1))
    down = up[::-1]
    return {"down": down, "up": up, "down-up": down + up[1:], "up-down": up + down[1:]}[ladder]
