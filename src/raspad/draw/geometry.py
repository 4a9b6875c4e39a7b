"""Points and outlines on a picture. The y axis points down."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

Point = tuple[float, float]
Segment = tuple[Point, Point]
Ring = Sequence[Point]


def towards(start: Point, end: Point, length: float, aside: float = 0) -> Point:
    """Return the point this far from `start` on the way to `end`, and `aside` to its right."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    whole = math.hypot(dx, dy) or 1
    return start[0] + (dx * length - dy * aside) / whole, start[1] + (dy * length + dx * aside) / whole


def rings(path: str) -> list[Ring]:
    """Split an SVG path of straight lines, such as `M0,0 9,0 9,9Z`, into its closed rings."""
    return [_ring(part) for part in path.split("M")[1:]]


def _ring(part: str) -> Ring:
    points = []
    for written in part.rstrip("Z").split():
        x, y = written.split(",")
        points.append((float(x), float(y)))
    return points


def _sides(outline: Sequence[Ring]) -> Iterator[Segment]:
    for ring in outline:
        yield from pairwise([*ring, ring[0]])


def encloses(outline: Sequence[Ring], point: Point) -> bool:
    """Return whether a point is inside an outline: a ray from it then crosses the outline an odd number of times."""
    x, y = point
    inside = False
    for (x1, y1), (x2, y2) in _sides(outline):
        spans_the_ray = y1 <= y < y2 or y2 <= y < y1
        if spans_the_ray and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1):
            inside = not inside
    return inside


def shared_edges(outlines: Mapping[str, Sequence[Ring]]) -> dict[frozenset[str], list[Segment]]:
    """Find the edges that each pair of provinces shares. Neighbouring outlines must share their points exactly."""
    owners: dict[frozenset[Point], str] = {}
    shared: dict[frozenset[str], list[Segment]] = {}
    for province, outline in outlines.items():
        for side in _sides(outline):
            first_owner = owners.setdefault(frozenset(side), province)
            if first_owner != province:
                shared.setdefault(frozenset((province, first_owner)), []).append(side)
    return shared


def on_circle(middle: Point, radius: float, angle: float) -> Point:
    return middle[0] + radius * math.cos(angle), middle[1] + radius * math.sin(angle)
