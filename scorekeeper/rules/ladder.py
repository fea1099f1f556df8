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


def stretched(sizes: tuple[int, ...], by: int) -> list[int]:
    """Drop hands from the end, or carry the ladder on, turning round at its ends.

    >>> stretched((3, 2, 1), -1), stretched((3, 2, 1), 3), stretched((1, 3, 5, 3), 2)
    ([3, 2], [3, 2, 1, 2, 3, 2], [1, 3, 5, 3, 1, 3])
    """
    rungs = sorted(set(sizes))
    lap = rungs + rungs[-2:0:-1]
    is_falling = next((size for size in reversed(sizes) if size != sizes[-1]), 0) > sizes[-1]
    at = rungs.index(sizes[-1]) * (-1 if is_falling else 1)
    return [*sizes, *(lap[(at + step) % len(lap)] for step in range(1, by + 1))][: len(sizes) + by]
