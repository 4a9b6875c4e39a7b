"""Sizes the surface that points are placed on, and guesses where the unplaced ones belong."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from cachetools import LRUCache, cached

from raspad.draw.geometry import Point
from raspad.draw.layout.diagram import MOST_DISCS, diagram
from raspad.draw.layout.outlines import Art
from raspad.draw.layout.warp import FEWEST_PAIRS, Pair, carry, most_telling_first
from raspad.editor.draft import Draft
from raspad.model.board import Board
from raspad.variants.shapes import LARGEST_PICTURE

BLANK_STEP = 500  # a blank canvas grows by this much at a time
EDGE = 0.01  # a guess stays this share of a side away from the edge, so that it can be dragged


class Canvas(NamedTuple):
    """The surface that points are placed on: the picture, or a blank area if there is none."""

    size: Point
    guesses: Mapping[str, Point]
    to_place: list[str]


def canvas_of(draft: Draft) -> Canvas:
    placed = {id_: draft.points[id_] for id_ in draft.board.provinces if id_ in draft.points}
    unplaced = [id_ for id_ in draft.board.provinces if id_ not in placed]
    is_bare = not (draft.picture_name or placed)
    own_map = draft.outlines or (_diagram(draft.board) if is_bare else None)
    ours = {id_: province.anchor for id_, province in own_map.provinces.items()} if own_map else {}
    waiting = {id_: ours[id_] for id_ in unplaced if id_ in ours}
    pairs = [Pair(ours[id_], point) for id_, point in placed.items() if id_ in ours]

    guesses = {}
    if len(pairs) >= FEWEST_PAIRS:
        guesses = {id_: carry(point, pairs) for id_, point in waiting.items()}
    elif not draft.picture_name:
        guesses = waiting
    size = (draft.image.width, draft.image.height) if draft.image else _blank([*placed.values(), *guesses.values()])
    in_order = most_telling_first(waiting, [pair.ours for pair in pairs])
    others = [id_ for id_ in unplaced if id_ not in waiting]
    return Canvas(size, _on_canvas(guesses, size, draft.points), [*in_order, *others])


@cached(LRUCache(maxsize=4), key=lambda board: tuple(board.provinces))  # so that a new border moves no disc
def _diagram(board: Board) -> Art | None:
    return diagram(board) if 1 < len(board.provinces) <= MOST_DISCS else None


def _blank(points: list[Point]) -> Point:
    def side(furthest: float) -> int:
        return min(LARGEST_PICTURE, BLANK_STEP * math.ceil(furthest / BLANK_STEP + 0.25))

    least = (BLANK_STEP, BLANK_STEP)
    return side(max(x for x, _ in [least, *points])), side(max(y for _, y in [least, *points]))


def _on_canvas(guesses: Mapping[str, Point], size: Point, placed: Mapping[str, Point]) -> dict[str, Point]:
    """Round the guesses to whole pixels on the canvas, with no two the same, since that would be a fault."""
    width, height = size
    taken = {(round(x), round(y)) for x, y in placed.values()}
    settled: dict[str, Point] = {}
    for id_, (x, y) in guesses.items():
        point = _within(x, width), _within(y, height)
        inwards = 1 if point[0] < width / 2 else -1
        while point in taken:
            point = point[0] + inwards, point[1]
        taken.add(point)
        settled[id_] = point
    return settled


def _within(value: float, side: float) -> int:
    return round(min(max(value, EDGE * side), (1 - EDGE) * side))
