"""A hosted game's clock: its deadlines, grace, pauses and breaks. Other modules use the names listed here."""

from raspad.hosting.game.clock.closing import (
    closing_time,
    end_short_wait_at,
    has_answered,
    has_clock,
    is_running,
    judging_time,
    require_open,
    short_wait_end,
)
from raspad.hosting.game.clock.deadlines import (
    add_period,
    change_settings,
    extend,
    give_fair_time,
    reopen_until,
    set_deadline,
)
from raspad.hosting.game.clock.grace import is_closed_to, require_open_to
from raspad.hosting.game.clock.pauses import (
    REAL_SHARE,
    deadline_on_resuming,
    is_real_share,
    pause,
    pause_for_no_answer,
    resume,
    resume_on_answer,
    time_left,
)
from raspad.hosting.game.clock.starting import start_afresh, start_next_phase, start_reopened_phase, start_revived_phase
from raspad.hosting.game.clock.waking import do_what_is_due, wake_time

__all__ = [
    "REAL_SHARE",
    "add_period",
    "change_settings",
    "closing_time",
    "deadline_on_resuming",
    "do_what_is_due",
    "end_short_wait_at",
    "extend",
    "give_fair_time",
    "has_answered",
    "has_clock",
    "is_closed_to",
    "is_real_share",
    "is_running",
    "judging_time",
    "pause",
    "pause_for_no_answer",
    "reopen_until",
    "require_open",
    "require_open_to",
    "resume",
    "resume_on_answer",
    "set_deadline",
    "short_wait_end",
    "start_afresh",
    "start_next_phase",
    "start_reopened_phase",
    "start_revived_phase",
    "time_left",
    "wake_time",
]
