"""The transaction, and the base class of each table's queries."""

import sqlite3
import threading
from collections.abc import Mapping, Sequence

Parameters = Sequence[object] | Mapping[str, object]


class Transaction:
    """One SQLite transaction. It takes the write lock only at its first write, so as to hold up no other game."""

    def __init__(self, connection: sqlite3.Connection, write_lock: "threading.Lock | None") -> None:
        self._connection = connection
        self._write_lock = write_lock  # none if it may only read
        self._is_writing = False

    def read(self, sql: str, parameters: Parameters = ()) -> sqlite3.Cursor:
        return self._connection.execute(sql, parameters)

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
            self._connection.rollback()
        finally:
            if self._write_lock and self._is_writing:
                self._write_lock.release()


class Queries:
    def __init__(self, transaction: Transaction) -> None:
        self._read = transaction.read
        self._write = transaction.write
