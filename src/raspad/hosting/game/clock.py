"""Decides when a phase closes: its deadline, grace, pauses and extensions.

Deadlines fall in one of two ways, both worked out in `hosting/schedule.py`. "After so many hours" puts them on a
*grid*: whole periods after the *anchor*, the last regular deadline. "At a set time" puts them on a schedule's *slots*.
"""

from dataclasses import replace

from raspad import RaspadError
from raspad.hosting import schedule
from raspad.hosting.game import log, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.log import EventKind
from raspad.hosting.refusals import ConflictError, StaleError
from raspad.hosting.settings import MINUTES_IN_A_YEAR, SECONDS_IN_A_MINUTE, Settings
from raspad.hosting.settings_words import changes_in_words, duration_in_words
from raspad.hosting.store.tables.orders import OrdersRecord
from raspad.hosting.store.tables.timings import TimingRecord

FURTHEST_DEADLINE = MINUTES_IN_A_YEAR * SECONDS_IN_A_MINUTE
SHARE_FOR_THE_ABSENT = 1 / 4  # the most of a retreat phase that is spent on those who missed the moves
REAL_SHARE = 1 / 4  # a pause or an outage that takes less of the time left than this is not worth a new deadline
BRIEF_PAUSE = 5 * SECONDS_IN_A_MINUTE  # one no longer than this never costs a whole slot


# When the phase closes


def is_running(hosted: HostedGame) -> bool:
    return has_clock(hosted) and not hosted.stage.is_paused


def has_clock(hosted: HostedGame) -> bool:
    return hosted.stage.is_under_way and not hosted.is_over


def time_left(hosted: HostedGame) -> float | None:
    """Return the seconds to the deadline, which are less than 0 in grace. They stand still in a pause."""
    record = hosted.record
    if record.deadline is None or not has_clock(hosted):
        return None
    if record.stage.is_paused and _named_deadline_stands(hosted):
        return record.deadline - hosted.now
    return record.deadline - _clock_reading(hosted)


def _clock_reading(hosted: HostedGame) -> float:
    paused_at = hosted.stage.paused_at
    return hosted.now if paused_at is None else paused_at


def closing_time(hosted: HostedGame) -> float | None:
    """Return the deadline, plus grace if anyone is late. None while no deadline is running."""
    deadline = hosted.record.deadline
    if deadline is None or not is_running(hosted):
        return None
    orders = hosted.orders()
    # No grace for those who sent their Winter orders ahead, or who missed the moves and have not come back.
    excused = hosted.summary.provisional | _absent(hosted, orders)
    expected = [power for power in seats.waited_for(hosted) if power not in excused]
    anyone_late = any(_is_late(orders.get(power), deadline) for power in expected)
    return deadline + hosted.settings.grace if anyone_late else deadline


def has_answered(orders: OrdersRecord | None) -> bool:
    """Whether these are orders for this phase. Votes do not count, so that no timing gives one away."""
    return orders is not None and orders.has_orders


def _is_late(orders: OrdersRecord | None, deadline: float) -> bool:
    """Whether a power gets grace: it had not answered by the deadline, and has not pressed Ready since."""
    if orders is None or not has_answered(orders):
        return True
    return orders.first_sent >= deadline and not orders.ready


def absent_until(hosted: HostedGame) -> float | None:
    """Return when a retreat phase stops waiting for those who missed the moves. None if they have the whole phase."""
    if not hosted.record.just_missed or not hosted.phase.is_retreats:
        return None
    return _timing(hosted).absent_until


def _absent(hosted: HostedGame, orders: dict[str, OrdersRecord]) -> set[str]:
    """The powers that missed the moves, and have not turned up for the retreats."""
    if absent_until(hosted) is None:
        return set()
    return {power for power in hosted.record.just_missed if not has_answered(orders.get(power))}


def judging_time(hosted: HostedGame) -> float | None:
    """When the phase is to be judged, if nothing changes."""
    if not is_running(hosted):
        return None
    times = [time for time in (_early_time(hosted), closing_time(hosted)) if time is not None]
    return min(times, default=None)


def _early_time(hosted: HostedGame) -> float | None:
    """When there will be nobody left to wait for, if that is known."""
    orders = hosted.orders()
    waited_for = set(seats.waited_for(hosted))
    if hosted.settings.early_judging:
        waited_for -= {record.power for record in orders.values() if record.ready}
    if not waited_for:
        return hosted.now
    if waited_for <= _absent(hosted, orders):
        return absent_until(hosted)
    return None


def require_open(hosted: HostedGame, phase: str) -> None:
    hosted.require_phase(phase)
    closes = closing_time(hosted)
    if closes is not None and hosted.now >= closes:
        raise ConflictError(f"the deadline for {phase} has passed; nothing was changed")


