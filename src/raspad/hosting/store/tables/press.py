"""Messages, and each reader's mailbox of them.

A message is stored once and delivered to each mailbox that may see it, under that mailbox's next number.
The counts are kept as it goes, so that no query but a search or a request for everything grows with the press.
"""

import json
import sqlite3
from collections.abc import Iterable
from itertools import islice

from raspad.hosting.press.proposals import NO_TERMS, Proposal, ProposedLine, Terms
from raspad.hosting.store.press_records import (
    ConversationRecord,
    InboxEntry,
    MailboxCounts,
    MessageRecord,
    PressPage,
    Reply,
    StoredMessage,
)
from raspad.hosting.store.tables.queries import Queries
from raspad.model.phase import Phase

SCHEMA_2 = """
    -- Who shares a seat is in the game's file, so schema 1's messages are delivered by `mailboxes.catch_up`.
    ALTER TABLE press ADD COLUMN delivered INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE press ADD COLUMN client_key TEXT;
    ALTER TABLE press ADD COLUMN proposal TEXT;
    ALTER TABLE press ADD COLUMN terms TEXT;
    ALTER TABLE press ADD COLUMN asks INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE press ADD COLUMN reply_to INTEGER;  -- an id in press
    ALTER TABLE press ADD COLUMN is_yes INTEGER;
    CREATE INDEX press_undelivered ON press (game) WHERE delivered = 0;
    CREATE UNIQUE INDEX press_by_key ON press (game, sender, client_key) WHERE client_key IS NOT NULL;
    CREATE TABLE mailboxes (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, mailbox TEXT NOT NULL,
        messages INTEGER NOT NULL, unread INTEGER NOT NULL, sent INTEGER NOT NULL,
        PRIMARY KEY (game, mailbox)
    ) WITHOUT ROWID;
    CREATE TABLE conversations (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, mailbox TEXT NOT NULL, conversation TEXT NOT NULL,
        messages INTEGER NOT NULL, unread INTEGER NOT NULL, newest INTEGER NOT NULL, seen INTEGER NOT NULL,
        PRIMARY KEY (game, mailbox, conversation)
    ) WITHOUT ROWID;
    CREATE TABLE deliveries (
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE, mailbox TEXT NOT NULL, number INTEGER NOT NULL,
        message INTEGER NOT NULL,  -- its id in press
        conversation TEXT NOT NULL, is_news INTEGER NOT NULL,
        PRIMARY KEY (game, mailbox, number)
    ) WITHOUT ROWID;
    CREATE INDEX deliveries_by_conversation ON deliveries (game, mailbox, conversation, number);
"""

NO_LIMIT = -1  # as SQLite spells it
PAST_EVERY_NUMBER = 2**62


