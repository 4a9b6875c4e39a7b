"""Rates and means, each with its 95% confidence interval."""

import math
import statistics
from collections.abc import Sequence
from typing import TypedDict

Z_95 = 1.96  # standard deviations
RATE_DIGITS = 4
MEAN_DIGITS = 2


class RateEstimate(TypedDict):
    count: int
    rate: float
    low: float
    high: float


class MeanEstimate(TypedDict):
    """One value gives no interval."""

    mean: float
    low: float | None
    high: float | None


def estimate_rate(count: int, total: int) -> RateEstimate:
    """With Wilson's interval, which holds up near 0 and 1."""
    rate = count / total
    padding = Z_95**2 / total
    middle = rate + padding / 2
    spread = Z_95 * math.sqrt(rate * (1 - rate) / total + padding / (4 * total))
    low = (middle - spread) / (1 + padding)
    high = (middle + spread) / (1 + padding)
    return RateEstimate(
        count=count,
        rate=round(rate, RATE_DIGITS),
        low=round(max(0.0, low), RATE_DIGITS),
        high=round(high, RATE_DIGITS),
    )


def estimate_mean(values: Sequence[int]) -> MeanEstimate:
    """With the normal interval, for values that are never negative."""
    mean = statistics.fmean(values)
    if len(values) == 1:
        return MeanEstimate(mean=mean, low=None, high=None)
    spread = Z_95 * statistics.stdev(values) / math.sqrt(len(values))
    return MeanEstimate(
        mean=round(mean, MEAN_DIGITS),
        low=round(max(0, mean - spread), MEAN_DIGITS),
        high=round(mean + spread, MEAN_DIGITS),
    )


def estimate_share(shares: Sequence[float]) -> MeanEstimate:
    """The mean of values from 0 to 1, with the normal interval."""
    mean = statistics.fmean(shares)
    if len(shares) == 1:
        return MeanEstimate(mean=round(mean, RATE_DIGITS), low=None, high=None)
    spread = Z_95 * statistics.stdev(shares) / math.sqrt(len(shares))
    return MeanEstimate(
        mean=round(mean, RATE_DIGITS),
        low=round(max(0.0, mean - spread), RATE_DIGITS),
        high=round(min(1.0, mean + spread), RATE_DIGITS),
    )
