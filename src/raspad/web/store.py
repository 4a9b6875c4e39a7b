"""The SQLite database. A change is on disk before it is confirmed."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from raspad import RaspadError

# Each entry takes the schema up one version. Add to the end; never change one that was released.
MIGRATIONS = (
    """
    CREATE TABLE games (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, settings TEXT NOT NULL,
        gm TEXT NOT NULL,  -- the hash of the GM's link
        salt TEXT NOT NULL,  -- makes its bots unforeseeable
        turn INTEGER NOT NULL DEFAULT 0,  -- rises whenever the file changes
        anchor REAL, deadline REAL, paused REAL,
        wake REAL,  -- when the game next needs attention
        revealed INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX waking ON games (wake);
    CREATE TABLE files (game TEXT PRIMARY KEY REFERENCES games, text TEXT NOT NULL);
    CREATE TABLE seats (
        game TEXT NOT NULL REFERENCES games, power TEXT NOT NULL,
        link TEXT UNIQUE,  -- a hash; NULL for a bot
        draw INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (game, power)
    );
    CREATE TABLE orders (
        game TEXT NOT NULL REFERENCES games, phase TEXT NOT NULL, power TEXT NOT NULL,
        text TEXT NOT NULL, ready INTEGER NOT NULL DEFAULT 0,
        sent REAL NOT NULL,  -- when the first version came
        PRIMARY KEY (game, phase, power)
    );
    CREATE TABLE press (
        id INTEGER PRIMARY KEY, game TEXT NOT NULL REFERENCES games, phase TEXT NOT NULL, sent REAL NOT NULL,
        sender TEXT NOT NULL, recipients TEXT,  -- a JSON list; NULL for everyone
        text TEXT NOT NULL
    );
    CREATE INDEX press_of_game ON press (game);
    CREATE TABLE read_marks (
        game TEXT NOT NULL REFERENCES games, reader TEXT NOT NULL, seen INTEGER NOT NULL, PRIMARY KEY (game, reader)
    );
    """,
)


class Store:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        self.path = folder / "raspad.sqlite3"
        os.close(os.open(self.path, os.O_CREAT | os.O_RDWR, 0o600))
        self._local = threading.local()
        self._writer = threading.Lock()  # SQLite would wait for its own lock by sleeping
        try:
            self._migrate()
        except sqlite3.DatabaseError as error:
            raise RaspadError(f"{self.path} is damaged, or is not Raspad's: {error}") from None

    def _migrate(self) -> None:
        db = self._connection()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise RaspadError(f"{self.path} is from a newer Raspad (schema {version}); upgrade to open it")
        db.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")

    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "db"):
            db = self._local.db = sqlite3.connect(self.path, isolation_level=None, timeout=30)
            db.row_factory = sqlite3.Row
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA foreign_keys = ON")
        connection: sqlite3.Connection = self._local.db
        return connection

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view."""
        db = self._connection()
        db.execute("BEGIN")
        try:
            yield db
        finally:
            db.rollback()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and one at a time."""
        with self._writer:
            db = self._connection()
            db.execute("BEGIN IMMEDIATE")
            try:
                yield db
                db.commit()
            finally:
                db.rollback()
