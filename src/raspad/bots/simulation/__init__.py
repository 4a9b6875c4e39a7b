"""Plays many games between bots, and sums them up."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, TypeVar

from raspad.bots.bargaining import Bargainer
from raspad.bots.journal import RunStopped
from raspad.bots.protocol import Bot
from raspad.bots.random_bot import RandomBot
from raspad.bots.search import Searcher
from raspad.bots.simulation.budget import budget_for, keeping_paid_work
from raspad.bots.simulation.facts import Ending
from raspad.bots.simulation.results import Comparison as Comparison
from raspad.bots.simulation.results import SimulationResults as SimulationResults
from raspad.bots.simulation.run import IN_FLIGHT, Run, Setting
from raspad.bots.simulation.series import BotOrClass
from raspad.bots.simulation.table import ROUNDS, play
from raspad.bots.strategist.bot import Strategist
from raspad.game import StrPath
from raspad.model.position import Position

__all__ = ["Ending", "Setting", "compare", "play", "simulate"]

Results = TypeVar("Results")

BOTS: Mapping[str, Bot] = {
    "strategist": Strategist(),
    "random": RandomBot(),
    "searcher": Searcher(),
    "study-searcher": Searcher(effort=200),  # compiled, 100 pairs take about half an hour on two cores
    "quick-searcher": Searcher(effort=30),
    "bargainer": Bargainer(),
}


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
    favor: str = "default",
    keep: StrPath | None = None,
    in_flight: int = IN_FLIGHT,
    rounds: int = ROUNDS,
    tokens: int | None = None,
    rename: int | None = None,
) -> SimulationResults:
    """Play a series of seeded games between bots, and return each power's results.

    `field` plays every power (the strategist by default), except that a `challenger` takes each seat in turn. `on_game`
    is given each game in order of number. Games are numbered from `first`, so that a series can be continued. They are
    saved in the folder `keep`, and any that are already there are not played again.

    `tokens` is the budget for calls to a model, which is 2,000,000 if a bot is a `LanguageModel`. A run that reaches it
    raises `RunStopped`, which has the `results` of the finished games, and the `folder` to carry on from.
    `rename` is a seed, from which the bots are shown invented names for the provinces and powers.
    """
    return _play(
        {"a": Setting(variant, rules, position)},
        games,
        Run.results,
        lambda side, ending: on_game(ending),
        executor,
        progress,
        seed=seed,
        years=years,
        field=field,
        challenger=challenger,
        favor=favor,
        keep=keep,
        first=first,
        in_flight=in_flight,
        rounds=rounds,
        tokens=tokens,
        rename=rename,
    )


def compare(
    a: Setting,
    b: Setting,
    games: int = 20,
    *,
    on_game: Callable[[str, Ending], object] = lambda side, ending: None,
    executor: Executor | None = None,
    progress: Callable[[], object] = lambda: None,
    **options: Any,
) -> Comparison:
    """Simulate two settings on the same seeds.

    `options` are those of `simulate`; `on_game` is also given "a" or "b".
    """
    return _play({"a": a, "b": b}, games, Run.comparison, on_game, executor, progress, **options)


def _play(
    settings: Mapping[str, Setting],
    games: int,
    sum_up: Callable[[Run], Results],
    on_game: Callable[[str, Ending], object],
    executor: Executor | None,
    progress: Callable[[], object],
    *,
    keep: StrPath | None = None,
    tokens: int | None = None,
    **options: Any,
) -> Results:
    budget = budget_for([options.get("field"), options.get("challenger")], tokens)
    with keeping_paid_work(None if keep is None else Path(keep), budget) as folder:
        run = Run(settings, games, keep=folder, budget=budget, **options)
        try:
            for played in run.play(executor, progress):
                for side, facts in played.items():
                    on_game(side, facts.ending)
        except RunStopped as stop:
            stop.results = sum_up(run) if run.finished else None
            stop.folder = folder if keep or (budget and budget.spent) else None
            raise
        return sum_up(run)
