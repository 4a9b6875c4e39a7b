"""Every query, within one transaction. Records go in and come out; no row leaves this module."""

import json
import sqlite3

from raspad.hosting.links import Visitor
from raspad.hosting.records import GameRecord, ListedGame, MessageRecord, OrdersRecord, SeatRecord
from raspad.hosting.settings import Settings
from raspad.model.phase import Phase

_VISIBLE_PRESS = """
    FROM press
    WHERE game = :game AND (
        recipients IS NULL
        OR sender = :reader
        OR EXISTS (SELECT 1 FROM json_each(recipients) WHERE value IN (SELECT value FROM json_each(:addresses)))
    )
    ORDER BY id
"""


class Repository:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    # Games

    def game(self, game_id: str) -> GameRecord | None:
        row = self._execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
        if row is None:
            return None
        return GameRecord(
            id=row["id"],
            name=row["name"],
            settings=Settings.model_validate_json(row["settings"]),
            gm_hash=row["gm"],
            salt=row["salt"],
            turn=row["turn"],
            anchor=row["anchor"],
            deadline=row["deadline"],
            paused_at=row["paused"],
            wake_at=row["wake"],
            revealed=bool(row["revealed"]),
        )

    def add_game(self, game: GameRecord, file: str) -> None:
        query = """
            INSERT INTO games (id, name, settings, gm, salt, turn, anchor, deadline, paused, wake, revealed)
            VALUES (:id, :name, :settings, :gm, :salt, :turn, :anchor, :deadline, :paused, :wake, :revealed)
        """
        self._execute(query, _game_columns(game))
        self._execute("INSERT INTO files (game, text) VALUES (?, ?)", (game.id, file))

    def update_game(self, game: GameRecord) -> None:
        query = """
            UPDATE games
            SET name = :name, settings = :settings, gm = :gm, turn = :turn,
                anchor = :anchor, deadline = :deadline, paused = :paused, wake = :wake, revealed = :revealed
            WHERE id = :id
        """
        self._execute(query, _game_columns(game))

    def games(self) -> list[ListedGame]:
        """The newest first."""
        rows = self._execute("SELECT id, name FROM games ORDER BY rowid DESC")
        return [ListedGame(row["id"], row["name"]) for row in rows]

    def games_due(self, now: float) -> list[str]:
        return [row["id"] for row in self._execute("SELECT id FROM games WHERE wake <= ?", (now,))]

    def game_file(self, game_id: str) -> str:
        text: str = self._execute("SELECT text FROM files WHERE game = ?", (game_id,)).fetchone()["text"]
        return text

    def update_game_file(self, game_id: str, file: str) -> None:
        self._execute("UPDATE files SET text = ? WHERE game = ?", (file, game_id))

    # Seats

    def seats(self, game_id: str) -> dict[str, SeatRecord]:
        """By each seat's first power."""
        rows = self._execute("SELECT power, link, draw FROM seats WHERE game = ?", (game_id,))
        return {row["power"]: SeatRecord(row["power"], row["link"], bool(row["draw"])) for row in rows}

    def save_seat(self, game_id: str, seat: SeatRecord) -> None:
        query = "REPLACE INTO seats (game, power, link, draw) VALUES (?, ?, ?, ?)"
        self._execute(query, (game_id, seat.power, seat.link_hash, seat.wants_draw))

    # Orders

    def orders(self, game_id: str, phase: Phase) -> dict[str, OrdersRecord]:
        """By power."""
        rows = self._execute("SELECT * FROM orders WHERE game = ? AND phase = ?", (game_id, str(phase)))
        return {row["power"]: _orders_record(phase, row) for row in rows}

    def save_orders(self, game_id: str, orders: OrdersRecord) -> None:
        query = """
            REPLACE INTO orders (game, phase, power, text, encoded, sent, ready)
            VALUES (:game, :phase, :power, :text, :encoded, :sent, :ready)
        """
        self._execute(query, _orders_columns(game_id, orders))

    def games_with_unread_orders(self) -> list[str]:
        return [row["game"] for row in self._execute("SELECT DISTINCT game FROM orders WHERE encoded IS NULL")]

    def delete_orders(self, game_id: str, phase: Phase, power: str) -> None:
        self._execute("DELETE FROM orders WHERE game = ? AND phase = ? AND power = ?", (game_id, str(phase), power))

    def delete_orders_of_phase(self, game_id: str, phase: Phase) -> None:
        self._execute("DELETE FROM orders WHERE game = ? AND phase = ?", (game_id, str(phase)))

    def delete_orders_of_power(self, game_id: str, power: str) -> None:
        self._execute("DELETE FROM orders WHERE game = ? AND power = ?", (game_id, power))

    def clear_ready_marks(self, game_id: str) -> None:
        self._execute("UPDATE orders SET ready = 0 WHERE game = ?", (game_id,))

    def clear_ready_marks_of_power(self, game_id: str, power: str) -> None:
        self._execute("UPDATE orders SET ready = 0 WHERE game = ? AND power = ?", (game_id, power))

    # Press

    def messages_for(self, game_id: str, reader: Visitor) -> list[MessageRecord]:
        """Those that are public, from this reader or to this reader, oldest first."""
        rows = self._execute(f"SELECT * {_VISIBLE_PRESS}", _reader_columns(game_id, reader))
        return [_message_record(row) for row in rows]

    def senders_for(self, game_id: str, reader: Visitor) -> list[str]:
        """The sender of each of `messages_for`, which is all that a poll needs."""
        rows = self._execute(f"SELECT sender {_VISIBLE_PRESS}", _reader_columns(game_id, reader))
        return [row["sender"] for row in rows]

    def count_messages_from(self, game_id: str, sender: str) -> int:
        query = "SELECT count(*) AS sent FROM press WHERE game = ? AND sender = ?"
        sent: int = self._execute(query, (game_id, sender)).fetchone()["sent"]
        return sent

    def add_message(self, game_id: str, message: MessageRecord) -> None:
        recipients = None if message.recipients is None else json.dumps(message.recipients)
        query = "INSERT INTO press (game, phase, sent, sender, recipients, text) VALUES (?, ?, ?, ?, ?, ?)"
        self._execute(query, (game_id, str(message.phase), message.sent, message.sender, recipients, message.text))

    def read_mark(self, game_id: str, reader: str) -> int:
        """How many of its messages this reader has seen."""
        row = self._execute("SELECT seen FROM read_marks WHERE game = ? AND reader = ?", (game_id, reader)).fetchone()
        return row["seen"] if row else 0

    def save_read_mark(self, game_id: str, reader: str, seen: int) -> None:
        self._execute("REPLACE INTO read_marks (game, reader, seen) VALUES (?, ?, ?)", (game_id, reader, seen))


def _game_columns(game: GameRecord) -> dict[str, object]:
    return {
        "id": game.id,
        "name": game.name,
        "settings": game.settings.model_dump_json(),
        "gm": game.gm_hash,
        "salt": game.salt,
        "turn": game.turn,
        "anchor": game.anchor,
        "deadline": game.deadline,
        "paused": game.paused_at,
        "wake": game.wake_at,
        "revealed": game.revealed,
    }


def _orders_columns(game_id: str, orders: OrdersRecord) -> dict[str, object]:
    return {
        "game": game_id,
        "phase": str(orders.phase),
        "power": orders.power,
        "text": orders.text,
        "encoded": orders.encoded,
        "sent": orders.first_sent,
        "ready": orders.ready,
    }


def _orders_record(phase: Phase, row: sqlite3.Row) -> OrdersRecord:
    return OrdersRecord(
        phase=phase,
        power=row["power"],
        text=row["text"],
        encoded=row["encoded"],
        first_sent=row["sent"],
        ready=bool(row["ready"]),
    )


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
