"""Defines a series of seeded games between bots, and plays any one of them, in any process."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from raspad.bots.protocol import Bot, View
from raspad.bots.simulation.facts import Ending, GameFacts, facts_of
from raspad.bots.simulation.faults import ROLES, Faults
from raspad.bots.simulation.table import counting_errors, play_counting_faults
from raspad.game import Game, Orders
from raspad.model.frozen import EMPTY
from raspad.model.phase import Phase
from raspad.model.position import PositionData
from raspad.variants import build_variant

BotOrClass = Bot | type[Bot]  # a class is made afresh for each power in each game
GAMES_PER_SEED = 2**32  # so that no two seeds share their Favor set-ups


class Series(NamedTuple):
    """All that a simulation's games depend on, so it does not matter which process or machine plays one."""

    variant_data: Mapping[str, Any]
    field: BotOrClass
    challenger: BotOrClass | None
    years: int
    seed: int
    rules: Mapping[str, Any] = EMPTY
    position: PositionData | None = None
    favor: str = "default"

    def start(self, number: int) -> Game:
        """Set a game up. The coin toss and a random Favor set-up depend only on the seed and the game's number."""
        game = Game.new(build_variant(self.variant_data), self.position, rules=self.rules, seed=self.seed + number)
        if self.favor == "default":
            return game
        return Game.new(game.variant, self.position, favor=self.favor, seed=self.seed * GAMES_PER_SEED + number)


class Played(NamedTuple):
    facts: GameFacts
    file: str | None  # the game file's text, if it was asked for


class _Holder:
    """Takes the seat of a bot that could not be made."""

    def orders(self, view: View) -> Orders:
        return []


def play_one(series: Series, number: int, with_file: bool) -> Played:
    """Play one game of the series, and return its facts."""
    game = series.start(number)
    first_year = game.position.phase.year
    seats = game.variant.sides(Phase.winter(first_year))  # by Winter, the power that joins a side has done so
    seat = seats[number % len(seats)] if series.challenger else ()
    faults = {role: Faults.none() for role in ROLES}
    faults_by_power = {power: faults["challenger" if power in seat else "field"] for power in game.variant.players}
    bots: dict[str, Bot] = dict.fromkeys(game.variant.players, _Holder())
    for power in bots:
        bot = series.challenger if series.challenger and power in seat else series.field
        with counting_errors(game, power, faults_by_power):
            bots[power] = bot() if isinstance(bot, type) else bot
    play_counting_faults(game, bots, series.years, f"{series.seed}/{number}", [], faults_by_power)

    years = game.position.phase.year - first_year
    if game.outcome:
        years += 1  # a finished game stays in its last year
    winner = game.outcome.winner if game.outcome else None
    vp = dict(game.situation.vp)
    ending = Ending(winner, years, vp, challenger=None, number=number)
    if seat:
        ending = ending._replace(challenger=seat[0], challenger_share=share_of(seat, seats, winner, vp))
    return Played(facts_of(game, ending, faults), game.to_json() if with_file else None)


def share_of(seat: Sequence[str], seats: Sequence[Sequence[str]], winner: str | None, vp: Mapping[str, int]) -> float:
    """Score a seat (one player's powers): 1 for a win, 0 for a loss, else its share of the squared VP."""
    if winner:
        return 1.0 if winner in seat else 0.0

    def square(powers: Sequence[str]) -> int:
        return sum(vp.get(power, 0) for power in powers) ** 2

    total = sum(map(square, seats))
    return square(seat) / total if total else 0.0
