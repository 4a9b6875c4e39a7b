"""Draws each province's code, name and centre mark, with a line (a tie) to any that did not fit inside it."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from raspad.draw import pieces, style
from raspad.draw.geometry import Point, encloses, towards
from raspad.draw.layout.art import art_for
from raspad.draw.layout.outlines import NameLine, ProvinceArt
from raspad.draw.pieces import Spot
from raspad.draw.svg import circle, polyline, tag, text
from raspad.model.board import Province, Terrain
from raspad.model.position import Position
from raspad.model.variant import Variant

ABOVE_BASELINE = 8  # to the middle of a line of text
TEXT_REACH = 13  # a tie starts this far from the middle of its text
TIE_END = 10  # and ends this far from where a unit stands
SIDE_BY_SIDE = 36  # parts this close share a tie; two lines together would look like a crossing


def center_marks(variant: Variant, position: Position) -> Iterator[str]:
    art = art_for(variant)
    for province in variant.board.provinces.values():
        yield marks(variant, position, province, art.provinces[province.id].mark)


def marks(variant: Variant, position: Position, province: Province, at: Point) -> str:
    """Draw the supply centre mark and the oil mark, if the province has them."""
    owner = position.centers.get(province.id)
    center = pieces.center(at, province.vp, variant.powers[owner].color if owner else "#fff") if province.vp else ""
    return center + (pieces.oil(_oil_place(province, at)) if province.oil else "")


@lru_cache(maxsize=2048)
def label(variant: Variant, id_: str, *, occupied: bool) -> str:
    province, place = variant.board.provinces[id_], art_for(variant).provinces[id_]
    code_at = _code_place(province, place, occupied=occupied)
    name = _name(province, place)
    if province.terrain == Terrain.SEA:
        halo, opacity = style.SEA, 0.9
        body = text(id_, code_at, style.CODE_SIZE, style.SEA_INK, font_weight=700)
        for at, words in name:
            body += text(words, at, style.SEA_SIZE, style.SEA_INK, font_family=style.SERIF, font_style="italic")
    else:
        halo, opacity = "#fffdf6", 0.6
        body = text(id_, code_at, style.CODE_SIZE, style.INK, font_weight=700)
        for at, words in name:
            body += text(words, at, style.NAME_SIZE, "#3a342c")
    return tag(
        "g",
        body,
        data_label=id_,
        paint_order="stroke",
        stroke_linejoin="round",
        stroke=halo,
        stroke_opacity=opacity,
        stroke_width=4,
    )


@lru_cache(maxsize=2048)
def ties(variant: Variant, id_: str, *, occupied: bool) -> str:
    """Draw a line to the province from each text and mark whose middle lies outside it."""
    province, place = variant.board.provinces[id_], art_for(variant).provinces[id_]
    if not place.has_ties:
        return ""
    baselines = [_code_place(province, place, occupied=occupied)]
    baselines += [line.at for line in _name(province, place)]
    parts = [Spot((x, y - ABOVE_BASELINE), TEXT_REACH) for x, y in baselines]
    if province.vp:
        parts.append(Spot(place.mark, 0))
    if province.oil:
        parts.append(Spot(_oil_place(province, place.mark), 0))
    strays = [part for part in parts if not encloses(place.outline, part.at)]
    tied: list[Spot] = []
    for part in sorted(strays, key=lambda part: math.dist(part.at, place.unit)):
        if all(math.dist(part.at, other.at) > SIDE_BY_SIDE for other in tied):
            tied.append(part)
    return "".join(_tie(id_, place, part) for part in tied)


def _tie(id_: str, place: ProvinceArt, part: Spot) -> str:
    """Draw one tie. It ends near the unit's spot, which is sure to be in the province."""
    home = towards(place.unit, part.at, TIE_END)
    d = polyline([towards(part.at, home, part.radius), home])
    halo = tag("path", d=d, stroke="#fff", stroke_width=5, stroke_opacity=0.7)
    line = tag("path", d=d, stroke=style.INK, stroke_width=1.8)
    return tag("g", halo + line + circle(home, 3, fill=style.INK), pointer_events="none", data_tie=id_)


def _code_place(province: Province, place: ProvinceArt, *, occupied: bool) -> Point:
    """Place a province's code.

    In a cramped province that is no centre, it takes the unit's room while that is empty.
    """
    if place.cramped and not occupied and not province.vp:
        x, y = place.anchor
        return x, y + ABOVE_BASELINE
    return place.code


def _oil_place(province: Province, mark: Point) -> Point:
    """Place the oil mark, to the right of the centre mark if there is one."""
    x, y = mark
    return (x + style.MARK_WIDTH - 1, y) if province.vp else (x, y)


def _name(province: Province, place: ProvinceArt) -> Sequence[NameLine]:
    """Return the lines of a province's name, or none if it has been renamed since its label was laid out."""
    laid_out = "".join(line.words for line in place.name)
    return place.name if laid_out.replace(" ", "") == province.name.replace(" ", "") else ()
