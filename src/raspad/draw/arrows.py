"""Orders as arrows, on the board or the Favor Map."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from raspad.draw import style
from raspad.draw.pieces import cross
from raspad.draw.svg import Point, circle, pair, polyline, tag, towards
from raspad.report.schema import Row

GREY = "#5d5750"


class Spot(NamedTuple):
    at: Point
    radius: float


class Leg(NamedTuple):
    """A curve from one spot's edge to another's."""

    start: Point
    bend: Point
    end: Point

    @classmethod
    def between(cls, a: Spot, b: Spot, bow: float = 0.06) -> "Leg":
        length = math.dist(a.at, b.at)
        bend = towards(a.at, b.at, length / 2, bow * length)
        squeeze = min(1, length * 0.62 / (a.radius + b.radius + 6))  # close neighbours still get an arrow
        return cls(towards(a.at, bend, (a.radius + 1) * squeeze), bend, towards(b.at, bend, (b.radius + 5) * squeeze))

    def point(self, t: float) -> Point:
        x, y = ((1 - t) ** 2 * p + 2 * t * (1 - t) * c + t**2 * q for p, c, q in zip(*self, strict=True))
        return x, y

    def path(self, short: float = 0) -> str:
        return f"M{pair(self.start)}Q{pair(self.bend)} {pair(towards(self.end, self.bend, short))}"


def stroke(d: str, color: str, width: float, dash: str | None = None) -> str:
    halo = tag("path", d=d, stroke="#fff", stroke_width=width + 4, stroke_opacity=0.8)
    return halo + tag("path", d=d, stroke=color, stroke_width=width, stroke_dasharray=dash)


def arrow(leg: Leg, color: str, dash: str | None = None, head: str = "solid") -> str:
    """`head` is solid, open (a sortie) or cross (it failed)."""
    if head == "cross":
        return stroke(leg.path(8), color, 5, dash) + cross(towards(leg.end, leg.bend, 6), 8)
    size = max(12, min(24, math.dist(leg.start, leg.end) * 0.55))
    tip = polyline(leg.end, *(towards(leg.end, leg.bend, size, side * size / 2) for side in (1, -1))) + "Z"
    point = tag("path", d=tip, stroke="#fff", stroke_width=7, stroke_opacity=0.8)
    point += tag("path", d=tip, fill=color if head == "solid" else "#fff", stroke=color, stroke_width=3)
    return stroke(leg.path(size - 4), color, 6.5 if head == "solid" else 5, dash) + point


def support(start: Spot, onto: Spot, works: bool) -> str:
    """A dotted line to a ring round the unit it holds, or to a bead on the move it backs."""
    color = style.SUPPORT if works else style.FAILED
    leg = Leg.between(start, onto, 0.14)
    if onto.radius:
        end = hold_ring(onto, works)
    else:
        leg = leg._replace(end=onto.at)
        end = _bead(onto.at, works)
    return stroke(leg.path(), color, 4.5 if works else 3, "0.5 9") + end + ("" if works else cross(leg.point(0.4), 6))


def unmade(leg: Leg) -> str:
    return tag("path", d=leg.path(), stroke=GREY, stroke_width=2, stroke_dasharray="4 6")


def hold_ring(held: Spot, works: bool) -> str:
    color = style.SUPPORT if works else style.FAILED
    return circle(held.at, held.radius + 5, stroke=color, stroke_width=3.5, stroke_dasharray=None if works else "5 7")


def _bead(at: Point, works: bool) -> str:
    return circle(
        at, 7, fill=style.SUPPORT if works else "#fff", stroke="#fff" if works else style.FAILED, stroke_width=2.5
    )


def convoy_ring(link: Spot, works: bool) -> str:
    ring = circle(link.at, link.radius + 8, stroke="#fff", stroke_width=9, stroke_opacity=0.8)
    color = style.CONVOY if works else style.FAILED
    return ring + circle(
        link.at, link.radius + 8, stroke=color, stroke_width=5, stroke_dasharray=None if works else "5 9"
    )


def draw_orders(rows: Sequence[Row], locate: Callable[[str, str], Spot], wings: Collection[str] = ()) -> str:
    """`locate` finds a place, for a power: a Perimeter holds several embassies, and a retreat starts aside."""
    moves, helps, beads = [], [], []
    final: dict[tuple[str, str], Leg] = {}
    for row in rows:
        if row["type"] in ("move", "retreat"):
            stops = [row["unit"][2:], *row.get("path", ()), row["to"]]
            spots = [locate(stop, row["power"]) for stop in stops]
            hops = [i > 0 and {stops[i], stops[i + 1]} <= set(wings) for i in range(len(stops) - 1)]
            legs = [Leg.between(spots[i], spots[i + 1], -0.28 if hop else 0.06) for i, hop in enumerate(hops)]
            final[row["at"], row["power"] if row["at"].endswith("0z") else ""] = legs[-1]
            moves.append(_group(row, _move(row, legs)))
    aims = {row["at"]: row["to"].partition("/")[0] for row in rows if row["type"] == "move"}
    for row in rows:
        works = row["result"] == "succeeded"
        if row["type"] not in ("support", "convoy"):
            continue
        here, there = locate(row["unit"][2:], row["power"]), locate(row["origin"], row.get("owner", ""))
        if row["type"] == "convoy":
            helps.append(_group(row, convoy_ring(here, works)))
        elif "to" not in row:
            helps.append(_group(row, support(here, there, works)))
        else:
            leg, ghost = final.get((row["origin"], row.get("owner", ""))), ""
            if leg is None or ("owner" not in row and aims[row["origin"]] != row["to"].partition("/")[0]):
                leg = Leg.between(there, locate(row["to"], ""))  # the move that it hoped for
                ghost = unmade(leg)
            along = max(0.25, 1 - 60 / max(1, math.dist(leg.start, leg.end)))
            helps.append(_group(row, ghost + support(here, Spot(leg.point(along), 0), works)))
            beads.append(_bead(leg.point(along), works))
    return tag("g", "".join(helps + moves + beads), fill="none", stroke_linecap="round", stroke_linejoin="round")


def _group(row: Row, body: str) -> str:
    return tag("g", body, data_order=row["order"], data_result=row["result"])


def _move(row: Row, legs: Sequence[Leg]) -> str:
    carried = len(legs) > 1 and row["result"] != "no convoy"
    way = "".join(
        stroke(leg.path(), style.CONVOY, 6.5) if carried else stroke(leg.path(), GREY, 4, "9 11") for leg in legs[:-1]
    )
    color = style.CONVOY if carried else style.DISABLED if row["type"] == "retreat" else style.INK
    if row["result"] == "succeeded":
        return way + arrow(legs[-1], color)
    if row.get("cause") in ("sortie", "disabled"):
        return way + arrow(legs[-1], color, head="open")
    return way + arrow(legs[-1], color if carried else GREY, None if carried else "9 11", "cross")
