"""The orders that wait for the judge. Secret."""

import sqlite3
from dataclasses import dataclass

import msgspec

from raspad.hosting.store.tables.queries import Queries
from raspad.model.phase import Phase

EDITS_REMEMBERED = 200  # for each power


@dataclass(frozen=True, slots=True)
class OrdersRecord:
    phase: Phase
    power: str
    text: str  # as it was typed
    encoded: str  # what it was read back as
    first_sent: float
    ready: bool = False
    has_orders: bool = True  # False if it holds only votes, lists for a later phase or remarks
    by_gm: bool = False  # the GM entered them, and the player has not touched them since


@dataclass(frozen=True)
class EditRecord:
    """An edit to a power's orders that has been made. Secret."""

    name: str
    author: str
    wrote: dict[str, list[str]]  # by slot
    conflicts: dict[str, list[str]]


class OrderQueries(Queries):
    def of_phase(self, game_id: str, phase: Phase) -> dict[str, OrdersRecord]:
        """Return a phase's orders, by power."""
        query = "SELECT * FROM orders WHERE game = ? AND phase = ? AND encoded IS NOT NULL"  # see `schema_1.py`
        rows = self._read(query, (game_id, str(phase)))
        return {row["power"]: _orders_record(phase, row) for row in rows}

    def save(self, game_id: str, orders: OrdersRecord) -> None:
        query = """
            REPLACE INTO orders (game, phase, power, text, encoded, sent, ready, has_orders, by_gm)
            VALUES (:game, :phase, :power, :text, :encoded, :sent, :ready, :has_orders, :by_gm)
        """
        self._write(query, _orders_columns(game_id, orders))

    def edits(self, game_id: str, power: str) -> list[EditRecord]:
        """List a power's latest edits, oldest first."""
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
