"""Measures the searcher's strength, for the tables in docs/benchmarks.md.

    python bench/strength.py FOLDER [TRIAL ...] [--games N]

Each game is written to the folder as it ends, so a run can be stopped and carried on. With `--games 0` it only
prints what is there.
"""

import argparse
import json
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from greedy import Greedy

from raspad.bots import Bot, Searcher, Strategist, View
from raspad.bots.simulation import Ending, simulate
from raspad.bots.simulation.estimates import estimate_rate, estimate_share
from raspad.game import Orders

SEED = 1992  # nothing was tuned or fitted on it
GAMES = 70
TABLE_EFFORT = 150  # where every seat searches


class Trial(NamedTuple):
    variant: str
    field: Bot
    challenger: Bot | None
    years: int = 20


TRIALS = {
    "classic": Trial("classic", Strategist(), Searcher()),
    "dissolution": Trial("dissolution", Strategist(), Searcher()),
    "classic-greedy": Trial("classic", Greedy(), Searcher()),
    "classic-greedy-strategist": Trial("classic", Greedy(), Strategist()),
    "dissolution-greedy": Trial("dissolution", Greedy(), Searcher()),
    "dissolution-greedy-strategist": Trial("dissolution", Greedy(), Strategist()),
    "ten-searchers": Trial("dissolution", Searcher(TABLE_EFFORT), None),
    "ten-strategists": Trial("dissolution", Strategist(), None),
}


class Timed:
    """Notes the CPU time that a bot takes over each movement phase."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.seconds: list[float] = []

    def orders(self, view: View) -> Orders:
        start = time.process_time()
        orders = self.bot.orders(view)
        if view.position.phase.is_movement:
            self.seconds.append(round(time.process_time() - start, 3))
        return orders


def rows_in(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()] if path.exists() else []


def play_game(trial: Trial, number: int) -> dict:
    endings: list[Ending] = []
    timed = Timed(trial.challenger) if trial.challenger else None
    simulate(
        trial.variant,
        games=1,
        first=number,
        seed=SEED,
        years=trial.years,
        field=trial.field,
        challenger=timed,
        on_game=endings.append,
    )
    return endings[0]._asdict() | {"seconds": timed.seconds if timed else []}


def challenger_summary(rows: Sequence[dict]) -> str:
    share = estimate_share([row["challenger_share"] for row in rows])
    wins = Counter(row["challenger"] for row in rows if row["winner"] == row["challenger"])
    seats = ", ".join(f"{seat} {wins[seat]}" for seat in sorted({row["challenger"] for row in rows}))
    seconds = [each for row in rows for each in row["seconds"]]
    return (
        f"share {share['mean']} ({share['low']} to {share['high']}); {wins.total()} wins: {seats}\n"
        f"  a movement phase: {statistics.fmean(seconds):.3f} s on average, {max(seconds):.3f} s at most"
    )


def table_summary(rows: Sequence[dict]) -> str:
    wins = Counter(row["winner"] for row in rows)
    lines = [f"{wins[None]} with no winner"]
    for power in sorted({power for row in rows for power in row["vp"]}):
        rate = estimate_rate(wins[power], len(rows))
        vp = statistics.fmean(row["vp"].get(power, 0) for row in rows)
        alive = sum(power in row["vp"] for row in rows)
        lines.append(f"{power}: {wins[power]} wins ({rate['low']} to {rate['high']}), {vp:.1f} VP, alive in {alive}")
    return "\n  ".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("trials", nargs="*", metavar="trial", help=f"of {', '.join(TRIALS)}; by default, all")
    parser.add_argument("--games", type=int, default=GAMES)
    arguments = parser.parse_args()
    if unknown := set(arguments.trials) - TRIALS.keys():
        parser.error(f"there is no trial called {min(unknown)}")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name in arguments.trials or TRIALS:
        trial, path = TRIALS[name], arguments.folder / f"{name}.jsonl"
        for number in range(len(rows_in(path)), arguments.games):
            row = play_game(trial, number)
            with path.open("a", encoding="utf-8") as file:
                print(json.dumps(row), file=file)
        if rows := rows_in(path):
            summary = challenger_summary(rows) if trial.challenger else table_summary(rows)
            print(f"{name}, {len(rows)} games: {summary}", flush=True)


if __name__ == "__main__":
    main()
