"""Measures a tap's cost, and three that must not grow with a game's age, the number of games or the press."""

import asyncio
import itertools
import statistics
import tempfile

from hosted_games import imported_game, new_game, phase_of, played_file
from serving import serving

IDLE_SAVES = 50
JUDGINGS = 5
SAVE_PAUSE = 0.005  # seconds
YOUNG_YEARS = 3
FEWER_GAMES = 490 / 520
ROUNDS = 5
POLLS_IN_A_ROUND = 100


async def saving_while_judging(services, years):
    with tempfile.TemporaryDirectory() as folder:
        file = played_file(years)
        with serving(folder, services) as server:
            async with server.connect() as connection:
                old = await imported_game(connection, server.admin_token, file)
                young = await new_game(connection, server.admin_token)
        with serving(folder, services) as server:  # afresh, so that the old game has to be read from the disk
            async with server.connect() as player, server.connect() as gm:
                saves = _saves(player, young)
                idle = statistics.median([await anext(saves) for _ in range(IDLE_SAVES)])
                slowest = max([await _slowest_save_during_judging(saves, gm, old) for _ in range(JUDGINGS)])
                await saves.aclose()
    print(f"The slowest save while a {years}-year game is judged: {ratio(slowest, idle, 'an idle save')}")


async def _saves(connection, table):
    """Saves different orders for as long as it is asked, and gives the time that each save took."""
    seat = table.seats[0]
    phase = await phase_of(connection, table)
    for number in itertools.count():
        body = {"phase": phase, "text": f"All hold\n# {number}"}
        answer = await connection.call(seat.token, "PUT", f"{table.path}/orders/{seat.power}", body)
        if not answer.body["saved"]:
            raise RuntimeError("the orders were not saved")
        yield answer.seconds
        await asyncio.sleep(SAVE_PAUSE)


async def _slowest_save_during_judging(saves, gm, table):
    async def judge():
        phase = await phase_of(gm, table)
        await gm.call(table.gm_token, "POST", f"{table.path}/gm/judge", {"phase": phase})

    judging = asyncio.create_task(judge())
    times = []
    while not judging.done():
        times.append(await anext(saves))
    await judging
    return max(times)


async def tapping(services):
    with tempfile.TemporaryDirectory() as folder, serving(folder, services) as server:
        async with server.connect() as connection:
            saves = _saves(connection, await new_game(connection, server.admin_token))
            taps = _taps(connection, await new_game(connection, server.admin_token))
            times = [(await anext(taps), await anext(saves)) for _ in range(IDLE_SAVES)]
    tap, save = map(statistics.median, zip(*times, strict=True))
    print(f"Saving a tapped order: {ratio(tap, save, 'a save of All hold')}")


async def _taps(connection, table):
    """Changes one unit's order as a page does, for as long as it is asked, and gives the time that each took."""
    seat = table.seats[0]
    phase = await phase_of(connection, table)
    menu = (await connection.call(seat.token, "POST", f"{table.path}/menus", {"power": seat.power})).body["menus"][0]
    was = []
    for number, choice in enumerate(itertools.cycle(menu["choices"])):
        change = {"kind": "set", "slot": menu["slot"], "was": was, "now": [choice["value"]]}
        body = {"edits": [{"name": str(number), "author": "page", "phase": phase, "change": change}]}
        answer = await connection.call(seat.token, "PUT", f"{table.path}/orders/{seat.power}/sheet", body)
        if answer.body["refused"] or answer.body["conflicts"]:
            raise RuntimeError("the order was not saved")
        was = answer.body["slots"][0]["texts"]
        yield answer.seconds
        await asyncio.sleep(SAVE_PAUSE)


async def polling_many_games(services, games):
    fewer = round(games * FEWER_GAMES)
    file = played_file(YOUNG_YEARS)
    with tempfile.TemporaryDirectory() as folder, serving(folder, services) as server:
        async with server.connect() as connection:
            tables = [await imported_game(connection, server.admin_token, file) for _ in range(games)]
            more_cost, fewer_cost = await _compare_polls(connection, tables, tables[:fewer])
    print(f"A poll of {games} three-year games in turn: {ratio(more_cost, fewer_cost, f'one of {fewer}')}")


async def polling_with_press(services, messages):
    with tempfile.TemporaryDirectory() as folder, serving(folder, services) as server:
        async with server.connect() as connection:
            quiet = await new_game(connection, server.admin_token)
            talkative = await new_game(connection, server.admin_token)
            await _fill_with_press(connection, talkative, messages)
            costs = await _compare_polls(connection, [talkative] * POLLS_IN_A_ROUND, [quiet] * POLLS_IN_A_ROUND)
    talkative_cost, quiet_cost = costs
    print(f"A poll of a game with {messages:,} messages: {ratio(talkative_cost, quiet_cost, 'one with none')}")


async def _fill_with_press(connection, table, messages):
    """Send messages that the polling seat has not read: half are public, and half are to it."""
    reader, *writers = table.seats
    audiences = itertools.cycle([None, [reader.power]])
    for number, writer in zip(range(messages), itertools.cycle(writers)):
        body = {"text": f"Message {number}", "to": next(audiences)}
        await connection.call(writer.token, "POST", f"{table.path}/press", body)


async def _compare_polls(connection, these, those):
    """Measure a poll's mean cost in each list of games. The lists alternate, so that noise falls on both."""
    these_costs, those_costs = [], []
    for _ in range(ROUNDS):
        for tables, costs in ((these, these_costs), (those, those_costs)):
            await _mean_poll(connection, tables)  # leaves the caches as this list would keep them
            costs.append(await _mean_poll(connection, tables))
    return statistics.median(these_costs), statistics.median(those_costs)


async def _mean_poll(connection, tables):
    answers = [await connection.call(table.seats[0].token, "GET", table.path) for table in tables]
    return statistics.mean(answer.seconds for answer in answers)


def ratio(seconds, baseline, baseline_name):
    return f"{seconds / baseline:.1f} times {baseline_name} ({seconds * 1000:.2f} and {baseline * 1000:.2f} ms)"
