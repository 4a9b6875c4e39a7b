"""Weighs the differences between two sides, and traces each to the centres that changed hands."""

import math

from raspad.bots.simulation.differences import ALPHA, Figure, Measure, PairedDifferences
from raspad.study.evidence import Evidence, games_needed
from raspad.study.totals import SideTotals
from raspad.study.types import CenterShift, PowerShift, Shift
from raspad.study.wording import apart

MOST_CENTERS = 3
LEAST_SHIFT = 0.05  # of the games; a centre that shifts less explains nothing
METHOD = (
    "Both sides play the same seeds, and are compared pair by pair: rates by McNemar's exact test, and means by "
    "Student's t."
)
_CLAIMS = {
    Measure.WON: "In B, somebody wins {b} of games, against {a} in A",
    Measure.YEARS: "In B, a game lasts {b} years, against {a} in A",
    Measure.CHALLENGER_SHARE: "In B, the challenger's share is {b}, against {a} in A",
    Measure.WINS: "In B, {power} wins {b} of games, against {a} in A",
    Measure.SURVIVAL: "In B, {power} survives {b} of games, against {a} in A",
    Measure.VP: "In B, {power} ends with {size} {more} VP: {b}, against {a} in A",
}


class Comparison:
    def __init__(self, a: SideTotals, b: SideTotals) -> None:
        self._a, self._b = self._sides = a, b
        self._powers = [power for power in a.vp if power in b.vp]
        self._provinces = {**a.start.variant.board.provinces, **b.start.variant.board.provinces}
        self._names = {power.id: power.name for side in (a, b) for power in side.start.variant.powers.values()}
        self.paired = PairedDifferences(self._powers)

    def evidence(self) -> dict[Figure, Evidence]:
        return {figure: self._weigh(figure) for figure in self.paired.sums}

    def _weigh(self, figure: Figure) -> Evidence:
        sums, estimate = self.paired.sums[figure], self.paired.estimate(figure)
        digits = 0 if figure.measure.is_rate else 2 if figure.measure == Measure.CHALLENGER_SHARE else 1
        a, b = apart(*self.paired.means(figure), "%" if figure.measure.is_rate else "f", digits)
        claim = _CLAIMS[figure.measure].format(
            a=a,
            b=b,
            power=self._names.get(figure.power or ""),
            size=apart(abs(sums.mean), 0, "f", 1)[0],
            more="more" if sums.mean > 0 else "fewer",
        )
        return Evidence(
            size=sums.mean,
            low=-math.inf if estimate["low"] is None else estimate["low"],
            high=math.inf if estimate["high"] is None else estimate["high"],
            p=self.paired.p_value(figure),
            games_needed=self._games_needed(figure),
            claim=claim,
            numbers=f"{b} in B, against {a} in A",
        )

    def _games_needed(self, figure: Figure) -> float:
        sums, figures = self.paired.sums[figure], len(self.paired.sums)
        if not sums.total:
            return math.inf
        by_chance = math.sqrt(sums.squares / sums.count) if figure.measure.is_rate else sums.deviation
        least_differing = math.log2(2 * figures / ALPHA)  # fewer pairs than this may all differ one way by chance
        at_least = least_differing * sums.count / (sums.positive + sums.negative)
        return max(at_least, games_needed(sums.mean, by_chance, sums.deviation, figures))

    def shifts(self, real: list[Figure]) -> dict[str, PowerShift]:
        def shift(measure: Measure, power: str) -> Shift:
            return Shift(self.paired.sums[Figure(measure, power)].mean, Figure(measure, power) in real)

        return {
            power: PowerShift(shift(Measure.WINS, power), shift(Measure.SURVIVAL, power), shift(Measure.VP, power))
            for power in self._powers
        }

    def center_shifts(self) -> tuple[CenterShift, ...]:
        shifts = []
        for center in self._b.holders:
            gains = self._gains(center)
            gainer, loser = max(gains, key=gains.__getitem__), min(gains, key=gains.__getitem__)
            if gains[gainer] > 0:
                loss = max(0.0, -gains[loser])
                shifts.append(CenterShift(center, gainer, gains[gainer], loser if loss else None, loss))
        return tuple(sorted(shifts, key=lambda shift: -shift.gain))

    def _gains(self, center: str) -> dict[str, float]:
        """Return how much more often each power ends with this centre in B."""
        powers = {**self._a.vp, **self._b.vp}
        return {power: self._b.holding(center, power) - self._a.holding(center, power) for power in powers}

    def why(self, figure: Figure, size: float) -> tuple[list[str], tuple[str, ...]]:
        """Name the centres that account for most of a power's gain or loss. Returns sentences and centres."""
        power, sign = figure.power, math.copysign(1, size)
        if power is None:
            return [], ()

        def mean_vp(side: SideTotals, center: str) -> float:
            return side.holding(center, power) * side.worth(center)

        def noise(center: str) -> float:
            """Return about the most that chance moves a centre's mean VP: two standard errors."""
            variance = sum(mean_vp(side, center) * (side.worth(center) - mean_vp(side, center)) for side in self._sides)
            return 2 * math.sqrt(variance / self._a.games)

        centers = {**self._a.holders, **self._b.holders}
        moved = {center: sign * (mean_vp(self._b, center) - mean_vp(self._a, center)) for center in centers}
        clear = [center for center in centers if moved[center] >= max(LEAST_SHIFT, noise(center))]
        largest = sorted(clear, key=lambda center: -moved[center])
        named = tuple(largest[:MOST_CENTERS])
        sentences = [self._center_sentence(center, power, sign) for center in named]
        if not named:
            sentences.append("No one centre accounts for it.")
        if figure.measure == Measure.SURVIVAL:
            sentences.append(self._elimination_sentence(power, sign))
        return list(filter(None, sentences)), named

    def _center_sentence(self, center: str, power: str, sign: float) -> str:
        name = self._provinces[center].name
        in_a, in_b = apart(self._a.holding(center, power), self._b.holding(center, power), "%", 0)
        vp_a, vp_b = self._a.worth(center), self._b.worth(center)
        if not vp_b:
            return f"It ends {in_a} of A's games with {name}, which is no centre in B."
        if not vp_a:
            return f"It ends {in_b} of games with {name}, which is no centre in A."
        held = f"It ends {in_b} of games with {name}, against {in_a}"
        if vp_a != vp_b:
            return f"{held}, and that is worth {vp_b} VP, not {vp_a}."
        gains = self._gains(center)
        rival = min(gains, key=lambda other: sign * gains[other])
        unowned = -sum(gains.values())  # how much more often no player ends with it in B
        if sign * unowned < sign * gains[rival]:
            return f"{held}; in {'A' if sign > 0 else 'B'}, it is more often no player's."
        if sign * gains[rival] > -LEAST_SHIFT:
            return f"{held}."
        return f"{held}; {self._names[rival]} {'loses' if sign > 0 else 'gains'} most there."

    def _elimination_sentence(self, power: str, sign: float) -> str:
        def share(side: SideTotals, by: str) -> float:
            return side.eliminations[by, power] / side.games

        by = min(self._powers, key=lambda by: sign * (share(self._b, by) - share(self._a, by)))
        if share(self._a, by) == share(self._b, by):
            return ""
        in_a, in_b = apart(share(self._a, by), share(self._b, by), "%", 0)
        return f"{self._names[by]} puts it out in {in_b} of games, against {in_a}."
