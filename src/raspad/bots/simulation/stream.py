"""Plays a run's games a few at a time, and yields their facts in order, wherever and whenever they were played."""

from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from itertools import islice

from raspad.bots.simulation.facts import GameFacts
from raspad.bots.simulation.keeping import KeptGames
from raspad.bots.simulation.series import Played, Series, play_one

Key = tuple[str, int]  # a game's side and number


class GameStream:
    """Yields the facts of the games asked for. Only `in_flight` games are ever queued, playing or awaiting their turn.

    `on_game` is called as each game ends, or is found in `kept`, and is told whether it was found there.
    """

    def __init__(
        self,
        sides: Mapping[str, Series],
        kept: KeptGames | None,
        executor: Executor | None,
        in_flight: int,
        on_game: Callable[[bool], object],
    ) -> None:
        self._sides, self._kept, self._executor, self._on_game = sides, kept, executor, on_game
        self._in_flight = in_flight if executor else 1
        self._playing: dict[Future[Played], Key] = {}
        self._ready: dict[Key, GameFacts] = {}

    def facts(self, keys: Iterable[Key]) -> Generator[GameFacts, None, None]:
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
            for future in self._playing:
                future.cancel()

    def _start(self, key: Key) -> None:
        side, number = key
        if self._kept and (facts := self._kept.facts(side, number)):
            self._ready[key] = facts
            self._on_game(True)
        elif self._executor:
            self._playing[self._executor.submit(play_one, self._sides[side], number, bool(self._kept))] = key
        else:
            self._finish(key, play_one(self._sides[side], number, bool(self._kept)))

    def _collect(self) -> None:
        """Wait for a game to end. It is saved at once, even if an earlier one is still playing."""
        done, _ = wait(self._playing, return_when=FIRST_COMPLETED)
        for future in sorted(done, key=lambda each: each.exception() is not None):  # a failure must lose no other game
            self._finish(self._playing.pop(future), future.result())

    def _finish(self, key: Key, played: Played) -> None:
        if self._kept and played.file:
            self._kept.save(key[0], played.facts, played.file)
        self._ready[key] = played.facts
        self._on_game(False)
