"""The thread that keeps notices going for as long as the server runs."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from raspad.hosting.host import Host
from raspad.hosting.notices import reminders
from raspad.hosting.notices.config import NoticeConfig
from raspad.hosting.notices.courier import Courier

# Seconds between looks. A channel gets at most one message for each look, which is gentle on Discord's rate limit.
OUTBOX_TICK = 0.5
REMINDER_TICK = 5

logger = logging.getLogger("raspad")


@contextmanager
def running(host: Host, config: NoticeConfig) -> Iterator[None]:
    with (
        closing(Courier(host, config)) as courier,
        _repeating("outbox", OUTBOX_TICK, courier.dispatch),
        _repeating("reminders", REMINDER_TICK, lambda: reminders.keep_up(host)),
    ):
        yield


@contextmanager
def _repeating(name: str, seconds: float, work: Callable[[], object]) -> Iterator[None]:
    stop = threading.Event()

    def repeat() -> None:
        while not stop.is_set():
            try:
                work()
            except Exception:  # a full disk must not stop the notices for good
                logger.exception("the %s could not be checked", name)
            stop.wait(seconds)

    thread = threading.Thread(target=repeat, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
