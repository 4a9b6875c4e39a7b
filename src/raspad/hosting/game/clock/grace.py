"""Announces grace, and closes it to those who were on time if the game's settings say so."""

from dataclasses import replace

from raspad.hosting.game import log
from raspad.hosting.game.clock import closing, pauses
from raspad.hosting.game.clock.timing import save_timing, timing_of
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.log import EventKind
from raspad.hosting.refusals import ConflictError
from raspad.hosting.settings_words import moment_in_words


def announcing_time(hosted: HostedGame) -> float | None:
    """Return the deadline, if grace will follow it and has yet to be announced."""
    deadline, due = hosted.record.deadline, closing.judging_time(hosted)
    if deadline is None or due is None or due <= max(deadline, hosted.now):
        return None
    return None if timing_of(hosted).announced_deadline == deadline else deadline


def announce_if_due(hosted: HostedGame, settled_until: float) -> None:
    """Log that grace has begun, once the requests that came before the deadline are in. The text names nobody."""
    deadline = announcing_time(hosted)
    if deadline is None or deadline > min(hosted.now, settled_until):
        return
    save_timing(hosted, replace(timing_of(hosted), announced_deadline=deadline))
    end = moment_in_words(deadline + hosted.settings.grace, hosted.settings.time_zone)
    powers = closing.late_powers(hosted, deadline)
    late = [side[0] for side in hosted.summary.sides if any(power in powers for power in side)]
    log.write(hosted, EventKind.GRACE, f"The deadline has passed. Late players have grace until {end}.", about=late)


def is_closed_to(hosted: HostedGame, power: str) -> bool:
    """Whether it is grace, and this power may not use it because it owed no orders at the deadline."""
    deadline = hosted.record.deadline
    left = pauses.time_left(hosted) if hosted.settings.grace_for_late_only else None
    if deadline is None or left is None or left > 0:
        return False
    if power not in hosted.summary.awaited or power in hosted.summary.provisional:
        return True
    orders = hosted.orders().get(power)
    return orders is not None and closing.has_answered(orders) and orders.first_sent < deadline


def require_open_to(hosted: HostedGame, power: str) -> None:
    if is_closed_to(hosted, power):
        raise ConflictError("the deadline has passed, and only late players may order in grace; nothing was changed")
