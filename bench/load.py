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
POLL = 4
SUBMIT = 15


class Link:
    """One keep-alive connection. A full HTTP client would compete with the server for the cores."""

    def __init__(self, port, token):
        self.port, self.token, self.streams, self.times = port, token, None, []

    async def call(self, method, path, body=None):
        reader, writer = self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        data = json.dumps(body).encode() if body else b""
        head = f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {self.token}\r\n"
        start = time.perf_counter()
        writer.write(f"{head}Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data)
        headers = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        length = re.search(r"content-length: (\d+)", headers)
        reply = await reader.readexactly(int(length[1])) if length else b"null"
        self.times.append(time.perf_counter() - start)
        return int(headers[9:12]), json.loads(reply)

    def close(self):
        self.streams[1].close()


async def seat(link, base, power, hurried, until, confirmed, statuses):
    rng = random.Random(f"{base}{power}")
    await asyncio.sleep(rng.uniform(0, POLL))
    units = Game.new().position.to_dict()["units"][power]
    while time.monotonic() < until:
        status, state = await link.call("GET", base)
        statuses[status] += 1
        if rng.random() < POLL / SUBMIT:
            orders = [f"{unit} H" for unit in units] + ["1: A Aus H"] if state["phase"][-1] == "M" else ["All hold"]
            text = "\n".join([*orders, f"# {rng.random()}"])
            status, reply = await link.call(
                "PUT", f"{base}/orders/{power}", {"phase": state["phase"], "text": text, "ready": hurried}
            )
            statuses[status] += 1
            if status == 200 and reply["saved"]:
                confirmed[base, state["phase"], power] = text
        await asyncio.sleep(POLL * rng.uniform(0.9, 1.1))


async def run(port, admin_token, seconds):
    admin = Link(port, admin_token)
    games = [(await admin.call("POST", "/api/games", {"name": f"Game {n}"}))[1] for n in range(GAMES)]
    idle = []
    for game in games[:50]:
        link = Link(port, game["seats"][0]["token"])
        for _ in range(10):
            await link.call("GET", f"/api/games/{game['id']}")
            await asyncio.sleep(0.005)
        idle += link.times[1:]
        link.close()

    confirmed, statuses, until = {}, Counter(), time.monotonic() + seconds
    seats = [
        (Link(port, s["token"]), f"/api/games/{g['id']}", s["powers"][0], n % 5 == 0)
        for n, g in enumerate(games)
        for s in g["seats"]
    ]
    await asyncio.gather(*(seat(*each, until, confirmed, statuses) for each in seats))

    stored, judged = {}, 0
    for game in games:
        link, base = Link(port, game["gm"]["token"]), f"/api/games/{game['id']}"
        file = (await link.call("GET", f"{base}/gm/export"))[1]
        link.close()
        judged += len(file["history"])
        for moment in (*file["history"], file["now"]):
            stored.update({(base, moment["position"]["phase"], p): text for p, text in moment["submitted"].items()})
    times = [taken for link, *_ in seats for taken in link.times]
    usual, slow = statistics.median(idle), statistics.quantiles(times, n=20)[-1]
    print(f"{len(seats):,} seats made {len(times):,} requests in {seconds} s, with statuses {dict(statuses)}")
    lost = sum(stored.get(key) != text for key, text in confirmed.items())
    print(f"{judged} phases judged; {lost} of {len(confirmed):,} submissions lost")
    print(f"95th percentile: {slow / usual:.1f} times an idle request ({slow * 1000:.1f} and {usual * 1000:.1f} ms)")


def main(seconds="60"):
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-m", "raspad", "serve", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                server.stdout.readline()
                port, token = re.search(r":(\d+)/#(\S+)", server.stdout.readline()).groups()
                asyncio.run(run(int(port), token, int(seconds)))
                peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.pid}/status").read_text())
                print(f"Peak memory: {int(peak[1]) / 1000:.0f} MB")
            finally:
                server.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
