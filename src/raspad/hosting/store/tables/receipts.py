"""The receipts of commands that came with an idempotency key."""

from typing import NamedTuple

from raspad.hosting.store.tables.queries import Queries


class ReceiptRecord(NamedTuple):
    sender_hash: str
    key_hash: str
    request_hash: str
    made: float
    encrypted_reply: bytes | None


class ReceiptQueries(Queries):
    def get(self, sender_hash: str, key_hash: str, since: float) -> ReceiptRecord | None:
        query = "SELECT sender, key, request, made, reply FROM receipts WHERE sender = ? AND key = ? AND made > ?"
        row = self._read(query, (sender_hash, key_hash, since)).fetchone()
        return None if row is None else ReceiptRecord(*row)

    def save(self, record: ReceiptRecord) -> None:
        self._write("REPLACE INTO receipts (sender, key, request, made, reply) VALUES (?, ?, ?, ?, ?)", record)

    def delete_until(self, time: float) -> None:
        self._write("DELETE FROM receipts WHERE made <= ?", (time,))

    def keep_newest(self, sender_hash: str, keep: int) -> None:
        query = """
            DELETE FROM receipts WHERE id IN (
                SELECT id FROM receipts WHERE sender = ? ORDER BY id DESC LIMIT -1 OFFSET ?
            )
        """
        self._write(query, (sender_hash, keep))
