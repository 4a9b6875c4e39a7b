"""What belongs to the server as a whole: the admin's links, visitors' games, and the keys of requests."""

from dataclasses import dataclass

from raspad.hosting.store.tables.queries import Queries


@dataclass(frozen=True, slots=True)
class RequestKeyRecord:
    """What is needed, with the key itself, to answer a repeated request for a new game."""

    key_hash: str
    request_hash: str
    game_id: str
    salt: str
    made: float


@dataclass(frozen=True, slots=True)
class VisitorGameCounts:
    kept: int
    recent: int
    recent_from_address: int


class AdminQueries(Queries):
    # The admin's links

    def link_is_used(self, link_hash: str) -> bool | None:
        """Return whether this link has been used, or None if there is no such link."""
        row = self._read("SELECT used FROM admin_links WHERE link = ?", (link_hash,)).fetchone()
        return None if row is None else bool(row["used"])

    def add_link(self, link_hash: str, *, awaits_start: bool) -> None:
        self._write("INSERT INTO admin_links (link, awaits_start) VALUES (?, ?)", (link_hash, awaits_start))

    def expire_unused_links(self) -> None:
        """Delete the unused links as the server starts. One made for this start lasts until the next."""
        self._write("DELETE FROM admin_links WHERE NOT used AND NOT awaits_start")
        self._write("UPDATE admin_links SET awaits_start = 0")

    def mark_link_used(self, link_hash: str) -> None:
        self._write("UPDATE admin_links SET used = 1 WHERE link = ?", (link_hash,))

    def keep_newest_links(self, *, used: bool, keep: int) -> None:
        query = """
            DELETE FROM admin_links WHERE id IN (
                SELECT id FROM admin_links WHERE used = ? ORDER BY id DESC LIMIT -1 OFFSET ?
            )
        """
        self._write(query, (used, keep))

    def delete_links_but(self, link_hash: str) -> int:
        """Delete all other links, and return how many there were."""
        return self._write("DELETE FROM admin_links WHERE link != ?", (link_hash,)).rowcount

    def server_address(self) -> str | None:
        row = self._read("SELECT url FROM server_address").fetchone()
        return None if row is None else str(row["url"])

    def save_server_address(self, url: str) -> None:
        self._write("REPLACE INTO server_address (id, url) VALUES (1, ?)", (url,))

    # Request keys

    def request_key(self, key_hash: str, since: float) -> RequestKeyRecord | None:
        row = self._read("SELECT * FROM request_keys WHERE key = ? AND made > ?", (key_hash, since)).fetchone()
        return (
            None if row is None else RequestKeyRecord(key_hash, row["request"], row["game"], row["salt"], row["made"])
        )

    def claim_request_key(self, record: RequestKeyRecord, since: float) -> bool:
        """Store a request's key, and forget old ones. Returns False if another request has it."""
        self._write("DELETE FROM request_keys WHERE made <= ?", (since,))
        query = "INSERT OR IGNORE INTO request_keys (key, request, game, salt, made) VALUES (?, ?, ?, ?, ?)"
        added = self._write(query, (record.key_hash, record.request_hash, record.game_id, record.salt, record.made))
        return added.rowcount == 1

    # Visitors' games

    def add_visitor_game(self, game_id: str, network: str, now: float) -> None:
        self._write("INSERT INTO visitor_games (game, network, made) VALUES (?, ?, ?)", (game_id, network, now))

    def forget_networks(self, until: float) -> None:
        self._write("UPDATE visitor_games SET network = NULL WHERE made <= ? AND network IS NOT NULL", (until,))

    def count_visitor_games(self, network: str, since: float) -> VisitorGameCounts:
        query = """
            SELECT COUNT(*) AS kept,
                COUNT(*) FILTER (WHERE made > :since) AS recent,
                COUNT(*) FILTER (WHERE made > :since AND network = :network) AS own
            FROM visitor_games
        """
        row = self._read(query, {"network": network, "since": since}).fetchone()
        return VisitorGameCounts(row["kept"], row["recent"], row["own"])

    def visitor_games(self) -> set[str]:
        return {row["game"] for row in self._read("SELECT game FROM visitor_games")}

    # Archiving

    def mark_paused_by_archiving(self, game_id: str) -> None:
        self._write("REPLACE INTO paused_by_archiving (game) VALUES (?)", (game_id,))

    def unmark_paused_by_archiving(self, game_id: str) -> bool:
        """Forget that archiving paused this game. Returns whether it had."""
        return self._write("DELETE FROM paused_by_archiving WHERE game = ?", (game_id,)).rowcount == 1
