"""Each game's own row."""

import json
import sqlite3

from pydantic import ValidationError

from raspad.hosting.settings import Settings
from raspad.hosting.store.records import GameRecord, ListedGame
from raspad.hosting.store.tables.queries import Queries
from raspad.model.frozen import FrozenDict

SCHEMA_2 = """
    ALTER TABLE games ADD COLUMN lobby INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN damage TEXT NOT NULL DEFAULT '';
    ALTER TABLE games ADD COLUMN settings_version INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN setup_steps INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN locked INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE games ADD COLUMN missed TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE games ADD COLUMN just_missed TEXT NOT NULL DEFAULT '[]';
    CREATE INDEX deadlines ON games (deadline);
    CREATE TABLE probe (filler BLOB);  -- written to learn whether a full disk has room again
"""
SCHEMA_3 = "ALTER TABLE games DROP COLUMN restored;"  # the game itself knows which phases were taken back
# Schema 1's tables, which a deletion does not cascade to.
_OLDER_TABLES = ("files", "seats", "orders", "press", "read_marks")
PROBE_BYTES = 1_000_000


class GameQueries(Queries):
    def get(self, game_id: str) -> GameRecord | None:
        row = self._read("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
        return None if row is None else _record(row)

    def add(self, game: GameRecord) -> None:
        columns = _columns(game)
        values = ", ".join(f":{name}" for name in columns)
        self._write(f"INSERT INTO games ({', '.join(columns)}) VALUES ({values})", columns)

    def update(self, game: GameRecord) -> None:
        columns = _columns(game)
        changes = ", ".join(f"{name} = :{name}" for name in columns if name != "id")
        self._write(f"UPDATE games SET {changes} WHERE id = :id", columns)

    def set_aside(self, game_id: str, damage: str) -> None:
        self._write("UPDATE games SET damage = ?, wake = NULL WHERE id = ?", (damage, game_id))

    def try_again(self, now: float) -> None:
        """Every game that was set aside gets another look."""
        self._write("UPDATE games SET damage = '', wake = ? WHERE damage != ''", (now,))

    def delete(self, game_id: str) -> None:
        present = {row["name"] for row in self._read("SELECT name FROM sqlite_master WHERE type = 'table'")}
        for table in filter(present.__contains__, _OLDER_TABLES):
            self._write(f"DELETE FROM {table} WHERE game = ?", (game_id,))
        self._write("DELETE FROM games WHERE id = ?", (game_id,))

    def listed(self) -> list[ListedGame]:
        """The newest first."""
        rows = self._read("SELECT id, name, lobby, archived, damage FROM games ORDER BY rowid DESC")
        return [
            ListedGame(row["id"], row["name"], bool(row["lobby"]), bool(row["archived"]), row["damage"]) for row in rows
        ]

    def due(self, now: float) -> list[str]:
        return [row["id"] for row in self._read("SELECT id FROM games WHERE wake <= ? ORDER BY wake", (now,))]

    def closing_before(self, time: float) -> list[str]:
        """Running games whose deadline, or wait for the absent, ends before then."""
        query = """
            SELECT id FROM games LEFT JOIN timings ON timings.game = id
            WHERE (deadline < :time OR absent_until < :time) AND paused IS NULL AND wake IS NOT NULL
        """
        return [row["id"] for row in self._read(query, {"time": time})]

    def probe(self) -> None:
        self._write("INSERT INTO probe VALUES (zeroblob(?))", (PROBE_BYTES,))

    def clear_probe(self) -> None:
        self._write("DELETE FROM probe")


def _record(row: sqlite3.Row) -> GameRecord:
    try:
        settings, damage = Settings.model_validate_json(row["settings"]), row["damage"]
    except ValidationError:  # so that it can still be deleted or replaced
        settings, damage = Settings(), "its settings cannot be read"
    return GameRecord(
        id=row["id"],
        name=row["name"],
        settings=settings,
        gm_hash=row["gm"],
        salt=row["salt"],
        turn=row["turn"],
        anchor=row["anchor"],
        deadline=row["deadline"],
        paused_at=row["paused"],
        wake_at=row["wake"],
        revealed=bool(row["revealed"]),
        in_lobby=bool(row["lobby"]),
        archived=bool(row["archived"]),
        damage=damage,
        settings_version=row["settings_version"],
        setup_steps=row["setup_steps"],
        orders_locked=bool(row["locked"]),
        missed=FrozenDict(json.loads(row["missed"])),
        just_missed=tuple(json.loads(row["just_missed"])),
    )


def _columns(game: GameRecord) -> dict[str, object]:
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
        "lobby": game.in_lobby,
        "archived": game.archived,
        "damage": game.damage,
        "settings_version": game.settings_version,
        "setup_steps": game.setup_steps,
        "locked": game.orders_locked,
        "missed": json.dumps(game.missed),
        "just_missed": json.dumps(game.just_missed),
    }
