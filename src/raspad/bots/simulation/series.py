"""Defines a series of seeded games between bots, and plays any one of them, in any process."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from raspad.bots.journal import Call, Prompt, RunStopped
from raspad.bots.protocol import Bot, View
from raspad.bots.simulation.facts import Ending, GameFacts, count_bots, facts_of
from raspad.bots.simulation.faults import ROLES, Faults
from raspad.bots.simulation.recording import play_recorded_phase
from raspad.bots.simulation.renaming import renaming_for
from raspad.bots.simulation.table import ROUNDS, Table, counting_errors
from raspad.bots.simulation.transcript import Header, PhaseRow, encode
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
    rounds: int = ROUNDS
    rename: int | None = None  # the seed of the invented names, if the bots are to see those

    @property
    def has_talk(self) -> bool:
        return hasattr(self.field, "talk") or hasattr(self.challenger, "talk")

    def start(self, number: int) -> Game:
        """Set a game up. The coin toss and a random Favor set-up depend only on the seed and the game's number."""
        game = Game.new(build_variant(self.variant_data), self.position, rules=self.rules, seed=self.seed + number)
        if self.favor == "default":
            return game
        return Game.new(game.variant, self.position, favor=self.favor, seed=self.seed * GAMES_PER_SEED + number)


class Played(NamedTuple):
    facts: GameFacts
    file: str | None  # the game file's text, if it was asked for
    transcript: str | None = None  # its text, if there is one and it is not yet on disk


class _Holder:
    """Takes the seat of a bot that could not be made."""

    def orders(self, view: View) -> Orders:
        return []


class _NoBudget:
    """The `Meter` of a run that has no budget, and so allows no call to a model."""

    def recall(self, prompt: Prompt) -> None:
        return None

    def admit(self, prompt: Prompt) -> None:
        raise RunStopped("a bot calls a model, so the run needs a budget: give `tokens`, or --tokens to the command")

    def record(self, call: Call) -> None:
        self.admit(call.prompt)


class SeriesGame:
    """One game of a series, with its bots seated at `table`."""

    def __init__(self, series: Series, number: int) -> None:
        self.number, self._series = number, series
        game = series.start(number)
        self._first_year = game.position.phase.year
        self._seats = game.variant.sides(Phase.winter(self._first_year))  # by Winter, a power that joins a side has
        self._seat = self._seats[number % len(self._seats)] if series.challenger else ()
        challengers: Sequence[str] = self._seat
        self._renaming = None if series.rename is None else renaming_for(game.variant, series.rename)
        if self._renaming:
            game, challengers = self._renaming.game(game), [self._renaming.powers[power] for power in challengers]

        self.roles = {power: "challenger" if power in challengers else "field" for power in game.variant.players}
        self.faults = {role: Faults.none() for role in ROLES}
        faults = {power: self.faults[role] for power, role in self.roles.items()}
        bots: dict[str, Bot] = dict.fromkeys(self.roles, _Holder())
        for power in bots:
            bot = self._given(power)
            with counting_errors(game, power, faults):
                bots[power] = bot() if isinstance(bot, type) else bot
        meters = dict.fromkeys(bots, _NoBudget())
        self.table = Table(game, bots, f"{series.seed}/{number}", series.rounds, faults, meters)

    def _given(self, power: str) -> BotOrClass:
        challenger = self._series.challenger
        return challenger if challenger and self.roles[power] == "challenger" else self._series.field

    @property
    def is_over(self) -> bool:
        game = self.table.game
        return bool(game.outcome) or game.position.phase.year >= self._first_year + self._series.years

    def header(self) -> Header:
        return Header(self.number, {power: bot_name(self._given(power)) for power in self.roles})

    def played(self, with_file: bool) -> Played:
        """Sum up the finished game. Its facts have the real names, and its file has those that the bots saw."""
        table, game = self.table, self.table.game
        years = game.position.phase.year - self._first_year
        if game.outcome:
            years += 1  # a finished game stays in its last year
        winner = game.outcome.winner if game.outcome else None
        ending = Ending(winner, years, dict(game.situation.vp), challenger=None, number=self.number)
        calls = {power: journal.calls for power, journal in table.journals.items()}
        facts = facts_of(game, ending, self.faults, count_bots(game, self.roles, table.press, calls, table.held))
        if self._renaming:
            facts = self._renaming.to_real(facts)
        if self._seat:
            share = share_of(self._seat, self._seats, facts.ending.winner, facts.ending.vp)
            facts = facts._replace(ending=facts.ending._replace(challenger=self._seat[0], challenger_share=share))
        return Played(facts, game.to_json() if with_file else None)


def play_one(series: Series, number: int, with_file: bool) -> Played:
    """Play one game of a series that has no budget. With its file comes its transcript, if its bots talk."""
    game = SeriesGame(series, number)
    if not (with_file and series.has_talk):
        game.table.play(series.years)
        return game.played(with_file)
    rows: list[Header | PhaseRow] = [game.header()]
    while not game.is_over:
        said, judged = play_recorded_phase(game.table, game.faults)
        rows += [*said, judged]
    return game.played(with_file)._replace(transcript=encode(rows))


def bot_name(bot: BotOrClass) -> str:
    """Name a bot by its language model, if it has one, or else by its class."""
    model = getattr(bot, "model", None)
    return model if isinstance(model, str) else (bot if isinstance(bot, type) else type(bot)).__name__


def share_of(seat: Sequence[str], seats: Sequence[Sequence[str]], winner: str | None, vp: Mapping[str, int]) -> float:
    """Score a seat (one player's powers): 1 for a win, 0 for a loss, else its share of the squared VP."""
    if winner:
        return 1.0 if winner in seat else 0.0

    def square(powers: Sequence[str]) -> int:
        return sum(vp.get(power, 0) for power in powers) ** 2

    total = sum(map(square, seats))
    return square(seat) / total if total else 0.0
