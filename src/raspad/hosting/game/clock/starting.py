"""Gives a phase its deadline as it starts.

Deadlines fall in one of two ways, both worked out in `hosting/schedule.py`. "After so many hours" puts them on a
*grid*: whole periods after the *anchor*. "At a set time" puts them on a schedule's *slots*.
"""

from dataclasses import replace

from raspad.hosting import schedule
from raspad.hosting.game.clock import closing, pauses
from raspad.hosting.game.clock.timing import fair_deadline, period_of, save_timing
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.store.tables.timings import TimingRecord
from raspad.model.phase import PhaseKind

SHORT_WAIT_SHARE = 1 / 4  # the most of a retreat phase that is spent on those who missed the moves


def start_afresh(hosted: HostedGame) -> None:
    """Give this phase a full period from now, or its first slot."""
    _start(hosted, anchor=None)


def start_next_phase(hosted: HostedGame) -> None:
    _start(hosted, hosted.record.anchor)
    deadline = hosted.record.deadline
    if deadline is not None and hosted.phase.is_retreats:
        wait = min(hosted.settings.grace, (deadline - hosted.now) * SHORT_WAIT_SHARE)
        closing.end_short_wait_at(hosted, hosted.now + wait)


def start_reopened_phase(hosted: HostedGame) -> None:
    """Set the deadline of a phase that was taken back.

    It takes the place on the grid of the phase that it displaces.
    """
    anchor = hosted.record.anchor
    grid = schedule.Grid(period_of(hosted), hosted.settings.time_zone)
    _start(hosted, None if anchor is None else grid.moved(anchor, periods=-1))


def start_revived_phase(hosted: HostedGame) -> None:
    """Give the phase a new deadline after an ending was taken back, if the old one has passed."""
    left = pauses.time_left(hosted)
    if left is None or left <= 0:
        start_reopened_phase(hosted)


def _start(hosted: HostedGame, anchor: float | None) -> None:
    deadline = None if hosted.is_over or hosted.stage.in_lobby else fair_deadline(hosted, anchor)
    if deadline is not None:
        anchor = _anchor_after(hosted, deadline, is_afresh=anchor is None)
    hosted.save_stage(hosted.stage.restart_pause(hosted.now))
    hosted.save_record(replace(hosted.record, anchor=anchor, deadline=deadline))
    save_timing(hosted, TimingRecord())


def _anchor_after(hosted: HostedGame, deadline: float, *, is_afresh: bool) -> float:
    """Find the anchor for the phase that follows. It keeps to the hour of the moves, whatever this deadline's is."""
    settings, anchor = hosted.settings, hosted.record.anchor
    if is_afresh or anchor is None or settings.schedule:
        return deadline
    return schedule.Grid(settings.period(PhaseKind.MOVEMENT), settings.time_zone).last_usual_hour(anchor, deadline)
