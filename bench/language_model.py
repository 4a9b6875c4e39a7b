"""Measures a language model's legal orders and its tokens, in one seat among strategists.

python bench/language_model.py MODEL --variant classic --power France, with OPENAI_BASE_URL set.
"""

import argparse
import time

from raspad import Game
from raspad.bots import Bargainer, Journal, Searcher, Strategist
from raspad.bots.language import LanguageModel
from raspad.bots.simulation.faults import Faults
from raspad.bots.simulation.table import Table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("--variant", default="classic")
    parser.add_argument("--power", default="France")
    parser.add_argument("--years", type=int, default=1)
    parser.add_argument("--max-tokens", type=int, default=1_500)
    parser.add_argument("--no-schema", action="store_true")
    parser.add_argument("--talk", action="store_true", help="play among bargainers, with two rounds of talk")
    given = parser.parse_args()

    game, journal = Game.new(given.variant), Journal()
    power = game.variant.player(given.power)
    options = {"seed": 1, "response_format": None} if given.no_schema else {"seed": 1}
    bots = dict.fromkeys(game.variant.players, Bargainer(Searcher(30)) if given.talk else Strategist())
    bots[power] = LanguageModel(given.model, max_tokens=given.max_tokens, timeout=900, options=options)
    table = Table(game, bots, faults={power: Faults.none()}, journals={power: journal})

    print("phase purpose legal prompt_tokens answer_tokens failure")
    stop = game.position.phase.year + given.years
    while not game.outcome and game.position.phase.year < stop:
        seen, start = len(journal.calls), time.monotonic()
        table.play_phase()
        for call in journal.calls[seen:]:
            legal = f"{call.orders - call.invalid}/{call.orders}"
            print(call.phase, call.purpose, legal, call.prompt_tokens, call.answer_tokens, call.failure)
        print(f"  {time.monotonic() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
