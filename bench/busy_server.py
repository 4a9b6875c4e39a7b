"""One run of the load test: it fills a server, keeps it busy, kills it, and looks for what was lost."""

import asyncio
import gc
import itertools
import multiprocessing
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

import costs
from hosted_games import imported_game, new_game
from listeners import Listeners
from losses import stored_losses
from serving import serving
from traffic import OpenPage, Pace, Tally, keep_judging

ONE_OLD_GAME_IN = 10
GAMES_TIMED_IDLE = 50
POLLS_IN_A_BATCH = 500  # about 3 s of idle requests
IDLE_PAUSE = 0.005  # seconds


class Size(NamedTuple):
    games: int = 1000
    seconds: float = 60
    old_years: int = 20
    old_files: int = 3  # the old games are copies of these
    pace: Pace = Pace()
    longest_years: int = 200
    polled_games: int = 520
    messages: int = 20_000


QUICK = Size(
    games=10,
    seconds=3,
    old_years=1,
    old_files=1,
    pace=Pace(step=0.1, wait=0.5, ordering=0.1, press=0.1, judging=0.3),  # each page saves and writes at every step
    longest_years=2,
    polled_games=10,
    messages=50,
)


class Run(NamedTuple):
    percentile_95: float  # seconds
    idle: float  # seconds, at the median
    megabytes: float
    lost: int


async def make_games(server, size, old_files):
    files = itertools.cycle(old_files)
    tables = []
    async with server.connect() as connection:
        for number in range(size.games):
            if number % ONE_OLD_GAME_IN == 0:
                tables.append(await imported_game(connection, server.admin_token, next(files)))
            else:
                tables.append(await new_game(connection, server.admin_token))
    return tables


async def time_idle_polls(server, tables, seconds):
    times = []
    in_turn = itertools.cycle(tables[:GAMES_TIMED_IDLE])
    until = time.monotonic() + seconds
    async with server.connect() as connection:
        while time.monotonic() < until:
            table = next(in_turn)
            answer = await connection.call(table.seats[0].token, "GET", table.path)
            times.append(answer.seconds)
            await asyncio.sleep(IDLE_PAUSE)
    return times


async def play(server, tables, size):
    tally = Tally()
    until = time.monotonic() + size.seconds
    async with asyncio.TaskGroup() as group:
        group.create_task(keep_judging(server, tables, size.pace, tally, until))
        for number, table in enumerate(tables):
            group.create_task(OpenPage(table, size.pace, tally, seed=number).stay_open(server, until))
    return tally


def run_async(function, *arguments):
    return asyncio.run(function(*arguments))


async def load(services, size, checkout, old_files):
    """Load this checkout's server once. Print the figures, and return the main ones as a `Run`."""
    listeners = Listeners(services)
    # Requests are timed in another process, so that neither the stand-ins nor garbage collection add to their times.
    client = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=gc.disable)
    in_client = partial(asyncio.get_running_loop().run_in_executor, client, run_async)
    with client, tempfile.TemporaryDirectory() as folder:
        with serving(folder, services, checkout) as server:
            tables = await make_games(server, size, old_files)
            async with server.connect() as connection:
                await listeners.subscribe(connection, tables)
            idle_times = await in_client(time_idle_polls, server, tables, size.seconds / 2)
            cpu_before = server.cpu_seconds()
            tally = await in_client(play, server, tables, size)
            cores = (server.cpu_seconds() - cpu_before) / size.seconds
            peak = server.peak_megabytes()
        with serving(folder, services, checkout) as server:  # the first was killed, so only what is on disk counts
            async with server.connect() as connection:
                losses = await stored_losses(connection, tables, tally)
            losses |= await listeners.losses(tally)
            idle_times += await in_client(time_idle_polls, server, tables, size.seconds / 2)
    percentile_95 = statistics.quantiles(tally.all_times(), n=20)[-1]
    show_times(size, tally, percentile_95, idle_times)
    print(f"The server used {cores:.2f} of a core, and at most {peak:.0f} MB")
    for things, count in losses.items():
        print(f"Lost {things}: {count.lost} of {count.expected}")
    return Run(percentile_95, statistics.median(idle_times), peak, sum(count.lost for count in losses.values()))


def show_times(size, tally, percentile_95, idle_times):
    requests = tally.statuses.total()
    print(f"{size.games:,} games had {requests:,} requests in {size.seconds:g} s, by status {dict(tally.statuses)}")
    for kind, taken in sorted(tally.times.items()):
        median_ms = statistics.median(taken) * 1000
        print(f"  {kind:<18}{len(taken):>7,}   median {median_ms:6.1f} ms   slowest {max(taken) * 1000:6.1f} ms")
    print(f"95th percentile: {costs.ratio(percentile_95, statistics.median(idle_times), 'an idle request')}")
    # On a shared machine an idle request's time can treble from one second to the next.
    starts = range(0, max(len(idle_times) - POLLS_IN_A_BATCH, 1), POLLS_IN_A_BATCH)
    fastest = min(statistics.median(idle_times[start : start + POLLS_IN_A_BATCH]) for start in starts)
    print(f"  At worst, {costs.ratio(percentile_95, fastest, 'one in the fastest batch of idle requests')}")
