"""Messages, and each reader's mailbox of them.

A message is stored once and delivered to each mailbox that may see it, under that mailbox's next number.
The counts are kept as it goes, so that no query but a search or a request for everything grows with the press.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from raspad.hosting.store.tables.queries import Queries
from raspad.model.phase import Phase

NO_LIMIT = -1  # as SQLite spells it
PAST_EVERY_NUMBER = 2**62


class ProposedLine(NamedTuple):
    order: str  # in the judge's notation; a vote has its points in front
    at: str  # the province or space of the unit
    points: int  # more than 0 makes it a vote
    words: str  # the order with full names


Proposal = dict[str, tuple[ProposedLine, ...]]  # by power


class Terms(NamedTuple):
    """What a proposal asks besides orders and votes."""

    empty: tuple[str, ...] = ()  # provinces to be left empty
    against: str | None = None  # the power that a common front is against


NO_TERMS = Terms()


class Reply(NamedTuple):
    """Yes or no to a proposal."""

    to: int  # the proposal's message
    yes: bool


@dataclass(frozen=True, slots=True)
class MessageRecord:
    phase: Phase
    sent: float
    sender: str  # a mailbox
    recipients: tuple[str, ...] | None  # powers, or the GM's mailbox; None for everyone
    text: str
    client_key: str | None = None
    proposal: Proposal | None = None
    terms: Terms = NO_TERMS
    asks: bool = False  # a bot's proposal, which waits for yes or no
    reply: Reply | None = None  # `to` is a StoredMessage's id
    by_program: bool = False  # a program played its sender's seat when it was sent
    encoded: str | None = None  # its proposal as values, as `exchanges.encode` writes them


class StoredMessage(NamedTuple):
    id: int  # it counts the whole server's press, so it is never shown
    message: MessageRecord


class InboxEntry(NamedTuple):
    number: int
    conversation: str
    unread: bool
    stored: StoredMessage
    replies_to: int | None  # the number, in this mailbox, of the proposal that it answers


class MailboxCounts(NamedTuple):
    messages: int = 0
    unread: int = 0
    sent: int = 0


class ConversationRecord(NamedTuple):
    key: str
    messages: int
    unread: int
    newest: int  # the number of its last message
    seen: int  # its messages are read up to this number


class PressPage(NamedTuple):
    """Which of a mailbox's messages are wanted. `limit` keeps the first ones after `after`, or else the last ones."""

    after: int | None = None
    before: int | None = None
    limit: int | None = None
    conversation: str | None = None
    search: str | None = None  # words that the message must hold


class PressQueries(Queries):
    # Messages

    def add(self, game_id: str, message: MessageRecord) -> StoredMessage:
        query = """
            INSERT INTO press (
                game, phase, sent, sender, recipients, text, client_key,
                proposal, terms, asks, reply_to, is_yes, by_program, encoded, delivered
            ) VALUES (
                :game, :phase, :sent, :sender, :recipients, :text, :client_key,
                :proposal, :terms, :asks, :reply_to, :is_yes, :by_program, :encoded, 1
            )
        """
        columns = {
            "game": game_id,
            "phase": str(message.phase),
            "sent": message.sent,
            "sender": message.sender,
            "recipients": json_or_null(message.recipients),
            "text": message.text,
            "client_key": message.client_key,
            "proposal": json_or_null(message.proposal),
            "terms": None if message.terms == NO_TERMS else json.dumps(message.terms),
            "asks": message.asks,
            "reply_to": message.reply.to if message.reply else None,
            "is_yes": message.reply.yes if message.reply else None,
            "by_program": message.by_program,
            "encoded": message.encoded,
        }
        message_id = self._write(query, columns).lastrowid
        assert message_id is not None
        return StoredMessage(message_id, message)

    def message(self, message_id: int) -> MessageRecord:
        return stored_message(self._read("SELECT * FROM press WHERE id = ?", (message_id,)).fetchone()).message

    def of_game(self, game_id: str) -> list[StoredMessage]:
        """List every message of a game, oldest first. Secret."""
        return list(map(stored_message, self._read("SELECT * FROM press WHERE game = ? ORDER BY id", (game_id,))))

    def with_key(self, game_id: str, sender: str, client_key: str) -> MessageRecord | None:
        query = "SELECT * FROM press WHERE game = ? AND sender = ? AND client_key = ?"
        row = self._read(query, (game_id, sender, client_key)).fetchone()
        return stored_message(row).message if row else None

    # Mailboxes

    def counts(self, game_id: str, mailbox: str) -> MailboxCounts:
        row = self._read("SELECT * FROM mailboxes WHERE game = ? AND mailbox = ?", (game_id, mailbox)).fetchone()
        return MailboxCounts(row["messages"], row["unread"], row["sent"]) if row else MailboxCounts()

    def deliver(self, game_id: str, mailbox: str, stored: StoredMessage, conversation: str, *, is_news: bool) -> None:
        """Put a message in a mailbox. With `is_news`, it counts as unread until it is marked read."""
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

    def entries(
        self, game_id: str, mailbox: str, page: PressPage, matches: Callable[[MessageRecord], bool] | None = None
    ) -> list[InboxEntry]:
        """List a page of a mailbox's messages, oldest first. `matches` is the test for the page's search."""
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
            "limit": NO_LIMIT if page.limit is None or matches else page.limit,
        }
        found: Iterable[sqlite3.Row] = self._read(query, columns)
        if matches:
            found = islice((row for row in found if matches(stored_message(row).message)), page.limit)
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
        return InboxEntry(row["number"], row["conversation"], bool(row["unread"]), stored_message(row), replies_to)

    def delete_mailbox(self, game_id: str, mailbox: str) -> None:
        for table in ("deliveries", "conversations", "mailboxes"):
            self._write(f"DELETE FROM {table} WHERE game = ? AND mailbox = ?", (game_id, mailbox))

    # Conversations

    def conversations(self, game_id: str, mailbox: str) -> list[ConversationRecord]:
        """List a mailbox's conversations, the one with the newest message first."""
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


def json_or_null(value: object) -> str | None:
    return None if value is None else json.dumps(value)


def stored_message(row: sqlite3.Row) -> StoredMessage:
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
        by_program=bool(row["by_program"]),
        encoded=row["encoded"],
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
