"""Writes small pieces of SVG. Every value is escaped here, so callers may pass a variant's own text."""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from html import escape

from raspad.draw import style
from raspad.draw.geometry import Point
from raspad.draw.png import with_picture_fitted, with_undrawable_marked
from raspad.report.layout import printable

Attribute = str | float | None
WIDEST_PNG = 2560  # rendering time grows with it; the SVG is there for closer looks
TALLEST_PNG = 4096
NOTE_SHARE = 1 / 60  # the size of a note under a PNG, as a share of its width
_HARMLESS = re.compile("[A-Za-z0-9 #.,-]*")  # as nearly every attribute is
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def without_forbidden(words: str) -> str:
    """Replace each character that XML forbids, even as an entity, with a space."""
    return _NOT_IN_XML.sub(" ", words)


def escaped(words: str) -> str:
    """Escape anyone's text for SVG or HTML."""
    return words if _HARMLESS.fullmatch(words) else escape(without_forbidden(printable(words)))


def number(value: float) -> str:
    return f"{value + 0.0:.2f}".rstrip("0").rstrip(".")  # adding zero turns -0.0 into 0.0


def tag(name: str, body: str = "", /, **attributes: Attribute) -> str:
    """Write an element. `stroke_width` becomes `stroke-width`, and an attribute of None is left out."""
    opening = name
    for key, value in attributes.items():
        if value is not None:
            written = number(value) if isinstance(value, float) else escaped(str(value))
            opening += f' {key.replace("_", "-")}="{written}"'
    return f"<{opening}>{body}</{name}>" if body else f"<{opening}/>"


def text(
    words: str | int, at: Point, size: float, fill: str = style.INK, anchor: str = "middle", **more: Attribute
) -> str:
    body = escaped(str(words)) or " "
    return tag("text", body, x=at[0], y=at[1], font_size=size, fill=fill, text_anchor=anchor, **more)


def circle(at: Point, radius: float, **more: Attribute) -> str:
    return tag("circle", cx=at[0], cy=at[1], r=radius, **more)


def pair(at: Point) -> str:
    return f"{number(at[0])},{number(at[1])}"


def polyline(points: Sequence[Point]) -> str:
    return "M" + " ".join(map(pair, points))


def polygon(corners: Sequence[Point]) -> str:
    return polyline(corners) + "Z"


@cache
def font_faces() -> str:
    """Write the CSS that embeds the fonts, so that a picture looks the same everywhere."""
    css = ""
    for file, (family, slant, weight) in style.FACES.items():
        path = style.FONTS / file
        source = f"data:font/{path.suffix.removeprefix('.')};base64,{b64encode(path.read_bytes()).decode()}"
        css += f'@font-face{{font-family:"{family}";font-style:{slant};font-weight:{weight};src:url({source})}}'
    return css


def document(body: str, size: Point, title: str, *, fonts: bool = True) -> str:
    head = tag("title", escaped(title))
    if fonts:
        head += tag("style", font_faces())
    box = f"0 0 {number(size[0])} {number(size[1])}"
    return tag("svg", head + body, xmlns="http://www.w3.org/2000/svg", viewBox=box, font_family=style.SANS, role="img")


def to_png(svg: str) -> bytes:
    """Render an SVG that `document` made. If the fonts lack any of its characters, a note under it says so."""
    import resvg_py

    svg, note = with_undrawable_marked(svg)
    if note:
        svg = _with_note(svg, note)
    files = [str(style.FONTS / file) for file in style.PNG_FONTS]
    natural_width, natural_height = _size(svg)
    width = round(natural_width * min(1, WIDEST_PNG / natural_width, TALLEST_PNG / natural_height))
    svg = with_picture_fitted(svg, width / natural_width)
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True, font_files=files))


def _size(svg: str) -> Point:
    view_box = svg.partition('viewBox="')[2].partition('"')[0]
    _, _, width, height = map(float, view_box.split())
    return width, height


def _with_note(svg: str, note: str) -> str:
    width, height = _size(svg)
    size = width * NOTE_SHARE
    whole = (width, height + 2 * size)
    paper = tag("rect", width=width, height=whole[1], fill=style.PAPER)
    picture = tag("svg", svg, width=width, height=height)
    return document(paper + picture + text(note, (width / 2, height + 1.3 * size), size), whole, note, fonts=False)