# Starting a phase


def start_afresh(hosted: HostedGame) -> None:
    """Give this phase a full period from now, or its first slot."""
    _start(hosted, anchor=None)


def start_next_phase(hosted: HostedGame) -> None:
    _start(hosted, hosted.record.anchor)
    deadline = hosted.record.deadline
    if deadline is not None and hosted.phase.is_retreats:
        wait = min(hosted.settings.grace, (deadline - hosted.now) * SHARE_FOR_THE_ABSENT)
        wait_for_the_absent(hosted, until=hosted.now + wait)


def wait_for_the_absent(hosted: HostedGame, until: float) -> None:
    _save_timing(hosted, replace(_timing(hosted), absent_until=until))


def start_reopened_phase(hosted: HostedGame) -> None:
    """Set the deadline of a phase that was taken back.

    It takes the place on the grid of the phase that it displaces.
    """
    anchor = hosted.record.anchor
    _start(hosted, None if anchor is None else anchor - _period(hosted))


def start_revived_phase(hosted: HostedGame) -> None:
    """Give the phase a new deadline after an ending was taken back, if the old one has passed."""
    left = time_left(hosted)
    if left is None or left <= 0:
        start_reopened_phase(hosted)


def _start(hosted: HostedGame, anchor: float | None) -> None:
    deadline = None if hosted.is_over or hosted.stage.in_lobby else _first_deadline(hosted, anchor)
    if deadline is not None:
        anchor = deadline
    hosted.save_stage(hosted.stage.restart_pause(hosted.now))
    hosted.save_record(replace(hosted.record, anchor=anchor, deadline=deadline))
    _save_timing(hosted, TimingRecord())


def _first_deadline(hosted: HostedGame, anchor: float | None) -> float | None:
    settings = hosted.settings
    if slots := _slots(hosted):
        return slots.first_slot(hosted.now + settings.shortest)
    if settings.schedule:  # quick retreats lie between the slots, on no grid
        return hosted.now + _period(hosted)
    return schedule.next_on_grid(anchor, hosted.now, _period(hosted))


def _period(hosted: HostedGame) -> float:
    return hosted.settings.period(hosted.phase.kind)


def _slots(hosted: HostedGame) -> schedule.Schedule | None:
    return hosted.settings.schedule_for(hosted.phase.kind)


# Pauses


def pause(hosted: HostedGame, *, by_gm: bool = False) -> None:
    if hosted.stage.is_paused:
        return
    hosted.save_stage(hosted.stage.pause(hosted.now))
    log.write(hosted, EventKind.PAUSED, "The GM paused the game." if by_gm else "The game is paused.", by_gm=by_gm)


def resume(hosted: HostedGame) -> None:
    record = hosted.record
    if record.stage.paused_at is None:
        return
    deadline = deadline_on_resuming(hosted)
    if record.deadline is not None and deadline is not None and deadline <= hosted.now:
        _keep_in_grace(hosted, record.deadline, deadline)
    wait_ends = _timing(hosted).absent_until
    if wait_ends is not None:
        wait_ends += hosted.now - record.stage.paused_at
    _save_timing(hosted, TimingRecord(absent_until=wait_ends))
    hosted.save_record(replace(record, deadline=deadline))
    hosted.save_stage(hosted.stage.resume())
    log.write(hosted, EventKind.RESUMED, "The GM resumed the game.", by_gm=True)


def deadline_on_resuming(hosted: HostedGame) -> float | None:
    """Return the deadline that resuming now would set, which gives players the time that they had left.

    On a schedule the deadline stays, unless the pause took a real share of that time.
    Then it is the first slot that leaves as much, plus this pause's extensions.
    """
    deadline, paused_at = hosted.record.deadline, hosted.stage.paused_at
    if deadline is None or paused_at is None or _named_deadline_stands(hosted):
        return deadline
    length = hosted.now - paused_at
    unextended = _timing(hosted).unextended or deadline
    slots = _slots(hosted)
    if slots is None or unextended <= paused_at:  # grace has no slot
        return deadline + length
    if not is_real_share(length, of=unextended - paused_at):
        return deadline
    if abs(length) <= BRIEF_PAUSE:
        return deadline + length
    extensions = deadline - unextended
    return slots.first_slot(unextended + length) + extensions


def is_real_share(length: float, *, of: float) -> bool:
    """Whether so many seconds are enough of those left to move a deadline. A clock set back gives a length below 0."""
    return abs(length) > of * REAL_SHARE


