"""What the Discord shell remembers of its games. It checks no caller and loads no game."""

from collections.abc import Iterator
from contextlib import contextmanager

from raspad.hosting.host import Host
from raspad.hosting.refusals import NotFoundError
from raspad.hosting.store.tables.venues import DiscordIds, Venue, VenueQueries


class Venues:
    """Finds and changes the games' venues. Each list has the newest game first."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def of_game(self, game_id: str) -> Venue | None:
        with self._host.repository_reading() as repository:
            return repository.venues.get(game_id)

    def in_channel(self, channel: int) -> Venue | None:
        """Find the newest game that has this channel as its home, or as one of its places."""
        with self._host.repository_reading() as repository:
            return next(iter(repository.venues.in_channel(channel)), None)

    def in_server(self, server: int) -> list[Venue]:
        with self._host.repository_reading() as repository:
            return repository.venues.in_server(server)

    def of_account(self, account: str) -> list[Venue]:
        """List the games in which this account is the GM, plays, or waits in the lobby."""
        with self._host.repository_reading() as repository:
            return repository.venues.of_account(account)

    def all(self) -> list[Venue]:
        with self._host.repository_reading() as repository:
            return repository.venues.all()

    def last_read(self, channel: int) -> int | None:
        with self._host.repository_reading() as repository:
            return repository.venues.last_read(channel)

    def mark_read(self, game_id: str, channel: int, message: int) -> None:
        """Pass over a message that changed nothing. For one that does, use `Visit.claim_message`."""
        with self._changing(game_id) as venues:
            venues.mark_read(game_id, channel, message)

    def save_ids(self, game_id: str, key: str, ids: DiscordIds) -> None:
        with self._changing(game_id) as venues:
            venues.save_ids(game_id, key, ids)

    def set_private_orders(self, game_id: str, private: bool) -> None:
        with self._changing(game_id) as venues:
            venues.set_private_orders(game_id, private)

    def set_home(self, game_id: str, channel: int) -> None:
        with self._changing(game_id) as venues:
            venues.set_home(game_id, channel)

    @contextmanager
    def _changing(self, game_id: str) -> Iterator[VenueQueries]:
        with self._host.repository_writing(only_games=()) as repository:
            if not repository.venues.exists(game_id):
                raise NotFoundError("there is no such game")
            yield repository.venues
