"""Times the forward model: python bench/forward.py. bench/speed.py includes these rows."""

import random
import statistics
import time

from raspad import Game
from raspad.bots import RandomBot, View
from raspad.bots.simulation import play
from raspad.cli.build import build_in_use
from raspad.model.rules import ONLINE_PRACTICE

GAMES = 10
YEARS = 10
ROUNDS = 5


def cpu_time(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def as_values(record):
    """A recorded classic game, as the orders of each phase that Raspad judges."""
    game, phases = Game.new("classic", rules=ONLINE_PRACTICE), []
    for phase in record["phases"]:
        if phase["name"] == game.phase and not game.outcome:
            backs = {power: game.submit("\n".join(orders), power) for power, orders in phase["orders"].items()}
            phases.append({game.variant.player(name): _kept(back) for name, back in backs.items()})
            game.judge()
    return phases, game.position


def _kept(back):
    return [line.order for line in back.lines if line.order]


def play_on(games):
    start = Game.new("classic", rules=ONLINE_PRACTICE)
    for phases, last_position in games:
        game = start
        for orders in phases:
            game = game.after(orders)
        assert game.position == last_position


def _by_sampling(game, power, chance):
    return RandomBot().plan(View(power, game.situation, chance))


def _phases_through_after(variant, seed):
    game, chance, phases = Game.new(variant), random.Random(seed), 0
    stop = game.position.phase.year + YEARS
    while not game.outcome and game.position.phase.year < stop:
        game = game.after({power: _by_sampling(game, power, chance) for power in game.variant.players})
        phases += 1
    return phases


def _phases_through_text(variant, seed):
    game = Game.new(variant)
    play(game, dict.fromkeys(game.variant.players, RandomBot()), YEARS, seed)
    return len(game.history)


def _cost_of_a_phase(play_one, variant, round_):
    """Time the forward model. Each round has games of its own, so that no position is met twice."""
    start = time.process_time()
    phases = sum(play_one(variant, round_ * GAMES + number) for number in range(GAMES))
    return (time.process_time() - start) / phases


def self_play():
    for how, play_one in (("values through `after`", _phases_through_after), ("text", _phases_through_text)):
        rounds = [
            [_cost_of_a_phase(play_one, variant, round_) for variant in ("classic", "dissolution")]
            for round_ in range(ROUNDS)
        ]
        classic, dissolution = map(statistics.median, zip(*rounds, strict=True))
        yield (
            f"A phase of random self-play in Dissolution, by {how}",
            f"{dissolution / classic:.1f} times one in classic ({dissolution * 1000:.2f} and {classic * 1000:.2f} ms)",
        )


if __name__ == "__main__":
    print(f"Build: {build_in_use()}")
    for measure, result in self_play():
        print(f"{measure}: {result}")
