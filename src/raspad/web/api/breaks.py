"""The route by which a table agrees on a break."""

from pydantic import Field

from raspad.web.access import Asker
from raspad.web.api.shapes import ApiModel
from raspad.web.routers import api_router

router = api_router("seats", "/api/games/{id}")


class BreakRequest(ApiModel):
    until: float | None = Field(
        allow_inf_nan=False, description="In seconds since 1970. Null withdraws your request, or else asks to play on"
    )


@router.put("/break", status_code=204)
def put_break(id: str, body: BreakRequest, asker: Asker) -> None:
    """Ask for a pause until that time. It starts when everyone present agrees, or the GM does, and ends by itself."""
    with asker.as_member(id) as member:
        member.ask_for_break(body.until)
