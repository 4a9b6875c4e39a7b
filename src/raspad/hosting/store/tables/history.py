"""The game itself: its variant, its present, and a row for each step, so that a turn costs the same at any age."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from raspad.hosting.store.tables import replaced_games
from raspad.hosting.store.tables.queries import Queries, Transaction
from raspad.model.phase import Phase


class StoredPresent(NamedTuple):
    variant_hash: str
    start: str
    text: str


class StepOutline(NamedTuple):
    number: int  # from 1
    phase: Phase
    is_judged: bool
    title: str
    missed: tuple[str, ...] = ()  # the people's powers that sent no orders; its column is `absent`


class HistoryQueries(Queries):
    def __init__(self, transaction: Transaction) -> None:
        super().__init__(transaction)
        self.replaced = replaced_games.ReplacedGameQueries(transaction)

    def variant(self, variant_hash: str) -> str:
        data: str = self._read("SELECT data FROM variants WHERE hash = ?", (variant_hash,)).fetchone()["data"]
        return data

    def save_variant(self, variant_hash: str, data: str) -> None:
        query = "INSERT INTO variants VALUES (?, ?) ON CONFLICT (hash) DO UPDATE SET data = excluded.data"
        self._write(query, (variant_hash, data))

    def drop_unused_variants(self) -> None:
        self._write("DELETE FROM variants WHERE NOT EXISTS (SELECT 1 FROM presents WHERE variant = hash)")

    def present(self, game_id: str) -> StoredPresent | None:
        row = self._read("SELECT variant, start, text FROM presents WHERE game = ?", (game_id,)).fetchone()
        return None if row is None else StoredPresent(row["variant"], row["start"], row["text"])

    def save_present(self, game_id: str, present: StoredPresent) -> None:
        query = "REPLACE INTO presents (game, variant, start, text) VALUES (?, ?, ?, ?)"
        self._write(query, (game_id, present.variant_hash, present.start, present.text))

    def outline(self, game_id: str) -> list[StepOutline]:
        """List a game's steps without their contents, oldest first."""
        return self._outlines("WHERE game = ? ORDER BY number", (game_id,))

    def last_step(self, game_id: str) -> StepOutline | None:
        return next(iter(self._outlines("WHERE game = ? ORDER BY number DESC LIMIT 1", (game_id,))), None)

    def last_movement(self, game_id: str) -> StepOutline | None:
        where = "WHERE game = ? AND judged AND phase LIKE '%M' ORDER BY number DESC LIMIT 1"
        return next(iter(self._outlines(where, (game_id,))), None)

    def _outlines(self, where: str, parameters: Sequence[object]) -> list[StepOutline]:
        rows = self._read(
            f"SELECT number, phase, judged, title, absent FROM steps INDEXED BY outline {where}", parameters
        )
        return [
            StepOutline(
                row["number"],
                Phase.parse(row["phase"]),
                bool(row["judged"]),
                row["title"],
                tuple(json.loads(row["absent"])),
            )
            for row in rows
        ]

    def steps_from(self, game_id: str, first: int) -> list[str]:
        query = "SELECT text FROM steps WHERE game = ? AND number >= ? ORDER BY number"
        return [row["text"] for row in self._read(query, (game_id, first))]

    def steps_at(self, game_id: str, numbers: Sequence[int]) -> list[str]:
        query = "SELECT text FROM steps WHERE game = ? AND number = ?"
        return [self._read(query, (game_id, number)).fetchone()["text"] for number in numbers]

    def add_step(self, game_id: str, step: StepOutline, text: str) -> None:
        row = (game_id, step.number, str(step.phase), step.is_judged, step.title, json.dumps(step.missed), text)
        self._write(
            "INSERT INTO steps (game, number, phase, judged, title, absent, text) VALUES (?, ?, ?, ?, ?, ?, ?)", row
        )

    def drop_steps_from(self, game_id: str, first: int) -> None:
        self._write("DELETE FROM steps WHERE game = ? AND number >= ?", (game_id, first))
