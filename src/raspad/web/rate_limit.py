"""How much may be asked of the server: by each link, by each address that shows none, and in guesses at links."""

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
    """On top of the request's own."""
    return len(text) // CHARACTERS_FOR_A_POINT


class RateLimit:
    """A window opens at a caller's first request, and allows so many points until it ends."""

    def __init__(self, points: int = 300, seconds: int = 15, crowd: int = 1) -> None:
        """A caller that many people may share is allowed `crowd` times the points."""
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
