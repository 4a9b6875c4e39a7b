"""Each game's own row: its name, settings, stage and deadline. Times are in seconds since 1970."""

import json
import sqlite3
from dataclasses import dataclass
from functools import lru_cache

from pydantic import ValidationError

from raspad.hosting.settings import Settings
from raspad.hosting.stage import PauseReason, Stage
from raspad.hosting.store.tables.queries import Queries
from raspad.model.frozen import EMPTY, FrozenDict

_TABLES_WITHOUT_CASCADE = ("files", "seats", "orders", "press", "read_marks")
PROBE_BYTES = 1_000_000
SETTINGS_CACHED = 1000


@dataclass(frozen=True, slots=True)
class GameRecord:
    id: str
    name: str
    settings: Settings
    gm_hash: str  # of the secret in the GM's link
    salt: str  # makes its bots unforeseeable
    stage: Stage
    version: int = 0  # rises with each phase, edit and undo; the table and the API call it `turn`
    anchor: float | None = None  # an earlier deadline of the moves, whose time of day later ones keep
    deadline: float | None = None
    wake_at: float | None = None  # when the game next needs attention
    settings_version: int = 0  # rises with each change of settings
    setup_steps: int = 0  # the steps at the start of its history that no undo takes back
    missed: FrozenDict[str, int] = EMPTY  # the turns that each power's player has missed
    just_missed: tuple[str, ...] = ()  # the powers whose players missed the last movement phase
    break_wishes: FrozenDict[str, float] = EMPTY  # by the hash of each player's link, the oldest first


@dataclass(frozen=True, slots=True)
class ListedGame:
    id: str
    name: str
    in_lobby: bool
    archived: bool
    damage: str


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

    def retry_damaged(self, now: float) -> None:
        """Clear every game's mark of damage, so that it is loaded once more."""
        self._write("UPDATE games SET damage = '', wake = ? WHERE damage != ''", (now,))

    def delete(self, game_id: str) -> None:
        for table in _TABLES_WITHOUT_CASCADE:
            self._write(f"DELETE FROM {table} WHERE game = ?", (game_id,))
        self._write("DELETE FROM games WHERE id = ?", (game_id,))

    def listed(self) -> list[ListedGame]:
        """List all games, the newest first."""
        rows = self._read("SELECT id, name, lobby, archived, damage FROM games ORDER BY rowid DESC")
        return [
            ListedGame(row["id"], row["name"], bool(row["lobby"]), bool(row["archived"]), row["damage"]) for row in rows
        ]

    def due(self, now: float) -> list[str]:
        return [row["id"] for row in self._read("SELECT id FROM games WHERE wake <= ? ORDER BY wake", (now,))]

    def closing_before(self, time: float) -> list[str]:
        """List the running games whose deadline, or short wait, ends before this time."""
        query = """
            SELECT id FROM games LEFT JOIN timings ON timings.game = id
            WHERE (deadline < :time OR absent_until < :time) AND paused IS NULL AND wake IS NOT NULL
        """
        return [row["id"] for row in self._read(query, {"time": time})]

    def probe(self) -> None:
        self._write("INSERT INTO probe VALUES (zeroblob(?))", (PROBE_BYTES,))

    def clear_probe(self) -> None:
        self._write("DELETE FROM probe")


@lru_cache(SETTINGS_CACHED)
def _read_settings(text: str) -> Settings:
    return Settings.model_validate_json(text)


def _record(row: sqlite3.Row) -> GameRecord:
    stage = Stage(
        in_lobby=bool(row["lobby"]),
        paused_at=row["paused"],
        pause_reason=None if row["paused"] is None else PauseReason(row["pause_reason"] or PauseReason.HELD),
        paused_until=row["paused_until"],
        orders_locked=bool(row["locked"]),
        revealed=bool(row["revealed"]),
        press_exported=bool(row["press_exported"]),
        archived=bool(row["archived"]),
        damage=row["damage"],
    )
    try:
        settings = _read_settings(row["settings"])
    except ValidationError:  # so that it can still be deleted or replaced
        settings, stage = Settings(), stage.mark_damaged("its settings cannot be read")
    return GameRecord(
        id=row["id"],
        name=row["name"],
        settings=settings,
        gm_hash=row["gm"],
        salt=row["salt"],
        stage=stage,
        version=row["turn"],
        anchor=row["anchor"],
        deadline=row["deadline"],
        wake_at=row["wake"],
        settings_version=row["settings_version"],
        setup_steps=row["setup_steps"],
        missed=FrozenDict(json.loads(row["missed"])),
        just_missed=tuple(json.loads(row["just_missed"])),
        break_wishes=FrozenDict(json.loads(row["break_wishes"])),
    )


def _columns(game: GameRecord) -> dict[str, object]:
    return {
        "id": game.id,
        "name": game.name,
        "settings": game.settings.model_dump_json(),
        "gm": game.gm_hash,
        "salt": game.salt,
        "turn": game.version,
        "anchor": game.anchor,
        "deadline": game.deadline,
        "paused": game.stage.paused_at,
        "pause_reason": game.stage.pause_reason,
        "paused_until": game.stage.paused_until,
        "wake": game.wake_at,
        "revealed": game.stage.revealed,
        "press_exported": game.stage.press_exported,
        "lobby": game.stage.in_lobby,
        "archived": game.stage.archived,
        "damage": game.stage.damage,
        "settings_version": game.settings_version,
        "setup_steps": game.setup_steps,
        "locked": game.stage.orders_locked,
        "missed": json.dumps(game.missed),
        "just_missed": json.dumps(game.just_missed),
        "break_wishes": json.dumps(game.break_wishes),
    }
