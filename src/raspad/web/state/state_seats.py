"""The seats' part of the polled state."""

from typing import Literal

from pydantic import Field

from raspad.hosting.bots import suggestions
from raspad.hosting.game import clock, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.lobby import names, offers
from raspad.hosting.store.gathering_records import NamePolicy
from raspad.web.api.requests import ApiModel
from raspad.web.state import state_lobby
from raspad.web.state.state_lobby import InvitationReply, LobbyReply


class ProgressReply(ApiModel):
    awaited: bool
    submitted: bool
    ready: bool


class OwnProgressReply(ProgressReply):
    text: str


class YouReply(ApiModel):
    powers: dict[str, OwnProgressReply]
    draw: bool


class TableSeatReply(ApiModel):
    powers: list[str]
    held_by: Literal["person", "bot", "nobody"]
    name: str | None = Field(description="Null if none was given, or it is hidden from you")
    missed: int = Field(description="The turns that its present player has missed")
    offered: bool


class SeatsState(ApiModel):
    archived: bool
    names: NamePolicy
    table: list[TableSeatReply] = Field(description="Every seat")
    lobby: LobbyReply | None = Field(description="Null once the game has started")
    invitation: InvitationReply | None = Field(default=None, description="For whoever asks with an invitation")
    may_suggest: bool = Field(description="Whether players may ask for suggested orders")
    role: Literal["gm", "player", "spectator"]
    you: YouReply | None = None
    seats: dict[str, ProgressReply] | None = None


def state(hosted: HostedGame, visitor: Visitor) -> SeatsState:
    reply = SeatsState(
        archived=hosted.record.archived,
        names=names.policy(hosted),
        table=_table(hosted, visitor),
        lobby=state_lobby.waiting(hosted, visitor) if hosted.record.in_lobby else None,
        may_suggest=suggestions.are_allowed(hosted),
        role=_role(visitor),
    )
    if visitor.invitation is not None:
        reply.invitation = state_lobby.invitation(hosted, visitor.invitation)
    if visitor.is_gm:
        reply.seats = _survivors_progress(hosted)
    elif visitor.is_player:
        reply.you = YouReply(powers=_own_progress(hosted, visitor), draw=hosted.seats[visitor.name].wants_draw)
    return reply


def _table(hosted: HostedGame, visitor: Visitor) -> list[TableSeatReply]:
    knows_names = names.are_known_to(hosted, visitor)
    on_offer = offers.on_offer(hosted)
    rows = []
    for side in hosted.summary.sides:
        seat = hosted.seats[side[0]]
        shows_name = bool(seat.name) and (knows_names or seat.power in visitor.powers)
        rows.append(
            TableSeatReply(
                powers=list(side),
                held_by=_held_by(is_bot=seat.is_bot, is_open=seat.is_open),
                name=seat.name if shows_name else None,
                missed=max(hosted.record.missed.get(power, 0) for power in side),
                offered=seat.power in on_offer,
            )
        )
    return rows


def _held_by(*, is_bot: bool, is_open: bool) -> Literal["person", "bot", "nobody"]:
    if is_open:
        return "nobody"
    return "bot" if is_bot else "person"


def _role(visitor: Visitor) -> Literal["gm", "player", "spectator"]:
    if visitor.is_gm:
        return "gm"
    return "player" if visitor.is_player else "spectator"


def _survivors_progress(hosted: HostedGame) -> dict[str, ProgressReply]:
    """An exile can only have voted, so even the GM is not told of that unasked."""
    orders = hosted.orders()
    awaited = seats.waited_for(hosted)
    progress = {}
    for power in hosted.summary.survivors:
        sent = orders.get(power)
        progress[power] = ProgressReply(
            awaited=power in awaited,
            submitted=clock.has_answered(sent),
            ready=sent is not None and sent.ready,
        )
    return progress


def _own_progress(hosted: HostedGame, player: Visitor) -> dict[str, OwnProgressReply]:
    orders = hosted.orders()
    progress = {}
    for power in player.powers:
        sent = orders.get(power)
        progress[power] = OwnProgressReply(
            awaited=power in hosted.summary.awaited,
            submitted=sent is not None,
            ready=sent is not None and sent.ready,
            text=sent.text if sent else "",
        )
    return progress
