"""When a phase closes: its deadline, grace, pauses and extensions."""

from dataclasses import replace

from raspad.hosting import schedule, seats
from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.records import OrdersRecord
from raspad.hosting.refusals import ConflictError
from raspad.hosting.settings import Settings


def closing_time(hosted: HostedGame) -> float | None:
    """The deadline, with grace if anyone is late. None while no deadline is running."""
    deadline = hosted.record.deadline
    if deadline is None or hosted.record.is_paused:
        return None
    orders = hosted.orders()
    expected = [power for power in seats.waited_for(hosted) if power not in hosted.summary.provisional]
    anyone_late = any(_is_late(orders.get(power), deadline) for power in expected)
    return deadline + hosted.settings.grace if anyone_late else deadline


def _is_late(orders: OrdersRecord | None, deadline: float) -> bool:
    """Whoever had sent nothing by the deadline is late until ready."""
    if orders is None:
        return True
    return orders.first_sent >= deadline and not orders.ready


def judging_time(hosted: HostedGame) -> float | None:
    """When the phase is to be judged, if nothing changes."""
    if hosted.record.in_lobby or hosted.record.archived or hosted.record.is_paused or hosted.is_over:
        return None
    ready = {orders.power for orders in hosted.orders().values() if orders.ready}
    if ready.issuperset(seats.waited_for(hosted)):
        return hosted.now
    return closing_time(hosted)


def require_open(hosted: HostedGame, phase: str) -> None:
    hosted.require_phase(phase)
    closes = closing_time(hosted)
    if closes is not None and hosted.now >= closes:
        raise ConflictError(f"the deadline for {phase} has passed; nothing was changed")


def start_afresh(hosted: HostedGame) -> None:
    """Give this phase a full period from now."""
    _start(hosted, anchor=None)


def start_next_phase(hosted: HostedGame) -> None:
    _start(hosted, hosted.record.anchor)


def start_reopened_phase(hosted: HostedGame) -> None:
    """A phase that was taken back gets the place on the grid of the one that it displaces."""
    anchor = hosted.record.anchor
    _start(hosted, None if anchor is None else anchor - _period(hosted))


def _start(hosted: HostedGame, anchor: float | None) -> None:
    deadline = None if hosted.is_over else schedule.next_deadline(anchor, hosted.now, _period(hosted))
    if deadline is not None:
        anchor = deadline
    hosted.save_record(replace(hosted.record, anchor=anchor, deadline=deadline))


def _period(hosted: HostedGame) -> float:
    return hosted.settings.period(hosted.phase.kind)


def pause(hosted: HostedGame) -> None:
    if not hosted.record.is_paused:
        hosted.save_record(replace(hosted.record, paused_at=hosted.now))


def resume(hosted: HostedGame) -> None:
    record = hosted.record
    if record.paused_at is None:
        return
    if record.deadline is not None and record.anchor is not None:
        delay = schedule.delay_after_pause(record.deadline, record.paused_at, hosted.now, _period(hosted))
        record = replace(record, anchor=record.anchor + delay, deadline=record.deadline + delay)
    hosted.save_record(replace(record, paused_at=None))


def extend(hosted: HostedGame, seconds: float) -> None:
    """Only this deadline moves; later ones keep to the grid."""
    deadline = hosted.record.deadline
    if deadline is None:
        raise ConflictError("this phase has no deadline")
    hosted.save_record(replace(hosted.record, deadline=max(deadline, hosted.now) + seconds))


def give_fair_time(hosted: HostedGame) -> None:
    """A newcomer to a seat gets at least half a period."""
    deadline, fair = hosted.record.deadline, hosted.now + _period(hosted) / 2
    if deadline is not None and deadline < fair:
        hosted.save_record(replace(hosted.record, deadline=fair))


def change_settings(hosted: HostedGame, settings: Settings) -> None:
    """A new period for this kind of phase restarts its clock."""
    old_period = _period(hosted)
    hosted.save_record(replace(hosted.record, settings=settings))
    if _period(hosted) != old_period:
        start_afresh(hosted)
