"""Makes room for a centre or oil mark that a province gained after its label was laid out."""

from dataclasses import replace

from raspad.draw import style
from raspad.draw.layout.outlines import Art, ProvinceArt
from raspad.model.board import Board, Province

SAME_ROW = 12  # a mark this near to its code's baseline stands beside the code
BARE_GAP = 7  # from a mark's place to the middle of a code that has no mark beside it


def with_room_for_marks(art: Art, board: Board) -> Art:
    return replace(art, provinces={id_: _widened(place, board.provinces[id_]) for id_, place in art.provinces.items()})


def _widened(place: ProvinceArt, province: Province) -> ProvinceArt:
    """The marks go left and the code goes right, so that the row stays centred."""
    (mark_x, mark_y), (code_x, code_y) = place.mark, place.code
    if abs(code_y - mark_y) > SAME_ROW or mark_x > code_x + BARE_GAP:
        return place
    marks = [mark for mark in (province.vp, province.oil) if mark]
    room_for = round((code_x - mark_x - BARE_GAP) / style.MARK_WIDTH)
    if room_for >= len(marks):
        return place
    shift = (len(marks) - room_for) * style.MARK_WIDTH / 2
    return replace(place, mark=(mark_x - shift, mark_y), code=(code_x + shift, code_y))
