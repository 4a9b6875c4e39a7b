"""The bots' CPU time, as ratios within one run.

    python bench/bots.py OTHER/bin/python [--only positions|games|boards] [--games N] [--years N]

positions  Ten default searchers play. Both installations order for all of them in each position, turn about.
games      Each installation's searchers play games of their own, which may differ in length.
boards     Strategists play three years on 1,000 provinces and on 300, in each installation.

Each installation runs in a process of its own, and only one runs at a time.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import product
from string import ascii_lowercase, ascii_uppercase

from raspad import Game
from raspad.bots import Searcher, Strategist, order_for
from raspad.bots.simulation import play
from raspad.variants import build_variant

BOARD_YEARS = 3
BOARD_ROUNDS = 3
# For 300 provinces and for 1,000: the realms down and across the board, and the provinces down and across a realm.
BOARDS = {
    "ten powers on each": ((5, 2, 3, 10), (5, 2, 5, 20)),
    "25 provinces to a power": ((3, 4, 5, 5), (5, 8, 5, 5)),
}
HEX_STEPS = ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1))


def hex_variant(name, realms_down, realms_across, height, width):
    """Make a board of hexagons with classic rules. A sixth is sea, and a third of the land is centres, half owned."""
    cells = list(product(range(realms_down * height), range(realms_across * width)))
    codes = map("".join, product(ascii_uppercase, "qxz", ascii_lowercase))  # none is a word that orders use
    ids = dict(zip(cells, codes, strict=False))
    near = {(y, x): [(y + dy, x + dx) for dy, dx in HEX_STEPS if (y + dy, x + dx) in ids] for y, x in cells}
    seas = {(y, x) for y, x in cells if y % 5 == 2 and x % 6}
    provinces, borders, powers = {}, {}, {}
    for cell in cells:
        y, x = cell
        shores = seas.intersection(near[cell])
        terrain = "sea" if cell in seas else "coast" if shores else "inland"
        is_center = terrain != "sea" and (x + 2 * y) % 3 == 0
        provinces[ids[cell]] = {"name": f"Land of {ids[cell]}", "terrain": terrain, "vp": int(is_center)}
        for other in filter(cell.__lt__, near[cell]):
            by = "fleet" if seas & {cell, other} else "both" if shores.intersection(near[other]) else "army"
            borders[f"{ids[cell]}-{ids[other]}"] = {"by": by}
        if is_center and x % 2 == 0:
            realm = "Realm" + ascii_lowercase[y // height] + ascii_lowercase[x // width]
            power = powers.setdefault(realm, {"homes": [], "units": []})
            power["homes"].append(ids[cell])
            power["units"].append(f"{'F' if shores and x % 4 else 'A'} {ids[cell]}")
    board = {"provinces": provinces, "borders": borders}
    rules = {"victory": sum(province["vp"] for province in provinces.values())}
    return build_variant({"format": 1, "name": name, "rules": rules, "board": board, "powers": powers})


def time_position(position, seed):
    """Let searchers order in this position. Give the time, and the next position unless it ends."""
    game = Game.new("dissolution", position)
    start = time.process_time()
    for power in game.awaited:
        order_for(game, power, Searcher(), seed)
    seconds = time.process_time() - start
    game.judge()
    return seconds, None if game.outcome else game.position.to_dict()


def time_game(years, seed):
    game = Game.new("dissolution")
    return time_play(game, Searcher(), years, seed), len(game.history)


def time_board(shape, seed):
    variant = hex_variant(f"Hexagons {seed}", *shape)  # a new name, so that no cache knows the board
    return time_play(Game(variant, variant.opening), Strategist(), BOARD_YEARS, seed)


def time_play(game, bot, years, seed):
    start = time.process_time()
    play(game, dict.fromkeys(game.variant.players, bot), years, seed)
    return time.process_time() - start


def serve():
    """Do the jobs on standard input, in this installation."""
    jobs = {job.__name__: job for job in (time_position, time_game, time_board)}
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(jobs[name](*arguments)), flush=True)


@contextmanager
def installation(python):
    """Give a function that runs one of the jobs in this Python."""
    environment = os.environ if python == sys.executable else {**os.environ, "PYTHONPATH": ""}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([python, __file__, "--serve"], env=environment, **pipes) as process:

        def run(job, *arguments):
            print(json.dumps([job.__name__, *arguments]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline() or sys.exit(f"{python} stopped"))

        yield run


def compared(ours, theirs):
    return f"{ours:.2f} s against {theirs:.2f} s, or {ours / theirs:.2f}"


def positions(ours, theirs, options):
    opening = Game.new("dissolution").position
    last_year = opening.phase.year + options.years - 1
    our_time = their_time = count = 0
    for seed in range(options.games):
        position = opening.to_dict()
        while position and int(position["phase"][1:-1]) <= last_year:
            their_time += theirs(time_position, position, seed)[0]
            seconds, position = ours(time_position, position, seed)
            our_time += seconds
            count += 1
    yield f"Ten searchers in the same {count} positions: {compared(our_time, their_time)}"


def games(ours, theirs, options):
    rows = [
        (*ours(time_game, options.years, seed), *theirs(time_game, options.years, seed))
        for seed in range(options.games)
    ]
    our_time, our_phases, their_time, their_phases = (sum(column) / len(rows) for column in zip(*rows, strict=True))
    yield f"A game of ten searchers: {compared(our_time, their_time)} ({our_phases:.0f} and {their_phases:.0f} phases)"


def boards(ours, theirs, _):
    for name, shapes in BOARDS.items():
        for who, run, rounds in (("this", ours, BOARD_ROUNDS), ("the other", theirs, 1)):
            times = [[run(time_board, shape, seed) for shape in shapes] for seed in range(rounds)]
            small, large = (sum(column) / rounds for column in zip(*times, strict=True))
            yield f"Strategists on 1,000 provinces against 300, {name}, in {who} installation: {compared(large, small)}"


def main():
    measures = {measure.__name__: measure for measure in (positions, games, boards)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("other", help="the Python of the installation to compare with")
    parser.add_argument("--only", choices=measures)
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--years", type=int, default=20, help="the most that a game of searchers lasts")
    options = parser.parse_args()
    with installation(sys.executable) as ours, installation(options.other) as theirs:
        for name in [options.only] if options.only else measures:
            for line in measures[name](ours, theirs, options):
                print(line, flush=True)


if __name__ == "__main__":
    if sys.argv[1:] == ["--serve"]:
        serve()
    else:
        main()
