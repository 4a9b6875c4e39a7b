"""Messages between the players. A reader counts only its own, so nothing tells of anyone else's."""

import json
from typing import Any

from raspad.web.errors import RefusedError
from raspad.web.links import GM, Who
from raspad.web.shapes import Message
from raspad.web.table import Table

MOST_SENT = 5_000
_VISIBLE = """
    FROM press WHERE game = :game AND (recipients IS NULL OR sender = :name
        OR EXISTS (SELECT 1 FROM json_each(recipients) WHERE value IN (SELECT value FROM json_each(:names))))
    ORDER BY id
"""


def _reader(table: Table, who: Who) -> dict[str, str]:
    return {"game": table.id, "name": who.name, "names": json.dumps([who.name, *who.powers])}


def _seen(table: Table, who: Who) -> int:
    row = table.db.execute("SELECT seen FROM read_marks WHERE game = ? AND reader = ?", (table.id, who.name)).fetchone()
    return row[0] if row else 0


def messages(table: Table, who: Who) -> list[dict[str, Any]]:
    seen = _seen(table, who)
    return [
        {
            "from": row["sender"],
            "to": row["recipients"] and json.loads(row["recipients"]),
            "phase": row["phase"],
            "sent": row["sent"],
            "text": row["text"],
            "unread": bool(who.name) and index >= seen and row["sender"] != who.name,
        }
        for index, row in enumerate(table.db.execute(f"SELECT * {_VISIBLE}", _reader(table, who)))
    ]


def counts(table: Table, who: Who) -> dict[str, int]:
    senders = [row[0] for row in table.db.execute(f"SELECT sender {_VISIBLE}", _reader(table, who))]
    unread = sum(sender != who.name for sender in senders[_seen(table, who) :]) if who.name and senders else 0
    return {"messages": len(senders), "unread": unread}


def send(table: Table, who: Who, message: Message) -> None:
    if not table.settings.press and not who.is_gm and message.to != [GM]:
        raise RefusedError(403, "press is switched off in this game; you can still write to the GM")
    if message.to == []:
        raise RefusedError(400, "name at least one recipient, or leave `to` out to write to everyone")
    player = table.summary.game.variant.player
    to = message.to and json.dumps(sorted({GM if name == GM else player(name) for name in message.to}))
    sent = table.db.execute("SELECT count(*) FROM press WHERE game = ? AND sender = ?", (table.id, who.name)).fetchone()
    if sent[0] >= MOST_SENT:
        raise RefusedError(409, f"a seat may send at most {MOST_SENT:,} messages in a game")
    row = (table.id, table.summary.phase, table.now, who.name, to, message.text)
    table.db.execute("INSERT INTO press VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)


def mark_read(table: Table, who: Who, seen: int) -> None:
    seen = max(_seen(table, who), min(seen, counts(table, who)["messages"]))
    table.db.execute("REPLACE INTO read_marks VALUES (?, ?, ?)", (table.id, who.name, seen))
