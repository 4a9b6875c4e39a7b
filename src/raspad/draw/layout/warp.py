"""Lays one map over another, from points that are known on both.

Each point is carried by the affine map that best fits the pairs, the nearest counting for most ("moving least
squares"). So it is exact at each pair, and follows a picture that is drawn freehand or in another projection.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from raspad.draw.geometry import Point

FEWEST_PAIRS = 3
FALLOFF = 3  # a pair's weight is its distance to the power of minus this
STIFFNESS = 0.01  # a bias towards plain rotation and scaling, which is all that pairs in a line can show


class Pair(NamedTuple):
    ours: Point
    theirs: Point


def carry(point: Point, pairs: Sequence[Pair]) -> Point:
    """Find where a point of our map lies on theirs.

    Points are complex numbers, so rotating and scaling is a product.
    """
    weights = [max(math.dist(point, pair.ours), 1e-3) ** -FALLOFF for pair in pairs]
    our_middle, ours = _about_middle([pair.ours for pair in pairs], weights)
    their_middle, theirs = _about_middle([pair.theirs for pair in pairs], weights)

    # Least squares for: theirs = turn * ours + skew * conjugate(ours)
    spread = sum(weight * abs(z) ** 2 for weight, z in zip(weights, ours, strict=True))
    if not spread:
        return their_middle.real, their_middle.imag
    slant = sum(weight * z * z for weight, z in zip(weights, ours, strict=True))
    along = sum(weight * w * z.conjugate() for weight, z, w in zip(weights, ours, theirs, strict=True))
    across = sum(weight * w * z for weight, z, w in zip(weights, ours, theirs, strict=True))
    skew = (across * spread - along * slant) / (spread**2 * (1 + STIFFNESS) - abs(slant) ** 2)
    turn = (along - skew * slant.conjugate()) / spread

    offset = complex(*point) - our_middle
    carried = their_middle + turn * offset + skew * offset.conjugate()
    return carried.real, carried.imag


def _about_middle(points: Sequence[Point], weights: Sequence[float]) -> tuple[complex, list[complex]]:
    numbers = [complex(*point) for point in points]
    middle = sum(weight * z for weight, z in zip(weights, numbers, strict=True)) / sum(weights)
    return middle, [z - middle for z in numbers]


def most_telling_first(unplaced: Mapping[str, Point], placed: Sequence[Point]) -> list[str]:
    """Order the unplaced points so that each is the furthest from all before it, where the fit is least sure."""
    if not unplaced:
        return []
    known = placed or [_middle(list(unplaced.values()))]
    gaps = {id_: min(math.dist(point, other) for other in known) for id_, point in unplaced.items()}
    order = []
    while gaps:
        furthest = max(gaps, key=gaps.__getitem__)
        order.append(furthest)
        del gaps[furthest]
        gaps = {id_: min(gap, math.dist(unplaced[id_], unplaced[furthest])) for id_, gap in gaps.items()}
    return order


def _middle(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
