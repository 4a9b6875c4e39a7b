"""The orders that bots have chosen for the present phase. Secret, and shown only in the GM's preview."""

from typing import NamedTuple

from raspad.hosting.store.tables.queries import Queries


class BotOrdersRecord(NamedTuple):
    power: str
    job_key: str  # the `question` column
    encoded: str


class BotOrderQueries(Queries):
    def of_game(self, game_id: str) -> dict[str, str]:
        """Return the encoded orders by the key of their job. Some may be stale."""
        rows = self._read("SELECT question, encoded FROM bot_orders WHERE game = ?", (game_id,))
        return {row["question"]: row["encoded"] for row in rows}

    def save(self, game_id: str, orders: BotOrdersRecord) -> None:
        query = "REPLACE INTO bot_orders (game, power, question, encoded) VALUES (?, ?, ?, ?)"
        self._write(query, (game_id, orders.power, orders.job_key, orders.encoded))

    def delete_all(self, game_id: str) -> None:
        self._write("DELETE FROM bot_orders WHERE game = ?", (game_id,))
