"""Plays many games between bots, and sums them up."""

import statistics
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any, NamedTuple, TypedDict

from raspad.bots.bargaining import Bargainer
from raspad.bots.protocol import Bot
from raspad.bots.random_bot import RandomBot
from raspad.bots.search import Searcher
from raspad.bots.simulation.differences import Differences, differences
from raspad.bots.simulation.estimates import MeanEstimate, RateEstimate, estimate_mean, estimate_rate, estimate_share
from raspad.bots.simulation.series import BotOrClass, Ending, Series, play_series
from raspad.bots.simulation.table import play
from raspad.bots.strategist.bot import Strategist
from raspad.game import Game, StrPath
from raspad.model.errors import PositionError, RaspadError
from raspad.model.position import Position
from raspad.model.variant import Power
from raspad.variants.build import without_image

__all__ = ["Ending", "Setting", "compare", "play", "simulate"]

BOTS: Mapping[str, Bot] = {
    "strategist": Strategist(),
    "random": RandomBot(),
    "searcher": Searcher(),
    "bargainer": Bargainer(),
}


class Setting(NamedTuple):
    """What is played: a variant, with any house rules, from its opening or another position."""

    variant: StrPath = "dissolution"
    rules: Mapping[str, Any] | None = None
    position: Position | Mapping[str, Any] | None = None

    def game(self) -> Game:
        game = Game.new(self.variant, self.position, rules=self.rules)
        if game.outcome:
            raise PositionError("this position's game is over, so there is nothing to simulate")
        return game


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


class Comparison(TypedDict):
    a: SimulationResults
    b: SimulationResults
    differences: Differences  # b minus a


def simulate(
    variant: StrPath = "dissolution",
    games: int = 20,
    *,
    seed: int = 0,
    years: int = 40,
    field: BotOrClass | None = None,
    challenger: BotOrClass | None = None,
    executor: Executor | None = None,
    progress: Callable[[], object] = lambda: None,
    rules: Mapping[str, Any] | None = None,
    position: Position | Mapping[str, Any] | None = None,
    on_game: Callable[[Ending], object] = lambda ending: None,
    first: int = 0,
) -> SimulationResults:
    """Play a series of seeded games between bots, and return each power's results.

    `field` plays every power (the strategist by default), except that a `challenger` takes each seat in turn. `on_game`
    is given each game as it ends. Games are numbered from `first`, so that a series can be continued.
    """
    if games < 1 or years < 1:
        raise RaspadError("a simulation needs at least one game and one year")
    start = Setting(variant, rules, position).game()
    chosen, house = start.variant, dict(rules or {})
    plain_position = None if position is None else start.position.to_dict()
    series = Series(without_image(chosen.data), field or Strategist(), challenger, years, seed, house, plain_position)
    endings = []
    for ending in play_series(series, range(first, first + games), executor):
        endings.append(ending)
        on_game(ending)
        progress()
    won = [ending for ending in endings if ending.winner]
    won_by_challenger = [ending for ending in won if ending.challenger_won]
    shares = [ending.challenger_share for ending in endings if ending.challenger_share is not None]
    return SimulationResults(
        variant=chosen.name,
        rules=house,
        start=start.phase,
        games=games,
        seed=seed,
        years=years,
        won=estimate_rate(len(won), games),
        median_years_to_win=statistics.median(ending.years for ending in won) if won else None,
        challenger_wins=estimate_rate(len(won_by_challenger), games) if challenger else None,
        challenger_share=estimate_share(shares) if challenger else None,
        powers={power: _power_results(chosen.powers[power], endings) for power in chosen.players},
    )


def compare(
    a: Setting,
    b: Setting,
    games: int = 20,
    *,
    on_game: Callable[[str, Ending], object] = lambda side, ending: None,
    **options: Any,
) -> Comparison:
    """Simulate two settings on the same seeds.

    `options` are those of `simulate`; `on_game` is also given "a" or "b".
    """
    b.game()  # report a fault in b now, before all of a's games are played
    endings: dict[str, dict[int, Ending]] = {"a": {}, "b": {}}

    def keep(side: str, ending: Ending) -> None:
        endings[side][ending.number] = ending
        on_game(side, ending)

    of_a = simulate(a.variant, games, rules=a.rules, position=a.position, on_game=partial(keep, "a"), **options)
    of_b = simulate(b.variant, games, rules=b.rules, position=b.position, on_game=partial(keep, "b"), **options)
    pairs = [(ending, endings["b"][number]) for number, ending in endings["a"].items()]
    in_both = [power for power in of_a["powers"] if power in of_b["powers"]]
    return Comparison(a=of_a, b=of_b, differences=differences(pairs, in_both))


def _power_results(power: Power, endings: Sequence[Ending]) -> PowerResults:
    won = [ending for ending in endings if ending.winner == power.id]
    survived = [ending for ending in endings if power.id in ending.vp]
    return PowerResults(
        name=power.name,
        color=power.color,
        wins=estimate_rate(len(won), len(endings)),
        survival=estimate_rate(len(survived), len(endings)),
        vp=estimate_mean([ending.vp.get(power.id, 0) for ending in endings]),
    )
