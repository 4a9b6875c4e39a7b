"""Compares the CPU time that this checkout and another take to read orders.

    python bench/reading.py OTHER_CHECKOUT

Each is run in a process of its own, in turn. Each figure is the least of several rounds, with nothing cached.
"""

import json
import os
import pydoc_data.topics
import random
import subprocess
import sys
import textwrap
import time
from pathlib import Path

ROUNDS = 5
CHARACTERS = 20_000
CANONICAL_REPEATS = 2_000
LETTER = (
    "Dear all, what a turn that was. I had thought the border would stay quiet, but the news from Prague says"
    " otherwise, and my neighbours have stopped answering letters. Ukraine promised friendship last winter; we shall"
    " see what that is worth. Meanwhile the harvest is in, the generals are restless, and nobody trusts the navy. "
)


def texts() -> dict[str, str]:
    manual = " ".join(" ".join(pydoc_data.topics.topics.values()).split())
    words = [word for word in manual.split() if word.rstrip(".,").isalpha()]
    start = random.Random(0).randrange(len(words) // 2)
    varied = " ".join(words[start:])[:CHARACTERS]
    letter = (LETTER * CHARACTERS)[:CHARACTERS]
    return {
        "varied prose, in paragraphs": textwrap.fill(varied, 600),
        "varied prose, in short lines": textwrap.fill(varied, 72),
        "a letter about the game": textwrap.fill(letter, 600),
    }


def measure() -> dict[str, float]:
    from raspad import Game
    from raspad.notation.lexicon import lexicon

    game = Game.new()
    game.check("Hello thre\nA Warsow - Pra", "PO")  # loads whatever is imported late
    seconds = {}
    for name, text in texts().items():
        lexicon.cache_clear()
        lexicon(game.variant)
        start = time.process_time()
        game.check(text, "PO")
        seconds[name] = time.process_time() - start
    start = time.process_time()
    for _ in range(CANONICAL_REPEATS):
        game.check("A War - Pra\nA Gda - Poz\n2: A Aus S A War - Pra", "PO")
    seconds["canonical orders"] = time.process_time() - start
    return seconds


def run(checkout: Path) -> dict[str, float]:
    environment = {**os.environ, "PYTHONPATH": str(checkout / "src"), "PYTHONDONTWRITEBYTECODE": "1"}
    printed = subprocess.check_output([sys.executable, __file__, "--measure"], env=environment)
    seconds: dict[str, float] = json.loads(printed)
    return seconds


def compare(other: Path) -> None:
    rounds = [(run(Path(__file__).parents[1]), run(other)) for _ in range(ROUNDS)]
    for name in rounds[0][0]:
        here = min(ours[name] for ours, _ in rounds)
        there = min(theirs[name] for _, theirs in rounds)
        print(f"{name:30} {here * 1000:6.1f} ms against {there * 1000:6.1f} ms: ratio {here / there:.2f}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--measure"]:
            print(json.dumps(measure()))
        case [checkout]:
            compare(Path(checkout))
        case _:
            sys.exit(__doc__)
