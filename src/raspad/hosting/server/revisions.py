"""Tells, without a look at the database, that nothing about a game has changed."""

import itertools
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager


class Revisions:
    """A number for each game that rises with every write. It rises with secrets too, so it is never shown."""

    def __init__(self) -> None:
        self._numbers = itertools.count(1)
        self._of_all = 0
        self._by_game: dict[str, int] = {}
        self._watchers: dict[str, set[Callable[[], object]]] = {}  # by game
        self._watchers_lock = threading.Lock()

    def of(self, game_id: str) -> int:
        """Return a game's revision. Ask before reading the game, so that a change in between is not missed."""
        return max(self._of_all, self._by_game.get(game_id, 0))

    def advance(self, game_ids: Collection[str] | None) -> None:
        """Raise the revision of these games, or with None of all, and tell their watchers."""
        if game_ids is None:
            self._of_all = next(self._numbers)
        for game_id in game_ids or ():
            self._by_game[game_id] = next(self._numbers)
        with self._watchers_lock:
            for game_id in self._watchers if game_ids is None else game_ids:
                for tell in self._watchers.get(game_id, ()):
                    tell()

    @contextmanager
    def watching(self, game_id: str, tell: Callable[[], object]) -> Iterator[None]:
        """Call `tell` whenever the game's revision rises. It runs in the writer's thread, and must be brief."""
        with self._watchers_lock:
            self._watchers.setdefault(game_id, set()).add(tell)
        try:
            yield
        finally:
            with self._watchers_lock:
                self._watchers[game_id].remove(tell)
                if not self._watchers[game_id]:
                    del self._watchers[game_id]
