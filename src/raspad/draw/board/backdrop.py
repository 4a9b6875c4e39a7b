"""Draws a variant's own picture as the board. It has its own borders and names, so little is added to it."""

from collections.abc import Collection, Iterator
from functools import lru_cache, partial

from raspad.draw import pieces, style
from raspad.draw.board import borders, labels
from raspad.draw.board.ground import striped_fill
from raspad.draw.layout.art import art_for
from raspad.draw.layout.outlines import Art, ProvinceArt
from raspad.draw.svg import circle, escaped, tag, text
from raspad.model.board import Province, Terrain
from raspad.model.picture import Image
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.variants import build_variant, picture_file

HALO_OPACITY = 0.45
STRIPES_OPACITY = 0.9
CODE_BELOW_MARK = 21


def definition(art: Art, image: Image, address: str | None) -> str:
    """Define the picture's SVG element. With no address to fetch it from, the picture is embedded."""
    picture_file.check_stored(image)
    width, height = art.size
    source = escaped(address) if address else image.data_url  # checked just now, and too long to go through `tag`
    opening = tag("image", id="picture", width=width, height=height, preserveAspectRatio="none").removesuffix("/>")
    return f'{opening} href="{source}"/>'


def ground(variant: Variant, position: Position) -> str:
    """Draw the picture, with a halo round each province's point. The page lights a province by its halo."""
    art = art_for(variant)
    width, height = art.size
    halos = "".join(_halo(variant, position, id_) for id_ in art.provinces)
    return (
        tag("rect", width=width, height=height, fill="#fff")
        + tag("use", href="#picture")
        + tag("g", halos, fill_opacity=HALO_OPACITY, stroke_width=2)
        + _corrections(variant)
    )


def _halo(variant: Variant, position: Position, id_: str) -> str:
    """Draw one halo: striped in nuclear territory, in its owner's colour round a centre, and otherwise clear."""
    halo = partial(tag, "use", href=f"#p-{id_}", data_province=id_)
    if power := variant.territory.get(id_):
        return halo(
            fill=striped_fill(power), fill_opacity=STRIPES_OPACITY, stroke=style.mix(power.color, style.INK, 0.6)
        )
    if owner := position.centers.get(id_):
        color = variant.powers[owner].color
        return halo(fill=color, stroke=style.mix(color, style.INK, 0.6))
    return halo(fill="transparent")


def owner_swatch() -> str:
    """Draw the legend's sample of an owned centre."""
    color = "#6f8fd0"
    halo = circle((0, 0), 22, fill=color, fill_opacity=HALO_OPACITY, stroke=style.mix(color, style.INK, 0.6))
    return halo + pieces.center((0, 0), 1, color)


@lru_cache(maxsize=32)
def _corrections(variant: Variant) -> str:
    as_designed = build_variant(variant.data).board
    marks = "".join(borders.corrections(as_designed, variant.board, art_for(variant)))
    return tag("g", marks, pointer_events="none")


def center_marks(variant: Variant, position: Position, occupied: Collection[str]) -> Iterator[str]:
    """Draw the centre marks. Each stays on its province's point, unless a unit stands there."""
    for id_, place in art_for(variant).provinces.items():
        at = place.mark if id_ in occupied else place.anchor
        yield labels.marks(variant, position, variant.board.provinces[id_], at)


def names(variant: Variant, occupied: Collection[str]) -> str:
    """Draw each province's invisible tap point, and whichever codes and names the variant asks for."""
    art = art_for(variant)
    points = [circle(art.spot(id_), 1, fill="none", data_point=id_, data_label=id_) for id_ in art.provinces]
    points += [circle(at, 1, fill="none", data_point=coast) for coast, at in art.coasts.items()]
    has_codes = variant.picture is not None and variant.picture.has_labels
    written = "".join(
        _label(variant.board.provinces[id_], place, occupied=id_ in occupied)
        for id_, place in art.provinces.items()
        if has_codes or place.name
    )
    edged = tag("g", written, paint_order="stroke", stroke="#fff", stroke_width=5, stroke_linejoin="round")
    return "".join(points) + edged


def _label(province: Province, place: ProvinceArt, *, occupied: bool) -> str:
    """Draw a province's code: below its unit, below its mark, or else on its point. Any name goes under that."""
    x, y = place.anchor
    y += labels.ABOVE_BASELINE
    if province.vp or province.oil:
        y += CODE_BELOW_MARK
    ink = style.SEA_INK if province.terrain == Terrain.SEA else style.INK
    if occupied:
        x, y = place.code
    name = "".join(text(line.words, (x, y + style.CODE_SIZE), style.NAME_SIZE, ink) for line in place.name)
    return text(province.id, (x, y), style.CODE_SIZE, ink, font_weight=700) + name
