"""The public log, and how far each seat has read it."""

from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile

from raspad.hosting.store.tables.queries import Queries
from raspad.model.phase import Phase


class EventKind(StrEnum):
    CREATED = "created"  # as a lobby
    JOINED = "joined"
    STARTED = "started"
    JUDGED = "judged"
    PAUSED = "paused"
    RESUMED = "resumed"
    DEADLINE = "deadline"  # extended, set, or put back
    GRACE = "grace"  # the deadline has passed, and someone is late
    BREAK = "break"  # asked for, or no longer
    ABSENT = "absent"
    RETURNED = "returned"  # from an absence
    PROPOSED = "proposed"  # an ending, by a player
    EDITED = "edited"
    UNDONE = "undone"
    REOPENED = "reopened"  # the orders that an undo had locked
    ORDERS_CHANGED = "orders changed"  # after an undo, and so with hindsight
    LOCKED = "locked"  # a phase that was judged before has come round again
    LOOKED = "looked"  # the GM, at secrets
    ORDERS_ENTERED = "orders entered"  # by the GM, for a seat; or its ready mark
    SETTINGS = "settings"
    SEAT = "seat"
    RENAMED = "renamed"
    ARCHIVED = "archived"  # or restored
    REPLACED = "replaced"  # by a game file
    ENDED = "ended"
    REVEALED = "revealed"
    PRESS_EXPORTED = "press exported"


@dataclass(frozen=True, slots=True)
class LogEvent:
    """A line of the public log. It has no field for an order, a vote or private press."""

    number: int  # from 1
    at: float
    kind: EventKind
    phase: Phase  # the one judged, or else the one then being played
    text: str
    by_gm: bool
    deadline: float | None  # the one then in force


class EventQueries(Queries):
    def count(self, game_id: str) -> int:
        row = self._read("SELECT max(number) AS last FROM events WHERE game = ?", (game_id,)).fetchone()
        return row["last"] or 0

    def after(self, game_id: str, number: int) -> list[LogEvent]:
        rows = self._read("SELECT * FROM events WHERE game = ? AND number > ? ORDER BY number", (game_id, number))
        return [
            LogEvent(
                number=row["number"],
                at=row["at"],
                kind=EventKind(row["kind"]),
                phase=Phase.parse(row["phase"]),
                text=row["text"],
                by_gm=bool(row["by_gm"]),
                deadline=row["deadline"],
            )
            for row in rows
        ]

    def phases_judged(self, game_id: str) -> set[Phase]:
        """The phases that have been judged since any file replaced the game."""
        query = """
            SELECT phase FROM events WHERE game = :game AND kind = :judged AND number >
            (SELECT coalesce(max(number), 0) FROM events WHERE game = :game AND kind = :replaced)
        """
        rows = self._read(query, {"game": game_id, "judged": EventKind.JUDGED, "replaced": EventKind.REPLACED})
        return {Phase.parse(row["phase"]) for row in rows}

    def latest(self, game_id: str, since: float) -> list[tuple[EventKind, str]]:
        """The kind and text of each event after that time, the latest first."""
        rows = self._read("SELECT at, kind, text FROM events WHERE game = ? ORDER BY number DESC", (game_id,))
        with closing(rows):
            return [(EventKind(row["kind"]), row["text"]) for row in takewhile(lambda row: row["at"] > since, rows)]

    def last_of(self, game_id: str, kinds: Collection[EventKind]) -> tuple[EventKind, Phase] | None:
        """The kind and phase of the latest event that is of one of these kinds."""
        rows = self._read("SELECT kind, phase FROM events WHERE game = ? ORDER BY number DESC", (game_id,))
        with closing(rows):
            last = next((row for row in rows if row["kind"] in kinds), None)
        return None if last is None else (EventKind(last["kind"]), Phase.parse(last["phase"]))

    def add(self, game_id: str, event: LogEvent) -> None:
        row = (game_id, event.number, event.at, event.kind, str(event.phase), event.text, event.by_gm, event.deadline)
        self._write(
            "INSERT INTO events (game, number, at, kind, phase, text, by_gm, deadline) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            row,
        )

    def mark(self, game_id: str, reader: str) -> int:
        row = self._read("SELECT seen FROM log_marks WHERE game = ? AND reader = ?", (game_id, reader)).fetchone()
        return row["seen"] if row else 0

    def save_mark(self, game_id: str, reader: str, seen: int) -> None:
        self._write("REPLACE INTO log_marks (game, reader, seen) VALUES (?, ?, ?)", (game_id, reader, seen))
