"""Plays hosted games of Dissolution with no GM, on a turned clock, and counts the days that a game-year takes.

    python bench/unattended.py [OTHER/bin/python] [--games N] [--years N]

Each game has the default settings and ten people, who use the HTTP API in this process.

- A player answers after a random delay, or just before the deadline if that is sooner, and presses Ready.
- A player misses a tenth of their turns. If that phase outlasts its deadline and grace, they come after such a delay.
- Two players leave for good, each at a random phase of the first two years.
- After the last year the others vote: for a draw, or in every fourth game to concede to the leader.

Another installation plays the same seeds. The exit status is 1 if this installation has a fault.
"""

import argparse
import asyncio
import json
import math
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean, stdev

import httpx

from raspad import Game
from raspad.bots import Strategist, order_for
from raspad.hosting.host import Host
from raspad.web.app import create_app
from raspad.web.rate_limit import RateLimit

MINUTE, HOUR, DAY = 60, 3600, 86_400
START = datetime(2027, 1, 4, 20, tzinfo=UTC).timestamp()
UNLIMITED = 10**9

MEDIAN_DELAY = 8 * HOUR
DELAY_SPREAD = 1  # of its logarithm, so one delay in seven is over a day
LAST_MINUTES = 30 * MINUTE  # a slow player answers this long before the deadline
MISS_RATE = 0.1
LEAVERS = 2
LEAVING_PHASES = [f"{kind[0]}{year}{kind[1]}" for year in (1992, 1993) for kind in ("SM", "SR", "FM", "FR", "WA")]
CONCEDE_EVERY = 4  # games

STUCK_AFTER = 30 * DAY  # in one phase
KINDS = {"M": ("Moves", "movement_minutes"), "R": ("Retreats", "retreat_minutes"), "A": ("Winter", "winter_minutes")}
FAULTS = {
    "stuck": "Games that stayed in one phase for 30 days",
    "unanswered": "Phases judged though several players were due and none had answered",
    "hurried": "Phases judged without a player, in under half their period",
    "refused": "Orders refused in an open phase",
    "differs": "Games whose last position is not what their orders give",
    "no draw": "Games that a vote for a draw did not end",
    "no concession": "Games that a vote to concede did not end",
}


class Server:
    """A server in this process, with a clock to turn."""

    def __init__(self, folder):
        self.now = START
        self.host = Host(folder, lambda: self.now)
        self.admin = self.host.new_admin_secret()
        app = create_app(self.host, RateLimit(points=UNLIMITED))
        self.client = httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost")

    def turn_clock_to(self, time):
        self.now = time
        self.host.tick()

    async def call(self, token, method, path, body=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return await self.client.request(method, path, json=body, headers=headers)

    async def get(self, path):
        return (await self.call(None, "GET", path)).raise_for_status().json()


def place_in_game(phase):
    """Give a key that sorts the names of phases in the order of play."""
    return int(phase[1:-1]), "SFW".index(phase[0]), phase[-1]


class Table:
    """One game's players. They follow it in a `Game` of their own, where the strategist chooses their orders."""

    def __init__(self, server, made, seed):
        self.server, self.seed = server, seed
        self.path = f"/api/games/{made['id']}"
        self.tokens = {seat["powers"][0]: seat["token"] for seat in made["seats"]}
        self.game = Game.new()
        chance = random.Random(seed)
        self.leaves_at = {power: chance.choice(LEAVING_PHASES) for power in chance.sample(sorted(self.tokens), LEAVERS)}
        self.regulars = set(self.tokens)  # those who ordered the last moves, and so must be waited for
        self.state = None
        self.phases = []
        self.faults = []

    async def play(self, years):
        """Play and then vote. Return the phases, the faults and the ending, as plain data."""
        await self.look()
        last_year = self.game.position.phase.year + years - 1
        while self.game.position.phase.year <= last_year and not self.game.outcome:
            if not await self.play_phase():
                self.note_fault("stuck")
                return {"phases": self.phases, "faults": self.faults, "ending": "stuck"}
        if (await self.server.get(f"{self.path}/phases/now"))["position"] != self.game.position.to_dict():
            self.note_fault("differs")
        ending = "win" if self.game.outcome else await self.vote()
        return {"phases": self.phases, "faults": self.faults, "ending": ending}

    async def look(self):
        self.state = await self.server.get(self.path)

    def note_fault(self, fault):
        self.faults.append({"fault": fault, "seed": self.seed, "phase": self.game.phase})

    def has_left(self, power):
        return power in self.leaves_at and place_in_game(self.leaves_at[power]) <= place_in_game(self.game.phase)

    @property
    def is_open(self):
        """Whether the server is still in the phase that the players are in."""
        return self.state["phase"] == self.game.phase and not self.state["outcome"]

    @property
    def grace(self):
        return self.state["settings"]["grace_minutes"] * MINUTE

    async def play_phase(self):
        """Turn the clock until the phase is judged. Return False if it never is."""
        began, deadline, awaited = self.server.now, self.state["deadline"], self.game.awaited
        coming = {power: self.time_of_answer(power) for power in awaited if not self.has_left(power)}
        answered = set()
        while self.is_open:
            if self.server.now - began >= STUCK_AFTER:
                return False
            self.server.turn_clock_to(min([*coming.values(), self.next_time_on_the_clock()]))
            arrivals = [power for power, time in coming.items() if time <= self.server.now]
            for power in arrivals:
                del coming[power]
                if await self.order(power):
                    answered.add(power)
            await self.look()
        self.record_phase(self.server.now - began, self.server.now < (deadline or math.inf), set(awaited), answered)
        self.game.judge()
        return True

    def time_of_answer(self, power):
        chance = random.Random(f"{self.seed}/{self.game.phase}/{power}")
        delay = chance.lognormvariate(math.log(MEDIAN_DELAY), DELAY_SPREAD)
        deadline = self.state["deadline"] or self.server.now
        if chance.random() < MISS_RATE:
            return deadline + self.grace + delay
        return min(self.server.now + delay, deadline - LAST_MINUTES)

    def next_time_on_the_clock(self):
        """Give the next time that the state names, at which the server may act unasked; or else tomorrow."""
        deadline = self.state["deadline"] or 0
        pause = self.state.get("pause") or {}  # an older release has none
        times = [deadline, deadline + self.grace, self.state["absent_until"], pause.get("until"), self.server.now + DAY]
        return min(time for time in times if time and time > self.server.now)

    async def order(self, power):
        """Send a power's orders with Ready. Return whether the server took them."""
        game = self.game.copy()
        order_for(game, power, Strategist(), self.seed)
        body = {"phase": game.phase, "text": game.submissions[power], "ready": True}
        reply = await self.server.call(self.tokens[power], "PUT", f"{self.path}/orders/{power}", body)
        if reply.is_success:
            self.game = game
            return True
        await self.look()
        if self.is_open:
            self.note_fault("refused")
        return False

    def record_phase(self, seconds, was_early, awaited, answered):
        phase = self.game.position.phase
        kind, period_setting = KINDS[self.game.phase[-1]]
        due = awaited & self.regulars
        if len(due) > 1 and not answered:
            self.note_fault("unanswered")
        if due - answered and seconds < self.state["settings"][period_setting] * MINUTE / 2:
            self.note_fault("hurried")
        if phase.is_movement:
            self.regulars = answered
        self.phases.append({"year": phase.year, "kind": kind, "days": seconds / DAY, "early": was_early})

    async def vote(self):
        """Let those who are still playing vote for an ending. Return its name, or "unfinished"."""
        drawn = self.game.copy()
        drawn.end()
        survivors = list(drawn.outcome["draw"])
        voters = [power for power in survivors if not self.has_left(power)]
        if self.seed % CONCEDE_EVERY == 0:
            leader = max(voters, key=lambda power: self.game.situation.vp.get(power, 0))
            ending, vote, outcome = "concession", {"concede_to": leader}, ("winner", leader)
        else:
            ending, vote, outcome = "draw", {"draw": True}, ("draw", survivors)
        for power in voters:
            await self.server.call(self.tokens[power], "PUT", f"{self.path}/draw", vote)
        await self.look()
        if outcome in (self.state["outcome"] or {}).items():
            return ending
        self.note_fault(f"no {ending}")
        return "unfinished"


async def play_games(count, years):
    games = []
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder))
        for seed in range(count):
            made = (await server.call(server.admin, "POST", "/api/games", {})).raise_for_status().json()
            table = Table(server, made, seed)
            games.append(await table.play(years))
            (await server.call(server.admin, "DELETE", table.path)).raise_for_status()  # or it would play on
    return games


