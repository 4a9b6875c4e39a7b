"""Lays out a board that has no outlines, as discs joined by lines."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from statistics import fmean
from typing import NamedTuple

from raspad.draw.geometry import Point, on_circle
from raspad.draw.layout.outlines import Art, ProvinceArt
from raspad.draw.svg import polygon
from raspad.model.board import Board, distances
from raspad.model.errors import TooLargeError

MOST_DISCS = 2000
DISC_RADIUS = 62
DISC_CORNERS = 36
MARGIN = 50
SMALLEST_SIDE = 700
SPACING = 210  # between neighbours
CLEARANCE = 2.4 * DISC_RADIUS  # between the middles of any two discs
SLIDE = CLEARANCE / 5
ROUNDS = 30
LAST_PULL = 0.1
MOST_TETHERS = 30_000  # the most tethers to landmarks, which keeps a large board quick
MOST_NEARBY = 24
GOLDEN_ANGLE = 2.4  # radians; no two discs start on one spot


@dataclass(slots=True, eq=False)
class _Disc:
    x: float
    y: float

    def distance(self, other: "_Disc") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def square(self) -> tuple[float, float]:
        return self.x // CLEARANCE, self.y // CLEARANCE


class _Tether(NamedTuple):
    """A pull on `disc`, towards a distance of `steps` from `other`."""

    disc: _Disc
    other: _Disc
    steps: int
    weight: float


def diagram(board: Board) -> Art:
    if len(board.provinces) > MOST_DISCS:
        raise TooLargeError(
            f"a board with no map is drawn only up to {MOST_DISCS:,} provinces; give it points in a picture.toml"
        )
    discs = _spread(board)
    _part(list(discs.values()))
    xs = [disc.x for disc in discs.values()]
    ys = [disc.y for disc in discs.values()]
    left = min(xs) - DISC_RADIUS - MARGIN
    top = min(ys) - DISC_RADIUS - MARGIN
    width = max(SMALLEST_SIDE, round(max(xs) - left) + DISC_RADIUS + MARGIN)
    height = max(SMALLEST_SIDE, round(max(ys) - top) + DISC_RADIUS + MARGIN)
    provinces = {id_: _province(round(disc.x - left), round(disc.y - top)) for id_, disc in discs.items()}
    return Art((width, height), provinces, is_diagram=True)


def disc_outline(middle: Point, radius: float) -> str:
    return polygon([on_circle(middle, radius, corner * math.tau / DISC_CORNERS) for corner in range(DISC_CORNERS)])


def _province(x: int, y: int) -> ProvinceArt:
    return ProvinceArt(
        path=disc_outline((x, y), DISC_RADIUS),
        anchor=(x, y),
        room=DISC_RADIUS - 26,  # the rest is for the code and the mark
        unit=(x, y - 2),
        code=(x, y + 49),
        mark=(x, y - 45),
    )


def _spread(board: Board) -> dict[str, _Disc]:
    """Pull each disc towards its distance in steps from those nearby and from landmarks, ever more gently."""
    discs = {}
    for index, id_ in enumerate(sorted(board.provinces)):
        angle, reach = index * GOLDEN_ANGLE, CLEARANCE * math.sqrt(index)
        discs[id_] = _Disc(reach * math.cos(angle), reach * math.sin(angle))
    tethers = [*_to_landmarks(board, discs), *_to_those_nearby(board, discs)]
    first_pull = 1 / min((tether.weight for tether in tethers), default=1)
    chance = random.Random(0)  # so that every run gives the same picture
    for round_ in range(ROUNDS):
        pull = first_pull * (LAST_PULL / first_pull) ** (round_ / (ROUNDS - 1))
        chance.shuffle(tethers)
        for disc, other, steps, weight in tethers:
            _draw(disc, other, wanted=steps * SPACING, share=min(0.5, pull * weight))
    return discs


def _to_landmarks(board: Board, discs: Mapping[str, _Disc]) -> Iterator[_Tether]:
    """Tether every disc to a few landmarks, each the province furthest from those before it.

    On a small board every province is a landmark.
    """
    count = min(len(discs), MOST_TETHERS // len(discs))
    stands_for = len(discs) / count
    remoteness = dict.fromkeys(discs, math.inf)
    for _ in range(count):
        landmark = max(remoteness, key=remoteness.__getitem__)
        reached = distances(board.neighbours, [landmark])
        unreachable = max(*reached.values(), math.isqrt(len(discs))) + 1
        for id_, disc in discs.items():
            steps = reached.get(id_, unreachable)
            remoteness[id_] = min(remoteness[id_], steps)
            if steps:
                yield _Tether(disc, discs[landmark], steps, min(1, stands_for / steps**2))


def _to_those_nearby(board: Board, discs: Mapping[str, _Disc]) -> Iterator[_Tether]:
    for id_, disc in discs.items():
        nearby = dict.fromkeys(sorted(board.neighbours[id_])[:MOST_NEARBY], 1)
        beyond = {far for near in nearby for far in board.neighbours[near]} - {id_, *board.neighbours[id_]}
        nearby.update(dict.fromkeys(sorted(beyond)[: MOST_NEARBY - len(nearby)], 2))
        for other, steps in nearby.items():
            yield _Tether(disc, discs[other], steps, 1 / steps**2)


def parted(points: Mapping[str, Point], least_gap: float) -> dict[str, Point]:
    """Return the points, with any that are closer together than `least_gap` moved apart."""
    scale = CLEARANCE / least_gap
    discs = {id_: _Disc(x * scale, y * scale) for id_, (x, y) in points.items()}
    _part(list(discs.values()))
    return {id_: (disc.x / scale, disc.y / scale) for id_, disc in discs.items()}


def _part(discs: Sequence[_Disc]) -> None:
    """Separate the discs, from the middle outwards. One that would overlap another slides away from the middle."""
    middle = _Disc(fmean(disc.x for disc in discs), fmean(disc.y for disc in discs))
    squares: dict[tuple[float, float], list[_Disc]] = {}
    for disc in sorted(discs, key=middle.distance):
        while any(disc.distance(other) < CLEARANCE for other in _around(disc, squares)):
            _draw(disc, middle, wanted=disc.distance(middle) + SLIDE, share=1)
        squares.setdefault(disc.square(), []).append(disc)


def _around(disc: _Disc, squares: Mapping[tuple[float, float], list[_Disc]]) -> Iterator[_Disc]:
    """Yield the discs that may be too near this one: those in its square of a grid, or in squares that touch."""
    column, row = disc.square()
    for square in product((column, column - 1, column + 1), (row, row - 1, row + 1)):
        yield from squares.get(square, ())


def _draw(disc: _Disc, other: _Disc, wanted: float, share: float) -> None:
    """Move the first disc this share of the way to the wanted distance from the other."""
    length = disc.distance(other)
    if not length:
        disc.x += wanted
        return
    stretch = share * (length - wanted) / length
    disc.x -= stretch * (disc.x - other.x)
    disc.y -= stretch * (disc.y - other.y)
