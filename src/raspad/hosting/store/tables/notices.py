"""The channels by which people hear of a game, and the outbox of what is yet to reach them."""

import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from enum import StrEnum

from raspad.hosting.store.tables.queries import Queries


class ChannelKind(StrEnum):
    PUSH = "push"
    MAIL = "mail"
    DISCORD = "discord"  # a webhook
    VENUE = "venue"  # the Discord bot sends these, and nobody sets them up


class NoticeTopic(StrEnum):
    """What a channel's owner may choose to hear of."""

    JUDGED = "judged"
    DEADLINE = "deadline"
    PRESS = "press"
    GM = "gm"
    START = "start"
    END = "end"


class PersonalNotice(StrEnum):
    """A kind of notice that concerns its reader, which is sent unless the channel has no topic at all."""

    SEAT = "seat"  # such as an absence
    CLOCK = "clock"  # the game waits for the reader, or no longer
    GRACE = "grace"
    TABLE = "table"  # a break or an ending is proposed
    FAREWELL = "farewell"  # the reader has lost the seat
    TROUBLE = "trouble"  # for the GM: the bot cannot post somewhere


class RequestedNotice(StrEnum):
    """A kind of notice that somebody asked for, which is sent whatever the channel's topics."""

    CONFIRM = "confirm"
    LINK = "link"
    TEST = "test"


NoticeKind = NoticeTopic | PersonalNotice | RequestedNotice
_NOTICE_KINDS: dict[str, NoticeKind] = {kind: kind for kind in (*NoticeTopic, *PersonalNotice, *RequestedNotice)}


@dataclass(frozen=True, slots=True)
class ChannelRecord:
    """One device, mail address, webhook or Discord account, in one game."""

    game: str
    holder: str | None  # the hash of its owner's link; None for the game's own channels
    kind: ChannelKind
    service: str  # channels of one service wait only for each other
    address: str  # secret: an endpoint, a mail address, a webhook's URL or an account
    topics: frozenset[NoticeTopic]
    label: str = ""  # its owner's name for a device
    p256dh: str = ""
    auth: str = ""
    token: str | None = None  # in a mail's links; it can only confirm and stop
    confirmed: bool = True
    stopped: bool = False  # it failed for good
    failure: str | None = None
    failing_since: float | None = None
    attempts: int = 0  # failures in a row
    rests_until: float = 0
    zone: str | None = None  # its reader's time zone
    leaving: bool = False  # its owner has lost the seat, and it goes once its farewell has been sent
    id: int = 0  # given when it is stored


@dataclass(frozen=True, slots=True)
class NoticeRecord:
    """A notice in the outbox. Its words are the public log's or are fixed, so it cannot hold a secret."""

    about: NoticeKind
    text: str = ""
    phase: str | None = None  # the one that was judged, or whose deadline is near
    posts_sent: int = 0  # a report takes several posts to Discord
    id: int = 0  # given when it is stored
    source: int | None = None  # the number of its log event, or of its message in the reader's mailbox
    unconfirmed: str | None = None  # the bot's note of a post that it began, and that may or may not have arrived


@dataclass(frozen=True, slots=True)
class DueChannel:
    id: int
    service: str


