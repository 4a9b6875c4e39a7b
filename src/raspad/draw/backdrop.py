"""A variant's own picture as the board's ground. It has its own borders and names, so little is added to it."""

from collections.abc import Iterator
from functools import lru_cache

from raspad.draw import borders, labels, pieces, style
from raspad.draw.art import art_for
from raspad.draw.outlines import Art
from raspad.draw.svg import circle, escaped, tag
from raspad.model.picture import Image
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.variants import build_variant, picture_file

HALO_OPACITY = 0.45


def definition(art: Art, image: Image, address: str | None) -> str:
    """With no address to fetch it from, the picture itself."""
    picture_file.check_stored(image)
    width, height = art.size
    source = escaped(address) if address else image.data_url  # checked just now, and too long to go through `tag`
    opening = tag("image", id="picture", width=width, height=height, preserveAspectRatio="none").removesuffix("/>")
    return f'{opening} href="{source}"/>'


def ground(variant: Variant, position: Position) -> str:
    """The picture, with a halo in its owner's colour round each centre. The page lights a province by its halo."""
    art = art_for(variant)
    width, height = art.size
    halos = ""
    for id_ in art.provinces:
        owner = position.centers.get(id_)
        color = variant.powers[owner].color if owner else None
        edge = style.mix(color, style.INK, 0.6) if color else None
        halos += tag("use", href=f"#p-{id_}", fill=color or "transparent", stroke=edge, data_province=id_)
    return (
        tag("rect", width=width, height=height, fill="#fff")
        + tag("use", href="#picture")
        + tag("g", halos, fill_opacity=HALO_OPACITY, stroke_width=2)
        + _corrections(variant)
    )


def owner_swatch() -> str:
    """For the legend."""
    color = "#6f8fd0"
    halo = circle((0, 0), 22, fill=color, fill_opacity=HALO_OPACITY, stroke=style.mix(color, style.INK, 0.6))
    return halo + pieces.center((-16, 16), 1, color)


@lru_cache(maxsize=32)
def _corrections(variant: Variant) -> str:
    as_designed = build_variant(variant.data).board
    marks = "".join(borders.corrections(as_designed, variant.board, art_for(variant)))
    return tag("g", marks, pointer_events="none")


@lru_cache(maxsize=32)
def names(variant: Variant) -> str:
    """Unseen points, of which the page gives a tap to the nearest; and the codes, for a picture that has none."""
    art = art_for(variant)
    assert variant.picture
    codes = (labels.code(variant, id_) for id_ in art.provinces) if variant.picture.has_labels else ()
    return "".join([*_points(art), *codes])


def _points(art: Art) -> Iterator[str]:
    for id_, place in art.provinces.items():
        yield circle(place.unit, 1, fill="none", data_point=id_, data_label=id_)
    for coast, at in art.coasts.items():
        yield circle(at, 1, fill="none", data_point=coast)