class PressQueries(Queries):
    # Messages

    def add(self, game_id: str, message: MessageRecord) -> StoredMessage:
        query = """
            INSERT INTO press (
                game, phase, sent, sender, recipients, text, client_key,
                proposal, terms, asks, reply_to, is_yes, delivered
            ) VALUES (
                :game, :phase, :sent, :sender, :recipients, :text, :client_key,
                :proposal, :terms, :asks, :reply_to, :is_yes, 1
            )
        """
        columns = {
            "game": game_id,
            "phase": str(message.phase),
            "sent": message.sent,
            "sender": message.sender,
            "recipients": _json_or_null(message.recipients),
            "text": message.text,
            "client_key": message.client_key,
            "proposal": _json_or_null(message.proposal),
            "terms": None if message.terms == NO_TERMS else json.dumps(message.terms),
            "asks": message.asks,
            "reply_to": message.reply.to if message.reply else None,
            "is_yes": message.reply.yes if message.reply else None,
        }
        message_id = self._write(query, columns).lastrowid
        assert message_id is not None
        return StoredMessage(message_id, message)

    def message(self, message_id: int) -> MessageRecord:
        return _stored(self._read("SELECT * FROM press WHERE id = ?", (message_id,)).fetchone()).message

    def with_key(self, game_id: str, sender: str, client_key: str) -> MessageRecord | None:
        query = "SELECT * FROM press WHERE game = ? AND sender = ? AND client_key = ?"
        row = self._read(query, (game_id, sender, client_key)).fetchone()
        return _stored(row).message if row else None

    # Mailboxes

    def counts(self, game_id: str, mailbox: str) -> MailboxCounts:
        row = self._read("SELECT * FROM mailboxes WHERE game = ? AND mailbox = ?", (game_id, mailbox)).fetchone()
        return MailboxCounts(row["messages"], row["unread"], row["sent"]) if row else MailboxCounts()

    def deliver(self, game_id: str, mailbox: str, stored: StoredMessage, conversation: str, *, is_news: bool) -> None:
        """News is unread until its conversation's mark passes it."""
        columns = {
            "game": game_id,
            "mailbox": mailbox,
            "number": self.counts(game_id, mailbox).messages + 1,
            "message": stored.id,
            "conversation": conversation,
            "unread": 1 if is_news else 0,
            "sent": 1 if stored.message.sender == mailbox else 0,
        }
        delivery = """
            INSERT INTO deliveries (game, mailbox, number, message, conversation, is_news)
            VALUES (:game, :mailbox, :number, :message, :conversation, :unread)
        """
        in_mailbox = """
            INSERT INTO mailboxes (game, mailbox, messages, unread, sent) VALUES (:game, :mailbox, 1, :unread, :sent)
            ON CONFLICT (game, mailbox) DO UPDATE SET messages = :number, unread = unread + :unread, sent = sent + :sent
        """
        in_conversation = """
            INSERT INTO conversations (game, mailbox, conversation, messages, unread, newest, seen)
            VALUES (:game, :mailbox, :conversation, 1, :unread, :number, 0)
            ON CONFLICT (game, mailbox, conversation)
            DO UPDATE SET messages = messages + 1, unread = unread + :unread, newest = :number
        """
        for query in (delivery, in_mailbox, in_conversation):
            self._write(query, columns)

    def entries(self, game_id: str, mailbox: str, page: PressPage) -> list[InboxEntry]:
        """Oldest first."""
        one_conversation = page.conversation is not None
        query = f"""
            SELECT press.*, number, conversation, is_news AND number > seen AS unread
            FROM deliveries {"INDEXED BY deliveries_by_conversation" if one_conversation else ""}
            CROSS JOIN conversations USING (game, mailbox, conversation)  -- CROSS keeps the tables in this order
            CROSS JOIN press ON press.id = message
            WHERE deliveries.game = :game AND mailbox = :mailbox AND number > :after AND number < :before
                {"AND conversation = :conversation" if one_conversation else ""}
            ORDER BY number {"DESC" if page.after is None else "ASC"}
            LIMIT :limit
        """
        columns = {
            "game": game_id,
            "mailbox": mailbox,
            "conversation": page.conversation,
            "after": page.after or 0,
            "before": PAST_EVERY_NUMBER if page.before is None else page.before,
            "limit": NO_LIMIT if page.limit is None or page.search else page.limit,
        }
        found: Iterable[sqlite3.Row] = self._read(query, columns)
        if page.search:  # SQLite folds the case of ASCII alone
            wanted = page.search.casefold()
            found = islice((row for row in found if wanted in row["text"].casefold()), page.limit)
        rows = sorted(found, key=lambda row: row["number"])
        return [self._entry(mailbox, row) for row in rows]

    def _entry(self, mailbox: str, row: sqlite3.Row) -> InboxEntry:
        replies_to = None
        if row["reply_to"] is not None:
            query = """
                SELECT number FROM deliveries INDEXED BY deliveries_by_conversation
                WHERE game = ? AND mailbox = ? AND conversation = ? AND number < ? AND message = ?
                ORDER BY number DESC LIMIT 1
            """
            place = (row["game"], mailbox, row["conversation"], row["number"], row["reply_to"])
            found = self._read(query, place).fetchone()
            replies_to = found["number"] if found else None
        return InboxEntry(row["number"], row["conversation"], bool(row["unread"]), _stored(row), replies_to)

    def delete_mailbox(self, game_id: str, mailbox: str) -> None:
        for table in ("deliveries", "conversations", "mailboxes"):
            self._write(f"DELETE FROM {table} WHERE game = ? AND mailbox = ?", (game_id, mailbox))

    # Conversations

    def conversations(self, game_id: str, mailbox: str) -> list[ConversationRecord]:
        """The one with the newest message first."""
        query = "SELECT * FROM conversations WHERE game = ? AND mailbox = ? ORDER BY newest DESC"
        return [_conversation(row) for row in self._read(query, (game_id, mailbox))]

    def conversation(self, game_id: str, mailbox: str, key: str) -> ConversationRecord | None:
        query = "SELECT * FROM conversations WHERE game = ? AND mailbox = ? AND conversation = ?"
        row = self._read(query, (game_id, mailbox, key)).fetchone()
        return _conversation(row) if row else None

    def advance_mark(self, game_id: str, mailbox: str, conversation: ConversationRecord, seen: int) -> None:
        columns = {"game": game_id, "mailbox": mailbox, "key": conversation.key, "was": conversation.seen, "seen": seen}
        count = """
            SELECT count(*) FROM deliveries INDEXED BY deliveries_by_conversation
            WHERE game = :game AND mailbox = :mailbox AND conversation = :key
                AND number > :was AND number <= :seen AND is_news
        """
        (columns["read"],) = self._read(count, columns).fetchone()
        mark = """
            UPDATE conversations SET seen = :seen, unread = unread - :read
            WHERE game = :game AND mailbox = :mailbox AND conversation = :key
        """
        self._write(mark, columns)
        self._write("UPDATE mailboxes SET unread = unread - :read WHERE game = :game AND mailbox = :mailbox", columns)

    # What schema 1 left

    def undelivered(self, game_id: str) -> list[StoredMessage]:
        query = "SELECT * FROM press INDEXED BY press_undelivered WHERE game = ? AND delivered = 0 ORDER BY id"
        return [_stored(row) for row in self._read(query, (game_id,))]

    def mark_delivered(self, stored: StoredMessage) -> None:
        """With its sender and recipients as they are now spelt."""
        query = "UPDATE press SET delivered = 1, sender = ?, recipients = ? WHERE id = ?"
        self._write(query, (stored.message.sender, _json_or_null(stored.message.recipients), stored.id))

    def take_old_read_marks(self, game_id: str) -> dict[str, int]:
        """How many of its messages each reader had seen."""
        rows = self._read("SELECT reader, seen FROM read_marks WHERE game = ?", (game_id,))
        marks = {row["reader"]: row["seen"] for row in rows}
        self._write("DELETE FROM read_marks WHERE game = ?", (game_id,))
        return marks


