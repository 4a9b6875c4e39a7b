from functools import partial

import pytest
from cachetools import TTLCache

from raspad.web import rate_limit
from raspad.web.statuses import TooManyRequestsError


def test_a_window_closes_on_time_however_often_its_caller_is_refused(monkeypatch):
    now = 100
    monkeypatch.setattr(rate_limit, "TTLCache", partial(TTLCache, timer=lambda: now))
    limit = rate_limit.RateLimit(points=3, seconds=15)
    limit.charge("anna", 3)

    now = 110.5
    limit.charge("boris", 3)
    with pytest.raises(TooManyRequestsError, match=r"\b5 s"):
        limit.charge("anna", 1)

    now = 115
    limit.charge("anna", 3)
    with pytest.raises(TooManyRequestsError, match=r"\b11 s"):
        limit.charge("boris", 1)