def _named_deadline_stands(hosted: HostedGame) -> bool:
    """Whether a deadline set during this pause still holds: it has not passed, nor has the clock been set far back."""
    deadline, named_at = hosted.record.deadline, _clock_reading(hosted)
    if deadline is None or deadline <= hosted.now or not _timing(hosted).deadline_is_named:
        return False
    return named_at <= hosted.now or not is_real_share(named_at - hosted.now, of=deadline - named_at)


def _keep_in_grace(hosted: HostedGame, old_deadline: float, new_deadline: float) -> None:
    """Keep late those who first answered in grace, or resuming would close the phase on them."""
    for orders in hosted.orders().values():
        if old_deadline <= orders.first_sent < new_deadline:
            hosted.repository.orders.save(hosted.id, replace(orders, first_sent=new_deadline))


# Moving the present deadline. Later ones keep to the grid or the schedule.


def extend(hosted: HostedGame, seconds: float) -> None:
    """Put the deadline back by so many seconds. In grace, they are counted from now."""
    hosted.require_playing()
    deadline = hosted.record.deadline
    if deadline is None:
        raise ConflictError("this phase has no deadline")
    _put_back(hosted, deadline, max(deadline, _clock_reading(hosted)) + seconds)
    log.write(hosted, EventKind.DEADLINE, f"The GM extended the deadline by {duration_in_words(seconds)}.", by_gm=True)


def give_fair_time(hosted: HostedGame) -> None:
    """Put the deadline back, if need be, so that a seat's newcomer has as long as a new phase could give."""
    deadline, left = hosted.record.deadline, time_left(hosted)
    if deadline is None or left is None:
        return
    fair = hosted.settings.shortest if _slots(hosted) else _period(hosted) / 2
    _save_timing(hosted, replace(_timing(hosted), absent_until=None))
    if left < fair:
        _put_back(hosted, deadline, deadline + fair - left)
        text = f"The deadline was put back, to leave a newcomer {duration_in_words(fair)}."
        log.write(hosted, EventKind.DEADLINE, text)


def _put_back(hosted: HostedGame, old_deadline: float, new_deadline: float) -> None:
    """Move the deadline later for everyone, including those who missed the moves."""
    timing = replace(_timing(hosted), absent_until=None, deadline_is_named=_named_deadline_stands(hosted))
    if hosted.stage.is_paused and timing.unextended is None:
        timing = replace(timing, unextended=old_deadline)
    _save_timing(hosted, timing)
    hosted.save_record(replace(hosted.record, deadline=new_deadline))


def reopen_until(hosted: HostedGame, deadline: float) -> None:
    """Move the deadline after an outage. Orders that are in count as on time, whatever the clock said as they came."""
    record = hosted.record
    anchor = record.anchor
    if anchor is not None and record.deadline is not None and deadline < record.deadline:
        anchor = min(anchor, deadline)  # the clock was set back, and the grid goes with it
    hosted.save_record(replace(record, deadline=deadline, anchor=anchor))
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
    _save_timing(hosted, TimingRecord(deadline_is_named=hosted.stage.is_paused))
    text = "The GM removed this phase's deadline." if deadline is None else "The GM set a new deadline."
    log.write(hosted, EventKind.DEADLINE, text, by_gm=True)


# Settings


def change_settings(
    hosted: HostedGame, settings: Settings, *, version: int | None = None, restart_clock: bool = False
) -> None:
    """Store new settings. A running deadline moves only with `restart_clock`. Any `version` must be the stored one."""
    hosted.require_active()
    record = hosted.record
    if version is not None and version != record.settings_version:
        raise StaleError("the settings were changed elsewhere meanwhile; nothing was saved")
    was_timed = _is_timed(hosted)
    if settings != record.settings:
        hosted.save_record(replace(record, settings=settings, settings_version=record.settings_version + 1))
        text = f"The GM changed the settings: {changes_in_words(record.settings, settings)}."
        log.write(hosted, EventKind.SETTINGS, text, by_gm=True)
    gains_a_clock = record.deadline is None and _is_timed(hosted) and not was_timed
    if has_clock(hosted) and (restart_clock or gains_a_clock):
        start_afresh(hosted)
        log.write(hosted, EventKind.DEADLINE, "The GM started this phase's clock afresh.", by_gm=True)


def _is_timed(hosted: HostedGame) -> bool:
    return _slots(hosted) is not None or _period(hosted) > 0


def _timing(hosted: HostedGame) -> TimingRecord:
    return hosted.repository.timings.get(hosted.id)


def _save_timing(hosted: HostedGame, timing: TimingRecord) -> None:
    if timing != _timing(hosted):
        hosted.repository.timings.save(hosted.id, timing)
