"""A board's picture as typed records, and how they are read from an outlines.json."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple, NotRequired, TypedDict

from raspad.draw import style
from raspad.draw.geometry import Point, Ring, Segment, rings, shared_edges
from raspad.model.board import province_of
from raspad.model.picture import Image

CODE_BELOW_UNIT = 24
MARK_ABOVE_UNIT = 15
GAP_STRIDE = 3  # every third point of an outline is enough to find a short way across


class ProvinceOutlineData(TypedDict):
    """One province in outlines.json.

    tools/draw_board.py writes the first three keys, and tools/place_labels.py the rest.
    """

    anchor: Sequence[float]
    room: float
    path: str
    unit: NotRequired[Sequence[float]]
    code: NotRequired[Sequence[float]]
    mark: NotRequired[Sequence[float]]
    name: NotRequired[Sequence[tuple[float, float, str]]]
    cramped: NotRequired[bool]


class BoardOutlinesData(TypedDict):
    size: Sequence[float]
    provinces: Mapping[str, ProvinceOutlineData]
    scenery: NotRequired[Mapping[str, str]]
    canals: NotRequired[Mapping[str, str]]
    coasts: NotRequired[Mapping[str, Sequence[float]]]
    crossings: NotRequired[Mapping[str, Sequence[float]]]


class NameLine(NamedTuple):
    at: Point
    words: str


@dataclass(frozen=True)
class ProvinceArt:
    """One province's outline and label places.

    Text is placed by the middle of its baseline, and the rest by its centre.
    """

    path: str
    anchor: Point  # the point furthest from its edges
    room: float  # the distance from the anchor to the nearest edge
    unit: Point
    code: Point
    mark: Point  # of a supply centre, or of oil
    name: tuple[NameLine, ...] = ()  # empty where only the code fits
    cramped: bool = False  # too small for both a unit and its code
    has_ties: bool = True  # whether a line joins it to each label that lies outside it

    @cached_property
    def outline(self) -> Sequence[Ring]:
        return rings(self.path)


@dataclass(frozen=True, eq=False)
class Art:
    """Where everything sits on a variant's picture."""

    size: Point
    provinces: Mapping[str, ProvinceArt]
    scenery: Mapping[str, str] = field(default_factory=dict)  # paths of what is off the board
    canals: Mapping[str, str] = field(default_factory=dict)  # paths, by name
    coasts: Mapping[str, Point] = field(default_factory=dict)  # where a fleet stands on a split coast
    crossings: Mapping[frozenset[str], Segment] = field(default_factory=dict)
    is_diagram: bool = False
    image: Image | None = None  # the variant's own picture, which fills `size`

    @cached_property
    def edges(self) -> Mapping[frozenset[str], Sequence[Segment]]:
        return shared_edges({id_: province.outline for id_, province in self.provinces.items()})

    def spot(self, location: str) -> Point:
        """Return where a unit stands."""
        if location in self.coasts:
            return self.coasts[location]
        return self.provinces[province_of(location)].unit

    def radius(self, location: str) -> float:
        """Return how large a unit is drawn at this location."""
        if location in self.coasts:
            return style.COAST_RADIUS
        return style.unit_radius(self.provinces[province_of(location)].room)

    def gap(self, a: str, b: str) -> Segment:
        """Return the shortest way from one outline to another."""
        ways = product(self._some_points(a), self._some_points(b))
        return min(ways, key=lambda way: math.dist(way[0], way[1]))

    def _some_points(self, province: str) -> list[Point]:
        return [point for ring in self.provinces[province].outline for point in ring[::GAP_STRIDE]]


def read_art(data: BoardOutlinesData) -> Art:
    """Convert the data of an outlines.json, which the variant's loader has checked."""
    crossings = {}
    for ends, (x1, y1, x2, y2) in data.get("crossings", {}).items():
        crossings[frozenset(ends.split("-"))] = (x1, y1), (x2, y2)
    return Art(
        size=_point(data["size"]),
        provinces={id_: _read_province(entry) for id_, entry in data["provinces"].items()},
        scenery=data.get("scenery", {}),
        canals=data.get("canals", {}),
        coasts={location: _point(at) for location, at in data.get("coasts", {}).items()},
        crossings=crossings,
    )


def _read_province(entry: ProvinceOutlineData) -> ProvinceArt:
    """Convert one province's entry. If it gives no layout, the code goes below the unit and the mark above it."""
    x, y = _point(entry.get("unit", entry["anchor"]))
    radius = style.unit_radius(entry["room"])
    return ProvinceArt(
        path=entry["path"],
        anchor=_point(entry["anchor"]),
        room=entry["room"],
        unit=(x, y),
        code=_point(entry.get("code", (x, y + radius + CODE_BELOW_UNIT))),
        mark=_point(entry.get("mark", (x, y - radius - MARK_ABOVE_UNIT))),
        name=tuple(NameLine((across, down), words) for across, down, words in entry.get("name", ())),
        cramped=bool(entry.get("cramped")),
    )


def _point(numbers: Sequence[float]) -> Point:
    x, y = numbers
    return x, y
