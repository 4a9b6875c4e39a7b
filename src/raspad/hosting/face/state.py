"""Describes a game's present state as one visitor may see it.

Whatever is not the visitor's own is the same for everyone, and depends on no secret.
"""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from raspad.hosting.bots import suggestions
from raspad.hosting.face.absence import AttendanceReply, attendance
from raspad.hosting.face.clock_state import ClockState, clock_state
from raspad.hosting.face.replies import FaceModel
from raspad.hosting.game import clock, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.game.orders import count_questions
from raspad.hosting.lobby import joiners, names, offers, programs
from raspad.hosting.notices import channels
from raspad.hosting.press import messages
from raspad.hosting.settings_words import PRESS_CAN_BE_EXPORTED
from raspad.hosting.store.tables.seats import InvitationRecord, NamePolicy, SeatRecord
from raspad.hosting.turns import undoing
from raspad.report.sections import outcome_words
from raspad.report.standings import count


class OutcomeReply(FaceModel):
    winner: str | None = None
    allies: list[str] | None = None
    draw: list[str] | None = None
    words: str


class LogCountsReply(FaceModel):
    events: int
    seen: int = Field(description="How many of them this link's holder has seen: all for a spectator, 0 for a newcomer")


class UndoableReply(FaceModel):
    what: str
    phase: str | None = Field(description="If it is a judged phase")


class PressCountsReply(FaceModel):
    messages: int
    unread: int


class Progress(StrEnum):
    """Where a power stands in this phase, in the order in which the GM is told."""

    AWAITED = "Awaited"
    ORDERS_IN = "Orders in"
    READY = "Ready"
    ABSENT = "Absent"
    NOTHING_DUE = "Nothing due"


class ProgressReply(FaceModel):
    awaited: bool
    submitted: bool
    ready: bool


class OwnProgressReply(ProgressReply):
    text: str
    questions: int = Field(description="How many questions about these orders are open")


class YouReply(FaceModel):
    powers: dict[str, OwnProgressReply]
    draw: bool
    concedes_to: str | None = Field(description="The power that you have voted to concede to")
    attendance: AttendanceReply


class TableSeatReply(FaceModel):
    powers: list[str]
    held_by: Literal["person", "bot", "nobody"]
    name: str | None = Field(description="Null if none was given, or it is hidden from you")
    by_program: bool = Field(description="Its player has said that a program plays it")
    program: str | None = Field(description="That program's name, unless it is hidden from you")
    missed: int = Field(description="The turns that its present player has missed")
    absent: bool = Field(description="Its player is absent or has resigned, so it is not waited for")
    offered: bool
    remarks: list[str] = Field(description="Any program, absence, missed turns and offer, in words")


class JoinerReply(FaceModel):
    name: str
    number: int | None = Field(default=None, description="For the GM")
    pinned: str | None = Field(default=None, description="For the GM")


class OwnJoinerReply(FaceModel):
    name: str
    prefer: list[str] = Field(description="Seats, each by its first power")
    pinned: str | None


class LobbyReply(FaceModel):
    seats: int = Field(description="For people; the game starts when they are filled")
    joined: int
    joiners: list[JoinerReply] = Field(description="Empty if names are hidden from you")
    you: OwnJoinerReply | None = None


class InvitationReply(FaceModel):
    open: bool = Field(description="Whether it can be taken up now")
    powers: list[str] | None = Field(description="The seat that it offers; null for the lobby")
    is_general: bool = Field(default=False, description="It is the game's own, and so is tied to no one seat")


class TurnState(FaceModel):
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


class SeatsState(FaceModel):
    archived: bool
    names: NamePolicy
    table: list[TableSeatReply] = Field(description="Every seat")
    lobby: LobbyReply | None = Field(description="Null once the game has started")
    invitation: InvitationReply | None = Field(default=None, description="For whoever asks with an invitation")
    may_suggest: bool = Field(description="Whether players may ask for suggested orders")
    role: Literal["gm", "player", "spectator"]
    you: YouReply | None = None
    seats: dict[str, ProgressReply] | None = None
    progress: dict[str, Progress] | None = Field(default=None, description="For the GM: survivors that no bot holds")


