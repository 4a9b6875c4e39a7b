"""Stops the clock, for a reason and perhaps until a set time, and starts it again with the time that was left."""

from collections.abc import Collection
from dataclasses import replace

from raspad import RaspadError
from raspad.hosting import schedule
from raspad.hosting.game import log, seats
from raspad.hosting.game.clock import closing
from raspad.hosting.game.clock.timing import clock_reading, fair_deadline, save_timing, slots_of, timing_of
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.log import EventKind
from raspad.hosting.settings import MINUTES_IN_A_YEAR, SECONDS_IN_A_MINUTE
from raspad.hosting.settings_words import duration_in_words, moment_in_words
from raspad.hosting.stage import PauseReason
from raspad.model.frozen import EMPTY

REAL_SHARE = 1 / 4  # a pause or an outage that takes less of the time left than this is not worth a new deadline
BRIEF_PAUSE = 5 * SECONDS_IN_A_MINUTE  # one no longer than this never costs a whole slot
LONGEST_PAUSE = MINUTES_IN_A_YEAR * SECONDS_IN_A_MINUTE  # of those that have an end


# Stopping


def pause(hosted: HostedGame, *, by_gm: bool = False, until: float | None = None) -> None:
    """Pause until that time, or until the GM resumes. This takes the place of any pause that would end otherwise."""
    stage = hosted.stage
    if stage.waits_for_gm and until is None:
        return
    text = "The GM paused the game" if by_gm else "The game is paused"
    if until is not None:
        hosted.require_playing()
        require_end_within(hosted, until, LONGEST_PAUSE, "a pause")
        text += f" until {moment_in_words(until, hosted.settings.time_zone)}"
    elif stage.is_paused:
        text = "The game now stays paused until the GM resumes it"
    stop(hosted, PauseReason.GM if by_gm else PauseReason.HELD, f"{text}.", until=until, by_gm=by_gm)


def pause_for_no_answer(hosted: HostedGame, text: str, about: Collection[str], *, for_one_period: bool = False) -> None:
    """Pause because nobody answered this phase. On resuming, it gets the deadline that a new phase would."""
    until = fair_deadline(hosted, hosted.record.deadline) if for_one_period else None
    stop(hosted, PauseReason.NO_ANSWER, text, until=until, about=about)


def stop(
    hosted: HostedGame,
    reason: PauseReason,
    text: str,
    *,
    until: float | None = None,
    by_gm: bool = False,
    about: Collection[str] = (),
) -> None:
    """Stop the clock, or give a stopped one a new reason and end. Log the text, unless nothing changes."""
    if hosted.stage.pause_reason == PauseReason.NO_ANSWER:
        _start_again(hosted)  # or the new deadline that it owes would be lost
    stage = hosted.stage.pause(hosted.now, reason, until)
    if stage != hosted.stage:
        hosted.save_stage(stage)
        log.write(hosted, EventKind.PAUSED, text, by_gm=by_gm, about=about)


def require_end_within(hosted: HostedGame, until: float, longest: float, what: str) -> None:
    if until <= hosted.now:
        raise RaspadError(f"that time has passed; {what} must end in the future")
    if until > hosted.now + longest:
        raise RaspadError(f"{what} can end at most {duration_in_words(longest)} from now")


# Starting again


def resume(hosted: HostedGame) -> None:
    """Resume at the GM's word. If that ends a break, it also ends every request for one."""
    if hosted.stage.pause_reason == PauseReason.BREAK:
        hosted.save_record(replace(hosted.record, break_wishes=EMPTY))
    end_pause(hosted, "The GM resumed the game.", by_gm=True)


def resume_on_answer(hosted: HostedGame) -> None:
    """Resume a game that was paused because nobody answered. Any other pause goes on."""
    if hosted.stage.pause_reason == PauseReason.NO_ANSWER:
        end_pause(hosted, "A player is back, so the game has resumed.")


