"""Draws the empty board: sea, land in its owners' colours, canals and borders."""

from functools import lru_cache

from raspad.draw import style
from raspad.draw.board import borders
from raspad.draw.layout.art import art_for
from raspad.draw.svg import Attribute, tag
from raspad.model.position import Position
from raspad.model.variant import Power, Variant

CENTER_TINT = 0.52
TERRITORY_TINT = 0.26


def shapes(variant: Variant) -> str:
    """Define each outline and each nuclear power's stripes, under the ids that `ground` refers to."""
    art = art_for(variant)
    parts = [tag("path", id=f"p-{id_}", d=place.path, fill_rule="evenodd") for id_, place in art.provinces.items()]
    for name in ("off-land", "off-water"):
        parts.append(tag("path", id=name, d=art.scenery.get(name, "M0,0"), fill_rule="evenodd"))
    parts += [_stripes(power) for power in variant.nuclear]
    return "".join(parts)


def _stripes(power: Power) -> str:
    """Define a nuclear power's stripes, as a repeating gradient, which renders far faster than a pattern."""
    if style.is_dark(power.color):
        base = style.mix(power.color, "#dbe6fb", 0.3)
    else:
        base = style.mix(power.color, "#f8f4f0", 0.44)
    dark = style.mix(power.color, base, 0.26)
    bands = ((0.24, dark), (0.32, base), (0.92, base), (1, dark))
    stops = "".join(tag("stop", offset=offset, stop_color=color) for offset, color in bands)
    return tag(
        "linearGradient", stops, id=f"n-{power.id}", gradientUnits="userSpaceOnUse", x2=10, y2=10, spreadMethod="repeat"
    )


def striped_fill(power: Power) -> str:
    return f"url(#n-{power.id})"


def ground(variant: Variant, position: Position) -> str:
    provinces = "".join(_filled(id_, _tint(variant, position, id_)) for id_ in _land(variant))
    land = tag("g", provinces, stroke="#5f574b", stroke_width=1.5, stroke_linejoin="round")
    return _under_land(variant) + land + _over_land(variant)


def _use(province: str, **more: Attribute) -> str:
    return tag("use", href=f"#p-{province}", **more)


@lru_cache(maxsize=2048)
def _filled(province: str, fill: str) -> str:
    return _use(province, fill=fill, data_province=province)


def _land(variant: Variant) -> list[str]:
    return [id_ for id_ in art_for(variant).provinces if id_ not in variant.board.seas]


def _tint(variant: Variant, position: Position, province: str) -> str:
    if province in variant.territory:
        return striped_fill(variant.territory[province])
    if owner := position.centers.get(province):
        return _wash(variant.powers[owner].color, CENTER_TINT)
    if province in variant.minor_units:
        return variant.powers[variant.minor_units[province].power].color
    owners_next_door = {position.centers.get(other) for other in variant.board.neighbours[province]}
    for player in variant.players:
        power = variant.powers[player]
        if province in power.territory and player in owners_next_door:
            return _wash(power.color, TERRITORY_TINT)
    return style.LAND


@lru_cache(maxsize=256)
def _wash(color: str, share: float) -> str:
    """Lighten a power's colour, so that labels stay legible on the darkest and the palest still shows."""
    lightness = style.lightness(color)
    if lightness > 0.9:  # white would look unowned, so it turns lilac
        return style.mix("#cbbfe3", color, share * 1.2)
    if lightness > 0.62:
        share *= 1.5
    elif style.is_dark(color):
        share *= 0.8
    return style.mix(color, "#fbf8f0", share)


@lru_cache(maxsize=32)
def _under_land(variant: Variant) -> str:
    art = art_for(variant)
    width, height = art.size
    seas = "".join(_use(id_, data_province=id_) for id_ in art.provinces if id_ in variant.board.seas)
    water = tag("g", seas, fill=style.SEA, stroke="#7fa7ba", stroke_width=1.6)
    if art.is_diagram:
        paper = tag("rect", width=width, height=height, fill=style.PAPER)
        return paper + "".join(borders.links(variant.board, art)) + water
    ocean = tag("rect", width=width, height=height, fill=style.OFF_SEA)
    shores = "".join(map(_use, _land(variant))) + tag("use", href="#off-land")
    shallows = tag("g", shores, fill="none", stroke="#d4e5ea", stroke_width=13, stroke_linejoin="round")
    off_land = tag("use", href="#off-land", fill=style.OFF_LAND, stroke="#aaa496")
    return ocean + water + tag("g", shallows + off_land, pointer_events="none")


@lru_cache(maxsize=32)
def _over_land(variant: Variant) -> str:
    art = art_for(variant)
    canals = "".join(tag("path", d=path, data_canal=name) for name, path in art.canals.items())
    body = tag(
        "g", canals, fill="none", stroke=style.CANAL, stroke_width=4.5, stroke_linejoin="round", stroke_linecap="round"
    )
    if not art.is_diagram:
        body += "".join(borders.crossings_and_corrections(variant.board, art))
    return tag("g", body, pointer_events="none")
