"""Reads shapes back out of an SVG that the product drew."""

import re
from xml.etree import ElementTree

import shapely

from raspad.draw.geometry import rings

SVG = "{http://www.w3.org/2000/svg}"


def marked(svg, name):
    """The elements with this data attribute, by its value."""
    found = {}
    for element in ElementTree.fromstring(svg).iter():
        if (value := element.get(f"data-{name}")) is not None:
            found.setdefault(value, []).append(element)
    return found


def outlines(svg):
    shapes = {}
    for path in ElementTree.fromstring(svg).iter(f"{SVG}path"):
        if path.get("id", "").startswith("p-"):
            shape = shapely.Polygon()
            for ring in rings(path.get("d")):
                shape ^= shapely.Polygon(ring).buffer(0)
            shapes[path.get("id")[2:]] = shape
    return shapes


def disc(unit):
    x, y, scale = map(float, re.findall(r"[\d.]+", unit.get("transform")))
    return shapely.Point(x, y).buffer(28 * scale)


def text_box(text, fonts):
    font = fonts[
        "serif-italic.otf" if text.get("font-style") else "sans-bold.ttf" if text.get("font-weight") else "sans.ttf"
    ]
    size, x, y = (float(text.get(key)) for key in ("font-size", "x", "y"))
    width = sum(font["hmtx"][font.getBestCmap()[ord(c)]][0] for c in text.text) * size / font["head"].unitsPerEm
    return shapely.box(x - width / 2, y - 0.7 * size, x + width / 2, y + 0.1 * size)
