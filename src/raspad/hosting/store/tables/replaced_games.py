"""Games that a file has replaced, kept with their orders so that they can be brought back. Secret."""

from dataclasses import dataclass
from typing import NamedTuple

from raspad.hosting.store.tables.queries import Queries

_ORDER_COLUMNS = "phase, power, text, encoded, has_orders"


@dataclass(frozen=True, slots=True)
class ReplacedGame:
    number: int
    at: float  # when it was replaced
    title: str  # its phase, in words


class ReplacedFile(NamedTuple):
    file: str
    setup_steps: int


class ReplacedGameQueries(Queries):
    def listed(self, game_id: str) -> list[ReplacedGame]:
        """List the replaced games, the latest first."""
        rows = self._read(
            "SELECT number, at, title FROM replaced_games WHERE game = ? ORDER BY number DESC", (game_id,)
        )
        return [ReplacedGame(*row) for row in rows]

    def get(self, game_id: str, number: int) -> ReplacedFile | None:
        query = "SELECT file, setup_steps FROM replaced_games WHERE game = ? AND number = ?"
        row = self._read(query, (game_id, number)).fetchone()
        return None if row is None else ReplacedFile(*row)

    def add(self, game_id: str, at: float, title: str, file: str, setup_steps: int) -> None:
        """Keep this file, with a copy of the orders that are in for any phase."""
        query = "INSERT INTO replaced_games SELECT id, turn, ?, ?, ?, ? FROM games WHERE id = ?"
        self._write(query, (at, title, setup_steps, file, game_id))
        copy = f"""
            INSERT INTO replaced_orders
            SELECT game, turn, {_ORDER_COLUMNS} FROM orders JOIN games ON id = game WHERE game = ?
        """
        self._write(copy, (game_id,))

    def move_orders_back(self, game_id: str, number: int) -> None:
        """Put its orders back on file, as sent before any deadline, and forget the replaced game."""
        query = f"""
            INSERT INTO orders (game, sent, {_ORDER_COLUMNS})
            SELECT game, 0, {_ORDER_COLUMNS} FROM replaced_orders WHERE game = ? AND number = ?
        """
        self._write(query, (game_id, number))
        self._write("DELETE FROM replaced_games WHERE game = ? AND number = ?", (game_id, number))

    def keep_newest(self, game_id: str, count: int) -> None:
        query = """
            DELETE FROM replaced_games WHERE game = :game AND number NOT IN
            (SELECT number FROM replaced_games WHERE game = :game ORDER BY number DESC LIMIT :count)
        """
        self._write(query, {"game": game_id, "count": count})
