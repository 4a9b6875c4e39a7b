"""The SQLite file and its transactions. A change is on disk before it is confirmed."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from raspad import RaspadError
from raspad.hosting.migrations import MIGRATIONS
from raspad.hosting.refusals import DiskFullError
from raspad.hosting.repository import Repository
from raspad.hosting.repository.queries import Transaction

FILE_NAME = "raspad.sqlite3"
OLDEST_SQLITE = (3, 35)
LOCK_PATIENCE = 30  # seconds to wait for another process, such as a backup
_CANNOT_WRITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_MAIN_CODE = 0xFF  # of an extended result code


class Database:
    def __init__(self, folder: Path) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            needed = ".".join(map(str, OLDEST_SQLITE))
            raise RaspadError(f"hosting needs SQLite {needed} or later, and this Python has {sqlite3.sqlite_version}")
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)  # it holds every secret order
        self.path = folder / FILE_NAME
        self._this_thread = threading.local()
        self._write_lock = threading.Lock()  # SQLite would wait for its own lock by sleeping
        if not self.path.exists():
            with _private_draft(self.path) as draft, closing(sqlite3.connect(draft, isolation_level=None)) as new:
                _migrate(new, version=0)
        try:
            self._upgrade()
        except sqlite3.DatabaseError as error:
            raise RaspadError(f"{self.path} is damaged, or is not Raspad's: {error}") from None

    def _upgrade(self) -> None:
        _require_content(self.path)
        connection = self._connection()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version == 0:
            raise RaspadError(f"{self.path} is not Raspad's database")
        if version > len(MIGRATIONS):
            raise RaspadError(f"{self.path} is from a newer Raspad (schema {version}); upgrade to open it")
        connection.execute("PRAGMA journal_mode = WAL")
        _migrate(connection, version)

    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._this_thread, "connection", None)
        if connection is None:
            connection = sqlite3.connect(self.path, isolation_level=None, timeout=LOCK_PATIENCE)
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA foreign_keys = ON")
            self._this_thread.connection = connection
        return connection

    @contextmanager
    def reading(self) -> Iterator[Repository]:
        """One consistent view."""
        connection = self._connection()
        connection.execute("BEGIN")
        with closing(Transaction(connection, write_lock=None)) as transaction:
            yield Repository(transaction)

    @contextmanager
    def writing(self, *, lock_at_once: bool) -> Iterator[Repository]:
        """All or nothing. Unless it locks at once, the caller must keep others from changing what it reads."""
        connection = self._connection()
        try:
            with closing(Transaction(connection, self._write_lock)) as transaction:
                if lock_at_once:
                    transaction.begin_writing()
                yield Repository(transaction)
                connection.commit()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & _MAIN_CODE not in _CANNOT_WRITE:
                raise
            raise DiskFullError(
                f"the server cannot write to its disk ({error}), so nothing was saved. No turn is judged until it can, "
                "and any deadline that passes meanwhile is put back; please try again later"
            ) from None

    def gather(self) -> None:
        """Move everything from the write-ahead log into the main file, so that a copy of that file alone is whole."""
        with self._write_lock:
            self._connection().execute("PRAGMA wal_checkpoint(TRUNCATE)")


def back_up(folder: Path, target: Path) -> int:
    """Copy the database as it is at one moment, even while a server runs. Returns the number of games."""
    source = folder / FILE_NAME
    if not source.exists():
        raise RaspadError(f"there is no {FILE_NAME} in {folder}; name the server's folder with --data")
    _require_content(source)
    if target.exists():
        raise RaspadError(f"{target} already exists, and is never overwritten")
    try:
        with (
            _private_draft(target) as draft,
            closing(sqlite3.connect(source, timeout=LOCK_PATIENCE)) as live,
            closing(sqlite3.connect(draft)) as copy,
        ):
            live.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            games: int = copy.execute("SELECT count(*) FROM games").fetchone()[0]
    except sqlite3.DatabaseError as error:
        raise RaspadError(f"{source} could not be copied: {error}") from None
    return games


def _require_content(path: Path) -> None:
    """SQLite would take an empty file for a new database."""
    if path.stat().st_size == 0:
        raise RaspadError(f"{path} is empty, so its games are gone; restore a backup, or delete it to start afresh")


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
        connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")


@contextmanager
def _private_draft(path: Path) -> Iterator[Path]:
    """A file that only its owner can read, and that takes its real name only once it is whole."""
    draft = path.with_name(f".{path.name}.tmp")
    draft.unlink(missing_ok=True)
    os.close(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
