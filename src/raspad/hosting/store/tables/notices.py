"""The channels by which people hear of a game, and the outbox of what is yet to reach them."""

import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, replace

from raspad.hosting.store.notice_records import (
    ChannelKind,
    ChannelRecord,
    DueChannel,
    Errand,
    GameDeadline,
    NoticeRecord,
    Topic,
)
from raspad.hosting.store.tables.queries import Queries

SCHEMA_2 = """
CREATE TABLE channels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    holder TEXT,
    kind TEXT NOT NULL,
    service TEXT NOT NULL,
    address TEXT NOT NULL,
    topics TEXT NOT NULL,
    label TEXT NOT NULL,
    p256dh TEXT NOT NULL,
    auth TEXT NOT NULL,
    token TEXT UNIQUE,
    confirmed INTEGER NOT NULL,
    stopped INTEGER NOT NULL,
    failure TEXT,
    failing_since REAL,
    attempts INTEGER NOT NULL,
    rests_until REAL NOT NULL
);
CREATE INDEX channels_of_holder ON channels (game, holder);
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER NOT NULL REFERENCES channels ON DELETE CASCADE,
    about TEXT NOT NULL,
    text TEXT NOT NULL,
    phase TEXT,
    posts_sent INTEGER NOT NULL,
    due REAL NOT NULL
);
CREATE INDEX outbox_of_channel ON outbox (channel);
CREATE INDEX outbox_by_due ON outbox (due);
CREATE TABLE reminders (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    deadline REAL NOT NULL,
    due REAL
);
CREATE TABLE errands (payer TEXT NOT NULL, asked REAL NOT NULL);
CREATE INDEX errands_of_payer ON errands (payer);
CREATE INDEX errands_by_age ON errands (asked);
CREATE TABLE vapid_keys (id INTEGER PRIMARY KEY CHECK (id = 1), private TEXT NOT NULL, public TEXT NOT NULL);
"""
SCHEMA_3 = "CREATE INDEX channels_by_address ON channels (address);"


