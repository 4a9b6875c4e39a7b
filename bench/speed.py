"""Times Raspad beside the PyPI `diplomacy` package, in one run.

    python bench/speed.py [MEASURE ...] [--workload GAMES.json.gz]

With no measure named it takes them all; --help lists them. Each figure is the median of several rounds, in which
the two engines take turns.
"""

import argparse
import gc
import gzip
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import diplomacy
import forward

from raspad import Game
from raspad.bots import RandomBot, Strategist, order_for
from raspad.cli.build import build_in_use
from raspad.judge.choices.listing import cached_choices
from raspad.model.rules import ONLINE_PRACTICE
from raspad.notation.canonical.read import line_cache

WORKLOAD = Path(__file__).parents[2] / "shared" / "corpus" / "random-games.json.gz"
ROUNDS = 7
SHORT_ROUNDS = 41  # for measures that take only milliseconds, and so are noisy


def generated(count=20, years=20):
    """Random games, played by the peer, for when the usual workload is missing."""
    rng, games = random.Random(0), []
    for _ in range(count):
        peer, phases = diplomacy.Game(), []
        while not peer.is_game_done and int(peer.get_current_phase()[1:5]) <= 1900 + years:
            legal = peer.get_all_possible_orders()
            places = peer.get_orderable_locations()
            orders = {}
            for power, own in places.items():
                if peer.phase_type == "A":  # the engines treat a surplus differently, so give just enough
                    spare = len(peer.get_centers(power)) - len(peer.get_units(power))
                    own = rng.sample(sorted(own), min(len(own), abs(spare)))
                orders[power] = [rng.choice(sorted(set(legal[at]) - {"WAIVE"})) for at in own if legal[at]]
            phases.append({"name": peer.get_current_phase(), "orders": orders})
            step_peer(peer, phases[-1])
        games.append({"phases": phases})
    return games


def step_peer(peer, phase):
    for power, orders in phase["orders"].items():
        peer.set_orders(power, orders)
    peer.process()


def step(game, phase):
    """Time Raspad. It skips a phase with no choice in it, and that work counts for the phase before."""
    if phase["name"] == game.phase and not game.outcome:
        for power, orders in phase["orders"].items():
            game.submit("\n".join(orders), power)
        game.judge()


def timed(work):
    return forward.cpu_time(work)


def waited_for(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def medians(*measures, rounds=ROUNDS):
    results = [[] for _ in measures]
    for _ in range(rounds):
        for measure, taken in zip(measures, results, strict=True):
            gc.collect()  # so that neither engine pays for the other's garbage
            taken.append(measure())
    return [statistics.median(taken) for taken in results]


def whole_games(games):
    def replay(new, advance):
        for record in games:
            game = new()
            for phase in record["phases"]:
                advance(game, phase)

    def ours():
        line_cache.cache_clear()  # every round starts with no line remembered
        return timed(lambda: replay(lambda: Game.new("classic", rules=ONLINE_PRACTICE), step))

    values = [forward.as_values(record) for record in games]
    mine, by_values, theirs = medians(
        ours, lambda: timed(lambda: forward.play_on(values)), lambda: timed(lambda: replay(diplomacy.Game, step_peer))
    )
    phases = sum(len(record["phases"]) for record in games)
    yield (
        "Text orders, whole games",
        f"{theirs / mine:.1f} times the peer ({phases / mine:,.0f} and {phases / theirs:,.0f} phases a second)",
    )
    yield "The same games through `after`", f"{theirs / by_values:.1f} times the peer ({phases / by_values:,.0f})"


def same_games(games):
    """Check that both engines are playing the same game, without which the comparison is unfair."""
    same = 0
    for record in games:
        game, peer = Game.new("classic", rules=ONLINE_PRACTICE), diplomacy.Game()
        for phase in record["phases"]:
            step(game, phase)
            step_peer(peer, phase)
        read = line_cache(game.variant)
        theirs = {read[f"{unit} H"].order.at for units in peer.get_units().values() for unit in units if unit[0] != "*"}
        same += theirs == set(game.position.units)
    yield "Games with the same last position in both", f"{same} of {len(games)}"


def legal_orders(games):
    def ours():
        cached_choices.cache_clear()
        fresh = [Game(game.variant, game.position) for game in mine]
        return timed(lambda: sum(len(game.legal_orders(power)) for game in fresh for power in game.variant.players))

    def theirs():
        total = 0
        for record in games[:8]:
            peer = diplomacy.Game()
            for phase in record["phases"]:
                total += timed(peer.get_all_possible_orders) if phase["name"][-1] == "M" else 0
                step_peer(peer, phase)
        return total

    mine = []
    for record in games[:8]:
        game = Game.new("classic", rules=ONLINE_PRACTICE)
        for phase in record["phases"]:
            mine += [game.copy()] * (phase["name"][-1] == "M")
            step(game, phase)
    fast, slow = medians(ours, theirs)
    yield "All legal orders of a movement phase", f"{slow / fast:.1f} times the peer"


def bot_game(variant, bot, years, seed=0):
    """A game that nobody can win, and what was submitted in each phase."""
    rules = {"victory": sum(Game.new(variant).variant.board.vp.values())}
    game = Game.new(variant, rules=rules)
    while not game.outcome and game.position.phase.year < game.variant.rules.start_year + years:
        for power in game.awaited:
            order_for(game, power, bot, seed)
        game.judge()
    return game


def rejudge(game, steps):
    for past in steps:
        for power, sent in past.filed.items():
            game.submit(sent.text, power)
        game.judge()


def movement_time(games):
    steps = [past for game in games for past in game.history if past.position.phase.kind == "M"]
    return lambda: timed(lambda: [rejudge(Game(past.variant, past.position), [past]) for past in steps]) / len(steps)


def own_ratios():
    games = {name: [bot_game(name, Strategist(), 20, seed) for seed in range(2)] for name in ("classic", "dissolution")}
    old = games["classic"][0]

    def copying():
        return timed(lambda: [old.copy() for _ in range(2000)]) / 2000

    classic, dissolution, copy = medians(*map(movement_time, games.values()), copying, rounds=SHORT_ROUNDS)
    yield "A copy in year 20", f"1/{classic / copy:,.0f} of a movement phase"
    yield "A Dissolution movement phase, between strategists", f"{dissolution / classic:.1f} times a classic one"
    dense = [[bot_game(name, RandomBot(), 10, seed) for seed in range(4)] for name in games]
    classic, dissolution = medians(*map(movement_time, dense), rounds=SHORT_ROUNDS)
    yield "The same, between random bots", f"{dissolution / classic:.1f} times"
    with tempfile.TemporaryDirectory() as folder:
        for name, (game, _) in games.items():
            yield f"`raspad judge` in year 20 of {name}", whole_process(game, Path(folder) / "game.json")


def whole_process(game, path):
    def run(*arguments):
        return waited_for(lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True))

    def ours():
        game.save(path, overwrite=True)
        return run("-m", "raspad", "judge", str(path), "--force")

    mine, theirs = medians(ours, lambda: run("-c", "import diplomacy; diplomacy.Game()"))
    return f"{mine / theirs:.2f} of the peer's time to import and start a game"


