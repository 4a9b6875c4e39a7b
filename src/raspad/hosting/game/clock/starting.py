"""Gives a phase its deadline as it starts.

Deadlines fall in one of two ways, both worked out in `hosting/schedule.py`. "After so many hours" puts them about a
period on, at the game's hour, which is that of its *anchor*. "At a set time" puts them on a schedule's *slots*.
"""

from dataclasses import replace

from raspad.hosting.game.clock import closing, pauses
from raspad.hosting.game.clock.timing import fair_deadline, save_timing
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.store.tables.timings import TimingRecord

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
    """Give a phase that was taken back a new deadline, at the game's hour."""
    _start(hosted, hosted.record.anchor)


def start_revived_phase(hosted: HostedGame) -> None:
    """Give the phase a new deadline after an ending was taken back, if the old one has passed."""
    left = pauses.time_left(hosted)
    if left is None or left <= 0:
        start_reopened_phase(hosted)


def _start(hosted: HostedGame, anchor: float | None) -> None:
    deadline = None if hosted.is_over or hosted.stage.in_lobby else fair_deadline(hosted, anchor)
    sets_the_hour = hosted.phase.is_movement and (anchor is None or hosted.settings.schedule is not None)
    anchor = deadline if sets_the_hour and deadline is not None else hosted.record.anchor
    hosted.save_stage(hosted.stage.restart_pause(hosted.now))
    hosted.save_record(replace(hosted.record, anchor=anchor, deadline=deadline))
    save_timing(hosted, TimingRecord())
