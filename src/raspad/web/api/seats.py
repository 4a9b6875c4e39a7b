"""Routes for the lobby, the seats and their private links."""

from typing import Annotated

import segno
from fastapi import Path
from pydantic import AfterValidator, Field, StringConstraints

from raspad.web.access import Asker, GmAsker
from raspad.web.api.shapes import ApiModel, Name, SecretKey, one_line
from raspad.web.rate_limit import HEAVY
from raspad.web.routers import api_router

LONGEST_PERSON_NAME = 40
LONGEST_PROGRAM_NAME = 60
MOST_WISHES = 100
LONGEST_ORIGIN = 300

router = api_router("seats", "/api/games/{id}")

PersonName = Annotated[str, StringConstraints(max_length=LONGEST_PERSON_NAME), AfterValidator(one_line)]
ProgramName = Annotated[str, StringConstraints(max_length=LONGEST_PROGRAM_NAME), AfterValidator(one_line)]
Wishes = Annotated[list[Name], Field(max_length=MOST_WISHES, description="Powers, the best first")]
JoinerNumber = Annotated[int, Path(description="From the GM's view of the lobby")]
Origin = Annotated[str, StringConstraints(max_length=LONGEST_ORIGIN, pattern=r"^https?://[A-Za-z0-9_.:\[\]-]+$")]


class LinkReply(ApiModel):
    token: str
    link: str


class SeatReply(ApiModel):
    powers: list[str] | None = None
    bot: bool
    token: str | None = None
    link: str | None = None


def game_page_path(game_id: str) -> str:
    return f"/games/{game_id}"


def link_reply(game_id: str, secret: str) -> LinkReply:
    """Make a private link. Its secret is in the URL's fragment, which browsers send to no server."""
    return LinkReply(token=secret, link=f"{game_page_path(game_id)}#{secret}")


def seat_reply(game_id: str, secret: str | None) -> SeatReply:
    if secret is None:
        return SeatReply(bot=True)
    return SeatReply(bot=False, token=secret, link=link_reply(game_id, secret).link)


# The lobby


class JoinRequest(ApiModel):
    name: PersonName
    prefer: Wishes = Field(default=[])
    key: SecretKey | None = Field(default=None, description="Random and secret. A retry with it gets the same link")


class WishesRequest(ApiModel):
    prefer: Wishes


class PinRequest(ApiModel):
    power: Name | None = Field(description="Null leaves the seat to the deal")


@router.post("/join", status_code=201)
def join(id: str, body: JoinRequest, asker: Asker) -> LinkReply:
    """With an invitation's token: join the lobby, or take the seat that it offers. It gives your own link."""
    with asker.paying(HEAVY).visit(id, write=True) as visit:
        return link_reply(id, visit.join(body.name, body.prefer, body.key))


@router.delete("/join", status_code=204)
def leave(id: str, asker: Asker) -> None:
    """Leave the lobby. Your link stops working."""
    with asker.visit(id, write=True) as visit:
        visit.leave_lobby()


@router.put("/wishes", status_code=204)
def change_wishes(id: str, body: WishesRequest, asker: Asker) -> None:
    """Rank the powers again, until the game starts."""
    with asker.visit(id, write=True) as visit:
        visit.change_wishes(body.prefer)


@router.post("/gm/start", status_code=204)
def start(id: str, asker: GmAsker) -> None:
    """Deal the seats now. Bots take the empty ones."""
    with asker.as_gm(id) as gm:
        gm.start_game()


@router.post("/gm/invite")
def replace_invitation(id: str, asker: GmAsker) -> LinkReply:
    """A new invitation to the lobby or, with `offer_absent_seats`, to absent seats. The old one stops working."""
    with asker.as_gm(id) as gm:
        return link_reply(id, gm.replace_invitation())


@router.put("/gm/joiners/{number}", status_code=204)
def pin(id: str, number: JoinerNumber, body: PinRequest, asker: GmAsker) -> None:
    """Choose this person's seat, whatever anyone wishes."""
    with asker.as_gm(id) as gm:
        gm.pin_joiner(number, body.power)


@router.delete("/gm/joiners/{number}", status_code=204)
def remove(id: str, number: JoinerNumber, asker: GmAsker) -> None:
    """Put this person out of the lobby."""
    with asker.as_gm(id) as gm:
        gm.remove_joiner(number)


# The seats


class HandoverRequest(ApiModel):
    bot: bool = False
    name: PersonName | None = Field(default=None, description="The newcomer's")


class ProgramRequest(ApiModel):
    name: ProgramName | None = Field(description="The program's, for the table to see. Null: you are playing again")


class LinkCodeRequest(ApiModel):
    origin: Origin = Field(description="Where you reach the server, such as `https://raspad.example.org`")


class LinkCodeReply(ApiModel):
    rows: list[str] = Field(description="1 is a dark square and 0 a light one. The light margin is included")


@router.post("/gm/seats/{power}/offer")
def offer(id: str, power: str, asker: GmAsker) -> LinkReply:
    """An invitation to this seat. The first to join with it takes over. An exile's seat is refused (§5.3)."""
    with asker.as_gm(id) as gm:
        return link_reply(id, gm.offer_seat(power))


@router.delete("/gm/seats/{power}/offer", status_code=204)
def withdraw_offer(id: str, power: str, asker: GmAsker) -> None:
    """The invitation to this seat can no longer be taken up."""
    with asker.as_gm(id) as gm:
        gm.withdraw_offer(power)


@router.post("/gm/seats/{power}/link")
def replace_link(id: str, power: str, asker: GmAsker) -> LinkReply:
    """A new link for the same player. The old links stop working."""
    with asker.as_gm(id) as gm:
        return link_reply(id, gm.replace_link(power))


@router.post("/gm/seats/{power}", response_model_exclude_unset=True)
def hand_over(id: str, power: str, body: HandoverRequest, asker: GmAsker) -> SeatReply:
    """Give a seat to a newcomer, or to a bot. The old links stop working."""
    with asker.as_gm(id) as gm:
        return seat_reply(id, gm.hand_over(power, to_bot=body.bot, name=body.name or ""))


@router.put("/program", status_code=204)
def declare_program(id: str, body: ProgramRequest, asker: Asker) -> None:
    """Tell the table that a program plays your seat, or no longer does. Saying the same again changes nothing."""
    with asker.paying(HEAVY).as_member(id) as member:
        member.declare_program(body.name)


@router.post("/link-code")
def link_code(id: str, body: LinkCodeRequest, asker: Asker) -> LinkCodeReply:
    """The QR code of the link that you ask with. Its secret comes in the header, so no log of addresses holds it."""
    with asker.paying(HEAVY).visit(id) as visit:
        visit.require_own_link()
    code = segno.make_qr(f"{body.origin}/games/{visit.id}#{asker.secret}", error="m")
    return LinkCodeReply(rows=["".join(map(str, row)) for row in code.matrix_iter()])
