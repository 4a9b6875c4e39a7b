"""Draws the empty Favor Map: five slices of a honeycomb, and their Perimeters (§11.1)."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache

from raspad.draw import pieces, style
from raspad.draw.geometry import Point, Segment, towards
from raspad.draw.pieces import Spot
from raspad.draw.svg import polygon, polyline, tag, text
from raspad.model.favor_map import ROWS, FavorMap, Lean, Space
from raspad.model.units import UnitKind
from raspad.model.variant import Power

PITCH = 124  # between neighbouring hexes' centres
MIDDLE = (980, 900)
FAVOR_ZERO_RING = 7  # rings count outward from the middle, and Favor inward
PERIMETER_RING = 7.15


def _cell(sector: int, ring: float, along: float) -> Point:
    """Locate a cell: `ring` hexes out from the middle by the sector's left edge, and then `along` its row."""
    outward = math.radians(240 - 60 * sector)
    sideways = math.radians(240 - 60 * (sector + 2))
    right = ring * math.cos(outward) + along * math.cos(sideways)
    up = ring * math.sin(outward) + along * math.sin(sideways)
    return MIDDLE[0] + PITCH * right, MIDDLE[1] - PITCH * up


def _first_cell(favor_map: FavorMap) -> int:
    """Return where a row starts. A mirrored lean gives each slice the corner cells on its right instead of its left."""
    return 1 if favor_map.lean == Lean.MIRRORED else 0


@lru_cache(maxsize=32)
def hex_centers(favor_map: FavorMap) -> Mapping[Space, Point]:
    centers = {}
    for sector, slice_ in enumerate(favor_map.slices):
        for favor, letters in ROWS.items():
            for along, letter in enumerate(letters, _first_cell(favor_map)):
                centers[Space.of(slice_, favor, letter)] = _cell(sector, FAVOR_ZERO_RING - favor, along)
    return centers


def perimeter_ends(favor_map: FavorMap, slice_: str) -> Segment:
    sector = favor_map.slices.index(slice_)
    shift = 0.75 * _first_cell(favor_map)
    return _cell(sector, PERIMETER_RING, 0.45 + shift), _cell(sector, PERIMETER_RING, 5.95 + shift)


def token_kind(host: Power) -> UnitKind:
    """Choose the shape of a host's embassies. Those to the navy are drawn as fleets."""
    return UnitKind.FLEET if host.mobile else UnitKind.ARMY


def honeycomb(favor_map: FavorMap, hosts: Mapping[str, Power]) -> Iterator[str]:
    """Draw the slices. `hosts` are the nuclear powers, by slice."""
    for sector, (slice_, host) in enumerate(hosts.items()):
        ends = perimeter_ends(favor_map, slice_)
        yield _perimeter(host, ends)
        yield _host_name(host, ends)
        for space, at in hex_centers(favor_map).items():
            if space.slice == slice_:
                yield _hexagon(host, space, at)
        yield pieces.unit(host, token_kind(host), Spot(_cell(sector, 1, _first_cell(favor_map)), 40))
    yield from _seams(favor_map)


def hex_names(favor_map: FavorMap, hosts: Mapping[str, Power]) -> Iterator[str]:
    for space, (x, y) in hex_centers(favor_map).items():
        fill = _fill(hosts[space.slice], space)
        yield text(
            space,
            (x, y - 27),
            25,
            style.lettering(fill),
            font_weight=700,
            pointer_events="none",
            stroke=fill,
            stroke_width=6,
            paint_order="stroke",
            stroke_linejoin="round",
        )


def _hue(host: Power) -> str:
    """Choose a slice's colour. The navy's is the colour of the sea (§11.1.1)."""
    return "#4fb0d4" if host.mobile else host.color


def _fill(host: Power, space: Space) -> str:
    pale = "#eef3ff" if style.is_dark(_hue(host)) else "#fdfbf5"
    return style.mix(_hue(host), pale, 0.08 + 0.15 * space.favor)


def _hexagon(host: Power, space: Space, at: Point) -> str:
    x, y = at
    reach = PITCH / math.sqrt(3)
    angles = [corner * math.tau / 6 for corner in range(6)]
    corners = [(x + reach * math.sin(angle), y + reach * math.cos(angle)) for angle in angles]
    return tag("path", d=polygon(corners), fill=_fill(host, space), stroke="#fff", stroke_width=4, data_space=space)


def _perimeter(host: Power, ends: Segment) -> str:
    space = Space.perimeter(host.slice)
    x, y = ends[0]
    rim = tag("path", d=polyline(ends), stroke=style.mix(_hue(host), style.INK, 0.7), stroke_width=92)
    band = tag("path", d=polyline(ends), fill="none", stroke=style.LAND, stroke_width=86, data_space=space)
    return tag("g", rim + band, stroke_linecap="round") + text(space, (x, y + 10), 28, font_weight=700)


def _host_name(host: Power, ends: Segment) -> str:
    """Draw a nuclear power's name along the outside of its Perimeter."""
    start, end = ends
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    outside = 76
    if abs(angle) >= 90:  # turn text that would be upside down; it then needs more room from the band
        angle += 180
        outside = 102
    x, y = towards(start, end, math.dist(start, end) / 2, aside=-outside)
    placing = f"translate({x:.0f},{y:.0f}) rotate({angle:.0f})"
    return text(host.name, (0, 8), 50, font_family=style.SERIF, transform=placing)


def _seams(favor_map: FavorMap) -> Iterator[str]:
    """Draw a heavy line where two slices meet."""
    centers = hex_centers(favor_map)
    half_side = PITCH / math.sqrt(12)
    for space, at in centers.items():
        for other in sorted(favor_map.touch[space] - favor_map.steps[space]):
            if space < other:
                side = [towards(at, centers[other], PITCH / 2, aside) for aside in (-half_side, half_side)]
                yield tag("path", d=polyline(side), stroke=style.INK, stroke_width=6, stroke_linecap="round")
