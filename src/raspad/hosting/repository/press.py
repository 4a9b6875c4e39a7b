"""Messages, and how far each reader has read them."""

import json
import sqlite3
from dataclasses import dataclass

from raspad.hosting.links import Visitor
from raspad.hosting.repository.queries import Queries
from raspad.model.phase import Phase

SCHEMA_2 = ""
_VISIBLE_PRESS = """
    FROM press
    WHERE game = :game AND (
        recipients IS NULL
        OR sender = :reader
        OR EXISTS (SELECT 1 FROM json_each(recipients) WHERE value IN (SELECT value FROM json_each(:addresses)))
    )
    ORDER BY id
"""


@dataclass(frozen=True, slots=True)
class MessageRecord:
    phase: Phase
    sent: float
    sender: str
    recipients: tuple[str, ...] | None  # None for everyone
    text: str


class PressQueries(Queries):
    def messages_for(self, game_id: str, reader: Visitor) -> list[MessageRecord]:
        """Those that are public, from this reader or to this reader, oldest first."""
        rows = self._read(f"SELECT * {_VISIBLE_PRESS}", _reader_columns(game_id, reader))
        return [_message_record(row) for row in rows]

    def senders_for(self, game_id: str, reader: Visitor) -> list[str]:
        """The sender of each of `messages_for`, which is all that a poll needs."""
        rows = self._read(f"SELECT sender {_VISIBLE_PRESS}", _reader_columns(game_id, reader))
        return [row["sender"] for row in rows]

    def count_messages_from(self, game_id: str, sender: str) -> int:
        query = "SELECT count(*) AS sent FROM press WHERE game = ? AND sender = ?"
        sent: int = self._read(query, (game_id, sender)).fetchone()["sent"]
        return sent

    def add_message(self, game_id: str, message: MessageRecord) -> None:
        recipients = None if message.recipients is None else json.dumps(message.recipients)
        query = "INSERT INTO press (game, phase, sent, sender, recipients, text) VALUES (?, ?, ?, ?, ?, ?)"
        self._write(query, (game_id, str(message.phase), message.sent, message.sender, recipients, message.text))

    def read_mark(self, game_id: str, reader: str) -> int:
        """How many of its messages this reader has seen."""
        row = self._read("SELECT seen FROM read_marks WHERE game = ? AND reader = ?", (game_id, reader)).fetchone()
        return row["seen"] if row else 0

    def save_read_mark(self, game_id: str, reader: str, seen: int) -> None:
        self._write("REPLACE INTO read_marks (game, reader, seen) VALUES (?, ?, ?)", (game_id, reader, seen))


def _reader_columns(game_id: str, reader: Visitor) -> dict[str, str]:
    return {"game": game_id, "reader": reader.name, "addresses": json.dumps([reader.name, *reader.powers])}


def _message_record(row: sqlite3.Row) -> MessageRecord:
    recipients = None if row["recipients"] is None else tuple(json.loads(row["recipients"]))
    return MessageRecord(
        phase=Phase.parse(row["phase"]),
        sent=row["sent"],
        sender=row["sender"],
        recipients=recipients,
        text=row["text"],
    )