@dataclass(frozen=True, slots=True)
class GameDeadline:
    game: str
    deadline: float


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
        """List a game's channels, without those that are leaving."""
        rows = self._read("SELECT * FROM channels WHERE game = ? AND NOT leaving ORDER BY id", (game_id,))
        return [_channel(row) for row in rows]

    def channels_of(self, game_id: str, holder: str | None) -> list[ChannelRecord]:
        """List the channels that one person has set up."""
        sql = "SELECT * FROM channels WHERE game = ? AND holder IS ? AND kind != ? ORDER BY id"
        return [_channel(row) for row in self._read(sql, (game_id, holder, ChannelKind.VENUE))]

    def devices_at(self, endpoint: str) -> list[ChannelRecord]:
        """The push channels with this endpoint, in all games."""
        rows = self._read("SELECT * FROM channels WHERE address = ? AND kind = ?", (endpoint, ChannelKind.PUSH))
        return [_channel(row) for row in rows]

    def count_failing(self, game_id: str, holder: str | None) -> int:
        sql = "SELECT count(failure) FROM channels WHERE game = ? AND holder IS ? AND kind != ?"
        return int(self._read(sql, (game_id, holder, ChannelKind.VENUE)).fetchone()[0])

    def add_channel(self, channel: ChannelRecord) -> ChannelRecord:
        """Store a new channel, and return it with its id."""
        added = self._write(
            """INSERT INTO channels (game, holder, kind, service, address, topics, label, p256dh, auth, token,
                confirmed, stopped, failure, failing_since, attempts, rests_until, zone)
            VALUES (:game, :holder, :kind, :service, :address, :topics, :label, :p256dh, :auth, :token,
                :confirmed, :stopped, :failure, :failing_since, :attempts, :rests_until, :zone)""",
            _columns(channel),
        )
        return replace(channel, id=added.lastrowid or 0)

    def update_channel(self, channel: ChannelRecord) -> None:
        """Store a channel's changes. Its game, owner and kind never change."""
        self._write(
            """UPDATE channels SET service = :service, address = :address, topics = :topics, label = :label,
                p256dh = :p256dh, auth = :auth, confirmed = :confirmed, stopped = :stopped, failure = :failure,
                failing_since = :failing_since, attempts = :attempts, rests_until = :rests_until, zone = :zone,
                leaving = :leaving
            WHERE id = :id""",
            _columns(channel),
        )

    def note_failure(self, channel_id: int, failure: str) -> None:
        self._write("UPDATE channels SET failure = ? WHERE id = ?", (failure, channel_id))

    def delete_channel(self, channel_id: int) -> None:
        self._write("DELETE FROM channels WHERE id = ?", (channel_id,))

    def delete_if_leaving(self, channel_id: int) -> None:
        """Delete a channel that is leaving, once nothing waits for it."""
        sql = """DELETE FROM channels WHERE id = :id AND leaving
            AND NOT EXISTS (SELECT 1 FROM outbox WHERE channel = :id)"""
        self._write(sql, {"id": channel_id})

    # The outbox

    def add(self, channel_id: int, notice: NoticeRecord, due: float) -> None:
        """Put a notice in the outbox. If a stop link has just removed the channel, nothing happens."""
        self._write(
            """INSERT INTO outbox (channel, about, text, phase, source, posts_sent, due)
            SELECT id, ?, ?, ?, ?, 0, ? FROM channels WHERE id = ?""",
            (notice.about, notice.text, notice.phase, notice.source, due, channel_id),
        )

    def is_waiting(self, channel_id: int, about: NoticeKind) -> bool:
        rows = self._read("SELECT 1 FROM outbox WHERE channel = ? AND about = ? LIMIT 1", (channel_id, about))
        return rows.fetchone() is not None

    def has_other_than(self, channel_id: int, about: NoticeKind) -> bool:
        rows = self._read("SELECT 1 FROM outbox WHERE channel = ? AND about != ? LIMIT 1", (channel_id, about))
        return rows.fetchone() is not None

    def holds(self, notice_id: int) -> bool:
        return self._read("SELECT 1 FROM outbox WHERE id = ?", (notice_id,)).fetchone() is not None

    def count_waiting(self) -> int:
        return int(self._read("SELECT count(*) FROM outbox").fetchone()[0])

    def due_channels(self, now: float) -> list[DueChannel]:
        """List the channels that have a notice due, the one that has waited longest first."""
        rows = self._read(
            """SELECT channel, service FROM outbox INDEXED BY outbox_by_due JOIN channels ON channels.id = channel
            WHERE due <= ? GROUP BY channel ORDER BY min(due)""",
            (now,),
        )
        return [DueChannel(row["channel"], row["service"]) for row in rows]

    def due(self, channel_id: int, now: float, limit: int) -> list[NoticeRecord]:
        """List a channel's due notices, oldest first."""
        sql = "SELECT * FROM outbox WHERE channel = ? AND due <= ? ORDER BY id LIMIT ?"
        return [_notice(row) for row in self._read(sql, (channel_id, now, limit))]

    def waiting(self, game_id: str, about: NoticeTopic) -> list[NoticeRecord]:
        sql = "SELECT outbox.* FROM channels JOIN outbox ON channels.id = channel WHERE game = ? AND about = ?"
        return [_notice(row) for row in self._read(sql, (game_id, about))]

    def begin_post(self, notice_id: int, note: str) -> bool:
        """Note that a notice's next post is on its way. Returns False if the notice has been withdrawn."""
        return self._write("UPDATE outbox SET unconfirmed = ? WHERE id = ?", (note, notice_id)).rowcount > 0

    def count_post(self, notice_id: int) -> None:
        self._write("UPDATE outbox SET posts_sent = posts_sent + 1, unconfirmed = NULL WHERE id = ?", (notice_id,))

    def bring_forward(self, channel_id: int, now: float) -> None:
        self._write("UPDATE outbox SET due = min(due, ?) WHERE channel = ?", (now, channel_id))

    def put_off(self, channel_id: int, until: float) -> None:
        self._write("UPDATE outbox SET due = max(due, ?) WHERE channel = ?", (until, channel_id))

    def delete(self, notices: Iterable[NoticeRecord]) -> None:
        for notice in notices:
            self._write("DELETE FROM outbox WHERE id = ?", (notice.id,))

    def delete_about(self, channel_id: int, about: NoticeKind) -> None:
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

    # Requests for notices, in the table `errands`. They outlive games and channels, so deleting one renews no quota.

    def count_requests(self, payer: str, since: float) -> int:
        sql = "SELECT count(*) FROM errands WHERE payer = ? AND asked > ?"
        return int(self._read(sql, (payer, since)).fetchone()[0])

    def add_request(self, payer: str, asked: float) -> None:
        self._write("INSERT INTO errands (payer, asked) VALUES (?, ?)", (payer, asked))

    def forget_requests(self, until: float) -> None:
        self._write("DELETE FROM errands WHERE asked <= ?", (until,))

    # The server's keys for Web Push

    def vapid_keys(self) -> tuple[str, str] | None:
        """Return the server's private and public key, if it has made them."""
        row = self._read("SELECT private, public FROM vapid_keys").fetchone()
        return None if row is None else (row["private"], row["public"])

    def offer_vapid_keys(self, private: str, public: str) -> None:
        """Store this pair of keys, unless there is one already."""
        self._write("INSERT OR IGNORE INTO vapid_keys (id, private, public) VALUES (1, ?, ?)", (private, public))


def _columns(channel: ChannelRecord) -> dict[str, object]:
    return {**asdict(channel), "topics": " ".join(sorted(channel.topics))}


def _channel(row: sqlite3.Row) -> ChannelRecord:
    fields = dict(row)
    fields.update(
        kind=ChannelKind(row["kind"]),
        topics=frozenset(NoticeTopic(topic) for topic in row["topics"].split()),
        confirmed=bool(row["confirmed"]),
        stopped=bool(row["stopped"]),
        leaving=bool(row["leaving"]),
    )
    return ChannelRecord(**fields)


def _notice(row: sqlite3.Row) -> NoticeRecord:
    fields = {name: row[name] for name in ("text", "phase", "posts_sent", "id", "source", "unconfirmed")}
    return NoticeRecord(_NOTICE_KINDS[row["about"]], **fields)
