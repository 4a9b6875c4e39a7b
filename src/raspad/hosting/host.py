"""Opens a server's games to read or change them, and advances each at its deadline."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

from raspad import Game, RaspadError
from raspad.hosting import upgrade
from raspad.hosting.bots.scheduler import Scheduler
from raspad.hosting.bots.workers import Worker
from raspad.hosting.game import clock, lost_time, typed_messages
from raspad.hosting.game.clock import breaks
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import GM, Visitor
from raspad.hosting.game.outage import Cause, Outages, PendingOutage
from raspad.hosting.notice_config import NoticeConfig
from raspad.hosting.press import mailboxes, messages
from raspad.hosting.refusals import DamagedGameError, DiskFullError, NotFoundError
from raspad.hosting.server import receipts
from raspad.hosting.server.admin_links import AdminLinks
from raspad.hosting.server.arrivals import Arrivals
from raspad.hosting.server.repeating import repeating
from raspad.hosting.server.revisions import Revisions
from raspad.hosting.store.cache import GameCache
from raspad.hosting.store.database import Database
from raspad.hosting.store.repository import Repository
from raspad.hosting.store.tables.games import GameRecord, ListedGame
from raspad.hosting.turns import judging
from raspad.variants.folder import BUILT_IN, EXAMPLES

PHASES_AT_ONCE = 3  # so that a game of bots does not keep the others waiting
PATIENCE = 20  # seconds for which a command waits for the bots

logger = logging.getLogger("raspad")


class _RehearsalOverError(Exception):
    """Rolls a rehearsal's transaction back."""


