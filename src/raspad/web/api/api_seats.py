"""Routes for the lobby and the seats."""

from typing import Annotated

from fastapi import APIRouter, Path

from raspad.hosting.game import draws
from raspad.hosting.lobby import handovers, joiners, joining, offers
from raspad.web.access import Asker
from raspad.web.api import seat_replies
from raspad.web.api.requests import ApiModel
from raspad.web.api.seat_replies import LinkReply, SeatReply
from raspad.web.api.seat_shapes import HandoverRequest, JoinRequest, PinRequest, WishesRequest
from raspad.web.rate_limit import HEAVY

router = APIRouter(prefix="/api/games/{id}", tags=["seats"])


JoinerNumber = Annotated[int, Path(description="From the GM's view of the lobby")]


class DrawRequest(ApiModel):
    draw: bool


@router.post("/join", status_code=201)
def join(id: str, body: JoinRequest, asker: Asker) -> LinkReply:
    """With an invitation's token: join the lobby, or take the seat that it offers. It gives your own link."""
    with asker.anyone(id, write=True, cost=HEAVY) as (hosted, visitor):
        return seat_replies.link(id, joining.join(hosted, visitor, body.name, body.prefer, body.key))


@router.delete("/join", status_code=204)
def leave(id: str, asker: Asker) -> None:
    """Leave the lobby. Your link stops working."""
    with asker.anyone(id, write=True) as (hosted, visitor):
        joiners.leave(hosted, visitor)


@router.put("/wishes", status_code=204)
def change_wishes(id: str, body: WishesRequest, asker: Asker) -> None:
    """Rank the powers again, until the game starts."""
    with asker.anyone(id, write=True) as (hosted, visitor):
        joiners.change_wishes(hosted, visitor, body.prefer)


@router.post("/gm/start", status_code=204)
def start(id: str, asker: Asker) -> None:
    """Deal the seats now. Bots take the empty ones."""
    with asker.gm(id) as hosted:
        joiners.start(hosted, by_gm=True)


@router.post("/gm/invite")
def replace_invitation(id: str, asker: Asker) -> LinkReply:
    """A new invitation to the lobby. The old one stops working."""
    with asker.gm(id) as hosted:
        return seat_replies.link(id, joiners.replace_invitation(hosted))


@router.put("/gm/joiners/{number}", status_code=204)
def pin(id: str, number: JoinerNumber, body: PinRequest, asker: Asker) -> None:
    """Choose this person's seat, whatever anyone wishes."""
    with asker.gm(id) as hosted:
        joiners.pin(hosted, number, body.power)


@router.delete("/gm/joiners/{number}", status_code=204)
def remove(id: str, number: JoinerNumber, asker: Asker) -> None:
    """Put this person out of the lobby."""
    with asker.gm(id) as hosted:
        joiners.remove(hosted, number)


@router.post("/gm/seats/{power}/offer")
def offer(id: str, power: str, asker: Asker) -> LinkReply:
    """An invitation to this seat. The first to join with it takes over. An exile's seat is refused (§5.3)."""
    with asker.gm(id) as hosted:
        return seat_replies.link(id, offers.offer(hosted, hosted.variant.player(power)))


@router.delete("/gm/seats/{power}/offer", status_code=204)
def withdraw_offer(id: str, power: str, asker: Asker) -> None:
    """The invitation to this seat can no longer be taken up."""
    with asker.gm(id) as hosted:
        offers.withdraw(hosted, hosted.variant.player(power))


@router.post("/gm/seats/{power}/link")
def replace_link(id: str, power: str, asker: Asker) -> LinkReply:
    """A new link for the same player. The old links stop working."""
    with asker.gm(id) as hosted:
        return seat_replies.link(id, handovers.replace_link(hosted, hosted.variant.player(power)))


@router.post("/gm/seats/{power}", response_model_exclude_unset=True)
def hand_over(id: str, power: str, body: HandoverRequest, asker: Asker) -> SeatReply:
    """Give a seat to a newcomer, or to a bot. The old links stop working."""
    with asker.gm(id) as hosted:
        power = hosted.variant.player(power)
        if body.bot:
            handovers.give_to_bot(hosted, power)
            return seat_replies.seat(id, secret=None)
        return seat_replies.seat(id, handovers.give_to_person(hosted, power, body.name or ""))


@router.put("/draw", status_code=204)
def put_draw(id: str, body: DrawRequest, asker: Asker) -> None:
    """A secret vote. The game is drawn once every surviving person has voted for it."""
    with asker.member(id) as (hosted, visitor):
        draws.vote(hosted, visitor, body.draw)
