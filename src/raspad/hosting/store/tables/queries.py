"""The transaction, and the base class of each table's queries."""

import sqlite3
import threading
from collections.abc import Mapping, Sequence
from weakref import WeakSet

Parameters = Sequence[object] | Mapping[str, object]


class Transaction:
    """One SQLite transaction. It takes the write lock only at its first write, so as to hold up no other game."""

    def __init__(self, connection: sqlite3.Connection, write_lock: "threading.Lock | None") -> None:
        self._connection = connection
        self._write_lock = write_lock  # none if it may only read
        self._is_writing = False
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def read(self, sql: str, parameters: Parameters = ()) -> sqlite3.Cursor:
        cursor = self._connection.execute(sql, parameters)
        self._cursors.add(cursor)
        return cursor

    def write(self, sql: str, parameters: Parameters = ()) -> sqlite3.Cursor:
        self.begin_writing()
        return self._connection.execute(sql, parameters)

    def begin_writing(self) -> None:
        assert self._write_lock, "this transaction was opened for reading"
        if not self._is_writing:
            self._write_lock.acquire()
            self._is_writing = True
            self._connection.execute("BEGIN IMMEDIATE")

    def close(self) -> None:
        """Drop whatever was not committed."""
        try:
            # A cursor with unread rows would keep the connection on an old snapshot of the database.
            for cursor in self._cursors:
                cursor.close()
            self._connection.rollback()
        finally:
            if self._write_lock and self._is_writing:
                self._write_lock.release()


class Queries:
    def __init__(self, transaction: Transaction) -> None:
        self._read = transaction.read
        self._write = transaction.write
