"""Finds a variant's picture: its own image, its own outlines, a bundled board's, or else a diagram."""

import json
from dataclasses import replace
from functools import lru_cache

from raspad.draw import style
from raspad.draw.layout import points
from raspad.draw.layout.diagram import diagram
from raspad.draw.layout.outlines import Art, ProvinceArt, read_art
from raspad.model.board import Board, Province
from raspad.model.variant import Variant
from raspad.variants.folder import BUILT_IN, HOME

SAME_ROW = 12  # a mark this near to its code's baseline stands beside the code
BARE_GAP = 7  # from a mark's place to the middle of a code that has no mark beside it


@lru_cache(maxsize=32)
def art_for(variant: Variant) -> Art:
    picture = variant.picture
    if picture and picture.image:
        return points.on_picture(picture.points, picture.image)
    art = _from_outlines(variant)
    if art and art.provinces.keys() == variant.board.provinces.keys():
        return with_room_for_marks(art, variant.board)
    return points.as_discs(picture.points) if picture else diagram(variant.board)


def _from_outlines(variant: Variant) -> Art | None:
    """Load the variant's outlines, if it has any. It holds its own whole, and a bundled board's by name."""
    outlines = variant.data.get("outlines")
    if not outlines:
        return None
    if not isinstance(outlines, str):
        return read_art(outlines)
    return _bundled(outlines) if outlines in BUILT_IN.values() else None


@lru_cache(maxsize=8)
def _bundled(name: str) -> Art:
    return read_art(json.loads((HOME / name / "outlines.json").read_text(encoding="utf-8")))


def with_room_for_marks(art: Art, board: Board) -> Art:
    """Make room for any centre or oil mark that a province gained after its label was laid out."""
    return replace(art, provinces={id_: _widened(place, board.provinces[id_]) for id_, place in art.provinces.items()})


def _widened(place: ProvinceArt, province: Province) -> ProvinceArt:
    """Widen a label's row for its marks. The marks go left and the code goes right, so that the row stays centred."""
    (mark_x, mark_y), (code_x, code_y) = place.mark, place.code
    if abs(code_y - mark_y) > SAME_ROW or mark_x > code_x + BARE_GAP:
        return place
    marks = [mark for mark in (province.vp, province.oil) if mark]
    room_for = round((code_x - mark_x - BARE_GAP) / style.MARK_WIDTH)
    if room_for >= len(marks):
        return place
    shift = (len(marks) - room_for) * style.MARK_WIDTH / 2
    return replace(place, mark=(mark_x - shift, mark_y), code=(code_x + shift, code_y))
