"""Prints seeded games between each kind of bot in full, for scripts/check-compiled to compare between the builds.

python tools/seeded_games.py plain|compiled
"""

import json
import sys

from raspad import Game
from raspad.bots import Bargainer, RandomBot, Searcher, Strategist
from raspad.bots.simulation import play
from raspad.cli.build import build_in_use

VARIANTS = ("dissolution", "classic", "armed-neutrals")
BOTS_AND_YEARS = ((RandomBot(), 10), (Strategist(), 8), (Searcher(effort=40), 3), (Bargainer(Searcher(effort=10)), 2))


def main(build):
    if build != build_in_use():
        sys.exit(f"This is the {build_in_use()} build, not the {build} one.")
    for variant in VARIANTS:
        for seed, (bot, years) in enumerate(BOTS_AND_YEARS):
            game, press = Game.new(variant), []
            play(game, dict.fromkeys(game.variant.players, bot), years, seed, press=press)
            print(f"Game of {variant} between each {type(bot).__name__}")
            for step in game.history:
                for power, submission in step.filed.items():
                    print(step.position.phase, power, submission.text.splitlines())
                print(json.dumps(step.report.to_dict()))
            for exchange in press:
                print(exchange.phase, exchange.sender, exchange.to, exchange.accepted, exchange.reason)


if __name__ == "__main__":
    main(*sys.argv[1:])
