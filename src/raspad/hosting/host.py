"""All of one server's games: making them, reaching them, and waking them at their deadlines."""

import logging
import secrets
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from raspad import Game, RaspadError
from raspad.hosting import clock, orders, seats, turns
from raspad.hosting.cache import GameCache
from raspad.hosting.database import Database
from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.links import hashed, new_secret
from raspad.hosting.records import GameRecord, ListedGame
from raspad.hosting.settings import Settings
from raspad.variants.folder import BUILT_IN, EXAMPLES

ID_BYTES = 8
SALT_BYTES = 16

log = logging.getLogger("raspad")


class NewSeat(NamedTuple):
    powers: tuple[str, ...]
    secret: str | None  # None for a bot


class NewlyHosted(NamedTuple):
    """The only time that these secrets are known."""

    id: str
    name: str
    gm_secret: str
    seats: list[NewSeat]


class Host:
    def __init__(self, folder: Path, now: Callable[[], float] = time.time) -> None:
        self._folder = folder
        self._now = now
        self._database = Database(folder)
        self._cache = GameCache()
        self._admin_hash = ""
        self._read_old_orders()

    def _read_old_orders(self) -> None:
        """Finish the upgrade from schema 1, game by game. A damaged game is left for the next start."""
        with self._database.reading() as repository:
            unread = repository.games_with_unread_orders()
        for game_id in unread:
            with _logging_failure(game_id, "could not be upgraded"), self._database.writing() as repository:
                orders.read_old_texts(HostedGame(repository, self._cache, game_id, self._now()))

    def new_admin_secret(self) -> str:
        """It lasts until the server stops."""
        secret = new_secret()
        self._admin_hash = hashed(secret)
        return secret

    def is_admin(self, secret: str | None) -> bool:
        return secret is not None and secrets.compare_digest(hashed(secret), self._admin_hash)

    def variants(self) -> dict[str, str | Path]:
        """Where to load each variant from, by name. A request gives one of these names, and never a path."""
        sources: dict[str, str | Path] = {name: name for name in (*BUILT_IN, *EXAMPLES)}
        for file in sorted(self._folder.glob("variants/*/variant.toml")):
            sources[file.parent.name] = file.parent
        return sources

    def variant_source(self, name: str) -> str | Path:
        sources = self.variants()
        if name not in sources:
            raise RaspadError(f"there is no such variant; this server has {', '.join(sources)}")
        return sources[name]

    def games(self) -> list[ListedGame]:
        with self._database.reading() as repository:
            return repository.games()

    @contextmanager
    def reading(self, game_id: str) -> Iterator[HostedGame]:
        with self._database.reading() as repository:
            yield HostedGame(repository, self._cache, game_id, self._now())

    @contextmanager
    def writing(self, game_id: str) -> Iterator[HostedGame]:
        """The time is read under the lock, so a submission is either before the deadline or after it."""
        hosted = None
        turn_on_disk = None
        try:
            with self._database.writing() as repository:
                hosted = HostedGame(repository, self._cache, game_id, self._now())
                turn_on_disk = hosted.record.turn
                yield hosted
                turns.advance(hosted)
        except BaseException:
            if hosted is not None and hosted.record.turn != turn_on_disk:
                self._cache.forget(game_id)
            raise

    def add(
        self, game: Game, name: str, settings: Settings, *, bots: Collection[str] = (), paused: bool = False
    ) -> NewlyHosted:
        """Host a game, new or under way. `bots` names the powers whose seats go to bots."""
        bot_powers = {game.variant.player(power) for power in bots}
        gm_secret = new_secret()
        record = GameRecord(
            id=secrets.token_hex(ID_BYTES),
            name=name.strip() or game.variant.name,
            settings=settings,
            gm_hash=hashed(gm_secret),
            salt=secrets.token_hex(SALT_BYTES),
        )
        bare = game.without_orders()
        with self._database.writing() as repository:
            repository.add_game(record, bare.to_json())
            self._cache.remember(record, bare)
            hosted = HostedGame(repository, self._cache, record.id, self._now())
            orders.take_from(hosted, game)
            new_seats = [_fill_seat(hosted, side, bot_powers) for side in hosted.summary.sides]
            clock.start_afresh(hosted)
            if paused:
                clock.pause(hosted)
            turns.advance(hosted)
        return NewlyHosted(record.id, record.name, gm_secret, new_seats)

    def tick(self) -> None:
        """Advance each game whose time has come. One that fails holds up no other."""
        with self._database.reading() as repository:
            due = repository.games_due(self._now())
        for game_id in due:
            with _logging_failure(game_id, "could not advance"), self.writing(game_id):
                pass  # writing ends by advancing the game


def _fill_seat(hosted: HostedGame, side: tuple[str, ...], bot_powers: Collection[str]) -> NewSeat:
    power = side[0]
    if power in bot_powers:
        seats.give_to_bot(hosted, power)
        return NewSeat(side, secret=None)
    return NewSeat(side, seats.give_to_person(hosted, power))


@contextmanager
def _logging_failure(game_id: str, failure: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        unforeseen = not isinstance(error, RaspadError)
        log.error("game %s %s: %r", game_id, failure, error, exc_info=unforeseen)
