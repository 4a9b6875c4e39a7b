"""How soon a solo turn follows Ready, and what the bots' thinking costs another game: python bench/solo.py."""

import argparse
import asyncio
import json
import tempfile
from statistics import median

from listeners import stand_ins
from serving import serving

from raspad import Game
from raspad.bots import Strategist, order_for

PLAYER = "PO"
NO_CLOCK = {"movement_minutes": 0, "retreat_minutes": 0, "winter_minutes": 0}
BETWEEN_SAVES = 0.05  # seconds
IDLE_SECONDS = 4


class Seat:
    def __init__(self, connection, made):
        self.connection = connection
        self.base = f"/api/games/{made['id']}"
        self.token = next(seat["token"] for seat in made["seats"] if seat["powers"] == [PLAYER])

    def call(self, method, path="", body=None):
        return self.connection.call(self.token, method, self.base + path, body)


async def new_seat(server, connection, **wanted):
    return Seat(connection, (await connection.call(server.admin_token, "POST", "/api/games", wanted)).body)


async def keep_saving(seat, seconds):
    """Adds the time of each save to `seconds`, until it is cancelled."""
    while True:
        for text in ("A War H", "A War - Poz"):
            seconds.append((await seat.call("PUT", f"/orders/{PLAYER}", {"phase": "S1992M", "text": text})).seconds)
            await asyncio.sleep(BETWEEN_SAVES)


async def saves_during(server, work):
    """Gives the times of another game's saves, and what `work` gave."""
    seconds = []
    async with server.connect() as connection:
        saving = asyncio.create_task(keep_saving(await new_seat(server, connection), seconds))
        result = await work
        saving.cancel()
    return seconds, result


async def play(server, level, pause, turns):
    """The seconds from Ready to the next turn, for each movement phase. The player takes `pause` over each."""
    waits, clock = [], asyncio.get_running_loop().time
    async with server.connect() as connection:
        bots = [power for power in Game.new().variant.players if power != PLAYER]
        seat = await new_seat(server, connection, bots=bots, settings={**NO_CLOCK, "bot_level": level})
        while len(waits) < turns:
            game = Game.from_json(json.dumps((await seat.call("GET", "/game")).body))
            order_for(game, PLAYER, Strategist(), seed=0)
            is_movement = game.position.phase.is_movement
            await asyncio.sleep(pause if is_movement else 0)
            start = clock()
            body = {"phase": game.phase, "text": game.submissions[PLAYER], "ready": True}
            await seat.call("PUT", f"/orders/{PLAYER}", body)
            while not is_players_turn((await seat.call("GET")).body, game.phase):
                await asyncio.sleep(BETWEEN_SAVES)
            if is_movement:
                waits.append(clock() - start)
    return waits


def is_players_turn(state, last_phase):
    return state["phase"] != last_phase and state["you"]["powers"][PLAYER]["awaited"]


async def measure(server, options):
    idle, _ = await saves_during(server, asyncio.sleep(IDLE_SECONDS))
    print(f"A save on an idle server: median {median(idle) * 1000:.1f} ms, slowest {max(idle) * 1000:.0f} ms\n")
    print("| Level | The player takes | Ready to next turn: median | Slowest | Another game's save, against idle |")
    print("|---|---|---|---|---|")
    for level in options.levels:
        for pause in options.pauses:
            saves, waits = await saves_during(server, play(server, level, pause, options.turns))
            save = f"{median(saves) / median(idle):.1f} times; slowest {max(saves) * 1000:.0f} ms"
            print(f"| {level} | {pause:g} s | {median(waits):.2f} s | {max(waits):.2f} s | {save} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", nargs="+", default=["easy", "normal", "hard"])
    parser.add_argument("--pauses", nargs="+", type=float, default=[0, 10], help="the player's seconds for a turn")
    parser.add_argument("--turns", type=int, default=4, help="movement phases in each game")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        stand_ins.web_services() as services,
        serving(folder, services) as server,
    ):
        asyncio.run(measure(server, options))


if __name__ == "__main__":
    main()
