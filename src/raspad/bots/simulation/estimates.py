"""Estimates rates and means, each with its 95% confidence interval, and says how likely they are by chance."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import TypedDict

Z_95 = 1.96  # standard deviations
RATE_DIGITS = 4
MEAN_DIGITS = 2
_ROUNDING_ERROR = 1e-6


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


class Sums:
    """Adds values up one at a time, and keeps only what their mean, its interval and its tests need."""

    def __init__(self, values: Iterable[float] = ()) -> None:
        self.count = self.positive = self.negative = 0
        self.total: float = 0
        self.squares: float = 0
        for value in values:
            self.add(value)

    def add(self, value: float) -> None:
        self.count += 1
        self.positive += value > 0
        self.negative += value < 0
        self.total += value
        self.squares += value * value

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def deviation(self) -> float:
        """Return the sample's standard deviation, or 0 for one value."""
        if self.count < 2:
            return 0.0
        return math.sqrt(max(0, self.count * self.squares - self.total**2) / (self.count * (self.count - 1)))

    def estimate(self, digits: int = MEAN_DIGITS, least: float = 0, most: float = math.inf) -> MeanEstimate:
        """Estimate the mean of values that lie between `least` and `most`, with Student's interval."""
        if self.count == 1:
            return MeanEstimate(mean=round(self.mean, digits), low=None, high=None)
        spread = t_95(self.count - 1) * self.deviation / math.sqrt(self.count)
        return MeanEstimate(
            mean=round(self.mean, digits),
            low=round(max(least, self.mean - spread), digits),
            high=round(min(most, self.mean + spread), digits),
        )

    def estimate_share(self, most: float = 1) -> MeanEstimate:
        """Estimate a mean share, which lies between 0 and `most`.

        If every game gave the same share, Student's interval would claim certainty. This one allows for the greatest
        chance of another share that so few games could have missed.
        """
        estimate = self.estimate(RATE_DIGITS, most=most)
        if self.count > 1 and self.deviation < _ROUNDING_ERROR:
            missed = 1 - 0.025 ** (1 / self.count)
            estimate["low"] = round(self.mean * (1 - missed), RATE_DIGITS)
            estimate["high"] = round(self.mean + (most - self.mean) * missed, RATE_DIGITS)
        return estimate

    def estimate_difference(self) -> MeanEstimate:
        return self.estimate(RATE_DIGITS, least=-math.inf)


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


def binomial_p(count: int, trials: int, chance: float = 0.5) -> float:
    """Return the exact two-sided p-value of this many successes: twice the smaller tail."""
    at_least = _beta(count, trials - count + 1, chance) if count else 1.0
    at_most = _beta(trials - count, count + 1, 1 - chance) if count < trials else 1.0
    return min(1.0, 2 * at_least, 2 * at_most)


def t_p(t: float, freedom: int) -> float:
    """Return the two-sided p-value of Student's t."""
    return _beta(freedom / 2, 0.5, freedom / (freedom + t * t))


@lru_cache(maxsize=64)
def t_95(freedom: int) -> float:
    """Return the number of standard errors in half of a 95% interval."""
    low, high = 1.9, 13.0  # it is 12.7 for one degree of freedom, and falls to 1.96
    while high - low > 1e-9:
        middle = (low + high) / 2
        low, high = (middle, high) if t_p(middle, freedom) > 0.05 else (low, middle)
    return high


def _beta(a: float, b: float, x: float) -> float:
    """Return the regularized incomplete beta function, by its hypergeometric series (DLMF 8.17.8)."""
    if x <= 0 or x >= 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):  # the series converges quickly only below this point
        return 1 - _beta(b, a, 1 - x)
    total, term, n = 1.0, 1.0, 0
    while term > total * 1e-15:
        term *= (a + b + n) / (a + 1 + n) * x
        total += term
        n += 1
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta) * total / a
