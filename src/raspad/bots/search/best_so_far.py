"""Keeps the best plan so far. Each new plan is tried on the same scenarios, so that luck cancels out."""

from collections.abc import Sequence
from statistics import fmean
from typing import Final

from raspad.bots.search.trials import OrderSet, Scenario, TrialRunner
from raspad.bots.search.valuation import Valuation

# By the number of scenarios tried: the total gain that a new plan needs in order to be tried further.
HURDLES: Final = {1: -1.2, 2: -0.35, 3: -0.15, 4: 0.0, 7: 0.0}
LEAST_GAIN: Final = 1e-6


class BestSoFar:
    def __init__(
        self, runner: TrialRunner, valuation: Valuation, scenarios: Sequence[Scenario], start: OrderSet
    ) -> None:
        self._runner = runner
        self._valuation = valuation
        self._scenarios = scenarios
        self.best = start
        self._worths = [self._worth_in(scenario, start) for scenario in scenarios]
        self._tried = {frozenset(start)}

    @property
    def worth(self) -> float:
        return fmean(self._worths)

    def _worth_in(self, scenario: Scenario, plan: OrderSet) -> float:
        return self._runner.worth({**scenario, self._valuation.observer.power: plan}, self._valuation)

    def offer(self, plan: OrderSet) -> bool:
        """Try a plan, and keep it if it beats the best so far. Return whether it did."""
        key = frozenset(plan)
        if key in self._tried:
            return False
        self._tried.add(key)
        count = len(self._scenarios)
        first = len(self._tried) % count  # rotate, so that the same scenario does not always make the first cut
        worths, gain = list(self._worths), 0.0
        for done in range(1, count + 1):
            index = (first + done) % count
            worths[index] = self._worth_in(self._scenarios[index], plan)
            gain += worths[index] - self._worths[index]
            if done in HURDLES and gain < HURDLES[done] + LEAST_GAIN:
                return False
        if gain < LEAST_GAIN:
            return False
        self.best, self._worths = plan, worths
        return True
