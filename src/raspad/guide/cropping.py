"""Crops a map's outlines to a window, so that a small picture's file is not as large as the whole board's."""

import re
from collections.abc import Callable
from typing import NamedTuple

_RING = re.compile(r"M([-\d., ]+)Z")
BLEED = 20  # wider than any stroke, so that no cut edge shows


class Window(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def cropped(outlines: str, window: Window) -> str:
    """Simplify the outlines outside the window. Within it, the SVG looks the same."""
    return _RING.sub(lambda ring: _ring(ring[1].split(), window), outlines)


def _ring(corners: list[str], window: Window) -> str:
    sides: list[Callable[[float, float], bool]] = [
        lambda x, _: x < window.left - BLEED,
        lambda x, _: x > window.left + window.width + BLEED,
        lambda _, y: y < window.top - BLEED,
        lambda _, y: y > window.top + window.height + BLEED,
    ]
    for is_beyond in sides:
        beyond = [is_beyond(*map(float, corner.split(","))) for corner in corners]
        # A stretch that lies beyond one side can be replaced by a straight line between its ends.
        corners = [
            corner
            for index, corner in enumerate(corners)
            if not (beyond[index - 1] and beyond[index] and beyond[(index + 1) % len(corners)])
        ]
    return f"M{' '.join(corners)}Z" if corners else ""
