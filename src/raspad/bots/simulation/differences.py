"""Compares two series, game by game on the same seeds."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple, TypedDict

from raspad.bots.simulation.estimates import MeanEstimate, Sums, binomial_p, estimate_rate_difference, t_p
from raspad.bots.simulation.facts import Ending

ALPHA = 0.05  # the most risk that any figure of a whole study is called real by chance


class Measure(StrEnum):
    WON = "won"
    YEARS = "years"
    CHALLENGER_SHARE = "challenger_share"
    WINS = "wins"
    SURVIVAL = "survival"
    VP = "vp"

    @property
    def is_rate(self) -> bool:
        return self in (Measure.WON, Measure.WINS, Measure.SURVIVAL)


_OF_A_POWER = (Measure.WINS, Measure.SURVIVAL, Measure.VP)


class Figure(NamedTuple):
    """One number that each game has: a measure of the whole game, or of one power."""

    measure: Measure
    power: str | None = None

    def of(self, ending: Ending) -> float:
        match self.measure:
            case Measure.WON:
                return ending.winner is not None
            case Measure.YEARS:
                return ending.years
            case Measure.CHALLENGER_SHARE:
                return ending.challenger_share or 0
            case Measure.WINS:
                return ending.winner == self.power
            case Measure.SURVIVAL:
                return self.power in ending.vp
            case Measure.VP:
                return ending.vp.get(self.power or "", 0)


class PowerDifferences(TypedDict):
    wins: MeanEstimate
    survival: MeanEstimate
    vp: MeanEstimate


class RealDifference(TypedDict):
    measure: str
    power: str | None


class Differences(TypedDict):
    """The second series' results minus the first's."""

    won: MeanEstimate
    years: MeanEstimate  # years played, whether or not the game was won
    challenger_share: MeanEstimate | None
    powers: dict[str, PowerDifferences]
    real: list[RealDifference]  # those that are no chance, after allowing for the number of figures


class PairedDifferences:
    """Adds pairs of games up, one at a time, and tests each figure's difference."""

    def __init__(self, powers: Iterable[str]) -> None:
        self._powers = list(powers)
        of_powers = [Figure(measure, power) for power in self._powers for measure in _OF_A_POWER]
        self.sums = {figure: Sums() for figure in (Figure(Measure.WON), Figure(Measure.YEARS), *of_powers)}  # B less A
        self._totals_in_a: dict[Figure, float] = {}

    def add(self, a: Ending, b: Ending) -> None:
        if a.challenger:
            self.sums.setdefault(Figure(Measure.CHALLENGER_SHARE), Sums())
        for figure, sums in self.sums.items():
            sums.add(figure.of(b) - figure.of(a))
            self._totals_in_a[figure] = self._totals_in_a.get(figure, 0) + figure.of(a)

    def means(self, figure: Figure) -> tuple[float, float]:
        """Return a figure's mean in A, and in B."""
        sums, in_a = self.sums[figure], self._totals_in_a[figure]
        return in_a / sums.count, (in_a + sums.total) / sums.count

    def estimate(self, figure: Figure) -> MeanEstimate:
        sums = self.sums[figure]
        if figure.measure.is_rate:
            return estimate_rate_difference(sums.positive, sums.negative, sums.count)
        return sums.estimate_difference()

    def p_value(self, figure: Figure) -> float:
        """Test a rate exactly, by the pairs that differ (McNemar), and a mean by Student's t."""
        sums = self.sums[figure]
        differing = sums.positive + sums.negative
        if figure.measure.is_rate:
            return binomial_p(sums.positive, differing)
        # However alike a few differences are, chance gives them all one sign this often.
        least = binomial_p(differing, differing)
        if not sums.deviation:
            return least
        return max(least, t_p(sums.mean / sums.deviation * sums.count**0.5, sums.count - 1))

    def result(self) -> Differences:
        real = real_among({figure: self.p_value(figure) for figure in self.sums})
        share = Figure(Measure.CHALLENGER_SHARE)
        return Differences(
            won=self.estimate(Figure(Measure.WON)),
            years=self.estimate(Figure(Measure.YEARS)),
            challenger_share=self.estimate(share) if share in self.sums else None,
            powers={power: self._for_power(power) for power in self._powers},
            real=[RealDifference(measure=figure.measure.value, power=figure.power) for figure in real],
        )

    def _for_power(self, power: str) -> PowerDifferences:
        wins, survival, vp = (self.estimate(Figure(measure, power)) for measure in _OF_A_POWER)
        return PowerDifferences(wins=wins, survival=survival, vp=vp)


def real_among(p_values: Mapping[Figure, float]) -> list[Figure]:
    """List the figures that are real after allowing for their number (Holm's method), surest first."""
    real: list[Figure] = []
    for key in sorted(p_values, key=p_values.__getitem__):
        if p_values[key] > ALPHA / (len(p_values) - len(real)):
            break
        real.append(key)
    return real
