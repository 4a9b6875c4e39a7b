"""The thread that watches the deadlines."""

from contextlib import AbstractContextManager

from raspad.hosting.host import Host
from raspad.hosting.repeating import repeating

TICK = 0.5  # seconds between looks at the deadlines


def keeping_time(host: Host) -> AbstractContextManager[None]:
    return repeating("deadlines", TICK, host.tick)
