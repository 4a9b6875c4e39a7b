"""Loads a server of its own, on loopback: 100 games and 1,000 seats, polling and submitting.

    python bench/load.py [SECONDS]

Each seat polls as often as the page does, changes its orders about every 15 s, and in a fifth of the
games marks itself ready, so that phases are judged under load.
"""

import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from raspad import Game

GAMES = 100
GAMES_TIMED_IDLE = 50
ONE_HURRIED_GAME_IN = 5
POLL = 4  # seconds
SUBMIT = 15
USUAL_SECONDS = 60


class Connection:
    """One keep-alive connection. A full HTTP client would compete with the server for the cores."""

    def __init__(self, port, token):
        self.port = port
        self.token = token
        self.reader = self.writer = None
        self.times = []

    async def call(self, method, path, body=None):
        if self.writer is None:
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        data = json.dumps(body).encode() if body else b""
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {self.token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n"
        )
        start = time.perf_counter()
        self.writer.write(head.encode() + data)
        headers = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
        length = re.search(r"content-length: (\d+)", headers)
        reply = await self.reader.readexactly(int(length[1])) if length else b"null"
        self.times.append(time.perf_counter() - start)
        status = int(headers.split()[1])
        return status, json.loads(reply)

    def close(self):
        self.writer.close()


class Tally:
    def __init__(self):
        self.statuses = Counter()
        self.times = []
        self.confirmed = {}  # the last saved text, by game, phase and power


def path_of(game):
    return f"/api/games/{game['id']}"


def holding_text(phase, units, rng):
    """Each text differs, so that a lost one shows."""
    orders = ["All hold"]
    if phase.endswith("M"):
        orders = [f"{unit} H" for unit in units] + ["1: A Aus H"]
    return "\n".join([*orders, f"# {rng.random()}"])


async def play_seat(port, game, seat, hurried, until, tally):
    connection = Connection(port, seat["token"])
    path = path_of(game)
    power = seat["powers"][0]
    rng = random.Random(f"{path}{power}")
    await asyncio.sleep(rng.uniform(0, POLL))
    units = Game.new().position.to_dict()["units"][power]
    while time.monotonic() < until:
        status, state = await connection.call("GET", path)
        tally.statuses[status] += 1
        if rng.random() < POLL / SUBMIT:
            phase = state["phase"]
            text = holding_text(phase, units, rng)
            body = {"phase": phase, "text": text, "ready": hurried}
            status, reply = await connection.call("PUT", f"{path}/orders/{power}", body)
            tally.statuses[status] += 1
            if status == 200 and reply["saved"]:
                tally.confirmed[path, phase, power] = text
        await asyncio.sleep(POLL * rng.uniform(0.9, 1.1))
    tally.times += connection.times


async def time_idle_poll(port, games):
    times = []
    for game in games[:GAMES_TIMED_IDLE]:
        connection = Connection(port, game["seats"][0]["token"])
        for _ in range(10):
            await connection.call("GET", path_of(game))
            await asyncio.sleep(0.005)
        times += connection.times[1:]  # the first may find the cache cold
        connection.close()
    return statistics.median(times)


async def export(port, game):
    connection = Connection(port, game["gm"]["token"])
    _, file = await connection.call("GET", f"{path_of(game)}/gm/export")
    connection.close()
    return Game.from_json(json.dumps(file))


async def run(port, admin_token, seconds):
    admin = Connection(port, admin_token)
    games = []
    for number in range(GAMES):
        _, game = await admin.call("POST", "/api/games", {"name": f"Game {number}"})
        games.append(game)
    idle = await time_idle_poll(port, games)

    tally = Tally()
    until = time.monotonic() + seconds
    seats = []
    for number, game in enumerate(games):
        hurried = number % ONE_HURRIED_GAME_IN == 0
        seats += [play_seat(port, game, seat, hurried, until, tally) for seat in game["seats"]]
    await asyncio.gather(*seats)

    exported = {path_of(game): await export(port, game) for game in games}
    judged = sum(len(game.history) for game in exported.values())
    lost = 0
    for (path, phase, power), text in tally.confirmed.items():
        if exported[path].at(phase).submissions.get(power) != text:
            lost += 1
    slow = statistics.quantiles(tally.times, n=20)[-1]
    print(
        f"{len(seats):,} seats made {len(tally.times):,} requests in {seconds} s, with statuses {dict(tally.statuses)}"
    )
    print(f"{judged} phases judged; {lost} of {len(tally.confirmed):,} submissions lost")
    print(f"95th percentile: {slow / idle:.1f} times an idle request ({slow * 1000:.1f} and {idle * 1000:.1f} ms)")


def main(seconds):
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "raspad", "serve", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                server.stdout.readline()
                port, token = re.search(r":(\d+)/#(\S+)", server.stdout.readline()).groups()
                asyncio.run(run(int(port), token, seconds))
                peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())
                print(f"Peak memory: {int(peak[1]) / 1000:.0f} MB")
            finally:
                server.kill()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else USUAL_SECONDS)
