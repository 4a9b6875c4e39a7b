"""Notices outages: times in which nobody could order. `lost_time` gives that time back to each game.

An outage is a full disk, a stopped server, a computer that slept, or a jump of the system clock.
For a game with a venue it is also a lost connection, and it lasts until the Discord shell has caught up.
"""

import math
import os
import threading
from abc import ABC, abstractmethod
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
    DISCONNECTED = "The server lost its connection to Discord for a while"


@dataclass(frozen=True, slots=True)
class Outage:
    """A time in which nobody could order. If the system clock was set back, `ended` is before `began`."""

    cause: Cause
    began: float | None  # None if the server's last run left no date
    ended: float


class PendingOutage(ABC):
    """The outage whose time some games have yet to get back, if there is one.

    The last moment at which orders could be taken is kept as the date of an empty file.
    That takes no room on a full disk, and outlasts a kill.
    """

    def __init__(self, marker: Path, lock: "threading.RLock") -> None:
        self._lock = lock
        self._marker = marker
        self._marker_lock = threading.Lock()  # apart, so that a slow disk never holds up a reading of the clock
        if not self._marker.exists():
            self._marker.touch()
            os.utime(self._marker, (_NO_DATE, _NO_DATE))
        self._began: float | None = self._marker.stat().st_mtime or None
        self._cause: Cause | None = None if self._began is None else Cause.STOPPED
        self._latest_cause: Cause | None = None  # of one that began while the last was being given back
        self._last_ended: float | None = None

    @abstractmethod
    def now(self) -> float:
        """Read the clock."""

    @abstractmethod
    def _last_good(self) -> float | None:
        """Return the last moment at which orders are known to have been taken."""

    @property
    def is_pending(self) -> bool:
        """Whether some time has yet to be given back. No phase is judged unasked until it has been."""
        return self._cause is not None

    def time_of_command(self, arrived: float) -> float:
        """The time at which a command counts. It is never before an outage that was given back, nor within one."""
        with self._lock:
            now = self.now()
            counted = min(now, arrived if self._last_ended is None else max(arrived, self._last_ended))
            if self._cause is None or self._began is None:
                return counted
            return min(counted, self._began) if self._began <= now else self._began  # else the clock was set back

    def save_date(self) -> None:
        with self._marker_lock, suppress(OSError):  # an older date only gives more time back
            with self._lock:
                date = (self._began if self.is_pending else self._last_good()) or _NO_DATE
            os.utime(self._marker, (date, date))

    def _begin(self, cause: Cause, began: float | None) -> None:
        """Begin an outage. Those that overlap count as one, from the start of the first."""
        self._latest_cause = cause
        if self._cause is None:
            self._cause, self._began = cause, began

    def close_if_over(self) -> Outage | None:
        """Return the pending outage as ending now, if it can end. It stays pending until `mark_given_back`."""
        with self._lock:
            now = self.now()
            if self._cause is None or not self.can_give_back:
                return None
            self._latest_cause = None
            return Outage(self._cause, self._began, now)

    @property
    def can_give_back(self) -> bool:
        return self.is_pending

    def mark_given_back(self, outage: Outage) -> None:
        with self._lock:
            self._cause, self._began, self._last_ended = self._latest_cause, outage.ended, outage.ended
        self.save_date()


class Outages(PendingOutage):
    """The server's source of time, and its outages. Games with a venue count theirs in `connection` instead."""

    def __init__(self, folder: Path, read_clock: Callable[[], float]) -> None:
        super().__init__(folder / "outage", threading.RLock())
        self._read_clock = read_clock
        self._last_reading: float | None = None  # None unless the clock is being watched
        self.connection = Connection(folder / "connection", self)

    def now(self) -> float:
        """Read the clock. Whichever thread is the first to read it after a sleep or a jump begins the outage."""
        with self._lock:
            now, last = self._read_clock(), self._last_reading
            if last is not None:
                self._last_reading = now
                if abs(now - last) > LONGEST_SILENCE:
                    self._begin(Cause.ASLEEP if now > last else Cause.CLOCK_SET_BACK, last)
            return now

    def _last_good(self) -> float | None:
        return self._last_reading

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
        self.save_date()
        self.connection.save_date()

    def begin(self, cause: Cause) -> None:
        """Report an outage. It is over once the database can be written."""
        with self._lock:
            self._begin(cause, self.now())
        self.beat()

    def _begin(self, cause: Cause, began: float | None) -> None:
        super()._begin(cause, began)
        self.connection._begin(cause, began)


class Connection(PendingOutage):
    """The Discord shell's connection, and the outages of the games that have a venue.

    Each outage of the server is one of these too, so a game gets its time back once, from here alone.
    It dates from when Discord was last heard, and lasts until the shell has read what was typed meanwhile.
    """

    def __init__(self, marker: Path, server: Outages) -> None:
        super().__init__(marker, server._lock)
        self._server = server
        self.is_open = False  # whether this server has a Discord shell at all
        self._heard: float | None = None
        self._losses = 0
        self._losses_caught_up = 0

    def now(self) -> float:
        return self._server.now()

    def _last_good(self) -> float | None:
        if not self.is_open:
            return self._server._last_good()
        if self._heard is None or self._last_ended is None:
            return self._heard
        return max(self._heard, self._last_ended)  # or the time between them would be given back twice

    def _begin(self, cause: Cause, began: float | None) -> None:
        if self.is_open:
            self._losses += 1
        super()._begin(cause, self._last_good() if self.is_open else began)

    # For the shell. None of these waits for the disk.

    def open(self) -> None:
        """Say that this server has a Discord shell. Games with a venue are held until it has caught up."""
        with self._lock:
            self.is_open = True
            self.lost()

    def heard(self) -> None:
        """Record that something has just come from Discord."""
        with self._lock:
            self._heard = self.now()

    def lost(self) -> None:
        with self._lock:
            self.now()  # if the computer slept, that is the cause to tell
            self._begin(Cause.DISCONNECTED, self._heard)

    @property
    def needs_catching_up(self) -> bool:
        """Whether the shell should read what it has missed. That waits while the server could not store it."""
        return self._losses != self._losses_caught_up and not self._server.is_pending

    @contextmanager
    def catching_up(self) -> Iterator[None]:
        """End the hold once the block has read what was missed, unless it fails or the connection is lost meanwhile."""
        with self._lock:
            self.heard()  # not at the end: what is typed in a channel after it was read has yet to come
            losses = self._losses
        yield
        with self._lock:
            self._losses_caught_up = max(losses, self._losses_caught_up)

    @property
    def is_held(self) -> bool:
        """Whether the games with a venue are standing still."""
        return self.is_pending

    # For the host

    @property
    def can_give_back(self) -> bool:
        return self.is_pending and self._losses == self._losses_caught_up

    @property
    def settled_until(self) -> float:
        """The time before which all that was typed has arrived. A connection can be dead long before that shows."""
        if not self.is_open:
            return math.inf
        return -math.inf if self._heard is None else self._heard