def end_pause(hosted: HostedGame, text: str, *, by_gm: bool = False) -> None:
    if hosted.stage.is_paused:
        was_for_silence = hosted.stage.pause_reason == PauseReason.NO_ANSWER and not by_gm
        about = [seat.power for seat in seats.present_people(hosted)] if was_for_silence else []
        _start_again(hosted)
        log.write(hosted, EventKind.RESUMED, text, by_gm=by_gm, about=about)


def _start_again(hosted: HostedGame) -> None:
    record, timing = hosted.record, timing_of(hosted)
    deadline = deadline_on_resuming(hosted)
    if record.deadline is not None and deadline is not None and deadline <= hosted.now:
        _keep_in_grace(hosted, record.deadline, deadline)
    wait_end = None if hosted.stage.pause_reason == PauseReason.NO_ANSWER else timing.short_wait_end
    if wait_end is not None:
        wait_end += hosted.now - clock_reading(hosted)
    save_timing(hosted, replace(timing, short_wait_end=wait_end, unextended=None, deadline_is_named=False))
    hosted.save_record(replace(record, deadline=deadline))
    hosted.save_stage(hosted.stage.resume())


def _keep_in_grace(hosted: HostedGame, old_deadline: float, new_deadline: float) -> None:
    """Keep late those who first answered in grace, or resuming would close the phase on them."""
    for orders in hosted.orders().values():
        if old_deadline <= orders.first_sent < new_deadline:
            hosted.repository.orders.save(hosted.id, replace(orders, first_sent=new_deadline))


# The time that is left


def time_left(hosted: HostedGame) -> float | None:
    """Return the seconds to the deadline, which are less than 0 in grace. They stand still in a pause."""
    deadline, stage = hosted.record.deadline, hosted.stage
    if deadline is None or not closing.has_clock(hosted):
        return None
    if stage.pause_reason == PauseReason.NO_ANSWER or (stage.is_paused and named_deadline_stands(hosted)):
        return (deadline_on_resuming(hosted) or deadline) - hosted.now
    return deadline - clock_reading(hosted)


def deadline_on_resuming(hosted: HostedGame) -> float | None:
    """Return the deadline that resuming now would set."""
    deadline, paused_at = hosted.record.deadline, hosted.stage.paused_at
    if deadline is None or paused_at is None or named_deadline_stands(hosted):
        return deadline
    deadline = _with_time_given_back(hosted, deadline, paused_at)
    if hosted.stage.pause_reason == PauseReason.NO_ANSWER:
        return max(deadline, fair_deadline(hosted, hosted.record.anchor) or hosted.now + hosted.settings.shortest)
    return deadline


def _with_time_given_back(hosted: HostedGame, deadline: float, paused_at: float) -> float:
    """Move a deadline so that players have the time that they had left.

    On a schedule the deadline stays, unless the pause took a real share of that time.
    Then it is the first slot that leaves as much, plus this pause's extensions.
    """
    length = hosted.now - paused_at
    unextended = timing_of(hosted).unextended or deadline
    slots = slots_of(hosted)
    if slots is None or unextended <= paused_at:  # grace has no slot
        return deadline + length
    if not is_real_share(length, of=unextended - paused_at):
        return deadline
    if abs(length) <= BRIEF_PAUSE:
        return deadline + length
    extensions = schedule.time_between(unextended, deadline, slots.zone)
    return schedule.later_by(slots.first_slot(unextended + length), extensions, slots.zone)


def is_real_share(length: float, *, of: float) -> bool:
    """Whether so many seconds are enough of those left to move a deadline. A clock set back gives a length below 0."""
    return abs(length) > of * REAL_SHARE


def named_deadline_stands(hosted: HostedGame) -> bool:
    """Whether a deadline set during this pause still holds: it has not passed, nor has the clock been set far back."""
    deadline, named_at = hosted.record.deadline, clock_reading(hosted)
    if deadline is None or deadline <= hosted.now or not timing_of(hosted).deadline_is_named:
        return False
    return named_at <= hosted.now or not is_real_share(named_at - hosted.now, of=deadline - named_at)
