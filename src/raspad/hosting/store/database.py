"""The SQLite file and its transactions. A change is on disk before it is confirmed."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from raspad import RaspadError, safe_write
from raspad.hosting.refusals import DiskFullError
from raspad.hosting.store.migrations import MIGRATIONS
from raspad.hosting.store.repository import Repository
from raspad.hosting.store.tables.queries import Transaction

FILE_NAME = "raspad.sqlite3"
OLDEST_SQLITE = (3, 35)
LOCK_PATIENCE = 30  # seconds to wait for another process, such as a backup
_CANNOT_WRITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY)
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_NOT_ALLOWED = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM)
_MAIN_CODE = 0xFF  # of an extended result code

logger = logging.getLogger("raspad")


class Database:
    def __init__(self, folder: Path) -> None:
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            needed = ".".join(map(str, OLDEST_SQLITE))
            raise RaspadError(f"hosting needs SQLite {needed} or later, and this Python has {sqlite3.sqlite_version}")
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)  # it holds every secret order
        self.path = folder / FILE_NAME
        self._idle: list[sqlite3.Connection] = []
        self._write_lock = threading.Lock()  # SQLite would wait for its own lock by sleeping
        if not self.path.exists():
            with safe_write.temporary_for(self.path) as temporary:
                with closing(_connect(temporary)) as new:
                    _migrate(new, version=0)
                safe_write.put_in_place(temporary, self.path)
        _require_content(self.path)
        try:
            with self._connection() as connection:
                self._upgrade(connection)
        except sqlite3.DatabaseError as error:
            raise RaspadError(f"{self.path} {_why_unusable(error)}: {error}") from None

    def _upgrade(self, connection: sqlite3.Connection) -> None:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version == 0:
            raise RaspadError(f"{self.path} is not Raspad's database")
        if version > len(MIGRATIONS):
            raise RaspadError(f"{self.path} is from a newer Raspad (schema {version}); upgrade to open it")
        connection.execute("BEGIN IMMEDIATE")  # SQLite opens a read-only file without a word
        connection.execute(f"PRAGMA user_version = {version}")
        connection.rollback()
        if version < len(MIGRATIONS):
            self._copy_before_upgrading(version)
        connection.execute("PRAGMA journal_mode = WAL")
        _migrate(connection, version)

    def _copy_before_upgrading(self, version: int) -> None:
        """Keep a copy in the old schema. It is named by the day, so that repeated restarts do not fill the disk."""
        copy = self.path.with_name(f"raspad-schema-{version}-{datetime.now(UTC).date()}.sqlite3")
        _copy(self.path, copy)
        logger.warning("The database is being upgraded. A copy that the older Raspad can open is in %s", copy)

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """Lend an idle connection, or a new one. The one used last goes first, since its cache is the freshest."""
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = _connect(self.path)
            connection.row_factory = sqlite3.Row
            connection.execute("PRAGMA foreign_keys = ON")
        try:
            yield connection
        finally:
            self._idle.append(connection)

    @contextmanager
    def reading(self) -> Iterator[Repository]:
        """Open a transaction that only reads, and sees the database as it was at one moment."""
        with self._connection() as connection, closing(Transaction(connection, write_lock=None)) as transaction:
            connection.execute("BEGIN")
            yield Repository(transaction)

    @contextmanager
    def writing(self, *, lock_at_once: bool) -> Iterator[Repository]:
        """Open a transaction that may write.

        Without `lock_at_once`, the caller must keep others from changing what it reads.
        """
        try:
            with self._connection() as connection, closing(Transaction(connection, self._write_lock)) as transaction:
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

    def checkpoint(self) -> None:
        """Move everything from the write-ahead log into the main file, so that a copy of that file alone is whole."""
        with self._write_lock, self._connection() as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, isolation_level=None, timeout=LOCK_PATIENCE, check_same_thread=False)
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA fullfsync = ON")  # on macOS a plain fsync leaves the data in the drive's cache
    return connection


def _why_unusable(error: sqlite3.DatabaseError) -> str:
    code = error.sqlite_errorcode & _MAIN_CODE
    if code in _DAMAGED:
        return "is damaged, or is not Raspad's"
    if code in _NOT_ALLOWED:
        return "cannot be opened, because this user may not write to it or to its folder"
    return "cannot be opened"


def existing_file(folder: Path) -> Path:
    """The path of this folder's database, which must be there."""
    path = folder / FILE_NAME
    if not path.exists():
        raise RaspadError(f"there is no {FILE_NAME} in {folder}; name the server's folder with --data")
    _require_content(path)
    return path


def back_up(folder: Path, target: Path) -> int:
    """Copy the database as it is at one moment, even while a server runs. Returns the number of games."""
    source = existing_file(folder)
    if target.exists():
        raise RaspadError(f"{target} already exists, and is never overwritten")
    return _copy(source, target)


def _copy(source: Path, target: Path) -> int:
    """Copy the database to a file that only its owner can read, and return the number of games."""
    try:
        with safe_write.temporary_for(target) as temporary:
            with closing(_connect(source)) as live, closing(_connect(temporary)) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                games: int = copy.execute("SELECT count(*) FROM games").fetchone()[0]
            safe_write.put_in_place(temporary, target)
    except (sqlite3.DatabaseError, OSError) as error:
        raise RaspadError(f"{source} could not be copied to {target}: {error}") from None
    return games


def _require_content(path: Path) -> None:
    """Refuse an empty file, which SQLite would take for a new database."""
    if path.stat().st_size == 0:
        raise RaspadError(f"{path} is empty, so its games are gone; restore a backup, or delete it to start afresh")


def _migrate(connection: sqlite3.Connection, version: int) -> None:
    for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
        connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")
