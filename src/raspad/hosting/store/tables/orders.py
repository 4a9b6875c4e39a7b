"""The orders that wait for the judge. Secret."""

import sqlite3

import msgspec

from raspad.hosting.store.records import EditRecord, OrdersRecord
from raspad.hosting.store.tables.queries import Queries
from raspad.model.phase import Phase

# A text can be read only in the position of its own phase, so old rows have no `encoded` until that phase is reached.
SCHEMA_2 = """
    ALTER TABLE orders ADD COLUMN encoded TEXT;
    ALTER TABLE orders ADD COLUMN only_ahead INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE order_edits (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, power TEXT NOT NULL,
        record TEXT NOT NULL  -- JSON
    );
    CREATE INDEX edits_of_power ON order_edits (game, power);
"""
SCHEMA_3 = """
    ALTER TABLE orders ADD COLUMN has_orders INTEGER NOT NULL DEFAULT 1;
    ALTER TABLE orders ADD COLUMN by_gm INTEGER NOT NULL DEFAULT 0;
    UPDATE orders SET has_orders = NOT only_ahead;
    UPDATE orders SET has_orders = 0 WHERE CASE WHEN json_valid(encoded) THEN  -- those that hold only votes
        json_extract(encoded, '$.by_bot') IS NULL AND (
            SELECT min(json_extract(value, '$.points') IS NOT NULL) FROM json_each(encoded, '$.lines')
            WHERE json_extract(value, '$.order') IS NOT NULL AND json_extract(value, '$.ranked_for') IS NULL
        )
    END;
    ALTER TABLE orders DROP COLUMN only_ahead;
"""
EDITS_REMEMBERED = 200  # for each power


class OrderQueries(Queries):
    def of_phase(self, game_id: str, phase: Phase) -> dict[str, OrdersRecord]:
        """By power."""
        rows = self._read("SELECT * FROM orders WHERE game = ? AND phase = ?", (game_id, str(phase)))
        return {row["power"]: _orders_record(phase, row) for row in rows}

    def save(self, game_id: str, orders: OrdersRecord) -> None:
        query = """
            REPLACE INTO orders (game, phase, power, text, encoded, sent, ready, has_orders, by_gm)
            VALUES (:game, :phase, :power, :text, :encoded, :sent, :ready, :has_orders, :by_gm)
        """
        self._write(query, _orders_columns(game_id, orders))

    def edits(self, game_id: str, power: str) -> list[EditRecord]:
        """The latest, oldest first."""
        rows = self._read("SELECT record FROM order_edits WHERE game = ? AND power = ? ORDER BY id", (game_id, power))
        return [msgspec.json.decode(row["record"], type=EditRecord) for row in rows]

    def save_edit(self, game_id: str, power: str, edit: EditRecord) -> None:
        values = {"game": game_id, "power": power, "record": msgspec.json.encode(edit).decode()}
        self._write("INSERT INTO order_edits (game, power, record) VALUES (:game, :power, :record)", values)
        forget = """
            DELETE FROM order_edits WHERE id IN
            (SELECT id FROM order_edits WHERE game = ? AND power = ? ORDER BY id DESC LIMIT -1 OFFSET ?)
        """
        self._write(forget, (game_id, power, EDITS_REMEMBERED))

    def delete(self, game_id: str, phase: Phase, power: str) -> None:
        self._write("DELETE FROM orders WHERE game = ? AND phase = ? AND power = ?", (game_id, str(phase), power))

    def delete_of_phase(self, game_id: str, phase: Phase) -> None:
        self._write("DELETE FROM orders WHERE game = ? AND phase = ?", (game_id, str(phase)))

    def delete_of_power(self, game_id: str, power: str) -> None:
        self._write("DELETE FROM orders WHERE game = ? AND power = ?", (game_id, power))
        self._write("DELETE FROM order_edits WHERE game = ? AND power = ?", (game_id, power))

    def clear_ready_marks(self, game_id: str) -> None:
        self._write("UPDATE orders SET ready = 0 WHERE game = ?", (game_id,))

    def clear_ready_marks_of_power(self, game_id: str, power: str) -> None:
        self._write("UPDATE orders SET ready = 0 WHERE game = ? AND power = ?", (game_id, power))

    def delete_all(self, game_id: str) -> None:
        self._write("DELETE FROM orders WHERE game = ?", (game_id,))


def _orders_columns(game_id: str, orders: OrdersRecord) -> dict[str, object]:
    return {
        "game": game_id,
        "phase": str(orders.phase),
        "power": orders.power,
        "text": orders.text,
        "encoded": orders.encoded,
        "sent": orders.first_sent,
        "ready": orders.ready,
        "has_orders": orders.has_orders,
        "by_gm": orders.by_gm,
    }


def _orders_record(phase: Phase, row: sqlite3.Row) -> OrdersRecord:
    return OrdersRecord(
        phase=phase,
        power=row["power"],
        text=row["text"],
        encoded=row["encoded"],
        first_sent=row["sent"],
        ready=bool(row["ready"]),
        has_orders=bool(row["has_orders"]),
        by_gm=bool(row["by_gm"]),
    )
