"""How soon a solo turn follows Ready, among nine bots that deal with each other: python bench/solo.py.

The wait is also worked out from CPU time, for a machine that is busy: the server's own, and its busiest worker's.
With `--saves`, it shows what the bots' thinking costs another game, whose saves then count in the server's time.
"""

import argparse
import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

from listeners import stand_ins
from serving import serving

from raspad import Game
from raspad.bots import Strategist, order_for
from raspad.hosting import DEFAULT_BOT_LEVEL
from raspad.hosting.store.database import FILE_NAME

PLAYER = "PO"
NO_CLOCK = {"movement_minutes": 0, "retreat_minutes": 0, "winter_minutes": 0}
BETWEEN_SAVES = 0.05  # seconds
IDLE_SECONDS = 4


class Wait(NamedTuple):
    seconds: float
    by_cpu: float


class Seat:
    def __init__(self, connection, made):
        self.connection = connection
        self.base = f"/api/games/{made['id']}"
        self.gm_token = made["gm"]["token"]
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
    """Time Ready to the next turn, for each movement phase. The player takes `pause` over each.

    A player who is put out begins another game.
    """
    waits, clock = [], asyncio.get_running_loop().time
    async with server.connect() as connection:
        bots = [power for power in Game.new().variant.players if power != PLAYER]
        seat = None
        while len(waits) < turns:
            seat = seat or await new_seat(server, connection, bots=bots, settings={**NO_CLOCK, "bot_level": level})
            used = cpu_used(server)  # from before the bench's own orders, during which the bots are thinking already
            game = Game.from_json(json.dumps((await seat.call("GET", "/game")).body))
            order_for(game, PLAYER, Strategist(), seed=0)
            is_movement = game.position.phase.is_movement
            if is_movement and pause:
                await asyncio.sleep(pause)
                used = cpu_used(server)
            start = clock()
            body = {"phase": game.phase, "text": game.submissions[PLAYER], "ready": True}
            await seat.call("PUT", f"/orders/{PLAYER}", body)
            if not await next_turn(seat, game.phase):
                seat = None
            elif is_movement:
                waits.append(Wait(clock() - start, wait_by_cpu(used, cpu_used(server))))
    return waits


def cpu_used(server):
    return server.cpu_seconds(), server.workers_cpu_seconds()


def wait_by_cpu(before, after):
    return after[0] - before[0] + max((used - before[1].get(pid, 0) for pid, used in after[1].items()), default=0)


async def next_turn(seat, last_phase):
    """Wait for the player's next turn, and return whether there is one. The game ends when the player is put out."""
    while not (state := (await seat.call("GET")).body)["outcome"]:
        if state["phase"] != last_phase:
            standings = (await seat.call("GET", "/phases/now")).body["standings"]
            if not any(row["power"] == PLAYER and row["vp"] for row in standings):
                await seat.connection.call(seat.gm_token, "POST", f"{seat.base}/gm/end")
                return False
            if state["you"]["powers"][PLAYER]["awaited"]:
                return True
        await asyncio.sleep(BETWEEN_SAVES)
    return False


def count_deals(folder):
    """Count the deals that bots have struck with each other. The player accepts none."""
    with closing(sqlite3.connect(Path(folder, FILE_NAME))) as database:
        return database.execute("SELECT count(*) FROM exchanges WHERE accepted").fetchone()[0]


def median_and_slowest(seconds):
    return f"{median(seconds):.2f} s; {max(seconds):.2f} s"


async def measure(server, folder, options):
    await play(server, "easy", 0, 1)  # this starts the workers
    idle, _ = await saves_during(server, asyncio.sleep(IDLE_SECONDS)) if options.saves else ([], None)
    print("| Level | The player takes | Ready to next turn: median; slowest | By CPU time | The bots' deals |")
    print("|---|---|---|---|---|")
    notes = []
    for level in options.levels:
        for pause in options.pauses:
            deals, playing = count_deals(folder), play(server, level, pause, options.turns)
            saves, waits = await saves_during(server, playing) if idle else ([], await playing)
            timed, by_cpu = map(median_and_slowest, zip(*waits, strict=True))
            name = f"{level} (the default)" if level == DEFAULT_BOT_LEVEL else level
            print(f"| {name} | {pause:g} s | {timed} | {by_cpu} | {count_deals(folder) - deals} |", flush=True)
            if idle:
                times = f"{median(saves) / median(idle):.1f} times an idle one; slowest {max(saves) * 1000:.0f} ms"
                notes.append(f"Another game's save, at {level} with {pause:g} s: {times}")
    print("", *notes, sep="\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", nargs="+", default=["easy", "normal", "hard"])
    parser.add_argument("--pauses", nargs="+", type=float, default=[0, 10], help="the player's seconds for a turn")
    parser.add_argument("--turns", type=int, default=12, help="movement phases for each row")
    parser.add_argument("--saves", action="store_true", help="also time another game's saves")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        stand_ins.web_services() as services,
        serving(folder, services) as server,
    ):
        asyncio.run(measure(server, folder, options))


if __name__ == "__main__":
    main()
