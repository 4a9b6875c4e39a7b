"""The state that pages and bots poll, put together from each area's part."""

from pydantic import Field

from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.turns import undoing
from raspad.report.sections import outcome_words
from raspad.web.api.requests import ApiModel
from raspad.web.state import state_clock, state_notices, state_press, state_seats
from raspad.web.state.state_clock import ClockState
from raspad.web.state.state_notices import NoticesState
from raspad.web.state.state_press import PressState
from raspad.web.state.state_seats import SeatsState


class OutcomeReply(ApiModel):
    winner: str | None = None
    allies: list[str] | None = None
    draw: list[str] | None = None
    words: str


class LogCountsReply(ApiModel):
    events: int
    seen: int = Field(description="How many of them this link's holder has seen; all, for a spectator")


class UndoableReply(ApiModel):
    what: str
    phase: str | None = Field(description="If it is a judged phase")


class TurnState(ApiModel):
    id: str
    name: str
    turn: int = Field(description="Rises whenever the position changes")
    phase: str
    title: str
    outcome: OutcomeReply | None
    revealed: bool
    orders_locked: bool = Field(description="By an undo, until the GM reopens them")
    log: LogCountsReply
    undo: UndoableReply | None = Field(default=None, description="For the GM: what an undo would take back")


class StateReply(NoticesState, PressState, SeatsState, ClockState, TurnState):
    pass


def state(hosted: HostedGame, visitor: Visitor) -> StateReply:
    """What is not the asker's own is the same for everyone, and depends on no secret."""
    parts = (_turn_state, state_clock.state, state_seats.state, state_press.state, state_notices.state)
    fields = {}
    for part in parts:
        found = part(hosted, visitor)
        fields.update({name: getattr(found, name) for name in found.model_fields_set})
    return StateReply.model_construct(**fields)


def _turn_state(hosted: HostedGame, visitor: Visitor) -> TurnState:
    record, game, events = hosted.record, hosted.summary.game, hosted.repository.events
    count = events.count(hosted.id)
    seen = count if visitor.is_spectator else events.mark(hosted.id, visitor.mailbox)
    outcome = game.outcome and OutcomeReply(**game.outcome, words=outcome_words(game.variant, game.outcome))
    reply = TurnState(
        id=hosted.id,
        name=record.name,
        turn=record.turn,
        phase=str(hosted.phase),
        title=hosted.variant.title(hosted.phase),
        outcome=outcome or None,
        revealed=record.revealed,
        orders_locked=record.orders_locked,
        log=LogCountsReply(events=count, seen=seen),
    )
    if visitor.is_gm and (step := undoing.undoable(hosted)):
        reply.undo = UndoableReply(what=step.title, phase=str(step.phase) if step.is_judged else None)
    return reply
