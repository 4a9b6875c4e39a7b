"""How much each link may ask of the server, and each address that shows none."""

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


def cost_of_reading(text: str) -> int:
    """On top of the request's own."""
    return len(text) // CHARACTERS_FOR_A_POINT


class RateLimit:
    """A window opens at a caller's first request, and allows so many points until it ends."""

    def __init__(self, points: int = 300, seconds: int = 15) -> None:
        self._allowance = RateLimitItemPerSecond(points, seconds)
        # The library's moving window would keep every caller's key for good.
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._lock = threading.Lock()  # two threads must not restart the storage's sweeper at once

    def charge(self, caller: str, cost: int) -> None:
        with self._lock:
            if self._limiter.hit(self._allowance, caller, cost=cost):
                return
            window = self._limiter.get_window_stats(self._allowance, caller)
        wait = math.ceil(window.reset_time - time.time())
        raise TooManyRequestsError(max(wait, 1))
