"""Defines each side's empty board once, so that a map on the page holds only its own colours and marks."""

import re
from collections.abc import Mapping, Sequence

from raspad.draw import style
from raspad.draw.board import backdrop, ground, labels, layers
from raspad.draw.layout.art import art_for
from raspad.draw.svg import number, tag
from raspad.model.frozen import EMPTY
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.study.types import Side

OPACITY_ON_A_PICTURE = 0.65  # so that its painted names show through
_BEFORE_AN_ID = re.compile(r'( id="| href="#|="url\(#)')  # a designer's text cannot match: its quotes are escaped


class Boards:
    """The boards of a study's sides. Sides share their outlines, picture and names wherever those are the same."""

    def __init__(self, sides: Sequence[Side]) -> None:
        shapes: dict[str, str] = {}  # each set of outlines, and the prefix of its ids
        groups: dict[str, str] = {}  # each layer, and its id
        self._prefixes: dict[str, str] = {}
        self._layers: dict[str, list[str]] = {}
        for side in sides:
            prefix = self._prefixes[side.key] = shapes.setdefault(layers.definitions(side.variant), f"{side.key}-")
            drawn = [_prefixed(layer, prefix) for layer in _empty_board(side.variant)]
            self._layers[side.key] = [groups.setdefault(layer, f"layer-{len(groups)}") for layer in drawn]
        self.definitions = "".join(_prefixed(markup, prefix) for markup, prefix in shapes.items())
        self.definitions += tag("defs", "".join(tag("g", layer, id=id_) for layer, id_ in groups.items()))

    def draw(self, side: Side, title: str, fills: Mapping[str, str], marks: str) -> str:
        """Draw a side's board, with some provinces filled, and `marks` on top."""
        under, *over = (tag("use", href=f"#{id_}") for id_ in self._layers[side.key])
        prefix = self._prefixes[side.key]
        art = art_for(side.variant)
        if not art.image:  # a minor's own colour would pass for a result
            minors = [id_ for id_ in side.variant.minor_units if id_ not in side.variant.board.seas]
            fills = {**dict.fromkeys(minors, style.LAND), **fills}
        filled = "".join(tag("use", href=f"#{prefix}p-{id_}", fill=fill) for id_, fill in fills.items())
        opacity = OPACITY_ON_A_PICTURE if art.image else None
        body = under + tag("g", filled, fill_opacity=opacity, stroke="#5f574b", stroke_width=1.5) + "".join(over)
        body += tag("g", marks, font_weight=700)
        width, height = art.size
        return tag("svg", body, viewBox=f"0 0 {number(width)} {number(height)}", role="img", aria_label=title)


def _prefixed(markup: str, prefix: str) -> str:
    return _BEFORE_AN_ID.sub(rf"\g<1>{prefix}", markup)


def _empty_board(variant: Variant) -> tuple[str, str, str]:
    """Draw the ground, the centre marks and the names, with room for a mark wherever a unit would stand."""
    art = art_for(variant)
    empty = Position(variant.opening.phase, EMPTY)
    if art.image:
        marks = "".join(backdrop.center_marks(variant, empty, art.provinces))
        return backdrop.ground(variant, empty), marks, backdrop.names(variant, art.provinces)
    names = [labels.ties(variant, id_, occupied=True) for id_ in art.provinces]
    names += [labels.label(variant, id_, occupied=True) for id_ in art.provinces]
    return ground.ground(variant, empty), "".join(labels.center_marks(variant, empty)), "".join(names)
