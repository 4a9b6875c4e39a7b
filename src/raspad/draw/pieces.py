"""Draws units, centre marks, and the badges that say what happened to a unit."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from raspad.draw import style
from raspad.draw.geometry import Point
from raspad.draw.svg import circle, number, pair, tag, text
from raspad.model.units import UnitKind
from raspad.model.variant import Power, Role


class Spot(NamedTuple):
    """A round place on a picture, such as a unit. Arrows stop at its edge."""

    at: Point
    radius: float


class Badge(StrEnum):
    DISLODGED = "dislodged"
    DISABLED = "disabled"
    BUILT = "built"
    ILLEGAL = "illegal"
    HELD = "held"  # an embassy that must hold (§11.5.3)


# A hexagon, a sail and a chevron, as in §3.1; and where the power's code sits in each.
SHAPES = {
    UnitKind.ARMY: ("M-29,0 -14.5,-25 14.5,-25 29,0 14.5,25 -14.5,25Z", (0, 8)),
    UnitKind.FLEET: ("M-20,22V-25C8,-25 24,-6 24,22Z", (0, 14)),
    UnitKind.WING: ("M0,-29 26,-2 23,21 0,13 -23,21 -26,-2Z", (0, 7)),
}
SHAPE_RADIUS = 28
MINOR_RADIUS = 20
OIL_DROP = "M0,-11C3,-5 7.5,-1 7.5,3.5A7.5,7.5 0 0 1 -7.5,3.5C-7.5,-1 -3,-5 0,-11Z"
GLYPHS = {
    Badge.DISLODGED: (style.FAILED, "M0,-6V2M0,6v0.1"),
    Badge.DISABLED: (style.DISABLED, "M-6,0H6"),
    Badge.BUILT: (style.SUPPORT, "M-6,0H6M0,-6V6"),
    Badge.ILLEGAL: (style.FAILED, "M-3.5,-3.5A3.5,3.5 0 1 1 0,0V1.5M0,6.5v0.1"),
    Badge.HELD: (style.INK, "M-3,-5V5M3,-5V5"),
}


@lru_cache(maxsize=2048)  # most units stand where they stood in the last picture
def unit(power: Power, kind: UnitKind, spot: Spot, name: str | None = None, coast: str = "") -> str:
    """Draw a unit, which the page finds by `name`.

    A nuclear unit has a double outline, so colour is not the only cue.
    """
    shape, lettering_at = SHAPES[kind]
    code, radius, fill = power.id[:2].upper(), spot.radius, power.color
    if power.role == Role.MINOR:
        code = "M"
        radius = min(radius, MINOR_RADIUS)
        fill = style.mix(power.color, "#6b4a24", 0.72)
    body = tag("path", d=shape, fill="#000", fill_opacity=0.28, transform="translate(2,3)")  # its shadow
    if power.role == Role.NUCLEAR:
        body += tag("path", d=shape, fill=fill, stroke=style.FAILED if power.mobile else style.INK, stroke_width=7)
        body += tag("path", d=shape, fill=fill, stroke="#fff", stroke_width=2.4)
    else:
        edge = style.INK if style.lightness(fill) > 0.25 else "#000"
        body += tag("path", d=shape, fill=fill, stroke=edge, stroke_width=2.6)
    body += text(code, lettering_at, 23, style.lettering(fill), font_weight=700)
    if coast:
        body += tag("rect", x=0, y=-30, width=28, height=21, rx=6, fill="#fff", stroke=style.INK, stroke_width=1.6)
        body += text(coast, (14, -14), 21, style.INK, font_weight=700)
    placing = f"translate({pair(spot.at)}) scale({number(radius / SHAPE_RADIUS)})"
    return tag("g", body, transform=placing, stroke_linejoin="round", data_unit=name)


def unit_outline(power: Power, kind: UnitKind, spot: Spot) -> str:
    """Draw a dashed outline where a unit might go."""
    shape, lettering_at = SHAPES[kind]
    body = tag("path", d=shape, fill="#fff", fill_opacity=0.75, stroke="#fff", stroke_width=8, stroke_opacity=0.75)
    body += tag("path", d=shape, fill="none", stroke=style.FAILED, stroke_width=4, stroke_dasharray="8 6")
    body += text(power.id[:2].upper(), lettering_at, 25, style.FAILED, font_weight=700)
    placing = f"translate({pair(spot.at)}) scale({number(spot.radius / SHAPE_RADIUS)})"
    return tag("g", body, transform=placing, stroke_linejoin="round")


@lru_cache(maxsize=2048)
def center(at: Point, vp: int, fill: str = "#fff") -> str:
    """Draw a centre mark: one ring for 1 VP and two for 2, as in §1.4, and a number for more."""
    if vp == 1:
        return circle(at, 6.5, fill=fill, stroke=style.INK, stroke_width=2)
    outer = circle(at, 10, fill="#fff", stroke=style.INK, stroke_width=1.8)
    if vp == 2:
        return outer + circle(at, 5.5, fill=fill, stroke=style.INK, stroke_width=1.8)
    return outer + text(vp, (at[0], at[1] + 5), 15)


def oil(at: Point) -> str:
    return tag("path", d=OIL_DROP, fill="#1c1a18", stroke="#fff", stroke_width=1.2, transform=f"translate({pair(at)})")


def badge_disc(spot: Spot) -> Spot:
    """Return where the badge goes, for a unit on this spot."""
    x, y = spot.at
    return Spot((x + spot.radius * 0.95, y - spot.radius * 0.95), 11.5)


def badge(what: Badge, spot: Spot) -> str:
    """Draw a sign at a unit's top right; most come with a ring round the unit."""
    color, glyph = GLYPHS[what]
    corner, size = badge_disc(spot)
    body = ""
    if what not in (Badge.HELD, Badge.ILLEGAL):
        body += circle(spot.at, spot.radius + 7, fill="none", stroke=color, stroke_width=4)
    body += circle(corner, size, fill=color, stroke="#fff", stroke_width=2)
    placing = f"translate({pair(corner)})"
    body += tag("path", d=glyph, stroke="#fff", stroke_width=3.4, stroke_linecap="round", transform=placing)
    return tag("g", body, data_mark=what)


def cross(at: Point, size: float, color: str = style.FAILED, what: str = "failed") -> str:
    reach = number(size)
    d = f"M-{reach},-{reach}L{reach},{reach}M{reach},-{reach}L-{reach},{reach}"
    strokes = tag("path", d=d, stroke="#fff", stroke_width=9) + tag("path", d=d, stroke=color, stroke_width=5)
    return tag("g", strokes, transform=f"translate({pair(at)})", stroke_linecap="round", data_mark=what)


def struck_out(spot: Spot) -> str:
    """Draw a cross over a unit that is destroyed or disbanded."""
    return cross(spot.at, spot.radius * 0.55, style.INK, "destroyed")
