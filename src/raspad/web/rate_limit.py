"""Limits how much each link, and each address that shows no link, may ask of the server."""

import math
import threading
from dataclasses import dataclass

from cachetools import TTLCache

from raspad.web.statuses import TooManyRequestsError

# What a request costs.
LIGHT = 1
MIDDLING = 2  # it lists legal orders, or press
HEAVY = 6  # it draws or judges
CHARACTERS_FOR_A_POINT = 1000

CROWD = 5  # the allowances of an address or an invitation: enough for forty people to open a page at once


def cost_of_reading(text: str) -> int:
    """Give the cost of reading a text as orders, which is added to the request's own."""
    return len(text) // CHARACTERS_FOR_A_POINT


@dataclass
class _Window:
    closes: float
    spent: int = 0


class RateLimit:
    """Allows each caller so many points in a window of time, which opens at their first request."""

    def __init__(self, points: int = 300, seconds: int = 15, crowd: int = 1) -> None:
        """Set the allowance. A caller that many people may share gets `crowd` times the points."""
        self._points = points
        self._crowd = crowd
        # The `limits` package is not used here, since it starts a thread for nearly every request.
        self._windows: TTLCache[tuple[str, bool], _Window] = TTLCache(math.inf, seconds)
        self._lock = threading.Lock()

    def charge(self, caller: str, cost: int, *, is_shared: bool = False) -> None:
        with self._lock, self._windows.timer as now:
            window = self._windows.setdefault((caller, is_shared), _Window(closes=now + self._windows.ttl))
            window.spent += cost
            if window.spent > self._points * (self._crowd if is_shared else 1):
                raise TooManyRequestsError(math.ceil(window.closes - now))
