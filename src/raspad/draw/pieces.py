"""Units, centre marks, and the badges that say what befell a unit."""

from typing import Any

from raspad.draw import style
from raspad.draw.svg import Point, circle, number, pair, tag, text
from raspad.model.units import MINOR
from raspad.model.variant import Power

# A hexagon, a sail and a chevron, as in §3.1, for a radius of 28; and where the code sits in each.
SHAPES = {
    "A": ("M-29,0 -14.5,-25 14.5,-25 29,0 14.5,25 -14.5,25Z", (0, 8)),
    "F": ("M-20,22V-25C8,-25 24,-6 24,22Z", (0, 14)),
    "W": ("M0,-29 26,-2 23,21 0,13 -23,21 -26,-2Z", (0, 7)),
}
GLYPHS = {
    "dislodged": (style.FAILED, "M0,-6V2M0,6v0.1"),
    "disabled": (style.DISABLED, "M-6,0H6"),
    "built": (style.SUPPORT, "M-6,0H6M0,-6V6"),
    "illegal": (style.FAILED, "M-3.5,-3.5A3.5,3.5 0 1 1 0,0V1.5M0,6.5v0.1"),
    "held": (style.INK, "M-3,-5V5M3,-5V5"),
}


def code(power: Power) -> str:
    return "M" if power.role == MINOR else power.id[:2].upper()


def unit(power: Power, kind: str, at: Point, radius: float, **more: Any) -> str:
    """A nuclear unit has a double outline, so that colour is never the only cue."""
    shape, lettering_at = SHAPES[kind]
    if power.role == MINOR:
        radius, fill = min(radius, 20), style.mix(power.color, "#6b4a24", 0.72)
    else:
        fill = power.color
    body = tag("path", d=shape, fill="#000", fill_opacity=0.28, transform="translate(2,3)")
    if power.role == "nuclear":
        body += tag("path", d=shape, fill=fill, stroke=style.FAILED if power.mobile else style.INK, stroke_width=7)
        body += tag("path", d=shape, fill=fill, stroke="#fff", stroke_width=2.4)
    else:
        edge = style.INK if style.lightness(fill) > 0.25 else "#000"
        body += tag("path", d=shape, fill=fill, stroke=edge, stroke_width=2.6)
    body += text(code(power), lettering_at, 23, style.lettering(fill), font_weight=700)
    return tag(
        "g", body, transform=f"translate({pair(at)}) scale({number(radius / 28)})", stroke_linejoin="round", **more
    )


def center(at: Point, vp: int, oil: bool, fill: str = "#fff") -> str:
    """One ring for 1 VP and two for 2, as in §1.4; then a drop for oil."""
    marks = ""
    if vp == 1:
        marks = circle(at, 6.5, fill=fill, stroke=style.INK, stroke_width=2)
    elif vp:
        marks = circle(at, 10, fill="#fff", stroke=style.INK, stroke_width=1.8)
        marks += (
            circle(at, 5.5, fill=fill, stroke=style.INK, stroke_width=1.8)
            if vp == 2
            else text(vp, (at[0], at[1] + 5), 15)
        )
    if oil:
        drop = "M0,-11C3,-5 7.5,-1 7.5,3.5A7.5,7.5 0 0 1 -7.5,3.5C-7.5,-1 -3,-5 0,-11Z"
        shifted = (at[0] + (style.MARK_WIDTH - 1) * bool(vp), at[1])
        marks += tag(
            "path", d=drop, fill="#1c1a18", stroke="#fff", stroke_width=1.2, transform=f"translate({pair(shifted)})"
        )
    return marks


def badge(what: str, at: Point, radius: float) -> str:
    color, glyph = GLYPHS[what]
    corner = (at[0] + radius * 0.95, at[1] - radius * 0.95)
    ring = circle(at, radius + 7, fill="none", stroke=color, stroke_width=4) if what not in ("held", "illegal") else ""
    sign = tag(
        "path", d=glyph, stroke="#fff", stroke_width=3.4, stroke_linecap="round", transform=f"translate({pair(corner)})"
    )
    return tag("g", ring + circle(corner, 11.5, fill=color, stroke="#fff", stroke_width=2) + sign, data_mark=what)


def cross(at: Point, size: float, color: str = style.FAILED, what: str = "failed") -> str:
    reach = number(size)
    d = f"M-{reach},-{reach}L{reach},{reach}M{reach},-{reach}L-{reach},{reach}"
    strokes = tag("path", d=d, stroke="#fff", stroke_width=9) + tag("path", d=d, stroke=color, stroke_width=5)
    return tag("g", strokes, transform=f"translate({pair(at)})", stroke_linecap="round", data_mark=what)
