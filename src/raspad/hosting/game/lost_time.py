"""Gives a game back the time that an outage took from it."""

import math

from raspad.hosting.game import clock, log
from raspad.hosting.game.clock import pauses
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.log import EventKind
from raspad.hosting.game.outage import Outage
from raspad.hosting.stage import PauseReason
from raspad.hosting.store.repository import Repository

TIME_TO_COME_BACK = 3600  # the least that players get after an outage that moved their deadline, in seconds


def games_at_risk(repository: Repository, outage: Outage) -> list[str]:
    """The games that `give_back` might change. They are found without loading any."""
    length = 0 if outage.began is None else outage.ended - outage.began
    if length < 0:
        return repository.games.due(math.inf)
    return repository.games.closing_before(outage.ended + max(length / clock.REAL_SHARE, TIME_TO_COME_BACK))


def give_back(hosted: HostedGame, outage: Outage) -> None:
    """Move the deadline, and the short wait, if the outage took a real share of the time that they had left.

    What moves depends on public times alone, and never on who has sent orders.
    """
    deadline = hosted.record.deadline
    if deadline is None or not clock.is_running(hosted):
        return
    grace_ends = deadline + hosted.settings.grace
    began = outage.began
    # If the phase should have closed long before, the date is not this database's: a backup was restored.
    if began is None or grace_ends < began - TIME_TO_COME_BACK:
        began = _last_sign_of_life(hosted)
    length = outage.ended - began

    def moved(time: float) -> float:
        return max(time + length, outage.ended + TIME_TO_COME_BACK)

    def is_lost(time: float) -> bool:
        if began != outage.began:  # the length is only a guess, which must not move what is still far off
            return time < outage.ended + TIME_TO_COME_BACK
        return clock.is_real_share(length, of=time - began)

    changed = []
    if is_lost(deadline if began < deadline else grace_ends):
        clock.reopen_until(hosted, moved(deadline))
        changed.append("the deadline")
    wait_ends = clock.short_wait_end(hosted)
    if wait_ends is not None and wait_ends <= began:  # it was over, and stays so on a clock that was set back
        clock.end_short_wait_at(hosted, min(wait_ends, outage.ended))
    elif wait_ends is not None and is_lost(wait_ends):
        clock.end_short_wait_at(hosted, moved(wait_ends))
        changed.append("the end of the wait for those who missed the moves")
    how = "is put back" if length >= 0 else "is moved to keep the time that was left"
    for what in changed:
        log.write(hosted, EventKind.DEADLINE, f"{outage.cause}, so {what} {how}.")


def pause_for_lack_of_discord(hosted: HostedGame) -> bool:
    """Pause a game until its GM resumes it, unless it is over or waits for the GM already. Returns whether it did."""
    if not clock.has_clock(hosted) or hosted.stage.waits_for_gm:
        return False
    text = "The game is paused, because the server was started without Discord. The GM can resume it."
    pauses.stop(hosted, PauseReason.HELD, text)
    return True


def _last_sign_of_life(hosted: HostedGame) -> float:
    """When the game's public log was last written; or now, if it is empty."""
    events = hosted.repository.events
    last = events.after(hosted.id, events.count(hosted.id) - 1)
    return min(last[0].at, hosted.now) if last else hosted.now