def play_elsewhere(python, count, years):
    command = [python, __file__, "--games", str(count), "--years", str(years), "--json"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, env={**os.environ, "PYTHONPATH": ""}).stdout)


def days_a_year(game):
    return sum(phase["days"] for phase in game["phases"]) / max(1, len({phase["year"] for phase in game["phases"]}))


def with_interval(values):
    """Word a mean, with its 95% interval."""
    margin = 1.96 * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.nan
    return f"{mean(values):.2f} ({mean(values) - margin:.2f} to {mean(values) + margin:.2f})"


def report(title, games):
    print(f"{title}\nDays per game-year: {with_interval([days_a_year(game) for game in games])}")
    phases = [phase for game in games for phase in game["phases"]]
    games_in_year = Counter(year for game in games for year in {phase["year"] for phase in game["phases"]})
    for year, count in sorted(games_in_year.items()):
        print(f"  In {year}: {sum(phase['days'] for phase in phases if phase['year'] == year) / count:.2f}")
    for kind, _ in KINDS.values():
        for early, how in [(True, "judged early"), (False, "that reached the deadline")]:
            if days := [phase["days"] for phase in phases if (phase["kind"], phase["early"]) == (kind, early)]:
                share = sum(days) / games_in_year.total()
                print(f"  {kind} {how}: {share:.2f}, from {len(days)} phases of {mean(days) * DAY / HOUR:.0f} hours")
    endings = Counter(game["ending"] for game in games)
    print("Endings:", ", ".join(f"{ending} {count}" for ending, count in sorted(endings.items())))
    for fault, words in FAULTS.items():
        found = [each for game in games for each in game["faults"] if each["fault"] == fault]
        first = f", first at seed {found[0]['seed']} in {found[0]['phase']}" if found else ""
        print(f"{words}: {len(found)}{first}", flush=True)


def main():
    parser = argparse.ArgumentParser(description="Play hosted games with no GM, and count the days that a year takes.")
    parser.add_argument("other", nargs="?", help="the Python of an installation to compare with")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--years", type=int, default=4, help="before the vote; at least 3, to outlast the leavers")
    parser.add_argument("--json", action="store_true", help="print this installation's games as data")
    options = parser.parse_args()
    ours = asyncio.run(play_games(options.games, options.years))
    if options.json:
        print(json.dumps(ours))
    else:
        report("This installation", ours)
        if options.other:
            theirs = play_elsewhere(options.other, options.games, options.years)
            report("\nThe other installation", theirs)
            ratios = [days_a_year(mine) / days_a_year(other) for mine, other in zip(ours, theirs, strict=True)]
            print(f"\nDays per game-year against the other's, seed by seed: {with_interval(ratios)}")
    sys.exit(any(game["faults"] for game in ours))


if __name__ == "__main__":
    main()
