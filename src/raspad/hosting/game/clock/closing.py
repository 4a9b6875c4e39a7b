"""Decides when a phase closes: at its deadline, after grace, or as soon as there is nobody left to wait for.

A player who has just missed the moves gets only a *short wait* in their retreats.
"""

from dataclasses import replace

from raspad.hosting.game import seats
from raspad.hosting.game.clock.timing import save_timing, timing_of
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.refusals import ConflictError
from raspad.hosting.store.tables.orders import OrdersRecord
from raspad.judge.favor.embassy_orders import free_embassies


def is_running(hosted: HostedGame) -> bool:
    return has_clock(hosted) and not hosted.stage.is_paused


def has_clock(hosted: HostedGame) -> bool:
    return hosted.stage.is_under_way and not hosted.is_over


def has_answered(orders: OrdersRecord | None) -> bool:
    """Whether these are orders for this phase. Votes do not count, so that no timing gives one away."""
    return orders is not None and orders.has_orders


def closing_time(hosted: HostedGame) -> float | None:
    """Return the deadline, plus grace if anyone is late. None while no deadline is running."""
    deadline = hosted.record.deadline
    if deadline is None or not is_running(hosted):
        return None
    return deadline + hosted.settings.grace if late_powers(hosted, deadline) else deadline


def late_powers(hosted: HostedGame, deadline: float) -> list[str]:
    """List the powers that get grace after this deadline, if nothing changes."""
    orders = hosted.orders()
    excused = hosted.summary.provisional | _on_short_wait(hosted, orders)
    expected = [power for power in seats.waited_for(hosted) if power not in excused]
    return [power for power in expected if _is_late(orders.get(power), deadline)]


def _is_late(orders: OrdersRecord | None, deadline: float) -> bool:
    """Whether a power had not answered by the deadline, and has not pressed Ready since."""
    if orders is None or not has_answered(orders):
        return True
    return orders.first_sent >= deadline and not orders.ready


def short_wait_end(hosted: HostedGame) -> float | None:
    """Return when a retreat phase stops waiting for those who missed the moves. None if they have the whole phase."""
    if not hosted.record.just_missed or not hosted.phase.is_retreats:
        return None
    return timing_of(hosted).short_wait_end


def end_short_wait_at(hosted: HostedGame, time: float) -> None:
    save_timing(hosted, replace(timing_of(hosted), short_wait_end=time))


def _on_short_wait(hosted: HostedGame, orders: dict[str, OrdersRecord]) -> set[str]:
    """The powers that missed the moves, and have not turned up for the retreats."""
    if short_wait_end(hosted) is None:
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
    waited_for = set(seats.waited_for(hosted)) - _finished_ahead(hosted, orders)
    if hosted.settings.early_judging:
        waited_for -= {record.power for record in orders.values() if record.ready}
    if not waited_for:
        return hosted.now
    if waited_for <= _on_short_wait(hosted, orders):
        return short_wait_end(hosted)
    return None


def _finished_ahead(hosted: HostedGame, orders: dict[str, OrdersRecord]) -> set[str]:
    """The powers that sent their Winter orders ahead, and have no talks to wait for and no embassy to order."""
    if hosted.settings.has_press_in_winter(has_favor_map=hosted.variant.favor_map is not None):
        return set()
    unchanged = [power for power in hosted.summary.provisional if not has_answered(orders.get(power))]
    return {power for power in unchanged if not free_embassies(hosted.situation, power)}


def require_open(hosted: HostedGame, phase: str) -> None:
    hosted.require_phase(phase)
    deadline = hosted.record.deadline
    if deadline is None or hosted.now < deadline:  # who is late matters only after the deadline
        return
    closes = closing_time(hosted)
    if closes is not None and hosted.now >= closes:
        raise ConflictError(f"the deadline for {phase} has passed; nothing was changed")
