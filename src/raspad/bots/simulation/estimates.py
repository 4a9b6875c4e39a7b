"""Estimates rates and means, each with its 95% confidence interval."""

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
    """A mean and its interval. The interval is None if there was only one value."""

    mean: float
    low: float | None
    high: float | None


def estimate_rate(count: int, total: int) -> RateEstimate:
    """Estimate a rate, with Wilson's interval, which stays sound near 0 and 1."""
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
    """Estimate the mean of values that are never negative."""
    return _mean(values, MEAN_DIGITS, least=0)


def estimate_share(shares: Sequence[float]) -> MeanEstimate:
    return _mean(shares, RATE_DIGITS, least=0, most=1)


def estimate_mean_difference(differences: Sequence[float]) -> MeanEstimate:
    return _mean(differences, RATE_DIGITS)


def estimate_rate_difference(gained: int, lost: int, pairs: int) -> MeanEstimate:
    """Estimate the difference between two paired rates, from the pairs that differ.

    Agresti and Min's interval adds half a pair of each of the four kinds, so that a few pairs which all agree do not
    pass for certainty.
    """
    total = pairs + 2
    net, differing = gained - lost, gained + lost + 1
    middle = net / total
    spread = Z_95 * math.sqrt(differing - net**2 / total) / total
    return MeanEstimate(
        mean=round(net / pairs, RATE_DIGITS),
        low=round(max(-1.0, middle - spread), RATE_DIGITS),
        high=round(min(1.0, middle + spread), RATE_DIGITS),
    )


def _mean(values: Sequence[float], digits: int, least: float = -math.inf, most: float = math.inf) -> MeanEstimate:
    """Estimate a mean, with the normal interval."""
    mean = statistics.fmean(values)
    if len(values) == 1:
        return MeanEstimate(mean=round(mean, digits), low=None, high=None)
    spread = Z_95 * statistics.stdev(values) / math.sqrt(len(values))
    return MeanEstimate(
        mean=round(mean, digits),
        low=round(max(least, mean - spread), digits),
        high=round(min(most, mean + spread), digits),
    )
