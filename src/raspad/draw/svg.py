"""Small pieces of SVG. Every value is escaped here, so callers may pass a variant's own text."""

import math
from base64 import b64encode
from functools import cache
from html import escape
from typing import Any

from raspad.draw import style
from raspad.report.layout import printable

Point = tuple[float, float]
WIDEST_PNG = 2560  # rendering time grows with it; the SVG is there for closer looks


def number(value: float) -> str:
    return f"{value + 0.0:.2f}".rstrip("0").rstrip(".")


def tag(name: str, body: str = "", **attributes: Any) -> str:
    """`stroke_width` becomes `stroke-width`; an attribute of None is left out."""
    written = "".join(
        f' {key.replace("_", "-")}="{number(value) if isinstance(value, float) else escape(printable(str(value)))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{written}>{body}</{name}>" if body else f"<{name}{written}/>"


def text(words: object, at: Point, size: float, fill: str = style.INK, anchor: str = "middle", **more: Any) -> str:
    body = escape(printable(str(words))) or " "
    return tag("text", body, x=at[0], y=at[1], font_size=size, fill=fill, text_anchor=anchor, **more)


def circle(at: Point, radius: float, **more: Any) -> str:
    return tag("circle", cx=at[0], cy=at[1], r=radius, **more)


def pair(at: Point) -> str:
    return f"{number(at[0])},{number(at[1])}"


def polyline(*points: Point) -> str:
    return "M" + " ".join(map(pair, points))


def towards(start: Point, end: Point, length: float, aside: float = 0) -> Point:
    """The point this far from `start` on the way to `end`, and `aside` to its right."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    whole = math.hypot(dx, dy) or 1
    return start[0] + (dx * length - dy * aside) / whole, start[1] + (dy * length + dx * aside) / whole


@cache
def font_faces() -> str:
    """CSS that carries the fonts, so that a picture looks the same everywhere."""
    return "".join(
        f'@font-face{{font-family:"{family}";font-style:{slant};font-weight:{weight};'
        f"src:url(data:font/{file[-3:]};base64,{b64encode((style.FONTS / file).read_bytes()).decode()})}}"
        for file, (family, slant, weight) in style.FACES.items()
    )


def document(body: str, size: Point, title: str, *, fonts: bool = True) -> str:
    head = tag("title", escape(printable(title))) + (tag("style", font_faces()) if fonts else "")
    box = f"0 0 {number(size[0])} {number(size[1])}"
    return tag("svg", head + body, xmlns="http://www.w3.org/2000/svg", viewBox=box, font_family=style.SANS, role="img")


def to_png(svg: str) -> bytes:
    import resvg_py

    files = [str(style.FONTS / file) for file in style.FACES]
    width = min(WIDEST_PNG, round(float(svg.partition('viewBox="')[2].split()[2])))
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True, font_files=files))
