"""The ladder: how many cards each hand has."""

LADDERS = ("down", "up", "down-up", "up-down")


def hand_sizes(
    ladder: str | tuple[int, ...],
    top: int,
    *,
    bottom: int = 1,
    step: int = 1,
    top_repeats: int = 1,
    bottom_repeats: int = 1,
) -> tuple[int, ...]:
    """Return the size of each hand on a ladder. A list of sizes stands as it is.

    >>> hand_sizes("down-up", 3)
    (3, 2, 1, 2, 3)
    >>> hand_sizes("up-down", 6, step=2, bottom_repeats=2)
    (2, 2, 4, 6, 4, 2, 2)
    """
    if not isinstance(ladder, str):
        return ladder
    down = tuple(range(top, bottom - 1, -step))
    up = down[::-1]
    rungs = {"down": down, "up": up, "down-up": down + up[1:], "up-down": up + down[1:]}[ladder]
    repeats = {up[0]: bottom_repeats}
    repeats[top] = max(top_repeats, repeats.get(top, 1))
    return tuple(size for size in rungs for _turn in range(repeats.get(size, 1)))
