"""The threads that watch the deadlines, and the system clock."""

from collections.abc import Iterator
from contextlib import contextmanager

from raspad.hosting.host import Host
from raspad.hosting.server.repeating import repeating

TICK = 0.5  # seconds between looks at the deadlines, and at the clock


@contextmanager
def keeping_time(host: Host) -> Iterator[None]:
    """The clock has a thread of its own, so that slow judging is not taken for a sleep."""
    with (
        host.outages.watching(),
        repeating("system clock", TICK, host.outages.beat),
        repeating("deadlines", TICK, host.tick),
    ):
        yield
