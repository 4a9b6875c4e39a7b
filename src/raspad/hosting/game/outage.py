"""Notices outages: times in which nobody could order. `lost_time` gives that time back to each game.

An outage is a full disk, a stopped server, a computer that slept, a jump of the system clock, or a lost connection.
"""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

LONGEST_SILENCE = 5  # seconds; a watched clock is read far more often than this
_NO_DATE = 0.0


class Cause(StrEnum):
    """Why there was an outage, in the words of the public log."""

    DISK_FULL = "The server could not save orders for a while"
    STOPPED = "The server was out of service for a while"
    ASLEEP = "The server was asleep, or its clock jumped ahead"
    CLOCK_SET_BACK = "The server's clock was set back"
    DISCONNECTED = "The server lost its connection for a while"


@dataclass(frozen=True, slots=True)
class Outage:
    """A time in which nobody could order. If the system clock was set back, `ended` is before `began`."""

    cause: Cause
    began: float | None  # None if the server's last run left no date
    ended: float


class Outages:
    """The server's source of time, and the outage whose time has yet to be given back.

    The last moment at which orders could be taken is kept as the date of an empty file.
    That takes no room on a full disk, and outlasts a kill.
    """

    def __init__(self, folder: Path, read_clock: Callable[[], float]) -> None:
        self._read_clock = read_clock
        self._lock = threading.RLock()
        self._marker = folder / "outage"
        self._marker_lock = threading.Lock()  # apart, so that a slow disk never holds up a reading of the clock
        if not self._marker.exists():
            self._marker.touch()
            os.utime(self._marker, (_NO_DATE, _NO_DATE))
        self._began: float | None = self._marker.stat().st_mtime or None
        self._cause: Cause | None = None if self._began is None else Cause.STOPPED
        self._latest_cause: Cause | None = None  # of one that began while the last was being given back
        self._lasting: set[Cause] = set()
        self._last_ended: float | None = None
        self._last_reading: float | None = None  # None unless the clock is being watched

    @property
    def is_pending(self) -> bool:
        """Whether some time has yet to be given back. No phase is judged unasked until it has been."""
        return self._cause is not None

    def now(self) -> float:
        """Read the clock. Whichever thread is the first to read it after a sleep or a jump begins the outage."""
        with self._lock:
            now, last = self._read_clock(), self._last_reading
            if last is not None:
                self._last_reading = now
                if abs(now - last) > LONGEST_SILENCE:
                    self._begin(Cause.ASLEEP if now > last else Cause.CLOCK_SET_BACK, last)
            return now

    def time_of_command(self, arrived: float) -> float:
        """The time at which a command counts. It is never before an outage that was given back, nor within one."""
        with self._lock:
            now = self.now()
            if self._cause is not None and self._began is not None:
                return self._began
            return min(now, arrived if self._last_ended is None else max(arrived, self._last_ended))

    # Watching the clock

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Treat the time before this, and any gap between readings of the clock, as an outage. Call `beat` often."""
        with self._lock:
            self._begin(Cause.STOPPED, None)
            self._last_reading = self._read_clock()
        try:
            yield
        finally:
            with self._lock:
                self._last_reading = None

    def beat(self) -> None:
        """Record that the server is running."""
        self.now()
        self._save_date()

    def _save_date(self) -> None:
        with self._marker_lock, suppress(OSError):  # an older date only gives more time back
            with self._lock:
                date = (self._began if self.is_pending else self._last_reading) or _NO_DATE
            os.utime(self._marker, (date, date))

    # Reporting an outage

    def begin(self, cause: Cause, *, until_ended: bool = False) -> None:
        """Report an outage. It is over once the database can be written and, with `until_ended`, `end` is called."""
        with self._lock:
            self._begin(cause, self.now())
            if until_ended:
                self._lasting.add(cause)
        self._save_date()

    def end(self, cause: Cause) -> None:
        with self._lock:
            self._lasting.discard(cause)

    def _begin(self, cause: Cause, began: float | None) -> None:
        """Begin an outage. Those that overlap count as one, from the start of the first."""
        self._latest_cause = cause
        if self._cause is None:
            self._cause, self._began = cause, began

    # Giving the time back

    @property
    def can_give_back(self) -> bool:
        return self.is_pending and not self._lasting

    def close(self) -> Outage:
        """Return the pending outage as ending now. It stays pending until `mark_given_back`."""
        with self._lock:
            now = self.now()
            assert self._cause is not None
            self._latest_cause = None
            return Outage(self._cause, self._began, now)

    def mark_given_back(self, outage: Outage) -> None:
        with self._lock:
            self._cause, self._began, self._last_ended = self._latest_cause, outage.ended, outage.ended
        self._save_date()
