"""The Discord accounts of a game's people. Each belongs to a *holder*: the hash of its owner's first link."""

from raspad.hosting.store.tables.notices import ChannelKind
from raspad.hosting.store.tables.queries import Queries


class AccountQueries(Queries):
    def at(self, game_id: str, holder: str) -> str | None:
        row = self._read("SELECT account FROM accounts WHERE game = ? AND holder = ?", (game_id, holder)).fetchone()
        return None if row is None else str(row["account"])

    def holders(self, game_id: str, account: str) -> set[str]:
        """Return an account's holders in this game. It has two if it is both the GM and a player."""
        rows = self._read("SELECT holder FROM accounts WHERE game = ? AND account = ?", (game_id, account))
        return {row["holder"] for row in rows}

    def add(self, game_id: str, holder: str, account: str, *, by_link: bool = False) -> None:
        query = "INSERT INTO accounts (game, holder, account, by_link) VALUES (?, ?, ?, ?)"
        self._write(query, (game_id, holder, account, by_link))

    def follow_new_link(self, game_id: str, old_holder: str, new_holder: str) -> None:
        """Keep an account when its owner's link is replaced, unless it came in by that link, which may have leaked."""
        query = "UPDATE accounts SET holder = ? WHERE game = ? AND holder = ? AND NOT by_link"
        self._write(query, (new_holder, game_id, old_holder))
        # What waits to be posted to the account goes with it.
        query = "UPDATE channels SET holder = ? WHERE game = ? AND holder = ? AND kind = ?"
        self._write(query, (new_holder, game_id, old_holder, ChannelKind.VENUE))

    def delete_ownerless(self, game_id: str) -> None:
        query = """
            DELETE FROM accounts WHERE game = :game AND holder NOT IN (
                SELECT gm FROM games WHERE id = :game
                UNION SELECT link FROM seats WHERE game = :game AND link IS NOT NULL
                UNION SELECT link FROM joiners WHERE game = :game
            )
        """
        self._write(query, {"game": game_id})
