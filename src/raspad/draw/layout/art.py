"""Finds a variant's picture: its own image, its own outlines, a bundled board's, or else a diagram."""

import json
from functools import lru_cache

from raspad.draw.layout import points
from raspad.draw.layout.diagram import diagram
from raspad.draw.layout.marks import with_room_for_marks
from raspad.draw.layout.outlines import Art, read_art
from raspad.model.variant import Variant
from raspad.variants.folder import BUILT_IN, HOME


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
    """A variant holds its own outlines whole, and a bundled board's by name."""
    outlines = variant.data.get("outlines")
    if not outlines:
        return None
    if not isinstance(outlines, str):
        return read_art(outlines)
    return _bundled(outlines) if outlines in BUILT_IN.values() else None


@lru_cache(maxsize=8)
def _bundled(name: str) -> Art:
    return read_art(json.loads((HOME / name / "outlines.json").read_text(encoding="utf-8")))
