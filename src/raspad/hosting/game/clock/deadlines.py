"""Moves the present deadline, and changes the settings. Later deadlines keep to the game's hour or the schedule."""

from dataclasses import replace

from raspad import RaspadError
from raspad.hosting import schedule
from raspad.hosting.game import log
from raspad.hosting.game.clock import closing, pauses, starting
from raspad.hosting.game.clock.timing import clock_reading, fair_deadline, period_of, save_timing, slots_of, timing_of
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.log import EventKind
from raspad.hosting.refusals import ConflictError, StaleError
from raspad.hosting.settings import MINUTES_IN_A_YEAR, SECONDS_IN_A_MINUTE, Settings
from raspad.hosting.settings_words import changes_in_words, duration_in_words, switched_on_too_late
from raspad.hosting.store.tables.timings import TimingRecord

FURTHEST_DEADLINE = MINUTES_IN_A_YEAR * SECONDS_IN_A_MINUTE


def extend(hosted: HostedGame, seconds: float) -> None:
    """Put the deadline back by so many seconds. In grace, they are counted from now."""
    hosted.require_playing()
    deadline = hosted.record.deadline
    if deadline is None:
        raise ConflictError("this phase has no deadline")
    extended = schedule.later_by(max(deadline, clock_reading(hosted)), seconds, hosted.settings.time_zone)
    _put_back(hosted, deadline, extended)
    log.write(hosted, EventKind.DEADLINE, f"The GM extended the deadline by {duration_in_words(seconds)}.", by_gm=True)


def add_period(hosted: HostedGame) -> None:
    """Give a phase whose deadline has passed the deadline that the next one would have had. The caller logs it."""
    deadline = hosted.record.deadline
    if deadline is not None:
        _put_back(hosted, deadline, fair_deadline(hosted, deadline) or hosted.now + hosted.settings.shortest)


def give_fair_time(hosted: HostedGame) -> None:
    """Put the deadline back, if need be, so that a seat's newcomer has half a period, or the shortest phase."""
    deadline, left = hosted.record.deadline, pauses.time_left(hosted)
    if deadline is None or left is None:
        return
    fair = hosted.settings.shortest if slots_of(hosted) else period_of(hosted) / 2
    save_timing(hosted, replace(timing_of(hosted), short_wait_end=None))
    if left < fair:
        _put_back(hosted, deadline, deadline + fair - left)
        text = f"The deadline was put back, to leave a newcomer {duration_in_words(fair)}."
        log.write(hosted, EventKind.DEADLINE, text)


def _put_back(hosted: HostedGame, old_deadline: float, new_deadline: float) -> None:
    """Move the deadline later for everyone, including those who missed the moves."""
    timing = replace(timing_of(hosted), short_wait_end=None, deadline_is_named=pauses.named_deadline_stands(hosted))
    if hosted.stage.is_paused and timing.unextended is None:
        timing = replace(timing, unextended=old_deadline)
    save_timing(hosted, timing)
    hosted.save_record(replace(hosted.record, deadline=new_deadline))


def reopen_until(hosted: HostedGame, deadline: float) -> None:
    """Move the deadline after an outage. Orders that are in count as on time, whatever the clock said as they came."""
    hosted.save_record(replace(hosted.record, deadline=deadline))
    for orders in hosted.orders().values():
        if orders.first_sent > hosted.now:
            hosted.repository.orders.save(hosted.id, replace(orders, first_sent=hosted.now))


def set_deadline(hosted: HostedGame, deadline: float | None) -> None:
    """Set this phase's deadline, or remove it with None."""
    hosted.require_playing()
    if deadline is not None and deadline <= hosted.now:
        raise RaspadError("that time has passed; to close the phase at once, judge it now")
    if deadline is not None and deadline > hosted.now + FURTHEST_DEADLINE:
        raise RaspadError("a deadline can be at most a year away")
    hosted.save_record(replace(hosted.record, deadline=deadline))
    hosted.save_stage(hosted.stage.restart_pause(hosted.now))
    save_timing(hosted, TimingRecord(deadline_is_named=hosted.stage.is_paused))
    text = "The GM removed this phase's deadline." if deadline is None else "The GM set a new deadline."
    log.write(hosted, EventKind.DEADLINE, text, by_gm=True)


def change_settings(
    hosted: HostedGame, settings: Settings, *, version: int | None = None, restart_clock: bool = False
) -> None:
    """Store new settings. A running deadline moves only with `restart_clock`. Any `version` must be the stored one."""
    hosted.require_active()
    record = hosted.record
    if version is not None and version != record.settings_version:
        raise StaleError("the settings were changed elsewhere meanwhile; nothing was saved")
    if labels := switched_on_too_late(record.settings, settings):
        raise ConflictError(f"'{labels[0]}' can be switched on only when a game is made; nothing was saved")
    was_timed = _is_timed(hosted)
    if settings != record.settings:
        hosted.save_record(replace(record, settings=settings, settings_version=record.settings_version + 1))
        text = f"The GM changed the settings: {changes_in_words(record.settings, settings)}."
        log.write(hosted, EventKind.SETTINGS, text, by_gm=True)
    gains_a_clock = record.deadline is None and _is_timed(hosted) and not was_timed
    if closing.has_clock(hosted) and (restart_clock or gains_a_clock):
        starting.start_afresh(hosted)
        log.write(hosted, EventKind.DEADLINE, "The GM started this phase's clock afresh.", by_gm=True)


def _is_timed(hosted: HostedGame) -> bool:
    return slots_of(hosted) is not None or period_of(hosted) > 0
