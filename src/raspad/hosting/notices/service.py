"""The thread that keeps notices going for as long as the server runs."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from raspad.hosting.host import Host
from raspad.hosting.notices import reminders
from raspad.hosting.notices.config import NoticeConfig
from raspad.hosting.notices.dispatcher import Courier
from raspad.hosting.server.repeating import repeating

# Seconds between looks. A channel gets at most one message for each look, which is gentle on Discord's rate limit.
OUTBOX_TICK = 0.5
REMINDER_TICK = 5


@contextmanager
def running(host: Host, config: NoticeConfig) -> Iterator[None]:
    with (
        closing(Courier(host, config)) as courier,
        repeating("outbox", OUTBOX_TICK, courier.dispatch),
        repeating("reminders", REMINDER_TICK, lambda: reminders.keep_up(host)),
    ):
        yield
