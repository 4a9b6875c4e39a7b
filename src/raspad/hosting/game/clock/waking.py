"""What the clock does unasked, apart from closing a phase: it ends a pause on time, and announces grace."""

from raspad.hosting.game.clock import breaks, closing, grace, pauses
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.stage import PauseReason


def wake_time(hosted: HostedGame) -> float | None:
    """When the game next needs attention: to be judged, to announce grace, or to end a pause."""
    if hosted.stage.is_paused:
        return _pause_end(hosted)
    announcement = grace.announcing_time(hosted)
    return closing.judging_time(hosted) if announcement is None else announcement


def do_what_is_due(hosted: HostedGame, settled_until: float) -> None:
    """End a pause or announce grace, if it is time. Requests that came after `settled_until` may be on their way."""
    end = _pause_end(hosted)
    if end is not None and end <= hosted.now:
        what = "break" if hosted.stage.pause_reason == PauseReason.BREAK else "pause"
        pauses.end_pause(hosted, f"The {what} is over, and the game has resumed.")
        breaks.follow_wishes(hosted)  # one that was agreed in the GM's pause starts before anything is judged
    grace.announce_if_due(hosted, settled_until)


def _pause_end(hosted: HostedGame) -> float | None:
    return hosted.stage.paused_until if closing.has_clock(hosted) else None
