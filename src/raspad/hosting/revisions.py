"""Tells, without a look at the database, that nothing about a game has changed."""

import itertools
from collections.abc import Iterable


class Revisions:
    """A revision rises with secrets too, so it is never shown. It lasts only as long as the process."""

    def __init__(self) -> None:
        self._numbers = itertools.count(1)
        self._of_all = 0
        self._by_game: dict[str, int] = {}

    def of(self, game_id: str) -> int:
        """Ask before reading the game, so that a change in between is not missed."""
        return max(self._of_all, self._by_game.get(game_id, 0))

    def advance(self, game_ids: Iterable[str] | None) -> None:
        """After a transaction that may have changed these games; or, with None, any game."""
        if game_ids is None:
            self._of_all = next(self._numbers)
            return
        for game_id in game_ids:
            self._by_game[game_id] = next(self._numbers)
