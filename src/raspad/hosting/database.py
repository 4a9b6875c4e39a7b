"""The SQLite file and its transactions. A change is on disk before it is confirmed."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from raspad import RaspadError
from raspad.hosting.migrations import MIGRATIONS
from raspad.hosting.repository import Repository

LOCK_PATIENCE = 30  # seconds to wait for another process, such as a backup


class Database:
    def __init__(self, folder: Path) -> None:
        # It holds every secret order, so only its owner may read it.
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        self.path = folder / "raspad.sqlite3"
        os.close(os.open(self.path, os.O_CREAT | os.O_RDWR, 0o600))
        self._this_thread = threading.local()
        self._write_lock = threading.Lock()  # SQLite would wait for its own lock by sleeping
        try:
            self._migrate()
        except sqlite3.DatabaseError as error:
            raise RaspadError(f"{self.path} is damaged, or is not Raspad's: {error}") from None

    def _migrate(self) -> None:
        connection = self._connection()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise RaspadError(f"{self.path} is from a newer Raspad (schema {version}); upgrade to open it")
        connection.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
            connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")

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
        try:
            yield Repository(connection)
        finally:
            connection.rollback()

    @contextmanager
    def writing(self) -> Iterator[Repository]:
        """All or nothing, and one at a time."""
        with self._write_lock:
            connection = self._connection()
            connection.execute("BEGIN IMMEDIATE")
            try:
                yield Repository(connection)
                connection.commit()
            finally:
                connection.rollback()
