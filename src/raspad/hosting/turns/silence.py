"""Keeps a phase that is due from being judged when its players have not turned up."""

from collections.abc import Callable
from dataclasses import replace

from raspad.hosting.game import absence, clock, log, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.log import EventKind
from raspad.hosting.refusals import ConflictError
from raspad.hosting.stage import PauseReason
from raspad.hosting.store.tables.seats import SeatRecord

_HOW_TO_RESUME = "It resumes as soon as a player gives an order, or says that they are back."


def in_place_of_judging(hosted: HostedGame) -> Callable[[HostedGame], None] | None:
    """Return what must be done first, now that the phase is due. None if it can be judged."""
    if hosted.stage.orders_locked:  # nobody can answer, so silence means nothing
        return None
    if _is_deserted(hosted):
        return _pause_deserted_table
    if not hosted.settings.wait_for_silent or not _has_closed(hosted):
        return None
    silent = _silent(hosted)
    awaited = {seats.side_of(hosted, power) for power in seats.waited_for(hosted)}
    are_warned = all(seat.warned_in == str(hosted.phase) for seat in silent)
    if len(silent) == len(awaited) > 1:
        if len(silent) >= len(seats.present_people(hosted)):
            return _pause_silent_table
        if not are_warned:
            return _pause_for_a_period
    if silent and absence.is_first_turn(hosted):
        if not are_warned:
            return _extend_first_turn
        if hosted.settings.absent_after:
            return _give_up_waiting
    return None


def keeps_from_judging(hosted: HostedGame) -> bool:
    """Whether a phase that is due would be paused or extended instead."""
    step = in_place_of_judging(hosted)
    if step is _give_up_waiting:
        return len(_silent(hosted)) == len(seats.present_people(hosted))
    return step is not None


def require_someone_to_resume_for(hosted: HostedGame) -> None:
    """Refuse to resume a game that would pause again at once, because every player is absent."""
    if hosted.stage.pause_reason == PauseReason.NO_ANSWER and _is_deserted(hosted):
        raise ConflictError(
            "every player is absent, so the game would pause again; offer a seat, judge now, or end the game"
        )


def _is_deserted(hosted: HostedGame) -> bool:
    return not seats.present_people(hosted) and any(seat.is_absent for seat in hosted.seats.values())


def _has_closed(hosted: HostedGame) -> bool:
    closes = clock.closing_time(hosted)
    return closes is not None and closes <= hosted.now


def _silent(hosted: HostedGame) -> list[SeatRecord]:
    return [seat for seat in absence.silent_seats(hosted) if not seat.is_absent]


def _pause_deserted_table(hosted: HostedGame) -> None:
    text = f"The game is paused, because every player is absent. {_HOW_TO_RESUME}"
    absent = [seat.power for seat in hosted.seats.values() if seat.is_absent]
    clock.pause_for_no_answer(hosted, text, absent)


def _pause_silent_table(hosted: HostedGame) -> None:
    text = f"The game is paused, because nobody sent orders for {hosted.variant.title(hosted.phase)}. {_HOW_TO_RESUME}"
    clock.pause_for_no_answer(hosted, text, [seat.power for seat in _silent(hosted)])


def _pause_for_a_period(hosted: HostedGame) -> None:
    """Pause once, and with an end. Those who are awaited may have gone for good, and the others want to play."""
    warned = _warn(hosted)
    text = (
        f"The game is paused, because nobody sent orders for {hosted.variant.title(hosted.phase)}. "
        "It resumes as soon as a player gives an order, or else after one period."
    )
    clock.pause_for_no_answer(hosted, text, warned, for_one_period=True)


def _extend_first_turn(hosted: HostedGame) -> None:
    warned = _warn(hosted)
    clock.add_period(hosted)
    text = "The first turn waits one more period, because someone has sent no orders."
    if hosted.settings.absent_after:
        text += " Whoever has sent none by then counts as absent."
    log.write(hosted, EventKind.DEADLINE, text, about=warned)


def _give_up_waiting(hosted: HostedGame) -> None:
    absence.count_as_absent(hosted, _silent(hosted))


def _warn(hosted: HostedGame) -> list[str]:
    """Note that this phase has waited longer for the silent seats, and list them."""
    silent = _silent(hosted)
    for seat in silent:
        hosted.save_seat(replace(seat, warned_in=str(hosted.phase)))
    return [seat.power for seat in silent]
