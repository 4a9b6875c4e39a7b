"""Lays out a board that has no outlines, as discs joined by lines."""

import math
from dataclasses import dataclass
from itertools import combinations

from raspad.draw.outlines import Art, ProvinceArt
from raspad.draw.svg import polygon
from raspad.model.board import Board, distances

DISC_RADIUS = 62
DISC_CORNERS = 36
MARGIN = 50
SMALLEST_SIDE = 700
SPACING = 210  # between neighbours
ROUNDS = 40
LAST_PULL = 0.1
GOLDEN_ANGLE = 2.4  # radians; no two discs start on one spot
SHUFFLE = 7919  # a prime stride through the pairs, so that every run gives the same picture


@dataclass(slots=True)
class _Disc:
    x: float
    y: float

    def distance(self, other: "_Disc") -> float:
        return math.dist((self.x, self.y), (other.x, other.y))


def diagram(board: Board) -> Art:
    discs = _spread(board)
    xs = [disc.x for disc in discs.values()]
    ys = [disc.y for disc in discs.values()]
    left = min(xs) - DISC_RADIUS - MARGIN
    top = min(ys) - DISC_RADIUS - MARGIN
    width = max(SMALLEST_SIDE, round(max(xs) - left) + DISC_RADIUS + MARGIN)
    height = max(SMALLEST_SIDE, round(max(ys) - top) + DISC_RADIUS + MARGIN)
    provinces = {id_: _province(round(disc.x - left), round(disc.y - top)) for id_, disc in discs.items()}
    return Art((width, height), provinces, is_diagram=True)


def _province(x: int, y: int) -> ProvinceArt:
    angles = [corner * math.tau / DISC_CORNERS for corner in range(DISC_CORNERS)]
    rim = [(x + DISC_RADIUS * math.cos(angle), y + DISC_RADIUS * math.sin(angle)) for angle in angles]
    return ProvinceArt(
        path=polygon(rim),
        anchor=(x, y),
        room=DISC_RADIUS - 26,  # the rest is for the code and the mark
        unit=(x, y - 2),
        code=(x, y + 49),
        mark=(x, y - 45),
    )


def _spread(board: Board) -> dict[str, _Disc]:
    """Pull each pair towards its distance in steps, ever more gently; then part any discs that overlap."""
    ids = sorted(board.provinces)
    steps = {id_: distances(board.neighbours, [id_]) for id_ in ids}
    unreachable = max(max(row.values()) for row in steps.values()) + 1
    discs = {}
    for index, id_ in enumerate(ids):
        angle = index * GOLDEN_ANGLE
        discs[id_] = _Disc(SPACING * math.cos(angle), SPACING * math.sin(angle))
    pairs = [(discs[a], discs[b], steps[a].get(b, unreachable)) for a, b in combinations(ids, 2)]
    first_pull = unreachable**2
    for round_ in range(ROUNDS):
        pull = first_pull * (LAST_PULL / first_pull) ** (round_ / (ROUNDS - 1))
        for index in range(len(pairs)):
            one, other, apart = pairs[(index * SHUFFLE + round_) % len(pairs)]
            _nudge(one, other, wanted=apart * SPACING, share=min(1, pull / apart**2))
    for _ in range(ROUNDS):
        for one, other, _ in pairs:
            if one.distance(other) < 2.4 * DISC_RADIUS:
                _nudge(one, other, wanted=2.5 * DISC_RADIUS, share=1)
    return discs


def _nudge(one: _Disc, other: _Disc, wanted: float, share: float) -> None:
    """Move both discs this share of the way to the wanted distance."""
    length = one.distance(other) or 1
    each = share * (length - wanted) / 2
    dx = each * (one.x - other.x) / length
    dy = each * (one.y - other.y) / length
    one.x -= dx
    one.y -= dy
    other.x += dx
    other.y += dy