class StateReply(SeatsState, ClockState, TurnState):
    press: PressCountsReply
    press_closed: str | None = Field(description="Why players cannot write to each other now, if they cannot")
    press_notice: str | None = Field(description="What to tell whoever joins or writes, if the press can be exported")
    failing_channels: int = Field(
        default=0, description="How many of your own notice channels failed at their last try. Left out if none did"
    )


def state_for(hosted: HostedGame, visitor: Visitor) -> StateReply:
    """Describe the game to this visitor. A field that is not for them is left unset."""
    parts = (_turn_state(hosted, visitor), clock_state(hosted, visitor), _seats_state(hosted, visitor))
    fields = {name: getattr(part, name) for part in parts for name in part.model_fields_set}
    inbox = messages.inbox_size(hosted, visitor)
    fields["press"] = PressCountsReply(messages=inbox.messages, unread=inbox.unread)
    fields["press_closed"] = messages.why_closed(hosted)
    fields["press_notice"] = PRESS_CAN_BE_EXPORTED if hosted.settings.export_press else None
    if failing := channels.count_failing(hosted, visitor):
        fields["failing_channels"] = failing
    return StateReply.model_construct(**fields)


def _turn_state(hosted: HostedGame, visitor: Visitor) -> TurnState:
    record, game, events = hosted.record, hosted.summary.game, hosted.repository.events
    count = events.count(hosted.id)
    seen = count if visitor.is_spectator else events.mark(hosted.id, visitor.mailbox)
    outcome = game.outcome and OutcomeReply(**game.outcome, words=outcome_words(game.variant, game.outcome))
    reply = TurnState(
        id=hosted.id,
        name=record.name,
        turn=record.version,
        phase=str(hosted.phase),
        title=hosted.variant.title(hosted.phase),
        outcome=outcome or None,
        revealed=record.stage.revealed,
        orders_locked=record.stage.orders_locked,
        log=LogCountsReply(events=count, seen=seen),
    )
    if visitor.is_gm and not hosted.stage.press_exported and (step := undoing.undoable(hosted)):
        reply.undo = UndoableReply(what=step.title, phase=str(step.phase) if step.is_judged else None)
    return reply


def _seats_state(hosted: HostedGame, visitor: Visitor) -> SeatsState:
    reply = SeatsState(
        archived=hosted.stage.archived,
        names=names.policy(hosted),
        table=_table(hosted, visitor),
        lobby=_lobby(hosted, visitor) if hosted.stage.in_lobby else None,
        may_suggest=suggestions.are_allowed(hosted),
        role=_role(visitor),
    )
    if visitor.invitation is not None:
        reply.invitation = _invitation(hosted, visitor.invitation)
    if visitor.is_gm:
        reply.seats = _survivors_progress(hosted)
        reply.progress = {
            power: _in_a_word(progress, is_absent=seats.is_absent(hosted, power))
            for power, progress in reply.seats.items()
            if not hosted.is_over and not seats.is_bot(hosted, power)
        }
    elif visitor.is_player:
        seat = hosted.seats[visitor.name]
        reply.you = YouReply(
            powers=_own_progress(hosted, visitor),
            draw=seat.wants_draw,
            concedes_to=seat.concedes_to,
            attendance=attendance(hosted, visitor),
        )
    return reply


