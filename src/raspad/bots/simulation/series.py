"""Plays a series of seeded games between bots, in any order and in any process."""

import traceback
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, as_completed
from typing import Any, NamedTuple

from raspad.bots.protocol import Bot
from raspad.bots.simulation.facts import Ending as Ending
from raspad.bots.simulation.table import play
from raspad.game import Game
from raspad.model.frozen import EMPTY
from raspad.model.phase import Phase
from raspad.model.position import PositionData
from raspad.variants import build_variant

BotOrClass = Bot | type[Bot]  # a class is made afresh for each power in each game


class Series(NamedTuple):
    """All that a simulation's games depend on, so it does not matter which process or machine plays one."""

    variant_data: Mapping[str, Any]
    field: BotOrClass
    challenger: BotOrClass | None
    years: int
    seed: int
    rules: Mapping[str, Any] = EMPTY
    position: PositionData | None = None


def play_series(series: Series, numbers: range, executor: Executor | None) -> Iterator[Ending]:
    """Play these games of the series, and yield each ending as it comes."""
    if executor is None:
        return (_play_one(series, number) for number in numbers)
    futures = [executor.submit(_play_one, series, number) for number in numbers]
    return (future.result() for future in as_completed(futures))


def _play_one(series: Series, number: int) -> Ending:
    variant = build_variant(series.variant_data)
    game = Game.new(variant, series.position, rules=series.rules, seed=series.seed + number)
    first_year = game.position.phase.year
    seats = game.variant.sides(Phase.winter(first_year))  # by Winter, the power that joins a side has done so
    seat = seats[number % len(seats)] if series.challenger else ()
    chosen = dict.fromkeys(variant.players, series.field)
    if series.challenger:
        chosen |= dict.fromkeys(seat, series.challenger)
    try:
        bots = {power: bot() if isinstance(bot, type) else bot for power, bot in chosen.items()}
        play(game, bots, series.years, seed=f"{series.seed}/{number}")
    except Exception as error:  # its traceback would not survive the way back from another process
        place = traceback.extract_tb(error.__traceback__)[-1]
        error.add_note(f"in game {number}, {game.phase}, at line {place.lineno} of {place.filename}")
        raise
    years = game.position.phase.year - first_year
    if game.outcome:
        years += 1  # a finished game stays in its last year
    winner = game.outcome.winner if game.outcome else None
    vp = dict(game.situation.vp)
    if not seat:
        return Ending(winner, years, vp, challenger=None, number=number)
    return Ending(winner, years, vp, seat[0], share_of(seat, seats, winner, vp), number)


def share_of(seat: Sequence[str], seats: Sequence[Sequence[str]], winner: str | None, vp: Mapping[str, int]) -> float:
    """Score a seat (one player's powers): 1 for a win, 0 for a loss, else its share of the squared VP."""
    if winner:
        return 1.0 if winner in seat else 0.0

    def square(powers: Sequence[str]) -> int:
        return sum(vp.get(power, 0) for power in powers) ** 2

    total = sum(map(square, seats))
    return square(seat) / total if total else 0.0
