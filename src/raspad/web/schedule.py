"""Deadlines keep to a grid of whole periods, so a game that turns at 20:00 goes on turning at 20:00."""

import math


def next_deadline(anchor: float | None, now: float, period: float) -> float | None:
    """The one after `anchor`, moved by whole periods until it leaves from half a period to two."""
    if not period:
        return None
    if anchor is None:
        return now + period
    deadline = anchor + period
    if deadline < now + period / 2:
        return deadline + period * math.ceil((now + period / 2 - deadline) / period)
    return deadline - period * max(0, math.floor((deadline - now) / period) - 1)


def delay_after_pause(deadline: float, paused: float, now: float, period: float) -> float:
    """Nothing, if half of the time that was left still is; else enough whole periods to give that back."""
    short = now + max(deadline - paused, 0) / 2 - deadline
    return period * math.ceil(short / period) if period and short > 0 else 0
