"""What the polled state says of the lobby, and of an invitation."""

from pydantic import Field

from raspad.hosting.game import seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.lobby import joiners as lobby
from raspad.hosting.lobby import names, offers
from raspad.hosting.store.gathering_records import InvitationRecord
from raspad.web.api.requests import ApiModel


class JoinerReply(ApiModel):
    name: str
    number: int | None = Field(default=None, description="For the GM")
    pinned: str | None = Field(default=None, description="For the GM")


class OwnJoinerReply(ApiModel):
    name: str
    prefer: list[str] = Field(description="Seats, each by its first power")
    pinned: str | None


class LobbyReply(ApiModel):
    seats: int = Field(description="For people; the game starts when they are filled")
    joined: int
    joiners: list[JoinerReply] = Field(description="Empty if names are hidden from you")
    you: OwnJoinerReply | None = None


class InvitationReply(ApiModel):
    open: bool = Field(description="Whether it can be taken up now")
    powers: list[str] | None = Field(description="The seat that it offers; null for the lobby")


def waiting(hosted: HostedGame, visitor: Visitor) -> LobbyReply:
    joiners = lobby.joiners(hosted)
    reply = LobbyReply(seats=len(lobby.open_seats(hosted)), joined=len(joiners), joiners=[])
    if visitor.is_gm:
        reply.joiners = [JoinerReply(name=each.name, number=each.number, pinned=each.pinned) for each in joiners]
    elif names.are_known_to(hosted, visitor):
        reply.joiners = [JoinerReply(name=each.name) for each in joiners]
    for joiner in joiners:
        if joiner.number == visitor.joiner:
            reply.you = OwnJoinerReply(name=joiner.name, prefer=list(joiner.wishes), pinned=joiner.pinned)
    return reply


def invitation(hosted: HostedGame, shown: InvitationRecord) -> InvitationReply:
    is_open = shown.is_open and not hosted.record.archived
    if shown.seat is None:
        return InvitationReply(open=is_open, powers=None)
    is_on_offer = shown.seat in offers.on_offer(hosted)
    return InvitationReply(open=is_open and is_on_offer, powers=list(seats.side_of(hosted, shown.seat)))
