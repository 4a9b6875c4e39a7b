"""The shapes that a game's maps refer to. They are large, so a page fetches them while it waits for the rest."""

from pydantic import Field

from raspad.draw.board.layers import definitions
from raspad.web.access import Asker
from raspad.web.api.scenes import picture_address
from raspad.web.api.shapes import ApiModel
from raspad.web.rate_limit import MIDDLING
from raspad.web.routers import api_router

router = api_router("anyone", "/api/games/{id}")


class OutlinesReply(ApiModel):
    svg: str = Field(description="A `defs` element")


@router.get("/outlines")
def outlines(id: str, asker: Asker) -> OutlinesReply:
    """The outlines, patterns and picture that each `board_svg` of this game refers to."""
    with asker.paying(MIDDLING).visit(id) as visit:
        variant = visit.variant
    return OutlinesReply(svg=definitions(variant, picture_address(id, variant.image) if variant.image else None))
