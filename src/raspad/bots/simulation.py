"""Plays many games between bots, and sums them up."""

import math
import statistics
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from typing import Any, NamedTuple

from raspad.bots.protocol import Bot, order_for
from raspad.bots.random_bot import RandomBot
from raspad.bots.strategist import Strategist
from raspad.game import Game, StrPath
from raspad.model.errors import RaspadError
from raspad.variants import build_variant

Z = 1.96  # 95% confidence


class Ending(NamedTuple):
    """How one game stood when it was won, or stopped."""

    winner: str | None
    years: int
    vp: Mapping[str, int]  # survivors only
    challenger: str | None


def play(game: Game, bots: Mapping[str, Bot], years: int, seed: object = 0) -> None:
    """Play on until the game ends, or this many years have passed."""
    stop = game.position.phase.year + years
    while not game.outcome and game.position.phase.year < stop:
        for power in game.awaited:
            order_for(game, power, bots[power], seed)
        game.judge()


def _one_game(
    data: Mapping[str, Any], field: Bot, challenger: Bot | None, years: int, seed: int, number: int
) -> Ending:
    """It depends on its arguments alone, so it does not matter which process or machine runs it."""
    variant = build_variant(data)
    game = Game(variant, variant.opening)
    seat = variant.players[number % len(variant.players)] if challenger else None
    play(
        game, {p: challenger if challenger and p == seat else field for p in variant.players}, years, f"{seed}/{number}"
    )
    played = game.position.phase.year - variant.rules.start_year + bool(game.outcome)
    return Ending((game.outcome or {}).get("winner"), played, dict(game.situation.vp), seat)


def _share(hits: int, total: int) -> dict[str, float]:
    """With its Wilson interval."""
    rate, pad = hits / total, Z**2 / total
    middle, spread = rate + pad / 2, Z * math.sqrt(rate * (1 - rate) / total + pad / (4 * total))
    low, high = (middle - spread) / (1 + pad), (middle + spread) / (1 + pad)
    return {"count": hits, "rate": round(rate, 4), "low": round(abs(low), 4), "high": round(high, 4)}


def _mean(values: Sequence[int]) -> dict[str, float | None]:
    """With its normal interval, which one game cannot give."""
    mean = statistics.fmean(values)
    if len(values) < 2:
        return {"mean": mean, "low": None, "high": None}
    spread = Z * statistics.stdev(values) / math.sqrt(len(values))
    return {"mean": round(mean, 2), "low": round(max(0, mean - spread), 2), "high": round(mean + spread, 2)}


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
) -> dict[str, Any]:
    """`field` plays every power (the strategist by default), except that a `challenger` takes each seat in turn."""
    if games < 1 or years < 1:
        raise RaspadError("a simulation needs at least one game and one year")
    chosen = Game.new(variant).variant
    shared = (dict(chosen.data), field or Strategist(), challenger, years, seed)
    endings = []
    if executor is None:
        for number in range(games):
            endings.append(_one_game(*shared, number))
            progress()
    else:
        futures = [executor.submit(_one_game, *shared, number) for number in range(games)]
        for _ in as_completed(futures):
            progress()
        endings = [future.result() for future in futures]
    lengths = [ending.years for ending in endings if ending.winner]
    return {
        "variant": chosen.name,
        "games": games,
        "seed": seed,
        "years": years,
        "won": _share(len(lengths), games),
        "median_years_to_win": statistics.median(lengths) if lengths else None,
        "challenger_wins": _share(sum(e.winner == e.challenger for e in endings), games) if challenger else None,
        "powers": {
            power: {
                "name": chosen.powers[power].name,
                "color": chosen.powers[power].color,
                "wins": _share(sum(ending.winner == power for ending in endings), games),
                "survival": _share(sum(power in ending.vp for ending in endings), games),
                "vp": _mean([ending.vp.get(power, 0) for ending in endings]),
            }
            for power in chosen.players
        },
    }


BOTS: Mapping[str, Bot] = {"strategist": Strategist(), "random": RandomBot()}
