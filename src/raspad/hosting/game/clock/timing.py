"""How this phase is timed, and what the clock remembers about it."""

from raspad.hosting import schedule
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.store.tables.timings import TimingRecord


def period_of(hosted: HostedGame) -> float:
    return hosted.settings.period(hosted.phase.kind)


def slots_of(hosted: HostedGame) -> schedule.Schedule | None:
    return hosted.settings.schedule_for(hosted.phase.kind)


def fair_deadline(hosted: HostedGame, anchor: float | None) -> float | None:
    """Find the deadline that this phase would get if it began now."""
    settings = hosted.settings
    if slots := slots_of(hosted):
        earliest = hosted.now + settings.shortest
        return slots.first_fair_slot(hosted.now, earliest) if hosted.phase.is_movement else slots.first_slot(earliest)
    if settings.schedule:  # quick retreats lie between the slots, at any hour
        anchor = None
    if not period_of(hosted):
        return None
    return schedule.a_period_on(hosted.now, period_of(hosted), anchor, settings.time_zone)


def clock_reading(hosted: HostedGame) -> float:
    """Return the time now or, in a pause, when the clock stopped."""
    paused_at = hosted.stage.paused_at
    return hosted.now if paused_at is None else paused_at


def timing_of(hosted: HostedGame) -> TimingRecord:
    return hosted.repository.timings.get(hosted.id)


def save_timing(hosted: HostedGame, timing: TimingRecord) -> None:
    if timing != timing_of(hosted):
        hosted.repository.timings.save(hosted.id, timing)
