"""Lays out a board that has no outlines, as discs joined by lines."""

import math
from itertools import combinations
from typing import Any

from raspad.draw.svg import polyline
from raspad.model.board import Board, distances

ROOM = 62
SPACING = 210
ROUNDS = 40


def diagram(board: Board) -> dict[str, Any]:
    spots = _spread(board)
    left, top = (min(spot[i] for spot in spots.values()) - ROOM - 50 for i in (0, 1))
    provinces = {}
    for id_, spot in spots.items():
        x, y = round(spot[0] - left), round(spot[1] - top)
        ring = [(x + ROOM * math.cos(i * math.tau / 36), y + ROOM * math.sin(i * math.tau / 36)) for i in range(36)]
        places = {"anchor": [x, y], "unit": [x, y - 2], "code": [x, y + 49], "mark": [x, y - 45]}
        provinces[id_] = {**places, "room": ROOM - 26, "path": polyline(*ring) + "Z"}
    size = [
        max(700, round(max(spot[i] for spot in spots.values()) - edge) + ROOM + 50)
        for i, edge in enumerate((left, top))
    ]
    return {"diagram": True, "size": size, "provinces": provinces}


def _spread(board: Board) -> dict[str, list[float]]:
    """Pull each pair towards its distance in steps, ever more gently; then part any discs that overlap."""
    ids = sorted(board.provinces)
    steps = {id_: distances(board.neighbours, [id_]) for id_ in ids}
    far = max(max(row.values()) for row in steps.values()) + 1
    spots = {id_: [SPACING * math.cos(i * 2.4), SPACING * math.sin(i * 2.4)] for i, id_ in enumerate(ids)}
    pairs = [(spots[a], spots[b], steps[a].get(b, far)) for a, b in combinations(ids, 2)]
    for round_ in range(ROUNDS):
        pull = far**2 * (0.1 / far**2) ** (round_ / (ROUNDS - 1))
        for index in range(len(pairs)):
            p, q, apart = pairs[(index * 7919 + round_) % len(pairs)]  # a fixed shuffle
            _part(p, q, apart * SPACING, min(1, pull / apart**2))
    for _ in range(ROUNDS):
        for p, q, _ in pairs:
            if math.dist(p, q) < 2.4 * ROOM:
                _part(p, q, 2.5 * ROOM, 1)
    return spots


def _part(p: list[float], q: list[float], wanted: float, share: float) -> None:
    length = math.dist(p, q) or 1
    for i in (0, 1):
        shift = share * (length - wanted) / 2 * (p[i] - q[i]) / length
        p[i] -= shift
        q[i] += shift
