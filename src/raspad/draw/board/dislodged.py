"""Draws the units that wait to retreat, each where it hides no other, and the places that they may go to."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from raspad.draw import pieces, style
from raspad.draw.geometry import Point, encloses, towards
from raspad.draw.layout.outlines import Art, ProvinceArt
from raspad.draw.pieces import Spot
from raspad.draw.svg import polyline, tag
from raspad.model.board import province_of
from raspad.model.position import Position
from raspad.model.units import Unit
from raspad.model.variant import Variant

RADIUS = 19
RING_RADIUS = RADIUS + 9  # to the outer edge of the ring that its badge comes with
EDGE_MARGIN = RING_RADIUS + 6  # its badge sticks out of the ring
CORNER_REACH = 1.25  # a unit's corners and outline reach this many times its radius
BEARINGS = 24
DISTANCES = 10
DISTANCE_STEP = 12
# Penalties for a spot, each counted as so much extra distance.
COST_OF_LEAVING_THE_PROVINCE = 25
COST_OF_COVERING_A_LABEL = 30
LETTER_WIDTH = 10
ABOVE_BASELINE = 7
OPTION_RADIUS = 18
OPTION_PITCH = 34  # between the marks of units that may go to the same place


def spots(art: Art, position: Position) -> dict[str, Spot]:
    """Place each dislodged unit, by province: on the best free spot round its attacker, or else the least crowded."""
    taken = [_footprint(art, unit.location) for unit in position.units.values()]
    taken += [_footprint(art, location) for location in _claims(position)]
    found = {}
    for province, (unit, _) in sorted(position.dislodged.items()):
        places = _cached_places(art, unit.location)
        spot = next((place for place in places if _room(place, taken) >= 0), None)
        if spot is None:
            spot = max(places, key=lambda place: _room(place, taken))
        found[province] = spot
        taken += _with_badge(spot)
    return found


def tether(art: Art, unit: Unit, spot: Spot) -> str:
    """Draw a line from a dislodged unit to its province, since it may be drawn outside it."""
    home = art.spot(unit.location)
    if spot.at == home:
        return ""
    d = polyline([towards(spot.at, home, RING_RADIUS), home])
    return tag("path", d=d, stroke=style.FAILED, stroke_width=4, pointer_events="none")


def options(variant: Variant, art: Art, position: Position) -> Iterator[str]:
    """Draw a unit's outline wherever it may retreat to. No line leads there, so it cannot be taken for an order."""
    for location, units in _claims(position).items():
        x, y = art.spot(location)
        left = x - OPTION_PITCH * (len(units) - 1) / 2
        for index, unit in enumerate(units):
            spot = Spot((left + OPTION_PITCH * index, y), OPTION_RADIUS)
            outline = pieces.unit_outline(variant.power(unit.power), unit.kind, spot)
            yield tag("g", outline, data_option=f"{unit.side} {unit.label} {location}", pointer_events="none")


def _claims(position: Position) -> dict[str, list[Unit]]:
    """Map each location to the units that may retreat to it."""
    claims: dict[str, list[Unit]] = {}
    for unit, locations in sorted(position.dislodged.values()):
        for location in sorted(locations):
            claims.setdefault(location, []).append(unit)
    return claims


def _footprint(art: Art, location: str) -> Spot:
    return Spot(art.spot(location), art.radius(location) * CORNER_REACH)


def _with_badge(spot: Spot) -> list[Spot]:
    return [Spot(spot.at, RING_RADIUS), pieces.badge_disc(spot)]


def _room(spot: Spot, taken: Sequence[Spot]) -> float:
    """Measure the gap from a spot to the nearest thing. It is below zero if they overlap."""
    gaps = [math.dist(own.at, other.at) - own.radius - other.radius for own in _with_badge(spot) for other in taken]
    return min(gaps, default=0)


@lru_cache(maxsize=1024)
def _cached_places(art: Art, location: str) -> Sequence[Spot]:
    """List the spots where a unit dislodged from here might be drawn, best first.

    If its attacker is on another coast, the unit can keep its own spot.
    """
    place, home = art.provinces[province_of(location)], art.spot(location)
    nearest = _footprint(art, location).radius + RING_RADIUS + 1
    in_reach = nearest + DISTANCES * DISTANCE_STEP + RING_RADIUS
    lettering = [at for other in art.provinces.values() for at in _lettering(other)]
    lettering = [at for at in lettering if math.dist(at, home) < in_reach]

    def cost(at: Point) -> float:
        total = math.dist(at, home)
        if not encloses(place.outline, at):
            total += COST_OF_LEAVING_THE_PROVINCE
        if any(math.dist(at, letter) < RING_RADIUS + ABOVE_BASELINE for letter in lettering):
            total += COST_OF_COVERING_A_LABEL
        return round(total, 2)

    points = [at for at in _circles(home, nearest) if _is_on_the_board(art, at)]
    return [Spot(at, RADIUS) for at in [home, *sorted(points, key=cost)]]


def _circles(middle: Point, nearest: float) -> Iterator[Point]:
    for step in range(DISTANCES):
        distance = nearest + step * DISTANCE_STEP
        for bearing in range(BEARINGS):
            angle = math.tau * bearing / BEARINGS
            yield middle[0] + distance * math.cos(angle), middle[1] - distance * math.sin(angle)


def _is_on_the_board(art: Art, at: Point) -> bool:
    return all(EDGE_MARGIN <= along <= extent - EDGE_MARGIN for along, extent in zip(at, art.size, strict=True))


def _lettering(place: ProvinceArt) -> Iterator[Point]:
    """Yield points along a province's code and name, and its centre mark."""
    yield place.mark
    for (x, y), words in [(place.code, "Code"), *place.name]:
        for index in range(len(words)):
            yield x + LETTER_WIDTH * (index - (len(words) - 1) / 2), y - ABOVE_BASELINE
