"""Plays many games between bots, and sums them up."""

import statistics
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from typing import Any, NamedTuple, TypedDict

from raspad.bots.estimates import MeanEstimate, RateEstimate, estimate_mean, estimate_rate, estimate_share
from raspad.bots.protocol import Bot
from raspad.bots.random_bot import RandomBot
from raspad.bots.search import Searcher
from raspad.bots.strategist import Strategist
from raspad.bots.table import play as play
from raspad.game import Game, StrPath
from raspad.model.errors import RaspadError
from raspad.model.variant import Power
from raspad.variants import build_variant

BOTS: Mapping[str, Bot] = {"strategist": Strategist(), "random": RandomBot(), "searcher": Searcher()}


class Ending(NamedTuple):
    """How one game stood when it was won, or stopped."""

    winner: str | None
    years: int
    vp: Mapping[str, int]  # survivors only
    challenger: str | None  # the power that it played
    challenger_share: float | None = None  # 1 for a win, 0 for another's, else its share of the squares of the VP
    number: int = 0  # of the game in its series, from 0


class PowerResults(TypedDict):
    name: str
    color: str
    wins: RateEstimate
    survival: RateEstimate
    vp: MeanEstimate


class SimulationResults(TypedDict):
    """Plain data, as `raspad simulate --json` prints it."""

    variant: str
    games: int
    seed: int
    years: int
    won: RateEstimate
    median_years_to_win: float | None
    challenger_wins: RateEstimate | None
    challenger_share: MeanEstimate | None
    powers: dict[str, PowerResults]


class Series(NamedTuple):
    """All that a simulation's games depend on, so it does not matter which process or machine plays one."""

    variant_data: Mapping[str, Any]
    field: Bot
    challenger: Bot | None
    years: int
    seed: int


def simulate(
    variant: StrPath = "dissolution",
    games: int = 20,
    *,
    seed: int = 0,
    years: int = 40,
    field: Bot | None = None,
    challenger: Bot | None = None,
    executor: Executor | None = None,
    progress: Callable[[], object] = lambda: None,
    on_game: Callable[[Ending], object] = lambda ending: None,
    first: int = 0,
) -> SimulationResults:
    """`field` plays every power (the strategist by default), except that a `challenger` takes each seat in turn.

    `on_game` is given each game as it ends. Games are numbered from `first`, so that a series can be carried on.
    """
    if games < 1 or years < 1:
        raise RaspadError("a simulation needs at least one game and one year")
    chosen = Game.new(variant).variant
    series = Series(dict(chosen.data), field or Strategist(), challenger, years, seed)
    endings = []
    for ending in _play_series(series, range(first, first + games), executor):
        endings.append(ending)
        on_game(ending)
        progress()
    shares = [ending.challenger_share for ending in endings if ending.challenger_share is not None]
    won = [ending for ending in endings if ending.winner]
    won_by_challenger = [ending for ending in won if ending.winner == ending.challenger]
    return SimulationResults(
        variant=chosen.name,
        games=games,
        seed=seed,
        years=years,
        won=estimate_rate(len(won), games),
        median_years_to_win=statistics.median(ending.years for ending in won) if won else None,
        challenger_wins=estimate_rate(len(won_by_challenger), games) if challenger else None,
        challenger_share=estimate_share(shares) if challenger else None,
        powers={power: _power_results(chosen.powers[power], endings) for power in chosen.players},
    )


def _play_series(series: Series, numbers: range, executor: Executor | None) -> Iterator[Ending]:
    """In the order that they end."""
    if executor is None:
        return (_play_one(series, number) for number in numbers)
    futures = [executor.submit(_play_one, series, number) for number in numbers]
    return (future.result() for future in as_completed(futures))


def _play_one(series: Series, number: int) -> Ending:
    variant = build_variant(series.variant_data)
    bots = dict.fromkeys(variant.players, series.field)
    seat = None
    if series.challenger:
        seat = variant.players[number % len(variant.players)]
        bots[seat] = series.challenger
    game = Game(variant, variant.opening)
    play(game, bots, series.years, seed=f"{series.seed}/{number}")
    outcome = game.position.outcome
    years = game.position.phase.year - variant.rules.start_year
    if outcome:
        years += 1  # a finished game stays in its last year
    winner = outcome.winner if outcome else None
    vp = dict(game.situation.vp)
    return Ending(winner, years, vp, seat, _share(seat, winner, vp) if seat else None, number)


def _share(power: str, winner: str | None, vp: Mapping[str, int]) -> float:
    if winner:
        return 1.0 if winner == power else 0.0
    squares = sum(points**2 for points in vp.values())
    return vp.get(power, 0) ** 2 / squares if squares else 0.0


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