class NoticeQueries(Queries):
    # Channels

    def channel(self, channel_id: int) -> ChannelRecord | None:
        return self._one_channel("SELECT * FROM channels WHERE id = ?", channel_id)

    def channel_with_token(self, token: str) -> ChannelRecord | None:
        return self._one_channel("SELECT * FROM channels WHERE token = ?", token)

    def _one_channel(self, sql: str, key: int | str) -> ChannelRecord | None:
        row = self._read(sql, (key,)).fetchone()
        return None if row is None else _channel(row)

    def channels(self, game_id: str) -> list[ChannelRecord]:
        return [_channel(row) for row in self._read("SELECT * FROM channels WHERE game = ? ORDER BY id", (game_id,))]

    def channels_of(self, game_id: str, holder: str | None) -> list[ChannelRecord]:
        rows = self._read("SELECT * FROM channels WHERE game = ? AND holder IS ? ORDER BY id", (game_id, holder))
        return [_channel(row) for row in rows]

    def devices_at(self, endpoint: str) -> list[ChannelRecord]:
        """The push channels with this endpoint, in all games."""
        rows = self._read("SELECT * FROM channels WHERE address = ? AND kind = ?", (endpoint, ChannelKind.PUSH))
        return [_channel(row) for row in rows]

    def count_failing(self, game_id: str, holder: str | None) -> int:
        sql = "SELECT count(failure) FROM channels WHERE game = ? AND holder IS ?"
        return int(self._read(sql, (game_id, holder)).fetchone()[0])

    def add_channel(self, channel: ChannelRecord) -> ChannelRecord:
        """Returns it with its id."""
        added = self._write(
            """INSERT INTO channels (game, holder, kind, service, address, topics, label, p256dh, auth, token,
                confirmed, stopped, failure, failing_since, attempts, rests_until)
            VALUES (:game, :holder, :kind, :service, :address, :topics, :label, :p256dh, :auth, :token,
                :confirmed, :stopped, :failure, :failing_since, :attempts, :rests_until)""",
            _columns(channel),
        )
        return replace(channel, id=added.lastrowid or 0)

    def update_channel(self, channel: ChannelRecord) -> None:
        """Its game, owner and kind never change."""
        self._write(
            """UPDATE channels SET service = :service, address = :address, topics = :topics, label = :label,
                p256dh = :p256dh, auth = :auth, confirmed = :confirmed, stopped = :stopped, failure = :failure,
                failing_since = :failing_since, attempts = :attempts, rests_until = :rests_until
            WHERE id = :id""",
            _columns(channel),
        )

    def delete_channel(self, channel_id: int) -> None:
        self._write("DELETE FROM channels WHERE id = ?", (channel_id,))

    # The outbox

    def add(self, channel_id: int, notice: NoticeRecord, due: float) -> None:
        """A stop link may have just removed the channel, and that must not fail the game's own transaction."""
        self._write(
            """INSERT INTO outbox (channel, about, text, phase, posts_sent, due)
            SELECT id, ?, ?, ?, 0, ? FROM channels WHERE id = ?""",
            (notice.about, notice.text, notice.phase, due, channel_id),
        )

    def is_waiting(self, channel_id: int, about: Topic | Errand) -> bool:
        rows = self._read("SELECT 1 FROM outbox WHERE channel = ? AND about = ? LIMIT 1", (channel_id, about))
        return rows.fetchone() is not None

    def holds(self, notice_id: int) -> bool:
        return self._read("SELECT 1 FROM outbox WHERE id = ?", (notice_id,)).fetchone() is not None

    def count_waiting(self) -> int:
        return int(self._read("SELECT count(*) FROM outbox").fetchone()[0])

    def due_channels(self, now: float) -> list[DueChannel]:
        """Whichever has waited longest comes first."""
        rows = self._read(
            """SELECT channel, service FROM outbox INDEXED BY outbox_by_due JOIN channels ON channels.id = channel
            WHERE due <= ? GROUP BY channel ORDER BY min(due)""",
            (now,),
        )
        return [DueChannel(row["channel"], row["service"]) for row in rows]

    def due(self, channel_id: int, now: float, limit: int) -> list[NoticeRecord]:
        """Oldest first."""
        sql = "SELECT * FROM outbox WHERE channel = ? AND due <= ? ORDER BY id LIMIT ?"
        return [_notice(row) for row in self._read(sql, (channel_id, now, limit))]

    def waiting(self, game_id: str, about: Topic) -> list[NoticeRecord]:
        sql = "SELECT outbox.* FROM channels JOIN outbox ON channels.id = channel WHERE game = ? AND about = ?"
        return [_notice(row) for row in self._read(sql, (game_id, about))]

    def count_post(self, notice_id: int) -> None:
        self._write("UPDATE outbox SET posts_sent = posts_sent + 1 WHERE id = ?", (notice_id,))

    def put_off(self, channel_id: int, until: float) -> None:
        self._write("UPDATE outbox SET due = max(due, ?) WHERE channel = ?", (until, channel_id))

    def delete(self, notices: Iterable[NoticeRecord]) -> None:
        for notice in notices:
            self._write("DELETE FROM outbox WHERE id = ?", (notice.id,))

    def delete_about(self, channel_id: int, about: Topic) -> None:
        self._write("DELETE FROM outbox WHERE channel = ? AND about = ?", (channel_id, about))

    def delete_all(self, channel_id: int) -> None:
        self._write("DELETE FROM outbox WHERE channel = ?", (channel_id,))

    # Reminders. A game has one, for the deadline at which it was planned; `due` is null once it has been given.

    def unplanned_deadlines(self, now: float) -> list[GameDeadline]:
        rows = self._read(
            """SELECT id, games.deadline FROM games LEFT JOIN reminders ON reminders.game = id
            WHERE games.deadline > ? AND paused IS NULL AND reminders.deadline IS NOT games.deadline
                AND EXISTS (SELECT 1 FROM channels WHERE channels.game = games.id)""",
            (now,),
        )
        return [GameDeadline(row["id"], row["deadline"]) for row in rows]

    def plan_reminder(self, game_id: str, deadline: float, due: float | None) -> None:
        sql = "INSERT OR REPLACE INTO reminders (game, deadline, due) SELECT id, ?, ? FROM games WHERE id = ?"
        self._write(sql, (deadline, due, game_id))

    def due_reminders(self, now: float) -> list[GameDeadline]:
        rows = self._read(
            """SELECT id, games.deadline FROM reminders JOIN games ON reminders.game = id
            WHERE due <= ? AND paused IS NULL AND reminders.deadline = games.deadline""",
            (now,),
        )
        return [GameDeadline(row["id"], row["deadline"]) for row in rows]

    # The count of errands outlives games and channels, so that deleting one gives no fresh allowance.

    def count_errands(self, payer: str, since: float) -> int:
        sql = "SELECT count(*) FROM errands WHERE payer = ? AND asked > ?"
        return int(self._read(sql, (payer, since)).fetchone()[0])

    def add_errand(self, payer: str, asked: float) -> None:
        self._write("INSERT INTO errands (payer, asked) VALUES (?, ?)", (payer, asked))

    def forget_errands(self, until: float) -> None:
        self._write("DELETE FROM errands WHERE asked <= ?", (until,))

    # The server's keys for Web Push

    def vapid_keys(self) -> tuple[str, str] | None:
        """The private one, then the public one."""
        row = self._read("SELECT private, public FROM vapid_keys").fetchone()
        return None if row is None else (row["private"], row["public"])

    def offer_vapid_keys(self, private: str, public: str) -> None:
        """The first pair stays."""
        self._write("INSERT OR IGNORE INTO vapid_keys (id, private, public) VALUES (1, ?, ?)", (private, public))


def _columns(channel: ChannelRecord) -> dict[str, object]:
    return {**asdict(channel), "topics": " ".join(sorted(channel.topics))}


def _channel(row: sqlite3.Row) -> ChannelRecord:
    fields = dict(row)
    fields.update(
        kind=ChannelKind(row["kind"]),
        topics=frozenset(Topic(topic) for topic in row["topics"].split()),
        confirmed=bool(row["confirmed"]),
        stopped=bool(row["stopped"]),
    )
    return ChannelRecord(**fields)


def _notice(row: sqlite3.Row) -> NoticeRecord:
    about = Errand(row["about"]) if row["about"] in list(Errand) else Topic(row["about"])
    return NoticeRecord(about, row["text"], row["phase"], row["posts_sent"], row["id"])
