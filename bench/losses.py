"""Looks for everything that the server confirmed during the load test."""

import json
from typing import NamedTuple

from raspad import Game


class Count(NamedTuple):
    expected: int
    lost: int


def count_missing(expected, found):
    return Count(len(expected), len(set(expected) - set(found)))


async def stored_losses(connection, tables, tally):
    """Count what the server confirmed and no longer has, by kind."""
    saved, judged, sent = [], [], []
    on_file, reported, delivered = [], [], []
    for table in tables:
        path = table.path
        saved += [(path, phase, text) for phase, text in tally.orders[path].items()]
        judged += [(path, judging.phase) for judging in tally.judged[path]]
        sent += [(path, message.text) for message in tally.press[path]]
        if tally.orders[path]:
            game = await _exported(connection, table)
            power = table.seats[0].power
            on_file += [(path, phase, game.at(phase).submissions.get(power)) for phase in tally.orders[path]]
        if tally.judged[path]:
            phases = await connection.call(table.gm_token, "GET", f"{path}/phases")
            reported += [(path, past["phase"]) for past in phases.body]
        if tally.press[path]:
            inbox = await connection.call(table.seats[-1].token, "GET", f"{path}/press")
            delivered += [(path, message["text"]) for message in inbox.body]
    return {
        "submissions": count_missing(saved, on_file),
        "judged phases": count_missing(judged, reported),
        "messages": count_missing(sent, delivered),
    }


async def _exported(connection, table):
    file = await connection.call(table.gm_token, "GET", f"{table.path}/gm/export")
    return Game.from_json(json.dumps(file.body))
