"""Who holds each seat, who waits in the lobby, and the invitations."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum

from raspad.hosting.store.tables.queries import Queries

_ACCOUNT_PREFIX = "account:"  # sets an account apart from the hashes in `former_links`


@dataclass(frozen=True, slots=True)
class SeatRecord:
    power: str  # the first of the powers that are played from it
    link_hash: str | None  # None for a bot, and for an open seat
    wants_draw: bool = False
    name: str = ""  # its player's, if one was given
    is_open: bool = False  # nobody holds it: it is to be dealt when the game starts, or its player has resigned
    is_absent: bool = False  # its player has stopped answering, and is not waited for
    concedes_to: str | None = None  # the power that its player has voted to give the game to; secret
    missed_in_a_row: int = 0  # movement phases, since its player last came back
    warned_in: str | None = None  # the last phase that waited longer for its player
    wants_substitute: bool = False  # its own player has put it on offer
    program: str | None = None  # the name that its player gave for the program that plays it

    @property
    def is_bot(self) -> bool:
        return self.link_hash is None and not self.is_open


class NamePolicy(StrEnum):
    SHOWN = "shown"
    HIDDEN = "hidden"  # until the game is over


@dataclass(frozen=True, slots=True)
class JoinerRecord:
    """A person who waits in the lobby."""

    number: int  # never used again, so a stale request cannot reach a later joiner
    name: str
    link_hash: str
    wishes: tuple[str, ...]  # seats, the best first; secret
    pinned: str | None = None  # the seat that the GM has chosen for this person


@dataclass(frozen=True, slots=True)
class InvitationRecord:
    seat: str | None  # None for the game's own, which leads to the lobby and later to vacant seats
    link_hash: str
    is_open: bool = True  # a used one is kept, so that its last join can be retried


class SeatQueries(Queries):
    def of_game(self, game_id: str) -> dict[str, SeatRecord]:
        """Return the seats, by each one's first power."""
        rows = self._read("SELECT * FROM seats WHERE game = ?", (game_id,))
        return {
            row["power"]: SeatRecord(
                power=row["power"],
                link_hash=row["link"],
                wants_draw=bool(row["draw"]),
                name=row["name"],
                is_open=bool(row["open"]),
                is_absent=bool(row["absent"]),
                concedes_to=row["concedes_to"],
                missed_in_a_row=row["missed_in_a_row"],
                warned_in=row["warned_in"],
                wants_substitute=bool(row["wants_substitute"]),
                program=row["program"],
            )
            for row in rows
        }

    def save(self, game_id: str, seat: SeatRecord) -> None:
        query = """
            REPLACE INTO seats (
                game, power, link, draw, name, open, absent, concedes_to,
                missed_in_a_row, warned_in, wants_substitute, program
            ) VALUES (
                :game, :power, :link_hash, :wants_draw, :name, :is_open, :is_absent, :concedes_to,
                :missed_in_a_row, :warned_in, :wants_substitute, :program
            )
        """
        self._write(query, {"game": game_id, **asdict(seat)})

    # Names

    def name_policy(self, game_id: str) -> NamePolicy:
        hidden = self._read("SELECT 1 FROM hidden_names WHERE game = ?", (game_id,)).fetchone()
        return NamePolicy.HIDDEN if hidden else NamePolicy.SHOWN

    def hide_names(self, game_id: str) -> None:
        self._write("INSERT INTO hidden_names (game) VALUES (?)", (game_id,))

    # Spare links

    def spare_link_owner(self, game_id: str, link_hash: str) -> str | None:
        row = self._read("SELECT mailbox FROM spare_links WHERE game = ? AND link = ?", (game_id, link_hash)).fetchone()
        return None if row is None else str(row["mailbox"])

    def add_spare_link(self, game_id: str, mailbox: str, link_hash: str, *, keep: int) -> None:
        self._write("INSERT INTO spare_links (game, mailbox, link) VALUES (?, ?, ?)", (game_id, mailbox, link_hash))
        query = """
            DELETE FROM spare_links WHERE id IN (
                SELECT id FROM spare_links WHERE game = ? AND mailbox = ? ORDER BY id DESC LIMIT -1 OFFSET ?
            )
        """
        self._write(query, (game_id, mailbox, keep))

    def move_spare_links(self, game_id: str, old_mailbox: str, new_mailbox: str) -> None:
        query = "UPDATE spare_links SET mailbox = ? WHERE game = ? AND mailbox = ?"
        self._write(query, (new_mailbox, game_id, old_mailbox))

    def delete_spare_links(self, game_id: str, mailbox: str) -> None:
        self._write("DELETE FROM spare_links WHERE game = ? AND mailbox = ?", (game_id, mailbox))

    # The links of former players

    def keep_farewell(self, game_id: str, seat: str, farewell: str) -> None:
        """Store what a seat's links, and its account, are to be told once they are revoked."""
        query = """
            REPLACE INTO former_links (game, link, farewell)
            SELECT game, link, :farewell FROM seats WHERE game = :game AND power = :seat AND link IS NOT NULL
            UNION SELECT game, link, :farewell FROM spare_links WHERE game = :game AND mailbox = :seat
            UNION SELECT game, :prefix || account, :farewell FROM accounts JOIN seats USING (game)
                WHERE game = :game AND power = :seat AND holder = link
        """
        self._write(query, {"game": game_id, "seat": seat, "farewell": farewell, "prefix": _ACCOUNT_PREFIX})

    def farewell(self, game_id: str, link_hash: str) -> str | None:
        query = "SELECT farewell FROM former_links WHERE game = ? AND link = ?"
        row = self._read(query, (game_id, link_hash)).fetchone()
        return None if row is None else str(row["farewell"])

    def farewell_to_account(self, game_id: str, account: str) -> str | None:
        return self.farewell(game_id, _ACCOUNT_PREFIX + account)

    # The lobby

    def joiners(self, game_id: str) -> list[JoinerRecord]:
        rows = self._read("SELECT * FROM joiners WHERE game = ? ORDER BY number", (game_id,))
        return [
            JoinerRecord(row["number"], row["name"], row["link"], tuple(json.loads(row["wishes"])), row["pinned"])
            for row in rows
        ]

    def add_joiner(self, game_id: str, name: str, link_hash: str, wishes: Sequence[str]) -> None:
        query = "INSERT INTO joiners (game, name, link, wishes) VALUES (?, ?, ?, ?)"
        self._write(query, (game_id, name, link_hash, json.dumps(wishes)))

    def update_joiner(self, game_id: str, joiner: JoinerRecord) -> None:
        query = "UPDATE joiners SET wishes = ?, pinned = ? WHERE game = ? AND number = ?"
        self._write(query, (json.dumps(joiner.wishes), joiner.pinned, game_id, joiner.number))

    def delete_joiner(self, game_id: str, number: int) -> None:
        self._write("DELETE FROM joiners WHERE game = ? AND number = ?", (game_id, number))

    # Invitations

    def invitation(self, game_id: str, link_hash: str) -> InvitationRecord | None:
        row = self._read("SELECT * FROM invitations WHERE game = ? AND link = ?", (game_id, link_hash)).fetchone()
        return None if row is None else InvitationRecord(row["seat"], link_hash, bool(row["open"]))

    def invitation_hash(self, game_id: str, seat: str) -> str | None:
        """The hash of the open invitation to this seat, if it has one."""
        row = self._read(
            "SELECT link FROM invitations WHERE game = ? AND seat = ? AND open", (game_id, seat)
        ).fetchone()
        return None if row is None else str(row["link"])

    def save_invitation(self, game_id: str, invitation: InvitationRecord) -> None:
        """Store an invitation, in place of any other to the same seat, or of the game's own."""
        self._write("DELETE FROM invitations WHERE game = ? AND seat IS ?", (game_id, invitation.seat))
        query = "INSERT INTO invitations (game, seat, link, open) VALUES (?, ?, ?, ?)"
        self._write(query, (game_id, invitation.seat, invitation.link_hash, invitation.is_open))

    def close_invitation(self, game_id: str, seat: str | None) -> None:
        self._write("UPDATE invitations SET open = 0 WHERE game = ? AND seat IS ?", (game_id, seat))

    def offered_seats(self, game_id: str) -> list[str]:
        query = "SELECT seat FROM invitations WHERE game = ? AND seat IS NOT NULL AND open ORDER BY seat"
        return [row["seat"] for row in self._read(query, (game_id,))]
