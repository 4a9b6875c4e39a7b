"""Decides which seats are absent, and brings their players back.

A seat is absent while its player has missed too many movement phases in a row, or has resigned. Only orders count as
an answer here. Votes are secret, so they neither keep a seat present nor bring it back.
"""

from collections.abc import Collection
from dataclasses import replace

from raspad.hosting.game import clock, log, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.game.log import EventKind
from raspad.hosting.refusals import ForbiddenError
from raspad.hosting.settings import MissedOrders
from raspad.hosting.stage import PauseReason
from raspad.hosting.store.tables.seats import SeatRecord


def _people(hosted: HostedGame) -> list[SeatRecord]:
    return [seat for seat in hosted.seats.values() if seat.link_hash is not None]


def silent_seats(hosted: HostedGame) -> list[SeatRecord]:
    """List the people's seats that have a choice to make, and have given no order for any of their powers."""
    answered = {power for power, sent in hosted.orders().items() if clock.has_answered(sent)}
    answered |= hosted.summary.provisional
    silent = []
    for seat in _people(hosted):
        due = set(seats.side_of(hosted, seat.power)).intersection(hosted.summary.awaited)
        if due and due.isdisjoint(answered):
            silent.append(seat)
    return silent


def count_missed_moves(hosted: HostedGame, left_to_bots: Collection[str]) -> None:
    """Count this movement phase for or against each seat. Call it before the phase's orders are deleted.

    A bot's orders are stored like a person's once an undo has brought them back, so the caller names their powers.
    """
    silent = silent_seats(hosted)
    for seat in _people(hosted):
        has_missed = seat in silent or set(seats.side_of(hosted, seat.power)) <= set(left_to_bots)
        _save_count(hosted, seat, seat.missed_in_a_row + 1 if has_missed else 0)


def take_back_missed_moves(hosted: HostedGame) -> None:
    """Stop counting the movement phase that has just been undone."""
    for seat in _people(hosted):
        _save_count(hosted, seat, 0 if is_first_turn(hosted) else max(0, seat.missed_in_a_row - 1))


def count_as_absent(hosted: HostedGame, silent: Collection[SeatRecord]) -> None:
    """Make these seats absent at once, however few phases they have missed."""
    for seat in silent:
        _save_count(hosted, seat, hosted.settings.absent_after)
    review(hosted)


def _save_count(hosted: HostedGame, seat: SeatRecord, missed_in_a_row: int) -> None:
    if missed_in_a_row != seat.missed_in_a_row:
        hosted.save_seat(replace(seat, missed_in_a_row=missed_in_a_row))


def is_first_turn(hosted: HostedGame) -> bool:
    return hosted.phase.is_movement and hosted.repository.history.last_movement(hosted.id) is None


def review(hosted: HostedGame) -> None:
    """Mark each seat absent or present, and log each change. Call it when the position or a setting changes."""
    if hosted.stage.in_lobby or hosted.is_over:
        return
    for seat in list(hosted.seats.values()):
        is_absent = _is_due_to_be_absent(hosted, seat)
        if is_absent == seat.is_absent:
            continue
        hosted.save_seat(replace(seat, is_absent=is_absent))
        if seat.is_open or seats.is_in_exile(hosted, seat.power):
            continue
        if is_absent:
            _announce_absence(hosted, seat)
        else:
            _welcome_back(hosted, seat)


def _is_due_to_be_absent(hosted: HostedGame, seat: SeatRecord) -> bool:
    if seats.is_in_exile(hosted, seat.power):  # §5.3
        return False
    return seat.is_open or 0 < hosted.settings.absent_after <= seat.missed_in_a_row


def _announce_absence(hosted: HostedGame, seat: SeatRecord) -> None:
    text = (
        f"The player of {seats.title(hosted, seat.power)} counts as absent, and is no longer waited for. "
        f"Giving an order brings them back. {what_becomes_of_the_seat(hosted)}"
    )
    log.write(hosted, EventKind.ABSENT, text, about=[seat.power])


def what_becomes_of_the_seat(hosted: HostedGame) -> str:
    """Say who plays a seat whose player is absent or has resigned, and whether it is on offer."""
    if hosted.settings.bot_for_absent or hosted.settings.missed == MissedOrders.BOT:
        words = "A bot plays the seat meanwhile."
    else:
        words = "Meanwhile the seat's units get no orders."
    return f"{words} A newcomer may take it over." if hosted.settings.offer_absent_seats else words


def _welcome_back(hosted: HostedGame, seat: SeatRecord) -> None:
    text = f"The player of {seats.title(hosted, seat.power)} no longer counts as absent."
    if not seat.wants_substitute and seat.power in hosted.repository.seats.offered_seats(hosted.id):
        hosted.repository.seats.close_invitation(hosted.id, seat.power)
        text += " The seat is no longer on offer."
    log.write(hosted, EventKind.RETURNED, text, about=[seat.power])


def is_missed(hosted: HostedGame, power: str) -> bool:
    """Whether an answer for this power would end its absence, or a pause."""
    return seats.is_absent(hosted, power) or hosted.stage.pause_reason == PauseReason.NO_ANSWER


def note_answer(hosted: HostedGame, power: str) -> None:
    """Bring back the player who has answered for this power, and resume a game that was waiting for an answer."""
    seat = seats.seat_of(hosted, power)
    if seat is None or seat.link_hash is None or seats.is_in_exile(hosted, power):
        return
    if seat.is_absent:
        _save_count(hosted, seat, 0)
        review(hosted)
    clock.resume_on_answer(hosted)


def come_back(hosted: HostedGame, player: Visitor) -> None:
    """Let a player say that they are here. It does what an order would, even in a phase that asks them for none."""
    if player.is_gm:
        raise ForbiddenError("the GM has no seat to come back to")
    hosted.require_playing()
    note_answer(hosted, player.name)
