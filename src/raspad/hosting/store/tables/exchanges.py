"""The proposals to or from a bot, in the form that the bot reads, and their answers."""

import sqlite3
from typing import NamedTuple

from raspad.hosting.store.tables.queries import Queries
from raspad.model.phase import Phase


class ExchangeRecord(NamedTuple):
    message: int
    phase: Phase
    sender: str
    recipient: str
    encoded: str
    accepted: bool | None = None


class ExchangeQueries(Queries):
    def add(self, game_id: str, record: ExchangeRecord) -> None:
        query = """
            INSERT INTO exchanges (game, message, recipient, sender, year, phase, encoded) VALUES (?, ?, ?, ?, ?, ?, ?)
        """
        phase = record.phase
        self._write(
            query, (game_id, record.message, record.recipient, record.sender, phase.year, str(phase), record.encoded)
        )

    def settle(self, game_id: str, record: ExchangeRecord, accepted: bool) -> None:
        query = "UPDATE exchanges SET accepted = ? WHERE game = ? AND year = ? AND message = ? AND recipient = ?"
        self._write(query, (accepted, game_id, record.phase.year, record.message, record.recipient))

    def of_phase(self, game_id: str, phase: Phase) -> list[ExchangeRecord]:
        """List a phase's proposals, oldest first."""
        query = "SELECT * FROM exchanges WHERE game = ? AND year = ? AND phase = ? ORDER BY message, recipient"
        return [_record(row) for row in self._read(query, (game_id, phase.year, str(phase)))]

    def of_seat(self, game_id: str, power: str, since: int) -> list[ExchangeRecord]:
        """List the proposals that this power has made or received since that year, oldest first."""
        query = "SELECT * FROM exchanges WHERE game = ? AND year >= ? AND ? IN (sender, recipient) ORDER BY message"
        return [_record(row) for row in self._read(query, (game_id, since, power))]

    def done_offering(self, game_id: str, phase: Phase) -> set[str]:
        rows = self._read("SELECT power FROM bot_offers WHERE game = ? AND phase = ?", (game_id, str(phase)))
        return {row["power"] for row in rows}

    def mark_done_offering(self, game_id: str, power: str, phase: Phase) -> None:
        self._write("REPLACE INTO bot_offers (game, power, phase) VALUES (?, ?, ?)", (game_id, power, str(phase)))

    def done_talking(self, game_id: str, phase: Phase) -> set[str]:
        rows = self._read("SELECT power FROM bot_talks WHERE game = ? AND phase = ?", (game_id, str(phase)))
        return {row["power"] for row in rows}

    def mark_done_talking(self, game_id: str, power: str, phase: Phase) -> None:
        self._write("REPLACE INTO bot_talks (game, power, phase) VALUES (?, ?, ?)", (game_id, power, str(phase)))


def _record(row: sqlite3.Row) -> ExchangeRecord:
    accepted = None if row["accepted"] is None else bool(row["accepted"])
    phase = Phase.parse(row["phase"])
    return ExchangeRecord(row["message"], phase, row["sender"], row["recipient"], row["encoded"], accepted)
