"""The seats' part of the polled state."""

from typing import Literal

from raspad.hosting import seats
from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.links import Visitor
from raspad.web.requests import ApiModel


class ProgressReply(ApiModel):
    awaited: bool
    submitted: bool
    ready: bool


class OwnProgressReply(ProgressReply):
    text: str


class YouReply(ApiModel):
    powers: dict[str, OwnProgressReply]
    draw: bool


class SeatsState(ApiModel):
    bots: list[str]
    role: Literal["gm", "player", "spectator"]
    you: YouReply | None = None
    seats: dict[str, ProgressReply] | None = None


def state(hosted: HostedGame, visitor: Visitor) -> SeatsState:
    reply = SeatsState(
        bots=[power for power in hosted.variant.players if seats.is_bot(hosted, power)], role=_role(visitor)
    )
    if visitor.is_gm:
        reply.seats = _survivors_progress(hosted)
    elif visitor.is_player:
        reply.you = YouReply(powers=_own_progress(hosted, visitor), draw=hosted.seats[visitor.name].wants_draw)
    return reply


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
            submitted=sent is not None,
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
