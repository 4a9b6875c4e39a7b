"""Adds one side's games up into its results, one game at a time."""

import statistics
from collections import Counter
from typing import Any, TypedDict

from raspad.bots.simulation.differences import Differences
from raspad.bots.simulation.estimates import MeanEstimate, RateEstimate, Sums, estimate_rate
from raspad.bots.simulation.facts import GameFacts
from raspad.bots.simulation.faults import ROLES, Faults
from raspad.bots.simulation.series import Series
from raspad.game import Game


class PowerResults(TypedDict):
    name: str
    color: str
    wins: RateEstimate
    survival: RateEstimate
    vp: MeanEstimate


class SimulationResults(TypedDict):
    """A simulation's results, as the plain data that `raspad simulate --json` prints."""

    variant: str
    rules: dict[str, Any]
    start: str
    games: int
    seed: int
    years: int
    won: RateEstimate
    median_years_to_win: float | None
    challenger_wins: RateEstimate | None
    challenger_share: MeanEstimate | None
    powers: dict[str, PowerResults]
    faults: dict[str, dict[str, int]]  # the field's and the challenger's, by kind
    fault_examples: dict[str, dict[str, str]]  # the first of each kind that occurred


class Comparison(TypedDict):
    a: SimulationResults
    b: SimulationResults
    differences: Differences  # b minus a


class Totals:
    """The running totals of one side's games."""

    def __init__(self, start: Game, series: Series) -> None:
        self._start, self._series = start, series
        self._games = 0
        self._challenger_wins = 0
        self._wins, self._survivals = Counter[str](), Counter[str]()
        self._years_to_win = Counter[int]()
        self._vp = {power: Sums() for power in start.variant.players}
        self._shares = Sums()
        self._faults = {role: Faults.none() for role in ROLES}

    def add(self, facts: GameFacts) -> None:
        ending = facts.ending
        self._games += 1
        self._challenger_wins += ending.challenger_won
        self._survivals.update(ending.vp.keys())
        if ending.winner:
            self._wins[ending.winner] += 1
            self._years_to_win[ending.years] += 1
        if ending.challenger_share is not None:
            self._shares.add(ending.challenger_share)
        for power, vp in self._vp.items():
            vp.add(ending.vp.get(power, 0))
        for role, faults in facts.faults.items():
            self._faults[role].add_game(ending.number, faults)

    def results(self) -> SimulationResults:
        series, games = self._series, self._games
        return SimulationResults(
            variant=self._start.variant.name,
            rules=dict(series.rules),
            start=self._start.phase,
            games=games,
            seed=series.seed,
            years=series.years,
            won=estimate_rate(self._wins.total(), games),
            median_years_to_win=statistics.median(self._years_to_win.elements()) if self._wins else None,
            challenger_wins=estimate_rate(self._challenger_wins, games) if series.challenger else None,
            challenger_share=self._shares.estimate_share() if series.challenger else None,
            powers={power: self._of_power(power) for power in self._vp},
            faults={role: dict(faults.counts) for role, faults in self._faults.items()},
            fault_examples={role: dict(faults.examples) for role, faults in self._faults.items()},
        )

    def _of_power(self, id_: str) -> PowerResults:
        power = self._start.variant.powers[id_]
        return PowerResults(
            name=power.name,
            color=power.color,
            wins=estimate_rate(self._wins[id_], self._games),
            survival=estimate_rate(self._survivals[id_], self._games),
            vp=self._vp[id_].estimate(),
        )
