"""Plays a run's games a few at a time, and yields their facts in order, wherever and whenever they were played."""

from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import islice

from raspad.bots.simulation.facts import GameFacts
from raspad.bots.simulation.keeping import KeptGames
from raspad.bots.simulation.paid_games import PaidGames
from raspad.bots.simulation.series import Played, Series, play_one

Key = tuple[str, int]  # a game's side and number


class GameStream:
    """Yields the facts of the games asked for. Only `in_flight` games are ever queued, playing or awaiting their turn.

    `on_game` is called as each game ends, or is found in `kept`, and is told whether it was found there.
    A run with a budget has `paid` and an executor. After it stops, None is yielded for each game that is not finished.
    """

    def __init__(
        self,
        sides: Mapping[str, Series],
        kept: KeptGames | None,
        paid: PaidGames | None,
        executor: Executor | None,
        in_flight: int,
        on_game: Callable[[bool], object],
    ) -> None:
        self._sides, self._kept, self._paid, self._executor, self._on_game = sides, kept, paid, executor, on_game
        self._in_flight = in_flight if executor else 1
        self._playing: dict[Future[Played | None], Key] = {}
        self._ready: dict[Key, GameFacts | None] = {}

    def facts(self, keys: Iterable[Key]) -> Generator[GameFacts | None, None, None]:
        to_start = iter(keys)
        started: list[Key] = []
        try:
            while True:
                for key in islice(to_start, self._in_flight - len(started)):
                    self._start(key)
                    started.append(key)
                if not started:
                    return
                key = started.pop(0)
                while key not in self._ready:
                    self._collect()
                yield self._ready.pop(key)
        finally:
            running = [future for future in self._playing if not future.cancel()]
            if self._paid and running:  # their calls are being paid for, so let those be written down
                self._paid.budget.stop("the simulation was interrupted")
                wait(running)

    def _start(self, key: Key) -> None:
        side, number = key
        series, store = self._sides[side], self._paid or self._kept
        if store and (facts := store.facts(side, number)):
            self._ready[key] = facts
            self._on_game(True)
        elif not self._executor:
            self._finish(key, play_one(series, number, bool(self._kept)))
        elif not self._paid:
            self._playing[self._executor.submit(play_one, series, number, bool(self._kept))] = key
        elif self._paid.budget.stopped_because:
            self._ready[key] = None
        else:
            self._playing[self._executor.submit(self._paid.play, side, series, number)] = key

    def _collect(self) -> None:
        """Wait for a game to end. It is saved at once, even if an earlier one is still playing."""
        done, _ = wait(self._playing, return_when=FIRST_COMPLETED)
        for future in sorted(done, key=lambda each: each.exception() is not None):  # a failure must lose no other game
            self._finish(self._playing.pop(future), future.result())

    def _finish(self, key: Key, played: Played | None) -> None:
        self._ready[key] = played.facts if played else None
        if played:
            if self._kept:
                self._kept.save(key[0], played)
            self._on_game(False)
