"""Lays out a board from a variant's own points: over its picture, or else as a diagram's discs.

Units and arrows have one size on every map. So the points are scaled, with the picture, until there is room for those.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from raspad.draw import style
from raspad.draw.geometry import Point, on_circle
from raspad.draw.layout.diagram import disc_outline, parted
from raspad.draw.layout.outlines import Art, ProvinceArt
from raspad.draw.layout.warp import Pair, carry
from raspad.model.board import province_of
from raspad.model.picture import Image

Points = Mapping[str, Point]


class _Spacing(NamedTuple):
    """The distances wanted from a point to its nearest neighbour."""

    usual: float  # three points in four have this much
    least: float  # the closest pair has this much, if it can
    most_growth: float  # how many times larger the map may become for that pair's sake
    smallest_map: float  # along its longer side


ON_A_PICTURE = _Spacing(usual=70, least=40, most_growth=1.4, smallest_map=1100)
AMONG_DISCS = _Spacing(usual=140, least=100, most_growth=1.25, smallest_map=400)
LARGEST_MAP = 12_000  # along its longer side
SHARE_OF_GAP = 0.46  # a disc's radius, as a share of the way to the nearest point

EDGE_MARGIN = 28
HALO_RIM = 9  # a halo always shows this much round a unit
WIDEST_HALO = 42
MARK_BEARINGS = (135, 225, 45, 180, 0)  # degrees clockwise from the east; a unit's top right is for its badge

SMALLEST_DISC, LARGEST_DISC = 46, 62
LEAST_DISC_GAP = 2 * SMALLEST_DISC + 4  # between their middles
DISC_MARGIN = 50 + LARGEST_DISC
SHORTEST_SIDE = 700  # of a diagram


def on_picture(points: Points, image: Image) -> Art:
    """Lay a board out over its picture. Each province's outline is a halo round its point."""
    scale = _scale(points, max(image.width, image.height), ON_A_PICTURE)
    size = (math.ceil(image.width * scale), math.ceil(image.height * scale))
    placed = {place: _off_the_edge((x * scale, y * scale), size) for place, (x, y) in points.items()}
    nearest = _nearest(placed)
    provinces = {place: _halo(at, nearest[place], size) for place, at in placed.items() if not _is_coast(place)}
    coasts = {place: at for place, at in placed.items() if _is_coast(place)}
    return Art(size, provinces, coasts=coasts, image=image)


def as_discs(points: Points) -> Art:
    """Lay a board out as discs. A fleet stands on its province's disc, whichever coast it is on."""
    points = {place: at for place, at in points.items() if not _is_coast(place)}
    scale = _scale(points, max(*_bounds(points)[1], 1), AMONG_DISCS)
    points = parted({place: (x * scale, y * scale) for place, (x, y) in points.items()}, LEAST_DISC_GAP)
    (west, north), (across, down) = _bounds(points)
    width = max(SHORTEST_SIDE, round(across) + 2 * DISC_MARGIN)
    height = max(SHORTEST_SIDE, round(down) + 2 * DISC_MARGIN)
    left, top = (width - across) / 2 - west, (height - down) / 2 - north
    placed: Points = {place: (round(left + x), round(top + y)) for place, (x, y) in points.items()}
    nearest = _nearest(placed)
    return Art((width, height), {place: _disc(at, nearest[place]) for place, at in placed.items()}, is_diagram=True)


def with_discs(art: Art, points: Points, added: Iterable[str]) -> Art:
    """Add a disc to a map for each province that its outlines lack. The other points show where that belongs."""
    pairs = [Pair(points[id_], place.anchor) for id_, place in art.provinces.items()]
    spots = {id_: _off_the_edge(carry(points[id_], pairs), art.size) for id_ in added}
    discs = {id_: _disc(at, neighbour=at) for id_, at in spots.items()}  # the smallest, to hide the least
    return replace(art, provinces={**art.provinces, **discs})


def _bounds(points: Points) -> tuple[Point, Point]:
    """Return the top left corner and the size of the box round the points."""
    xs, ys = [x for x, _ in points.values()], [y for _, y in points.values()]
    return (min(xs), min(ys)), (max(xs) - min(xs), max(ys) - min(ys))


def _off_the_edge(at: Point, size: Point) -> Point:
    """Move a point in from the picture's edge, so that no unit is cut in half."""
    x, y = (max(EDGE_MARGIN, min(extent - EDGE_MARGIN, along)) for along, extent in zip(at, size, strict=True))
    return x, y


def _is_coast(place: str) -> bool:
    return place != province_of(place)


def _scale(points: Points, longer_side: float, wanted: _Spacing) -> float:
    gaps = sorted(math.dist(points[place], other) for place, other in _nearest(points).items())
    usual = wanted.usual / gaps[len(gaps) // 4]
    for_the_closest = min(wanted.least / gaps[0], usual * wanted.most_growth)
    return min(LARGEST_MAP / longer_side, max(usual, for_the_closest, wanted.smallest_map / longer_side))


def _nearest(points: Points) -> Points:
    """Map each place to the nearest point of another province. Sorting from west to east leaves few to try."""
    in_order = sorted(points, key=points.__getitem__)
    found = {}
    for index, place in enumerate(in_order):
        at = points[place]
        best, gap = (at[0] + LARGEST_MAP, at[1]), math.inf  # for a province that is alone on its board
        for way in (range(index + 1, len(in_order)), range(index - 1, -1, -1)):
            for other in map(in_order.__getitem__, way):
                there = points[other]
                if abs(there[0] - at[0]) >= gap:
                    break
                if province_of(other) != province_of(place) and math.dist(at, there) < gap:
                    best, gap = there, math.dist(at, there)
        found[place] = best
    return found


def _halo(at: Point, neighbour: Point, size: Point) -> ProvinceArt:
    x, y = at
    gap = math.dist(at, neighbour)
    room = gap / 2
    unit_radius = style.unit_radius(room)
    radius = max(unit_radius + HALO_RIM, min(WIDEST_HALO, gap * SHARE_OF_GAP))
    return ProvinceArt(
        path=disc_outline(at, radius),
        anchor=at,
        room=room,
        unit=at,
        code=(x, y + unit_radius + style.CODE_SIZE),
        mark=_mark_place(at, radius, neighbour, size),
    )


def _mark_place(at: Point, radius: float, neighbour: Point, size: Point) -> Point:
    """Place a centre mark on the halo's rim: within the picture, and away from the nearest neighbour."""

    def is_clear(mark: Point) -> bool:
        margin = style.MARK_WIDTH / 2
        is_within = all(margin <= along <= extent - margin for along, extent in zip(mark, size, strict=True))
        return is_within and math.dist(mark, neighbour) > math.dist(at, neighbour)

    rim = [on_circle(at, radius, math.radians(bearing)) for bearing in MARK_BEARINGS]
    return next(filter(is_clear, rim), rim[0])


def _disc(at: Point, neighbour: Point) -> ProvinceArt:
    """Lay out one disc, with the mark, the unit and the code one above another."""
    x, y = at
    radius = max(SMALLEST_DISC, min(LARGEST_DISC, math.dist(at, neighbour) * SHARE_OF_GAP))
    return ProvinceArt(
        path=disc_outline(at, radius),
        anchor=at,
        room=radius - 26,
        unit=(x, y - 4),
        code=(x, y + radius - 13),
        mark=(x, y - radius + 14),
    )
