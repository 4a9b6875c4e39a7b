"""What players and GMs do during the load test, and a tally of what the server confirmed."""

import asyncio
import itertools
import random
import time
from collections import Counter, defaultdict
from typing import NamedTuple

TOO_LATE = 409  # the phase was judged meanwhile
LAST_MOMENT = 0.05  # seconds; all waits end together with the run, which is no reason to refresh
SAVES_IN_A_SPELL = 6  # one at each step: the page saves at every change


class Pace(NamedTuple):
    """The mean seconds between one of these and the next."""

    step: float = 4  # at which a player may save or write
    wait: float = 25  # after which the server answers a page although nothing has changed
    ordering: float = 600  # a spell of it, on each open page
    press: float = 240  # on each open page
    judging: float = 2  # for the whole server


class Message(NamedTuple):
    text: str
    to: list[str] | None


class Judging(NamedTuple):
    phase: str
    title: str


class Tally:
    def __init__(self):
        self.statuses = Counter()
        self.times = defaultdict(list)  # by the kind of request
        self.orders = defaultdict(dict)  # by the game's path, then by phase: the last text that was saved
        self.press = defaultdict(list)  # by the game's path: the messages that were taken
        self.judged = defaultdict(list)  # by the game's path

    def count(self, kind, answer):
        self.statuses[answer.status] += 1
        self.times[kind].append(answer.seconds)

    def all_times(self):
        return list(itertools.chain.from_iterable(self.times.values()))


class OpenPage:
    """The first seat of a game. It waits for changes and fetches them, saves orders, and writes to the last seat."""

    def __init__(self, table, pace, tally, seed):
        self.table = table
        self.seat = table.seats[0]
        self.pace = pace
        self.tally = tally
        self.rng = random.Random(seed)
        self.connection = None
        self.connection_is_free = asyncio.Lock()
        self.state = None
        self.saves_to_come = 0
        self.legal = {}  # by the phase, once it has been asked for

    async def stay_open(self, server, until):
        await asyncio.sleep(self.rng.uniform(0, self.pace.step))
        async with server.connect() as self.connection, server.connect() as waiting:
            first = (await waiting.call(self.seat.token, "GET", f"{self.table.path}/changes")).body
            self.state = first["state"]
            await asyncio.gather(self._follow(waiting, first["mark"], until), self._play(until))

    async def _follow(self, waiting, seen, until):
        """Keep a request waiting, and refresh after each, as a page does. A wait's own length is not timed."""
        seconds = self.rng.uniform(0, self.pace.wait)  # as if the page had been open for a while
        while (left := until - time.monotonic()) > 0:
            path = f"{self.table.path}/changes?seen={seen}&wait={min(seconds, left):.3f}"
            seen = (await waiting.call(self.seat.token, "GET", path)).body["mark"]
            if until - time.monotonic() > LAST_MOMENT:
                await self._refresh()
            seconds = self.pace.wait

    async def _play(self, until):
        while time.monotonic() < until:
            if self._is_time_for(self.pace.ordering):
                self.saves_to_come = SAVES_IN_A_SPELL
            if self.saves_to_come:
                self.saves_to_come -= 1
                await self._save_orders()
            if self._is_time_for(self.pace.press):
                await self._send_press()
            await asyncio.sleep(self.pace.step * self.rng.uniform(0.9, 1.1))

    def _is_time_for(self, interval):
        return self.rng.random() < self.pace.step / interval

    async def _ask(self, kind, method, path, body=None):
        async with self.connection_is_free:
            answer = await self.connection.send(self.seat.token, method, self.table.path + path, body)
        self.tally.count(kind, answer)
        if answer.status >= 300 and answer.status != TOO_LATE:
            raise RuntimeError(f"{method} {path} was answered with {answer.status}: {answer.body}")
        return answer

    async def _refresh(self):
        earlier = self.state
        self.state = (await self._ask("state", "GET", "")).body
        if self.state["turn"] != earlier["turn"]:
            await self._ask("report and maps", "GET", f"/phases/{earlier['phase']}?maps=true")
            await self._ask("position and maps", "GET", "/phases/now?maps=true")
        known = earlier["press"]["messages"]
        if self.state["press"]["messages"] > known:
            await self._ask("read press", "GET", f"/press?after={known}")

    async def _save_orders(self):
        power, phase = self.seat.power, self.state["phase"]
        if phase not in self.legal:
            self.legal = {phase: (await self._ask("legal orders", "POST", "/legal", {"power": power})).body}
        legal = self.legal[phase]
        lines = [self.rng.choice(orders) for orders in legal["orders"].values() if orders]
        if not lines:
            return
        if legal["votable"]:
            lines.append(f"1: {self.rng.choice(legal['votable'])} H")
        lines.append(f"# {self.rng.random()}")  # each text differs, so that a lost one shows
        text = "\n".join(lines)
        answer = await self._ask("save orders", "PUT", f"/orders/{power}", {"phase": phase, "text": text})
        if answer.status != TOO_LATE and answer.body["saved"]:
            self.tally.orders[self.table.path][phase] = text

    async def _send_press(self):
        text = f"Shall we talk? {self.rng.random()}"
        audience = self.rng.choice([None, [self.table.seats[-1].power]])
        answer = await self._ask("send press", "POST", "/press", {"text": text, "to": audience})
        if answer.status != TOO_LATE:
            self.tally.press[self.table.path].append(Message(text, audience))


async def keep_judging(server, tables, pace, tally, until):
    """Have the GMs judge their games, one after another."""
    async with server.connect() as connection:
        for table in itertools.cycle(tables):
            await asyncio.sleep(pace.judging)
            if time.monotonic() >= until:
                return
            state = (await connection.call(table.gm_token, "GET", table.path)).body
            phase = state["phase"]
            answer = await connection.call(table.gm_token, "POST", f"{table.path}/gm/judge", {"phase": phase})
            tally.count("judge", answer)
            tally.judged[table.path].append(Judging(phase, state["title"]))
