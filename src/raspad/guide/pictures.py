"""A figure's map: the product's own drawing of its phase, cut down to where the action is."""

from functools import cache

from raspad.draw import board, favor, style
from raspad.draw.art import art_for
from raspad.draw.geometry import Point
from raspad.draw.svg import document, number, tag
from raspad.guide.figures import Figure, played, rows_shown
from raspad.judge.situation import Situation

WIDTH, HEIGHT = 900, 600
MARGIN = 72  # around the outermost units, in the map's own measure
NARROWEST = 420


@cache
def svg(figure: Figure) -> str:
    """A file of its own: set into a game's page, its ids would clash with those of the game's map."""
    game = played(figure)
    sit = Situation(game.variant, game.start)
    report = game.report().data.copy()
    report["orders"] = rows_shown(figure)
    if figure.favor_map:
        drawing = favor.favor(sit, report)
        spots = [favor.locate(sit, space, "").at for space in figure.frame]
        size: Point = (favor.WIDTH, favor.HEIGHT)
    else:
        art = art_for(sit.variant)
        drawing = board.definitions(sit.variant) + board.board(sit.variant, sit.position, report)
        spots = [art.spot(place) for place in figure.frame]
        size = art.size
    paper = tag("rect", width=WIDTH, height=HEIGHT, fill=style.PAPER)
    window = tag("svg", drawing, width=WIDTH, height=HEIGHT, viewBox=" ".join(map(number, _window(spots, size))))
    return document(paper + window, (WIDTH, HEIGHT), figure.caption)


def _window(spots: list[Point], size: Point) -> tuple[float, float, float, float]:
    """The smallest box of the picture's shape that holds the spots, slid back onto the map if it overhangs."""
    xs, ys = [x for x, _ in spots], [y for _, y in spots]
    across, down = max(xs) - min(xs) + 2 * MARGIN, max(ys) - min(ys) + 2 * MARGIN
    width = max(NARROWEST, across, down * WIDTH / HEIGHT)
    height = width * HEIGHT / WIDTH
    left = (min(xs) + max(xs) - width) / 2
    top = (min(ys) + max(ys) - height) / 2
    return max(0, min(left, size[0] - width)), max(0, min(top, size[1] - height)), width, height
