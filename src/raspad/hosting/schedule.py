"""Deadlines keep to a grid of whole periods, so a game that turns at 20:00 goes on turning at 20:00."""

import math


def next_deadline(anchor: float | None, now: float, period: float) -> float | None:
    """The one after `anchor`, moved by whole periods until it leaves from half a period to two."""
    if not period:
        return None
    if anchor is None:
        return now + period
    deadline = anchor + period
    earliest = now + period / 2
    if deadline < earliest:
        return deadline + _in_whole_periods(earliest - deadline, period)
    periods_left = math.floor((deadline - now) / period)
    spare_periods = max(0, periods_left - 1)
    return deadline - spare_periods * period


def delay_after_pause(deadline: float, paused_at: float, now: float, period: float) -> float:
    """Nothing, if half of the time that was left still is; else enough whole periods to give that back."""
    was_left = max(deadline - paused_at, 0)
    shortfall = now + was_left / 2 - deadline
    if not period or shortfall <= 0:
        return 0
    return _in_whole_periods(shortfall, period)


def _in_whole_periods(seconds: float, period: float) -> float:
    """Rounded up."""
    return period * math.ceil(seconds / period)
