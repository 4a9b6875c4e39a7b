"""Empties the outbox. Each service has threads of its own, so one that hangs holds up no other."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager

from raspad.hosting.host import Host
from raspad.hosting.notice_config import NoticeConfig
from raspad.hosting.notices import reminders
from raspad.hosting.notices.delivery import Deliverer
from raspad.hosting.server.repeating import repeating
from raspad.hosting.store.tables.notices import ChannelKind

THREADS_FOR_A_SERVICE = 4
WAIT_ON_CLOSING = 10  # seconds
REST_AFTER_A_FAULT = 15 * 60  # seconds

logger = logging.getLogger("raspad")


class Dispatcher:
    """Starts the delivery of due notices. Only one thread may call its methods."""

    def __init__(self, host: Host, config: NoticeConfig) -> None:
        self._host = host
        self._deliverer = Deliverer(host, config)
        self._lanes: dict[str, ThreadPoolExecutor] = defaultdict(_new_lane)
        self._tries: dict[int, Future[None]] = {}  # by channel, so that each has one message on its way at a time
        self._resting: dict[int, float] = {}  # until when, by channel

    def dispatch(self) -> int:
        """Start on each channel that has something due, and return how many are now being served."""
        now = self._host.now()
        self._collect(now)
        with self._host.repository_reading() as repository:
            due = [each for each in repository.notices.due_channels(now) if each.service != ChannelKind.VENUE]
        for channel in due:
            if channel.id not in self._tries and channel.id not in self._resting:
                self._tries[channel.id] = self._lanes[channel.service].submit(self._deliverer.deliver_next, channel.id)
        return len(self._tries)

    def _collect(self, now: float) -> None:
        """Forget the finished tries.

        A channel whose outcome could not be stored rests, so its notice is not sent over and over.
        """
        self._resting = {channel_id: until for channel_id, until in self._resting.items() if until > now}
        for channel_id, attempt in list(self._tries.items()):
            if not attempt.done():
                continue
            del self._tries[channel_id]
            if error := attempt.exception():
                logger.error("the outbox could not be brought up to date: %r", error)
                self._resting[channel_id] = now + REST_AFTER_A_FAULT

    def flush(self) -> None:
        """Try everything that is due, and wait for it."""
        reminders.keep_up(self._host)
        while self.dispatch():
            wait(self._tries.values())

    def close(self) -> None:
        """Wait for the messages that are on their way, though not long for a mail. The rest stay in the outbox."""
        for lane in self._lanes.values():
            lane.shutdown(wait=False, cancel_futures=True)
        wait([attempt for attempt in self._tries.values() if not attempt.cancelled()], WAIT_ON_CLOSING)
        self._deliverer.hang_up()
        for lane in self._lanes.values():
            lane.shutdown()
        self._deliverer.close()


def _new_lane() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(THREADS_FOR_A_SERVICE, thread_name_prefix="notices")


# Seconds between looks. A channel gets at most one message for each look, which is gentle on Discord's rate limit.
OUTBOX_TICK = 0.5
REMINDER_TICK = 5


@contextmanager
def running(host: Host, config: NoticeConfig) -> Iterator[None]:
    """Run the threads that send notices and reminders."""
    with (
        closing(Dispatcher(host, config)) as dispatcher,
        repeating("outbox", OUTBOX_TICK, dispatcher.dispatch),
        repeating("reminders", REMINDER_TICK, lambda: reminders.keep_up(host)),
    ):
        yield
