"""Where each game is played on Discord: its server, its channels and roles, and how far each channel has been read."""

import sqlite3
from collections.abc import Mapping, Set
from dataclasses import dataclass
from typing import NamedTuple

from raspad.hosting.store.tables.queries import Queries

TABLE_KEY = "@table"  # no power can have either id
GM_KEY = "@GM"


class DiscordIds(NamedTuple):
    """The ids of what the table, the GM or a seat has on Discord."""

    channel: int | None = None
    role: int | None = None
    message: int | None = None


@dataclass(frozen=True, slots=True)
class Venue:
    """A game's Discord server, with its channels and roles and its people's accounts."""

    game: str
    name: str
    server: int
    home: int  # the channel in which it was made
    private_orders: bool  # orders are kept out of channels
    in_lobby: bool
    archived: bool
    hides_names: bool  # then nothing public may tie an account to the game, or to a power
    ids: Mapping[str, DiscordIds]  # by seat, or by a key that begins with @
    gm: str | None
    players: Mapping[str, str]  # by seat
    joiners: tuple[str, ...]

    def ids_of(self, key: str) -> DiscordIds:
        return self.ids.get(key, DiscordIds())

    def key_of(self, channel: int) -> str | None:
        """Say whose channel this is."""
        return next((key for key, ids in self.ids.items() if ids.channel == channel), None)

    def seat_of(self, account: str) -> str | None:
        return next((seat for seat, player in self.players.items() if player == account), None)


class VenueQueries(Queries):
    # Finding venues. Each list has the newest game first.

    def get(self, game_id: str) -> Venue | None:
        return next(iter(self._where("game = :key", game_id)), None)

    def all(self) -> list[Venue]:
        return self._where("TRUE", None)

    def in_server(self, server: int) -> list[Venue]:
        return self._where("server = :key", server)

    def in_channel(self, channel: int) -> list[Venue]:
        return self._where("home = :key OR game IN (SELECT game FROM venue_places WHERE channel = :key)", channel)

    def of_account(self, account: str) -> list[Venue]:
        return self._where("game IN (SELECT game FROM accounts WHERE account = :key)", account)

    def exists(self, game_id: str) -> bool:
        return self._read("SELECT 1 FROM venues WHERE game = ?", (game_id,)).fetchone() is not None

    def _where(self, condition: str, key: object) -> list[Venue]:
        query = f"""
            SELECT venues.*, name, lobby, archived, game IN (SELECT game FROM hidden_names) AS hides_names,
                (SELECT account FROM accounts WHERE accounts.game = games.id AND holder = games.gm) AS gm_account
            FROM venues JOIN games ON games.id = game WHERE {condition} ORDER BY games.rowid DESC
        """
        return [self._venue(row) for row in self._read(query, {"key": key}).fetchall()]

    def _venue(self, row: sqlite3.Row) -> Venue:
        game = (row["game"],)
        with_accounts = "JOIN accounts USING (game) WHERE game = ? AND holder = link"
        saved = self._read("SELECT key, channel, role, message FROM venue_places WHERE game = ?", game)
        players = self._read(f"SELECT power, account FROM seats {with_accounts} ORDER BY power", game)
        joiners = self._read(f"SELECT account FROM joiners {with_accounts} ORDER BY number", game)
        return Venue(
            game=row["game"],
            name=row["name"],
            server=row["server"],
            home=row["home"],
            private_orders=bool(row["private_orders"]),
            in_lobby=bool(row["lobby"]),
            archived=bool(row["archived"]),
            hides_names=bool(row["hides_names"]),
            ids={key: DiscordIds(*ids) for key, *ids in saved},
            gm=row["gm_account"],
            players={player["power"]: player["account"] for player in players},
            joiners=tuple(joiner["account"] for joiner in joiners),
        )

    # Changing one

    def add(self, game_id: str, server: int, home: int, private_orders: bool) -> None:
        query = "INSERT INTO venues (game, server, home, private_orders) VALUES (?, ?, ?, ?)"
        self._write(query, (game_id, server, home, private_orders))

    def set_home(self, game_id: str, channel: int) -> None:
        self._write("UPDATE venues SET home = ? WHERE game = ?", (channel, game_id))

    def set_private_orders(self, game_id: str, private: bool) -> None:
        self._write("UPDATE venues SET private_orders = ? WHERE game = ?", (private, game_id))

    def save_ids(self, game_id: str, key: str, ids: DiscordIds) -> None:
        query = "REPLACE INTO venue_places (game, key, channel, role, message) VALUES (?, ?, ?, ?, ?)"
        self._write(query, (game_id, key, *ids))

    # The troubles that the GM has been told of, by the check that found them

    def troubles(self, game_id: str, check: str) -> set[str]:
        rows = self._read("SELECT trouble FROM venue_troubles WHERE game = ? AND found_by = ?", (game_id, check))
        return {row["trouble"] for row in rows}

    def replace_troubles(self, game_id: str, check: str, troubles: Set[str]) -> None:
        self._write("DELETE FROM venue_troubles WHERE game = ? AND found_by = ?", (game_id, check))
        for trouble in troubles:
            query = "INSERT INTO venue_troubles (game, found_by, trouble) VALUES (?, ?, ?)"
            self._write(query, (game_id, check, trouble))

    # What decides whether a typed message is taken

    def last_read(self, channel: int) -> int | None:
        """Return the last message that any game has read in a channel. A direct one can serve several."""
        query = "SELECT max(message) FROM venue_read_marks WHERE channel = ?"
        last: int | None = self._read(query, (channel,)).fetchone()[0]
        return last

    def mark_read(self, game_id: str, channel: int, message: int) -> None:
        query = """
            INSERT INTO venue_read_marks (channel, game, message) VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET message = max(message, excluded.message)
        """
        self._write(query, (channel, game_id, message))

    def phase_began(self, game_id: str) -> float | None:
        row = self._read("SELECT phase_began FROM venues WHERE game = ?", (game_id,)).fetchone()
        return None if row is None else row["phase_began"]

    def note_phase(self, game_id: str, phase: str, now: float) -> None:
        """Store that this phase begins now, unless the game is in it already, or has no venue."""
        if self._read("SELECT 1 FROM venues WHERE game = ? AND phase IS NOT ?", (game_id, phase)).fetchone():
            self._write("UPDATE venues SET phase = ?, phase_began = ? WHERE game = ?", (phase, now, game_id))
