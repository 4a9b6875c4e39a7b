"""Puts new and old games on the benchmark's server."""

from typing import NamedTuple

from raspad import Game
from raspad.bots import RandomBot
from raspad.bots.simulation import play


class Seat(NamedTuple):
    power: str
    token: str


class Table(NamedTuple):
    """A hosted game, and the links to it."""

    path: str
    gm_token: str
    seats: list[Seat]  # of the powers that still have units


def played_file(years, seed=0):
    """Make the file of an unfinished game that bots have played for this long."""
    board = Game.new().variant.board
    game = Game.new(rules={"victory": sum(board.vp.values())})
    play(game, dict.fromkeys(game.variant.players, RandomBot()), years, seed)
    if game.outcome:
        raise RuntimeError(f"the game with seed {seed} ended in {game.phase}")
    return game.to_json()


async def new_game(connection, admin_token):
    made = await connection.call(admin_token, "POST", "/api/games", {})
    return await _table(connection, made.body)


async def imported_game(connection, admin_token, file):
    made = await connection.call(admin_token, "POST", "/api/imports", file)
    table = await _table(connection, made.body)
    await connection.call(table.gm_token, "POST", f"{table.path}/gm/resume")
    return table


async def _table(connection, made):
    path = f"/api/games/{made['id']}"
    gm_token = made["gm"]["token"]
    scene = await connection.call(gm_token, "GET", f"{path}/phases/now")
    with_units = scene.body["position"]["units"]
    seats = [Seat(seat["powers"][0], seat["token"]) for seat in made["seats"]]
    return Table(path, gm_token, [seat for seat in seats if seat.power in with_units])


async def phase_of(connection, table):
    state = await connection.call(table.gm_token, "GET", table.path)
    return state.body["phase"]
