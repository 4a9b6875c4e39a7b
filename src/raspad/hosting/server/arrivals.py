"""Requests that have arrived and are not yet done. A deadline waits for those that came before it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_WAIT = 60  # seconds, so that a stuck request cannot stop a game


class Arrivals:
    def __init__(self) -> None:
        self._times: dict[str | None, list[float]] = {}  # by game; None if that is not yet known
        self._lock = threading.Lock()

    @contextmanager
    def waiting(self, game_id: str | None, arrived: float) -> Iterator[None]:
        with self._lock:
            self._times.setdefault(game_id, []).append(arrived)
        try:
            yield
        finally:
            with self._lock:
                self._times[game_id].remove(arrived)
                if not self._times[game_id]:
                    del self._times[game_id]

    def settled_until(self, game_id: str, now: float) -> float:
        """Return the time before which every request that arrived is done."""
        with self._lock:
            earliest = min([*self._times.get(game_id, ()), *self._times.get(None, ())], default=now)
        return max(earliest, now - LONGEST_WAIT)
