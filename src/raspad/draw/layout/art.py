"""Finds a variant's picture: its own image, its own outlines, a bundled board's, or else a diagram."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from raspad.draw import style
from raspad.draw.layout import points
from raspad.draw.layout.diagram import diagram
from raspad.draw.layout.outlines import Art, NameLine, ProvinceArt, read_art
from raspad.draw.layout.warp import FEWEST_PAIRS
from raspad.model.board import Board, Province
from raspad.model.variant import Variant
from raspad.variants.folder import BUILT_IN, bundled_outlines

NAME_BELOW_CODE = 26
SAME_ROW = 12  # a mark this near to its code's baseline stands beside the code
BARE_GAP = 7  # from a mark's place to the middle of a code that has no mark beside it


@lru_cache(maxsize=32)
def art_for(variant: Variant) -> Art:
    picture, board = variant.picture, variant.board
    if picture and picture.image:
        return _with_names(points.on_picture(picture.points, picture.image), board, picture.named)
    art = _from_outlines(variant)
    if art and art.provinces.keys() == board.provinces.keys():
        return with_room_for_marks(art, board)
    if not picture:
        return diagram(board)
    if art and len(art.provinces) >= FEWEST_PAIRS and art.provinces.keys() < board.provinces.keys():
        added = [id_ for id_ in board.provinces if id_ not in art.provinces]
        return _with_names(with_room_for_marks(points.with_discs(art, picture.points, added), board), board, added)
    return _with_names(points.as_discs(picture.points), board, picture.named)


def _with_names(art: Art, board: Board, named: Iterable[str]) -> Art:
    """Give these provinces their names, each below its code."""
    provinces = dict(art.provinces)
    for id_ in named:
        x, y = provinces[id_].code
        line = NameLine((x, y + NAME_BELOW_CODE), board.provinces[id_].name)
        provinces[id_] = replace(provinces[id_], name=(line,), has_ties=False)
    return replace(art, provinces=provinces)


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
    return read_art(bundled_outlines(name))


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
