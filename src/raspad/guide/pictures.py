"""Draws the guide's maps: a figure's phase, cropped to the action, or a whole opening position."""

import re
from functools import cache

from raspad.draw import style
from raspad.draw.board import layers
from raspad.draw.favor import embassies
from raspad.draw.geometry import Point
from raspad.draw.layout.art import art_for
from raspad.draw.svg import document, font_faces, number, tag
from raspad.guide.cropping import Window, cropped
from raspad.guide.figures import Figure, played, rows_shown
from raspad.guide.topics import WholeMap
from raspad.judge.situation import Situation
from raspad.model.variant import Variant

WIDTH, HEIGHT = 900, 600
MARGIN = 72  # around the outermost units, in the map's own measure
NARROWEST = 420
# A picture must carry its own fonts. The serif ones, for the names of seas, would double its weight.
_SANS_FACES = re.compile(r'@font-face\{font-family:"Roboto Condensed".*?\}')


@cache
def svg(figure: Figure) -> str:
    """Draw a figure as an SVG file. Inlined in a game's page, its ids would clash with those of the game's map."""
    game = played(figure)
    sit = Situation(game.variant, game.start)
    report = game.report().data.copy()
    report["orders"] = rows_shown(figure)
    if figure.favor_map:
        drawing = embassies.favor(sit, report)
        spots = [embassies.locate(sit, space, "").at for space in figure.frame]
        window = _window(spots, size_of(WholeMap.FAVOR, sit.variant))
    else:
        art = art_for(sit.variant)
        window = _window([art.spot(place) for place in figure.frame], art.size)
        drawing = cropped(layers.definitions(sit.variant), window) + layers.board(sit.variant, sit.position, report)
    framed = tag("svg", drawing, width=WIDTH, height=HEIGHT, viewBox=" ".join(map(number, window)))
    return _file(framed, (WIDTH, HEIGHT), figure.caption)


def whole_svg(which: WholeMap, variant: Variant) -> str:
    """Draw the variant's own opening position."""
    if which == WholeMap.FAVOR:
        drawing = embassies.favor(Situation(variant, variant.opening), None)
    else:
        drawing = layers.definitions(variant) + layers.board(variant, variant.opening, None)
    return _file(drawing, size_of(which, variant), f"{variant.name} at the start")


def size_of(which: WholeMap, variant: Variant) -> Point:
    return (embassies.WIDTH, embassies.HEIGHT) if which == WholeMap.FAVOR else art_for(variant).size


def _file(drawing: str, size: Point, title: str) -> str:
    fonts = tag("style", "".join(_SANS_FACES.findall(font_faces())))
    paper = tag("rect", width=size[0], height=size[1], fill=style.PAPER)
    return document(fonts + paper + drawing, size, title, fonts=False)


def _window(spots: list[Point], size: Point) -> Window:
    """Find the smallest box of the picture's shape that holds the spots, slid back onto the map if it overhangs."""
    xs, ys = [x for x, _ in spots], [y for _, y in spots]
    across, down = max(xs) - min(xs) + 2 * MARGIN, max(ys) - min(ys) + 2 * MARGIN
    width = max(NARROWEST, across, down * WIDTH / HEIGHT)
    height = width * HEIGHT / WIDTH
    left = (min(xs) + max(xs) - width) / 2
    top = (min(ys) + max(ys) - height) / 2
    return Window(max(0, min(left, size[0] - width)), max(0, min(top, size[1] - height)), width, height)