def _table(hosted: HostedGame, visitor: Visitor) -> list[TableSeatReply]:
    knows_names = names.are_known_to(hosted, visitor)
    on_offer = offers.on_offer(hosted)
    rows = []
    for side in hosted.summary.sides:
        seat = hosted.seats[side[0]]
        shows_name = bool(seat.name) and (knows_names or seat.power in visitor.powers)
        held_by = _held_by(is_bot=seat.is_bot, is_open=seat.is_open)
        missed = max(hosted.record.missed.get(power, 0) for power in side)
        program = _program_known_to(hosted, visitor, seat)
        remarks = {
            f"played by a program ({program})" if program else "played by a program": seat.program is not None,
            "absent": seat.is_absent and held_by == "person",
            "a bot plays": seat.is_absent and hosted.settings.bot_for_absent,
            f"missed {count(missed, 'turn')}": missed > 0,
            "seat on offer": seat.power in on_offer,
        }
        rows.append(
            TableSeatReply(
                powers=list(side),
                held_by=held_by,
                name=seat.name if shows_name else None,
                by_program=seat.program is not None,
                program=program,
                missed=missed,
                absent=seat.is_absent,
                offered=seat.power in on_offer,
                remarks=[words for words, applies in remarks.items() if applies],
            )
        )
    return rows


def _program_known_to(hosted: HostedGame, visitor: Visitor, seat: SeatRecord) -> str | None:
    if seat.program and (visitor.is_gm or seat.power in visitor.powers or programs.is_name_public(hosted)):
        return seat.program
    return None


def _held_by(*, is_bot: bool, is_open: bool) -> Literal["person", "bot", "nobody"]:
    if is_open:
        return "nobody"
    return "bot" if is_bot else "person"


def _role(visitor: Visitor) -> Literal["gm", "player", "spectator"]:
    if visitor.is_gm:
        return "gm"
    return "player" if visitor.is_player else "spectator"


def _survivors_progress(hosted: HostedGame) -> dict[str, ProgressReply]:
    """Tell the GM who has answered. Exiles are left out, since all that they can send is a secret vote."""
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


def _in_a_word(progress: ProgressReply, *, is_absent: bool) -> Progress:
    if is_absent:
        return Progress.ABSENT
    if progress.ready:
        return Progress.READY
    if not progress.awaited:
        return Progress.NOTHING_DUE
    return Progress.ORDERS_IN if progress.submitted else Progress.AWAITED


def _own_progress(hosted: HostedGame, player: Visitor) -> dict[str, OwnProgressReply]:
    orders = hosted.orders()
    progress = {}
    for power in player.powers:
        sent = orders.get(power)
        progress[power] = OwnProgressReply(
            awaited=power in hosted.summary.awaited,
            submitted=sent is not None and (sent.has_orders or bool(sent.text)),  # questions alone are no submission
            ready=sent is not None and sent.ready,
            text=sent.text if sent else "",
            questions=count_questions(hosted, power) if sent else 0,
        )
    return progress


def _lobby(hosted: HostedGame, visitor: Visitor) -> LobbyReply:
    waiting = joiners.joiners(hosted)
    reply = LobbyReply(seats=len(joiners.open_seats(hosted)), joined=len(waiting), joiners=[])
    if visitor.is_gm:
        reply.joiners = [JoinerReply(name=each.name, number=each.number, pinned=each.pinned) for each in waiting]
    elif names.are_known_to(hosted, visitor):
        reply.joiners = [JoinerReply(name=each.name) for each in waiting]
    for joiner in waiting:
        if joiner.number == visitor.joiner:
            reply.you = OwnJoinerReply(name=joiner.name, prefer=list(joiner.wishes), pinned=joiner.pinned)
    return reply


def _invitation(hosted: HostedGame, shown: InvitationRecord) -> InvitationReply:
    is_active = not hosted.stage.archived
    if hosted.stage.in_lobby:
        return InvitationReply(open=is_active and shown.is_open, powers=None, is_general=True)
    offered = offers.reached_by(hosted, shown)
    seat = offered[0] if offered else shown.seat
    powers = None if seat is None else list(seats.side_of(hosted, seat))
    return InvitationReply(open=is_active and bool(offered), powers=powers, is_general=shown.seat is None)