def long_games():
    steps = bot_game("classic", RandomBot(), 200).history
    short = steps[: len(steps) // 10]

    def replayed(part):
        game = Game(part[0].variant, part[0].position)
        rejudge(game, part)
        return game

    def memory(part):
        tracemalloc.start()
        game = replayed(part)
        size = tracemalloc.get_traced_memory()[0] / len(game.history)
        tracemalloc.stop()
        return size

    def in_pieces():
        """The same phases, as ten short games, so that only the history's length differs."""
        return timed(
            lambda: [len(replayed(steps[at : at + len(short)]).phase) for at in range(0, len(steps), len(short))]
        )

    replayed(steps)
    whole, pieces = medians(lambda: timed(lambda: replayed(steps)), in_pieces, rounds=SHORT_ROUNDS)
    growth = memory(steps) / memory(short)
    yield "A game ten times as long", f"{whole / pieces:.2f} times the time per phase, {growth:.2f} times the memory"


AGAINST_THE_PEER = {"games": whole_games, "same": same_games, "legal": legal_orders}
ON_ITS_OWN = {"self-play": forward.self_play, "costs": own_ratios, "long": long_games}


def main():
    names = [*AGAINST_THE_PEER, *ON_ITS_OWN]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=f"any of {', '.join(names)}")
    parser.add_argument("--workload", type=Path, help="recorded classic games, as gzipped JSON")
    options = parser.parse_args()
    if unknown := [name for name in options.measures if name not in names]:
        parser.error(f"there is no measure called {unknown[0]}; there are {', '.join(names)}")
    if options.workload and not options.workload.is_file():
        parser.error(f"there is no file {options.workload}")
    chosen, workload, games = options.measures or names, options.workload or WORKLOAD, []
    print(f"Build: {build_in_use()}")
    if AGAINST_THE_PEER.keys() & chosen:
        games = json.loads(gzip.decompress(workload.read_bytes()))["games"] if workload.exists() else generated()
        print(f"Workload: {workload.name if workload.exists() else 'generated'}")
    print("\n| Measure | Result |\n|---|---|")
    for name in chosen:
        for measure, result in ON_ITS_OWN[name]() if name in ON_ITS_OWN else AGAINST_THE_PEER[name](games):
            print(f"| {measure} | {result} |", flush=True)


if __name__ == "__main__":
    main()
