"""A run: the same seeded games, played in one setting or in each of two."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, NamedTuple

from raspad.bots.journal import RunStopped
from raspad.bots.simulation.budget import Budget
from raspad.bots.simulation.differences import PairedDifferences
from raspad.bots.simulation.facts import GameFacts
from raspad.bots.simulation.keeping import KeptGames
from raspad.bots.simulation.paid_games import PaidGames
from raspad.bots.simulation.results import Comparison, SimulationResults, Totals
from raspad.bots.simulation.series import BotOrClass, Series
from raspad.bots.simulation.stream import GameStream
from raspad.bots.simulation.table import ROUNDS, require_rounds
from raspad.bots.strategist.bot import Strategist
from raspad.game import Game, StrPath
from raspad.model.errors import PositionError, RaspadError
from raspad.model.position import Position
from raspad.variants.build import without_image

FAVOR_SETUPS = ("default", "random")
IN_FLIGHT = 256  # games queued or being played at one time


class Setting(NamedTuple):
    """What is played: a variant, with any house rules, from its opening or another position."""

    variant: StrPath = "dissolution"
    rules: Mapping[str, Any] | None = None
    position: Position | Mapping[str, Any] | None = None

    def game(self, seed: int | None = None) -> Game:
        game = Game.new(self.variant, self.position, rules=self.rules, seed=seed)
        if game.outcome:
            raise PositionError("this position's game is over, so there is nothing to simulate")
        return game


class Run:
    """The games of side "a", or of sides "a" and "b". Making one checks all that can be checked, and plays nothing.

    A run with a `budget` needs `keep`.
    """

    def __init__(
        self,
        settings: Mapping[str, Setting],
        games: int = 20,
        *,
        seed: int = 0,
        years: int = 40,
        field: BotOrClass | None = None,
        challenger: BotOrClass | None = None,
        favor: str = "default",
        keep: StrPath | None = None,
        first: int = 0,
        in_flight: int = IN_FLIGHT,
        rounds: int = ROUNDS,
        rename: int | None = None,
        budget: Budget | None = None,
    ) -> None:
        require_rounds(rounds)
        if rename is not None and type(rename) is not int:
            raise RaspadError(f"`rename` is a seed, which is a whole number, not {rename!r:.40}")
        if games < 1 or years < 1:
            raise RaspadError("a simulation needs at least one game and one year")
        if in_flight < 1:
            raise RaspadError("`in_flight` must be at least 1")
        if favor not in FAVOR_SETUPS:
            raise RaspadError(f"a simulation's Favor set-up is 'default' or 'random', not {favor!r:.40}")
        self.numbers = range(first, first + games)
        self.starts = {side: setting.game(seed) for side, setting in settings.items()}
        self.series = {
            side: Series(
                variant_data=without_image(start.variant.data),
                field=field or Strategist(),
                challenger=challenger,
                years=years,
                seed=seed,
                rules=dict(settings[side].rules or {}),
                position=None if settings[side].position is None else start.position.to_dict(),
                favor=favor,
                rounds=rounds,
                rename=rename,
            )
            for side, start in self.starts.items()
        }
        for series in self.series.values():
            series.start(first)  # refuses a random Favor set-up for a variant with no Favor Map
        self.carried_over = 0  # how many games were found in `keep`, and not played again
        self.finished = 0  # how many games of each side are in the results
        self.budget = budget
        self._kept = None if keep is None else KeptGames(Path(keep), self.series)
        self._paid = None
        if budget:
            assert self._kept
            self._paid = PaidGames(self._kept, budget)
        self._in_flight = in_flight
        self._totals = {side: Totals(start, self.series[side]) for side, start in self.starts.items()}
        players = [start.variant.players for start in self.starts.values()]
        self._pairs = PairedDifferences(power for power in players[0] if power in players[-1])

    def play(
        self, executor: Executor | None = None, progress: Callable[[], object] = lambda: None
    ) -> Iterator[dict[str, GameFacts]]:
        """Play the games, once. Yields each number's games by side, in order of number.

        `progress` is called as each game ends, which may be before its turn to be yielded. If the run is stopped,
        every finished game is yielded, and then `RunStopped` is raised.
        """
        if self._paid and executor and not isinstance(executor, ThreadPoolExecutor):
            raise RaspadError(
                "a budget of tokens can be kept only within one process, so give a ThreadPoolExecutor, or no executor"
            )

        def on_game(was_kept: bool) -> None:
            self.carried_over += was_kept
            progress()

        with ExitStack() as stack:
            if self._kept:
                self._kept.claim()
                if self._paid:
                    stack.enter_context(self._kept.alone())
                    # Ctrl-C reaches only this thread, so a game in another can let its calls end.
                    executor = executor or stack.enter_context(ThreadPoolExecutor(1))
            stream = GameStream(self.series, self._kept, self._paid, executor, self._in_flight, on_game)
            keys = ((side, number) for number in self.numbers for side in self.series)
            in_order = stack.enter_context(closing(stream.facts(keys)))
            for _ in self.numbers:
                played = {side: facts for side in self.series if (facts := next(in_order))}
                if len(played) == len(self.series):
                    self._add(played)
                    yield played
        if self.budget and self.finished < len(self.numbers):
            raise RunStopped(self.budget.stopped_because)

    def _add(self, played: Mapping[str, GameFacts]) -> None:
        self.finished += 1
        for side, facts in played.items():
            self._totals[side].add(facts)
        if "b" in played:
            self._pairs.add(played["a"].ending, played["b"].ending)

    def results(self, side: str = "a") -> SimulationResults:
        return self._totals[side].results()

    def comparison(self) -> Comparison:
        return Comparison(a=self.results("a"), b=self.results("b"), differences=self._pairs.result())

    def game_file(self, side: str, number: int) -> Path:
        """Return where a game is kept. Only for a run with `keep`."""
        assert self._kept
        return self._kept.game_file(side, number)
