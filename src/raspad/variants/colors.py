"""Chooses colours for the powers whose designer gave none."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import dist

PALETTE = ("#c8453c", "#2f5fa8", "#4f9a4a", "#d9a92c", "#8a56ac", "#2a9d9a", "#d0689e", "#6b6f76", "#8c8a3a")
LEAST_DIFFERENCE = 70  # on the scale of `difference`; nearer colours are confused on a map
_LEVELS = ("20", "50", "80", "b0", "e0")
_PALEST = 175  # the mean of the channels; a paler colour is lost against the land
_WEIGHTS = (1.5, 2.0, 1.5)  # the eye is keenest on green


def difference(color: str, other: str) -> float:
    return dist(_as_seen(color), _as_seen(other))


def _as_seen(color: str) -> list[float]:
    return [channel * weight for channel, weight in zip(_channels(color), _WEIGHTS, strict=True)]


def _channels(color: str) -> bytes:
    return bytes.fromhex(color.removeprefix("#"))


def spare_colors(given: Iterable[str]) -> Iterator[str]:
    """Yield the palette's colours that are unlike any given; then, for ever, whichever is least like all so far."""
    taken = list(given)
    for color in PALETTE:
        if all(difference(color, other) >= LEAST_DIFFERENCE for other in taken):
            taken.append(color)
            yield color
    grid = ["#" + "".join(levels) for levels in product(_LEVELS, repeat=3)]
    strong = [color for color in grid if sum(_channels(color)) / 3 <= _PALEST]
    gaps = {color: min(difference(color, other) for other in taken) for color in strong}
    while True:
        best = max(gaps, key=gaps.__getitem__)
        yield best
        gaps = {color: min(gap, difference(color, best)) for color, gap in gaps.items()}
