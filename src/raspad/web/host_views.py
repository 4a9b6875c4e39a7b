"""What the API says about the hosting of a game: its clock, seats, links and press."""

from typing import Literal

from raspad import Game
from raspad.hosting import press, seats
from raspad.hosting.host import NewlyHosted
from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.links import Visitor
from raspad.hosting.settings import Settings
from raspad.report.sections import outcome_words
from raspad.web.replies import (
    Json,
    LinkReply,
    NewGameReply,
    OwnProgressReply,
    PressCountsReply,
    PressReply,
    ProgressReply,
    SeatReply,
    StateReply,
    YouReply,
)


def state(hosted: HostedGame, visitor: Visitor) -> StateReply:
    """Apart from `you`, `seats` and `press`, it is the same for everyone and depends on no secret."""
    record = hosted.record
    inbox = press.inbox_size(hosted, visitor)
    reply = StateReply(
        id=hosted.id,
        name=record.name,
        turn=record.turn,
        phase=str(hosted.phase),
        title=hosted.variant.title(hosted.phase),
        outcome=_outcome(hosted.summary.game),
        now=hosted.now,
        deadline=None if hosted.is_over else record.deadline,
        paused=record.is_paused,
        revealed=record.revealed,
        settings=Settings.model_validate(hosted.settings.model_dump()),  # so that none is left out as unset
        bots=[power for power in hosted.variant.players if seats.is_bot(hosted, power)],
        press=PressCountsReply(messages=inbox.messages, unread=inbox.unread),
        role=_role(visitor),
    )
    if visitor.is_gm:
        reply.seats = _survivors_progress(hosted)
    elif visitor.is_player:
        reply.you = YouReply(powers=_own_progress(hosted, visitor), draw=hosted.seats[visitor.name].wants_draw)
    return reply


def _outcome(game: Game) -> Json | None:
    if game.outcome is None:
        return None
    return {**game.outcome, "words": outcome_words(game.variant, game.outcome)}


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


def message(entry: press.InboxEntry) -> PressReply:
    record = entry.message
    return PressReply(
        sender=record.sender,
        to=None if record.recipients is None else list(record.recipients),
        phase=str(record.phase),
        sent=record.sent,
        text=record.text,
        unread=entry.unread,
    )


def _page_of(game_id: str) -> str:
    return f"/games/{game_id}"


def link(game_id: str, secret: str) -> LinkReply:
    """The secret rides in the URL's fragment, which browsers send to no server and no referrer."""
    return LinkReply(token=secret, link=f"{_page_of(game_id)}#{secret}")


def seat(game_id: str, secret: str | None) -> SeatReply:
    if secret is None:
        return SeatReply(bot=True)
    return SeatReply(bot=False, token=secret, link=link(game_id, secret).link)


def new_game(added: NewlyHosted) -> NewGameReply:
    seat_replies = []
    for new_seat in added.seats:
        reply = seat(added.id, new_seat.secret)
        reply.powers = list(new_seat.powers)
        seat_replies.append(reply)
    return NewGameReply(
        id=added.id,
        name=added.name,
        public=_page_of(added.id),
        gm=link(added.id, added.gm_secret),
        seats=seat_replies,
    )
