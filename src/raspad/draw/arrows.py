"""Draws the shapes that show orders: arrows, dotted lines and rings."""

import math
from typing import NamedTuple

from raspad.draw import style
from raspad.draw.geometry import Point, towards
from raspad.draw.pieces import Spot, cross
from raspad.draw.svg import circle, pair, polygon, tag

USUAL_BOW = 0.06
FAILED_DASH = "9 11"


class Leg(NamedTuple):
    """A curve from one spot's edge to another's."""

    start: Point
    bend: Point
    end: Point

    @classmethod
    def between(cls, a: Spot, b: Spot, bow: float = USUAL_BOW) -> "Leg":
        """Make the curve between two spots. `bow` is how far it bends to the right, as a share of its length."""
        length = math.dist(a.at, b.at)
        bend = towards(a.at, b.at, length / 2, aside=bow * length)
        squeeze = min(1, length * 0.62 / (a.radius + b.radius + 6))  # close neighbours still get an arrow
        start = towards(a.at, bend, (a.radius + 1) * squeeze)
        end = towards(b.at, bend, (b.radius + 5) * squeeze)
        return cls(start, bend, end)

    @property
    def span(self) -> float:
        return math.dist(self.start, self.end)

    def point(self, t: float) -> Point:
        """Return a point on the curve, from 0 at its start to 1 at its end."""

        def coordinate(axis: int) -> float:
            return (1 - t) ** 2 * self.start[axis] + 2 * t * (1 - t) * self.bend[axis] + t**2 * self.end[axis]

        return coordinate(0), coordinate(1)

    def path(self, short_by: float = 0) -> str:
        return f"M{pair(self.start)}Q{pair(self.bend)} {pair(towards(self.end, self.bend, short_by))}"


def lines(body: str) -> str:
    """Wrap this module's shapes in the SVG group that gives them their line style."""
    return tag("g", body, fill="none", stroke_linecap="round", stroke_linejoin="round")


def stroke(d: str, color: str, width: float, dash: str | None = None) -> str:
    halo = tag("path", d=d, stroke="#fff", stroke_width=width + 4, stroke_opacity=0.8)
    return halo + tag("path", d=d, stroke=color, stroke_width=width, stroke_dasharray=dash)


def arrow(leg: Leg, color: str) -> str:
    """Draw the solid arrow of a move that succeeded."""
    return _headed(leg, color, width=6.5, head_fill=color)


def open_arrow(leg: Leg, color: str) -> str:
    """Draw the hollow arrow of a unit that stays where it is: a sortie, or an attack that disables."""
    return _headed(leg, color, width=5, head_fill="#fff")


def failed_arrow(leg: Leg, color: str = style.GREY, dash: str | None = FAILED_DASH) -> str:
    return stroke(leg.path(short_by=8), color, 5, dash) + cross(towards(leg.end, leg.bend, 6), 8)


def _headed(leg: Leg, color: str, width: float, head_fill: str) -> str:
    size = max(12, min(24, leg.span * 0.55))
    barbs = [towards(leg.end, leg.bend, size, aside) for aside in (size / 2, -size / 2)]
    head = polygon([leg.end, *barbs])
    shaft = stroke(leg.path(short_by=size - 4), color, width)
    halo = tag("path", d=head, stroke="#fff", stroke_width=7, stroke_opacity=0.8)
    return shaft + halo + tag("path", d=head, fill=head_fill, stroke=color, stroke_width=3)


def unmade(leg: Leg) -> str:
    """Draw a faint line for a move that was supported but never ordered."""
    return tag("path", d=leg.path(), stroke=style.GREY, stroke_width=2, stroke_dasharray="4 6")


def hold_support(supporter: Spot, held: Spot, *, works: bool) -> str:
    """Draw a dotted line to a ring round the unit."""
    leg = Leg.between(supporter, held, bow=0.14)
    return _support(leg, hold_ring(held, works=works), works=works)


def move_support(supporter: Spot, onto: Point, *, works: bool) -> str:
    """Draw a dotted line to a bead on the move's arrow."""
    leg = Leg.between(supporter, Spot(onto, 0), bow=0.14)._replace(end=onto)
    return _support(leg, bead(onto, works=works), works=works)


def _support(leg: Leg, ending: str, *, works: bool) -> str:
    dots = "0.5 9"
    if works:
        return stroke(leg.path(), style.SUPPORT, 4.5, dots) + ending
    return stroke(leg.path(), style.FAILED, 3, dots) + ending + cross(leg.point(0.4), 6)


def hold_ring(held: Spot, *, works: bool) -> str:
    color, dash = (style.SUPPORT, None) if works else (style.FAILED, "5 7")
    return circle(held.at, held.radius + 5, stroke=color, stroke_width=3.5, stroke_dasharray=dash)


def bead(at: Point, *, works: bool) -> str:
    fill, edge = (style.SUPPORT, "#fff") if works else ("#fff", style.FAILED)
    return circle(at, 7, fill=fill, stroke=edge, stroke_width=2.5)


def convoy_ring(link: Spot, *, works: bool) -> str:
    color, dash = (style.CONVOY, None) if works else (style.FAILED, "5 9")
    halo = circle(link.at, link.radius + 8, stroke="#fff", stroke_width=9, stroke_opacity=0.8)
    return halo + circle(link.at, link.radius + 8, stroke=color, stroke_width=5, stroke_dasharray=dash)
