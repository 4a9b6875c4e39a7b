"""Draws a report's orders as arrows, on the board or the Favor Map."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from raspad.draw import arrows, style
from raspad.draw.arrows import Leg
from raspad.draw.geometry import Point
from raspad.draw.pieces import Spot
from raspad.draw.svg import tag
from raspad.model.board import province_of
from raspad.model.events import Cause, ResultKind
from raspad.model.favor_map import Space
from raspad.model.units import UnitKind
from raspad.report.schema import Row

# Finds a place's spot for a power. The power matters in a Perimeter, and for a dislodged unit.
Locator = Callable[[str, str], Spot]
ANYONE = ""
HOP_BOW = -0.28  # a convoy's hop between two wings is an arc
BEAD_BEFORE_TIP = 60


class _DrawnMove(NamedTuple):
    to: str
    last_leg: Leg


def location_in(label: str) -> str:
    """Return the location in a unit's label: `StP/sc` for `F StP/sc`."""
    return label.partition(" ")[2]


def is_embassy(row: Row) -> bool:
    return row["unit"].partition(" ")[0] == UnitKind.EMBASSY


def succeeded(row: Row) -> bool:
    return row["result"] == ResultKind.SUCCEEDED


def draw_orders(rows: Sequence[Row], locate: Locator, wings: Collection[str] = ()) -> str:
    """Draw the orders. Moves lie over supports and convoys, and the supports' beads lie over the moves."""
    helps, moves, beads = [], [], []
    drawn: dict[tuple[str, str], _DrawnMove] = {}  # by origin and owner, as a support names a move
    for row in rows:
        if row["type"] in ("move", "retreat"):
            legs = _legs(row, locate, wings)
            drawn[row["at"], _owner(row)] = _DrawnMove(row["to"], legs[-1])
            moves.append(_group(row, _move(row, legs)))
    for row in rows:
        if row["type"] not in ("support", "convoy"):
            continue
        works = succeeded(row)
        helper = locate(location_in(row["unit"]), row["power"])
        helped = locate(row["origin"], row.get("owner", ANYONE))
        if row["type"] == "convoy":
            body = arrows.convoy_ring(helper, works=works)
        elif "to" not in row:
            body = arrows.hold_support(helper, helped, works=works)
        else:
            body = ""
            leg = _supported_leg(row, drawn)
            if leg is None:
                leg = Leg.between(helped, locate(row["to"], ANYONE))
                body += arrows.unmade(leg)
            body += arrows.move_support(helper, _bead_place(leg), works=works)
            beads.append(arrows.bead(_bead_place(leg), works=works))
        helps.append(_group(row, body))
    return arrows.lines("".join(helps + moves + beads))


def _owner(row: Row) -> str:
    """Return the row's power where that is needed to tell which unit is meant, which is only in a Perimeter."""
    return row["power"] if is_embassy(row) and Space(row["at"]).is_perimeter else ANYONE


def _legs(row: Row, locate: Locator, wings: Collection[str]) -> list[Leg]:
    origin = location_in(row["unit"])
    stops = [origin, *row.get("path", ()), row["to"]]
    legs = []
    for here, there in pairwise(stops):
        is_hop = here != origin and here in wings and there in wings
        bow = HOP_BOW if is_hop else arrows.USUAL_BOW
        legs.append(Leg.between(locate(here, row["power"]), locate(there, row["power"]), bow))
    return legs


def _supported_leg(support: Row, drawn: Mapping[tuple[str, str], _DrawnMove]) -> Leg | None:
    """Return the curve of the move that a support is for, or None if the unit was not ordered to make that move."""
    move = drawn.get((support["origin"], support.get("owner", ANYONE)))
    if move is None:
        return None
    if "owner" not in support and province_of(move.to) != province_of(support["to"]):
        return None
    return move.last_leg


def _bead_place(leg: Leg) -> Point:
    return leg.point(max(0.25, 1 - BEAD_BEFORE_TIP / max(1, leg.span)))


def _group(row: Row, body: str) -> str:
    return tag("g", body, data_order=row["order"], data_result=row["result"])


def _move(row: Row, legs: Sequence[Leg]) -> str:
    """Draw a move or retreat. A convoy that held stays blue, even if its army bounced."""
    by_convoy, last = legs[:-1], legs[-1]
    carried = bool(by_convoy) and row["result"] != ResultKind.NO_CONVOY
    if carried:
        color = style.CONVOY
        way = "".join(arrows.stroke(leg.path(), color, 6.5) for leg in by_convoy)
    else:
        color = style.DISABLED if row["type"] == "retreat" else style.INK
        way = "".join(arrows.stroke(leg.path(), style.GREY, 4, arrows.FAILED_DASH) for leg in by_convoy)
    if succeeded(row):
        return way + arrows.arrow(last, color)
    if row.get("cause") in (Cause.SORTIE, Cause.DISABLED):
        return way + arrows.open_arrow(last, color)
    if carried:
        return way + arrows.failed_arrow(last, color, dash=None)
    return way + arrows.failed_arrow(last)
