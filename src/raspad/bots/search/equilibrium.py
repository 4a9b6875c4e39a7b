"""Runs regret matching among the powers' candidate plans (Gray et al., 2021)."""

import random
from collections.abc import Mapping, Sequence

from raspad.bots.search.trials import OrderSet, TrialRunner
from raspad.bots.search.valuation import Valuation


class Mix:
    """One power's candidate plans, and how often it should play each. Later rounds count for more."""

    def __init__(self, plans: Sequence[OrderSet], prior: Sequence[float], valuation: Valuation) -> None:
        self.plans = plans
        self.valuation = valuation
        self.prior = _shares(prior)
        self.current = self.prior
        self._regrets = [0.0] * len(plans)
        self._played = list(self.prior)
        self._rounds = 1

    def learn(self, worths: Sequence[float]) -> None:
        """Update the shares, given what each plan would have been worth in one scenario."""
        expected = _total([share * worth for share, worth in zip(self.current, worths, strict=True)])
        self._regrets = [regret + worth - expected for regret, worth in zip(self._regrets, worths, strict=True)]
        if max(self._regrets) > 0:
            self.current = _shares([max(0.0, regret) for regret in self._regrets])
        self._rounds += 1
        self._played = [sum_ + self._rounds * share for sum_, share in zip(self._played, self.current, strict=True)]

    def average(self, trust_in_prior: float = 0.0) -> list[float]:
        pairs = zip(self.prior, _shares(self._played), strict=True)
        return [trust_in_prior * prior + (1 - trust_in_prior) * learnt for prior, learnt in pairs]


def _total(numbers: Sequence[float]) -> float:
    """Add the numbers in order. `sum` rounds differently from one Python to the next, and a seed must repeat."""
    total = 0.0
    for number in numbers:
        total += number
    return total


def _shares(weights: Sequence[float]) -> list[float]:
    total = _total(weights)
    return [weight / total for weight in weights]


def match_regrets(runner: TrialRunner, mixes: Mapping[str, Mix], trials: int, chance: random.Random) -> None:
    """Run rounds in which every power draws a plan, and then tries each of its own against the others' draws."""
    choosers = {power: mix for power, mix in mixes.items() if len(mix.plans) > 1}
    trials_per_round = sum(len(mix.plans) for mix in choosers.values())
    for _ in range(trials // max(1, trials_per_round)):
        drawn = {power: chance.choices(mix.plans, mix.current)[0] for power, mix in mixes.items()}
        for power, mix in choosers.items():
            mix.learn([runner.worth({**drawn, power: plan}, mix.valuation) for plan in mix.plans])


def spread(plans: Sequence[OrderSet], shares: Sequence[float], count: int, chance: random.Random) -> list[OrderSet]:
    """Draw `count` plans in random order, with each plan as near to its share as the count allows."""
    draws: list[OrderSet] = []
    reached = chance.random()
    for plan, share in zip(plans, shares, strict=True):
        reached += share * count
        draws += [plan] * (int(reached) - len(draws))
    draws = (draws + [plans[0]] * count)[:count]  # rounding may leave it one short
    chance.shuffle(draws)
    return draws
