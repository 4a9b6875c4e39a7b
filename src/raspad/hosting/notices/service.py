"""Sends what is in the outbox, while the server runs."""

from collections.abc import Iterator
from contextlib import contextmanager

from raspad.hosting.host import Host
from raspad.hosting.notices.config import NoticeConfig


@contextmanager
def running(host: Host, config: NoticeConfig) -> Iterator[None]:
    yield
