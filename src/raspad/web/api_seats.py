"""Routes for seats."""

from fastapi import APIRouter

from raspad.hosting import draws, seats
from raspad.web import seat_replies
from raspad.web.access import Asker
from raspad.web.requests import ApiModel
from raspad.web.seat_replies import SeatReply

router = APIRouter(prefix="/api/games/{id}", tags=["seats"])


class HandoverRequest(ApiModel):
    bot: bool = False


class DrawRequest(ApiModel):
    draw: bool


@router.post("/gm/seats/{power}", response_model_exclude_unset=True)
def hand_over(id: str, power: str, body: HandoverRequest, asker: Asker) -> SeatReply:
    """Give a seat a new link, or to a bot. The old link stops working."""
    with asker.gm(id) as hosted:
        power = hosted.variant.player(power)
        if body.bot:
            seats.give_to_bot(hosted, power)
            return seat_replies.seat(id, secret=None)
        return seat_replies.seat(id, seats.give_to_person(hosted, power))


@router.put("/draw", status_code=204)
def put_draw(id: str, body: DrawRequest, asker: Asker) -> None:
    """A secret vote. The game is drawn once every surviving person has voted for it."""
    with asker.member(id) as (hosted, visitor):
        draws.vote(hosted, visitor, body.draw)