def _json_or_null(value: object) -> str | None:
    return None if value is None else json.dumps(value)


def _stored(row: sqlite3.Row) -> StoredMessage:
    message = MessageRecord(
        phase=Phase.parse(row["phase"]),
        sent=row["sent"],
        sender=row["sender"],
        recipients=None if row["recipients"] is None else tuple(json.loads(row["recipients"])),
        text=row["text"],
        client_key=row["client_key"],
        proposal=None if row["proposal"] is None else _proposal(row["proposal"]),
        terms=NO_TERMS if row["terms"] is None else _terms(row["terms"]),
        asks=bool(row["asks"]),
        reply=None if row["reply_to"] is None else Reply(row["reply_to"], bool(row["is_yes"])),
    )
    return StoredMessage(row["id"], message)


def _proposal(text: str) -> Proposal:
    proposal = {}
    for power, lines in json.loads(text).items():
        proposal[power] = tuple(ProposedLine(order, at, points, words) for order, at, points, words in lines)
    return proposal


def _terms(text: str) -> Terms:
    empty, against = json.loads(text)
    return Terms(tuple(empty), against)


def _conversation(row: sqlite3.Row) -> ConversationRecord:
    return ConversationRecord(row["conversation"], row["messages"], row["unread"], row["newest"], row["seen"])
