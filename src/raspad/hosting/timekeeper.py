"""The thread that watches the deadlines."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from raspad.hosting.host import Host, logger

TICK = 0.5  # seconds between looks at the deadlines


@contextmanager
def keeping_time(host: Host) -> Iterator[None]:
    stop = threading.Event()

    def watch() -> None:
        while not stop.is_set():
            try:
                host.tick()
            except Exception:  # a full disk must not stop the clock for good
                logger.exception("the deadlines could not be checked")
            stop.wait(TICK)

    watcher = threading.Thread(target=watch, name="deadlines", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stop.set()
        watcher.join()
