"""A time when the database could not be written. Nobody could send orders in it, so no deadline may pass in it."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from raspad.hosting import clock, log
from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.log import EventKind

TIME_TO_COME_BACK = 3600  # the least that players get afterwards, in seconds
_NONE = 0.0


class Outage:
    """Its start is kept as the date of an empty file: that takes no room, and outlasts a restart."""

    def __init__(self, folder: Path) -> None:
        self._marker = folder / "outage"
        if not self._marker.exists():
            self._marker.touch()
            os.utime(self._marker, (_NONE, _NONE))
        self.since: float | None = self._marker.stat().st_mtime or None

    def begin(self, now: float) -> None:
        if self.since is None:
            self.since = now
            with suppress(OSError):
                os.utime(self._marker, (now, now))

    def end(self) -> None:
        self.since = None
        os.utime(self._marker, (_NONE, _NONE))


def put_back_deadline(hosted: HostedGame, since: float) -> None:
    """The deadline, and the wait for the absent, get the time that they had left when the outage began."""
    deadline = hosted.record.deadline
    if deadline is None or not clock.is_running(hosted):
        return
    too_soon = hosted.now + TIME_TO_COME_BACK
    put_back = []
    if deadline < too_soon:
        hosted.save_record(replace(hosted.record, deadline=max(deadline + hosted.now - since, too_soon)))
        put_back.append("the deadline")
    wait_ends = clock.absent_until(hosted)
    if wait_ends is not None and wait_ends < too_soon:
        clock.wait_for_the_absent(hosted, until=max(wait_ends + hosted.now - since, too_soon))
        put_back.append("the end of the wait for those who missed the moves")
    for what in put_back:
        log.write(hosted, EventKind.DEADLINE, f"The server could not save orders for a while, so {what} is put back.")
