"""A private link as a QR code, to carry it to another device."""

from typing import Annotated

import segno
from fastapi import APIRouter
from pydantic import Field, StringConstraints

from raspad.hosting.notices import holders
from raspad.web.access import Asker
from raspad.web.rate_limit import HEAVY
from raspad.web.requests import ApiModel

LONGEST_ORIGIN = 300

Origin = Annotated[str, StringConstraints(max_length=LONGEST_ORIGIN, pattern=r"^https?://[A-Za-z0-9_.:\[\]-]+$")]

router = APIRouter(prefix="/api/games/{id}", tags=["players"])


class LinkCodeRequest(ApiModel):
    origin: Origin = Field(description="Where you reach the server, such as `https://raspad.example.org`")


class LinkCodeReply(ApiModel):
    rows: list[str] = Field(description="1 is a dark square and 0 a light one. The light margin is included")


@router.post("/link-code")
def link_code(id: str, body: LinkCodeRequest, asker: Asker) -> LinkCodeReply:
    """The QR code of the link that you ask with. Its secret comes in the header, so no log of addresses holds it."""
    with asker.anyone(id, cost=HEAVY) as (hosted, visitor):
        holders.require_holder(hosted, visitor)
    code = segno.make_qr(f"{body.origin}/games/{hosted.id}#{asker.secret}", error="m")
    return LinkCodeReply(rows=["".join(map(str, row)) for row in code.matrix_iter()])
