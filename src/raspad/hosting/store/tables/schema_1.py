"""Queries on what schema 1 left, which SQL alone could not convert. Only `hosting/upgrade.py` uses them."""

from typing import NamedTuple

from raspad.hosting.store.tables.press import StoredMessage, json_or_null, stored_message
from raspad.hosting.store.tables.queries import Queries
from raspad.model.phase import Phase


class UnreadText(NamedTuple):
    power: str
    text: str
    first_sent: float
    ready: bool


class Schema1Queries(Queries):
    def games(self) -> list[str]:
        """List the games that have anything left to convert."""
        query = """
            SELECT game FROM files
            UNION SELECT game FROM orders WHERE encoded IS NULL
            UNION SELECT game FROM replaced_orders WHERE encoded IS NULL
            UNION SELECT game FROM press WHERE delivered = 0
        """
        return [row["game"] for row in self._read(query)]

    def file(self, game_id: str) -> str | None:
        row = self._read("SELECT text FROM files WHERE game = ?", (game_id,)).fetchone()
        return None if row is None else str(row["text"])

    def drop_file(self, game_id: str) -> None:
        self._write("DELETE FROM files WHERE game = ?", (game_id,))

    def unread_texts(self, game_id: str, phase: Phase) -> list[UnreadText]:
        query = "SELECT * FROM orders WHERE game = ? AND phase = ? AND encoded IS NULL"
        rows = self._read(query, (game_id, str(phase)))
        return [UnreadText(row["power"], row["text"], row["sent"], bool(row["ready"])) for row in rows]

    def undelivered(self, game_id: str) -> list[StoredMessage]:
        query = "SELECT * FROM press INDEXED BY press_undelivered WHERE game = ? AND delivered = 0 ORDER BY id"
        return [stored_message(row) for row in self._read(query, (game_id,))]

    def mark_delivered(self, stored: StoredMessage) -> None:
        """Mark a message as delivered, and store its sender and recipients as they are now spelt."""
        query = "UPDATE press SET delivered = 1, sender = ?, recipients = ? WHERE id = ?"
        self._write(query, (stored.message.sender, json_or_null(stored.message.recipients), stored.id))

    def take_read_marks(self, game_id: str) -> dict[str, int]:
        """Remove the old read marks, and return how many of its messages each reader had seen."""
        rows = self._read("SELECT reader, seen FROM read_marks WHERE game = ?", (game_id,))
        marks = {row["reader"]: row["seen"] for row in rows}
        self._write("DELETE FROM read_marks WHERE game = ?", (game_id,))
        return marks