class Host:
    """A server's games. One thread at a time changes a game, under its lock. The database is locked only to write."""

    def __init__(
        self,
        folder: Path,
        now: Callable[[], float] = time.time,
        notice_config: NoticeConfig | None = None,
        workers: Sequence[Worker] = (),
    ) -> None:
        self.notice_config = notice_config or NoticeConfig()
        self.arrivals = Arrivals()
        self.revisions = Revisions()
        self.scheduler = Scheduler(self, workers)
        self._folder = folder
        self._database = Database(folder)
        self.outages = Outages(folder, now)
        self.connection = self.outages.connection
        self.now = self.outages.now
        self._cache = GameCache()
        self._game_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._lock_of_locks = threading.Lock()
        self._recovering = threading.Lock()
        self.admin_links = AdminLinks(self._database)
        with self.repository_writing() as repository:
            repository.games.retry_damaged(self.now())
            self._upgrading = frozenset(repository.schema_1.games())
        for game_id in self._upgrading:
            with _logging_failure(game_id, "could not be upgraded"), self._changing(game_id):
                pass  # even an empty change ends with `upgrade.convert`

    def new_admin_secret(self) -> str:
        return self.admin_links.issue()

    def is_admin(self, secret: str | None) -> bool:
        return secret is not None and self.admin_links.admits(secret)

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
        with self.repository_reading() as repository:
            return repository.games.listed()

    # Transactions

    def repository_reading(self) -> AbstractContextManager[Repository]:
        return self._database.reading()

    def repository_writing(self, only_games: Collection[str] | None = None) -> AbstractContextManager[Repository]:
        """Open a transaction for a change that needs no game loaded. It holds the write lock throughout."""
        return self._transaction(only_games, lock_at_once=True)

    @contextmanager
    def _transaction(self, only_games: Collection[str] | None, *, lock_at_once: bool) -> Iterator[Repository]:
        try:
            with self._database.writing(lock_at_once=lock_at_once) as repository:
                yield repository
            self.revisions.advance(only_games)
        except DiskFullError as error:
            if not self.outages.is_pending:
                logger.error("%s", error)
            self.outages.begin(Cause.DISK_FULL)
            raise

    @contextmanager
    def _setting_aside_if_damaged(self, game_id: str) -> Iterator[None]:
        try:
            yield
        except DamagedGameError as error:
            with self.repository_reading() as repository:
                record = repository.games.get(game_id)
            if record is not None and (record.wake_at is not None or not record.stage.damage):
                logger.error("game %s is damaged, and is set aside: %s", game_id, error.damage)
                with suppress(DiskFullError), self.repository_writing() as repository:
                    repository.games.set_aside(game_id, error.damage)
            raise

    @contextmanager
    def reading(self, game_id: str) -> Iterator[HostedGame]:
        with self._setting_aside_if_damaged(game_id), self.repository_reading() as repository:
            yield HostedGame.open(repository, self._cache, game_id, self.now())

    def _lock_of(self, game_id: str) -> threading.Lock:
        with self._lock_of_locks:
            return self._game_locks.setdefault(game_id, threading.Lock())

    @contextmanager
    def _changing(self, game_id: str, arrived: float | None = None) -> Iterator[HostedGame]:
        with (
            self._lock_of(game_id),
            self._setting_aside_if_damaged(game_id),
            self._transaction([game_id], lock_at_once=False) as repository,
        ):
            now = self.now() if arrived is None else self._outages_of(repository, game_id).time_of_command(arrived)
            hosted = HostedGame.open(repository, self._cache, game_id, now)
            yield hosted
            self._finish_change(hosted)
            judging.note_when_to_wake(hosted)
            urgency = self.scheduler.urgency_of(hosted)
        self.scheduler.look_at(game_id, urgency)

    def _finish_change(self, hosted: HostedGame) -> None:
        if hosted.stage.damage:
            return
        if hosted.id in self._upgrading:
            upgrade.convert(hosted)
        breaks.follow_wishes(hosted)  # any change may be the one that leaves everyone present agreed
        for power, text in hosted.gm_messages:
            messages.send(hosted, Visitor(GM), text, [power])
        mailboxes.forward_to_new_players(hosted)
        typed_messages.note_phase(hosted, self.now())

    @contextmanager
    def writing(self, game_id: str, arrived: float | None = None) -> Iterator[HostedGame]:
        """Open a game for a command, timed from when it arrived.

        If that makes the phase due, it is judged afterwards.
        """
        self._recover()
        with self._changing(game_id, self.now() if arrived is None else arrived) as hosted:
            yield hosted
            receipts.record(hosted.repository)
        self._advance(hosted.record, PATIENCE)

    @contextmanager
    def answering(self, game_id: str) -> Iterator[HostedGame]:
        """Open a game to store a bot's answer, which may be the last thing that the phase was waiting for."""
        with self._changing(game_id) as hosted:
            yield hosted
        if self.scheduler.has_workers:
            self._advance(hosted.record)

    def wait_for_bots(self, game_id: str) -> None:
        """Wait, for a limited time, until the bots have ordered for this phase."""
        with self.reading(game_id) as hosted:
            version = hosted.record.version
        self.scheduler.wait(game_id, PATIENCE, only_while=lambda later: later.record.version == version)

    @contextmanager
    def rehearsing(self, game_id: str) -> Iterator[HostedGame]:
        """Open a game for a command that is rolled back at its end, with its events and notices."""
        self._recover()
        with suppress(_RehearsalOverError), self._changing(game_id, self.now()) as hosted:
            yield hosted
            raise _RehearsalOverError

    @contextmanager
    def adding(self, record: GameRecord, game: Game) -> Iterator[HostedGame]:
        """Store a new game, and set it up in the same transaction."""
        self._recover()
        with self._lock_of(record.id), self._transaction([record.id], lock_at_once=False) as repository:
            hosted = HostedGame(repository, self._cache, record, self.outages.time_of_command(self.now()))
            hosted.save_whole(game, is_new=True)
            yield hosted
            typed_messages.note_phase(hosted, self.now())
            judging.note_when_to_wake(hosted)
            urgency = self.scheduler.urgency_of(hosted)
        self.scheduler.look_at(record.id, urgency)
        self._advance(hosted.record)

    def delete(self, game_id: str) -> None:
        with self._lock_of(game_id), self.repository_writing() as repository:
            HostedGame.open(repository, self._cache, game_id, self.now())
            repository.games.delete(game_id)
            repository.history.drop_unused_variants()
            receipts.record(repository)

    def close(self) -> None:
        self._database.checkpoint()

    # Time

    def tick(self) -> None:
        """Advance each game whose time has come. One that fails holds up no other."""
        with suppress(DiskFullError):
            self._recover()
        with self.repository_reading() as repository:
            due = [repository.games.get(game_id) for game_id in repository.games.due(self.now())]
        for record in filter(None, due):
            self._advance(record)

    def _advance(self, record: GameRecord, patience: float = 0) -> None:
        """Do what is due in this game.

        If the bots take more than `patience` seconds, it moves on when they are done.
        """
        until = time.monotonic() + patience
        with _logging_failure(record.id, "could not advance"):
            for _ in range(PHASES_AT_ONCE):
                if record.wake_at is None or record.wake_at > self.now() or self._is_held(record.id):
                    return
                self.scheduler.wait_if_due(record.id, until - time.monotonic())
                with self._changing(record.id) as hosted:
                    outages = self._outages_of(hosted.repository, record.id)
                    if outages.is_pending:  # it began during the wait for the bots, or for the lock
                        return
                    settled_until = self.arrivals.settled_until(record.id, hosted.now)
                    if outages is self.connection:
                        settled_until = min(settled_until, self.connection.settled_until)
                    clock.do_what_is_due(hosted, settled_until)
                    has_moved = judging.do_what_is_due(hosted, settled_until)
                if not has_moved and hosted.record.version == record.version:
                    return
                record = hosted.record

    def _outages_of(self, repository: Repository, game_id: str) -> PendingOutage:
        return self.connection if repository.venues.exists(game_id) else self.outages

    def _is_held(self, game_id: str) -> bool:
        with self.repository_reading() as repository:
            return self._outages_of(repository, game_id).is_pending

    def _recover(self) -> None:
        """Give back the time lost to an outage, if there was one. Raises if the disk is still full."""
        self.now()  # this may be the first look at the clock since a sleep
        if not self.outages.can_give_back and not self.connection.can_give_back:
            return
        with self._recovering:
            if self.outages.can_give_back:
                with self.repository_writing() as repository:
                    repository.games.probe()
                with self.repository_writing() as repository:
                    repository.games.clear_probe()
            for outages in (self.outages, self.connection):
                self._give_time_back(outages)

    def _give_time_back(self, outages: PendingOutage) -> None:
        if not outages.can_give_back:
            return
        with self.repository_writing(only_games=()) as repository:
            outage = outages.close_if_over()
            if outage is None:
                return
            at_risk = lost_time.games_at_risk(repository, outage)
            game_ids = [game_id for game_id in at_risk if self._outages_of(repository, game_id) is outages]
        with ExitStack() as game_locks:
            for game_id in game_ids:
                game_locks.enter_context(self._lock_of(game_id))
            with self.repository_writing(game_ids) as repository:  # all or none, so that none is given it twice
                for game_id in game_ids:
                    with suppress(DamagedGameError, NotFoundError):
                        hosted = HostedGame.open(repository, self._cache, game_id, outage.ended)
                        lost_time.give_back(hosted, outage)
                        judging.note_when_to_wake(hosted)
            outages.mark_given_back(outage)


@contextmanager
def _logging_failure(game_id: str, failure: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        unforeseen = not isinstance(error, RaspadError)
        logger.error("game %s %s: %r", game_id, failure, error, exc_info=unforeseen)


TICK = 0.5  # seconds between looks at the deadlines, and at the clock


@contextmanager
def keeping_time(host: Host) -> Iterator[None]:
    """Run the threads that watch deadlines and the system clock.

    They are two, so slow judging is not taken for a sleep.
    """
    with (
        host.outages.watching(),
        repeating("system clock", TICK, host.outages.beat),
        repeating("deadlines", TICK, host.tick),
    ):
        yield
