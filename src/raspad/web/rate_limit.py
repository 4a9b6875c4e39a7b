"""Limits how much each link, and each address that shows no link, may ask of the server."""

import math
import threading
import time

from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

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


class RateLimit:
    """Allows each caller so many points in a window of time, which opens at their first request."""

    def __init__(self, points: int = 300, seconds: int = 15, crowd: int = 1) -> None:
        """Set the allowance. A caller that many people may share gets `crowd` times the points."""
        self._own_allowance = RateLimitItemPerSecond(points, seconds)
        self._shared_allowance = RateLimitItemPerSecond(points * crowd, seconds)
        # The library's moving window would keep every caller's key for good.
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._lock = threading.Lock()  # two threads must not restart the storage's sweeper at once

    def charge(self, caller: str, cost: int, *, is_shared: bool = False) -> None:
        allowance = self._shared_allowance if is_shared else self._own_allowance
        with self._lock:
            if self._limiter.hit(allowance, caller, cost=cost):
                return
            window = self._limiter.get_window_stats(allowance, caller)
        wait = math.ceil(window.reset_time - time.time())
        raise TooManyRequestsError(max(wait, 1))
